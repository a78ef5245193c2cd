"""What all the parts of a battlefield share: one seat, its picture, its selection and its feedback."""

import math

import numpy as np

from game.content.models import read_meshes
from game.content.rules import Rules
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.render.passes.picking import Hit
from game.render.renderer import Renderer
from game.sim.commands import PlayerCommand
from game.sim.observation import EVERYONE, Observation
from game.sim.seat import Seat
from game.sim.state.rows import row_of
from game.ui.feedback.markers import Markers
from game.ui.feedback.notices import Notices
from game.ui.input.bindings import Bindings
from game.ui.input.camera_control import CameraControl
from game.ui.input.gestures import Gestures
from game.ui.player.roles import Roles
from game.ui.player.selection import Selected, Selection
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.view.camera import Camera

OWN, ALLY, ENEMY, NEUTRAL = range(4)
RELATION_COLOURS = np.array([theme.MARKER, theme.ACCENT, theme.BAD, theme.WARNING], np.uint8)


class PlayerContext:
    def __init__(self, app: AppContext, seat: Seat) -> None:
        self.app, self.seat = app, seat
        self.spectating = False
        self.seconds = 0.0
        """Real time."""
        scenario = seat.observe().scenario
        self.camera = Camera(scenario.terrain, app.size)
        self.camera_control = CameraControl(self.camera, app, app.read_bindings())
        self.renderer = Renderer(app.programs, read_meshes(scenario.rules), app.settings.quality)
        self.roles = Roles(scenario.rules, seat.observe().stats)
        self.selection = Selection(self.roles.rank)
        self.gestures, self.markers, self.notices = Gestures(), Markers(), Notices()

    @property
    def bindings(self) -> Bindings:
        return self.camera_control.bindings

    @property
    def seen(self) -> Observation:
        return self.seat.observe()

    @property
    def rules(self) -> Rules:
        return self.seen.scenario.rules

    @property
    def selected(self) -> Selected:
        return self.selection.within(self.seen)

    @property
    def playing(self) -> bool:
        return not self.spectating and self.seat.player != EVERYONE

    @property
    def in_command(self) -> bool:
        """Whether something is selected that takes the player's orders."""
        rows = self.selected.rows
        return self.playing and len(rows) > 0 and bool(self.seen.entities.player[rows[0]] == self.seat.player)

    @property
    def own(self) -> Mask:
        """Which entities a box can take: the player's own or, for a spectator, any player's."""
        players = self.seen.entities.player
        return np.asarray(players > 0 if self.seat.player == EVERYONE else players == self.seat.player)

    @property
    def heights(self) -> Floats:
        """Of each kind's model."""
        return np.array([mesh.height for mesh in self.renderer.meshes])

    @property
    def pulse(self) -> float:
        """Swings between 0 and 1, for what should draw the eye."""
        return 0.5 + 0.5 * math.cos(5 * self.seconds)

    def advance(self, seconds: float) -> None:
        self.seconds += seconds
        for part in (self.camera_control, self.markers, self.notices):
            part.advance(seconds)

    def relations(self) -> Ints:
        """What each player is to this one: `OWN`, `ALLY`, `ENEMY` or `NEUTRAL`."""
        teams, me = self.seen.players.side.tolist(), self.seat.player
        others = [ALLY if team == teams[me] else ENEMY for team in teams]
        relations = np.array(
            [OWN if me in (player, EVERYONE) else each for player, each in enumerate(others)]
        )
        relations[0] = NEUTRAL
        return relations

    def colours(self, rows: Ints) -> Array:
        return RELATION_COLOURS.take(self.relations()[self.seen.entities.player[rows]], axis=0)

    def ring_radii(self, rows: Ints) -> Floats:
        """Metres that clear each entity's hull, or the corners of its footprint."""
        return np.asarray(1.42 * self.seen.stats.radius[self.seen.entities.kind[rows]] + 0.05)

    def row_of(self, entity: int | None) -> int | None:
        row = row_of(self.seen.entities.id, entity or 0)
        return row if row >= 0 else None

    def target_row(self, hit: Hit) -> int | None:
        """The entity at the pixel or, where that shows only ground or a prop, the nearest unit around it."""
        kinds, exact = self.seen.entities.kind, self.row_of(hit.entity)
        if exact is not None and not self.roles.prop[kinds[exact]]:
            return exact
        rows = map(self.row_of, hit.nearby)
        return next((row for row in rows if row is not None and self.roles.mobile[kinds[row]]), exact)

    def selectable_row(self, hit: Hit) -> int | None:
        """That of `target_row`, unless it is a prop."""
        row = self.target_row(hit)
        return None if row is None or self.roles.prop[self.seen.entities.kind[row]] else row

    def name_of(self, row: int) -> str:
        """What the level calls an entity, or else its kind's title."""
        entities, placements = self.seen.entities, self.seen.scenario.level.entities
        given = placements[entities.name[row]].name if entities.name[row] >= 0 else None
        return given or self.rules.kind_at(entities.kind[row]).title

    def ids(self, rows: Ints) -> tuple[int, ...]:
        return tuple(self.seen.entities.id[rows].tolist())

    def sound(self, name: str, gain: float = 0.8) -> None:
        self.app.play_sound(name, gain, 0.0)

    def refuse(self, reason: str) -> None:
        self.notices.refuse(reason)
        self.sound("refuse")

    def give(self, *commands: PlayerCommand, sound: str) -> bool:
        """Answer with `sound` if any of the commands is taken, and otherwise say why not."""
        reasons = [self.seat.give(command) for command in commands]
        if None in reasons:
            self.sound(sound)
            return True
        if reasons:
            self.refuse(str(reasons[0]))
        return False

"""The state that one player's controls, HUD and overlay share, and their way to give commands."""

from typing import Any

import numpy as np

from game.content.models.kind_meshes import read_meshes
from game.content.rules.ruleset import Rules
from game.content.sounds import voices_of
from game.geometry.arrays import Floats, Mask
from game.render.renderer import Renderer
from game.sim.commands import PlayerCommand
from game.sim.observation import EVERYONE, Observation
from game.sim.seat import Seat
from game.ui.feedback.feedback import Feedback
from game.ui.input.bindings import Bindings
from game.ui.input.camera_control import CameraControl
from game.ui.input.gestures import Gestures
from game.ui.player.fields import FieldFinder, ResourceFields
from game.ui.player.selection import Selected, Selection
from game.ui.screen import AppContext
from game.view.camera import Camera


class PlayerContext:
    def __init__(self, app: AppContext, seat: Seat) -> None:
        self.app, self.seat = app, seat
        self.spectating = False
        scenario = seat.observe().scenario
        self.camera = Camera(scenario.terrain, app.size)
        self.camera_control = CameraControl(self.camera, app, app.read_bindings())
        self.renderer = Renderer(app.graphics.programs, read_meshes(scenario.rules), app.settings.quality)
        self.selection = Selection()
        self.bookmarks: dict[str, dict[str, Any]] = {}
        """Poses of the camera, by number."""
        self._fields = FieldFinder()
        self.gestures, self.feedback = Gestures(), Feedback(app)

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
    def fields(self) -> ResourceFields:
        return self._fields.within(self.seen)

    @property
    def within_reach(self) -> Mask:
        """The kinds that the player has, and all that those lead to."""
        seen = self.seen
        reached = np.zeros(len(seen.rules.kinds), bool)
        reached[seen.entities.kind[seen.entities.player == seen.player]] = True
        while (new := seen.stats.makes[reached].any(axis=0) & ~reached).any():
            reached |= new
        return reached

    @property
    def playing(self) -> bool:
        return not self.spectating and self.seat.player != EVERYONE

    @property
    def in_command(self) -> bool:
        """Whether something is selected that takes the player's orders."""
        rows = self.selected.rows
        return self.playing and len(rows) > 0 and bool(self.seen.entities.player[rows[0]] == self.seat.player)

    @property
    def heights(self) -> Floats:
        """The height of each kind's model."""
        return np.array([mesh.height for mesh in self.renderer.meshes])

    def own_sounds(self, kind: int, sound: str) -> list[str]:
        """The names under which a kind may have its own version of a sound, the best first."""
        sounds = (sound, "order") if sound == "attack_order" else (sound,)
        return [
            f"{voice}_{each}" for voice in voices_of(self.rules, self.rules.names[kind]) for each in sounds
        ]

    def answer(self, sound: str) -> None:
        """Play it in the voice of the kind that leads the selection."""
        kind = self.selected.focus
        self.feedback.sound(sound, prefer=() if kind is None else self.own_sounds(kind, sound))

    def give(self, *commands: PlayerCommand, sound: str) -> bool:
        """Answer with `sound` if any of the commands is taken, and otherwise say why not."""
        reasons = [self.seat.give(command) for command in commands]
        if None in reasons:
            self.answer(sound)
            return True
        if reasons:
            self.feedback.refuse(str(reasons[0]))
        return False

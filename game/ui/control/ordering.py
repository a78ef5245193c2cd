"""Turns a click or a drag into an order: the one that suits the target, or the one chosen."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask, Place
from game.render.canvas import Colour
from game.render.passes.picking import Hit
from game.sim import commands
from game.sim.commands import PlayerCommand
from game.ui.feedback.markers import MAX_RINGS, subsample
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of, ring_radii, target_row
from game.ui.player.relations import ALLY, ENEMY, OWN, relations
from game.ui.widgets import theme

LINE_PIXELS = 24
"""A shorter drag is a click made with a moving hand."""
LINE_STEP_METRES = 0.5
MAX_LINE_POINTS = 64


@dataclass(frozen=True, slots=True)
class Verb:
    """An order that needs a target, with its command, cursor, colour and sound."""

    command: Callable[..., PlayerCommand]
    aim: Literal["ground", "entity", "rally"]
    role: str
    """The mask of `Roles` that says who can do it."""
    cursor: str
    colour: Colour
    sound: str = "order"


VERBS = {
    "move": Verb(commands.Move, "ground", "mobile", "move", theme.MARKER),
    "attack_move": Verb(commands.AttackMove, "ground", "mobile", "attack", theme.BAD, "attack_order"),
    "patrol": Verb(commands.Patrol, "ground", "mobile", "patrol", theme.WARNING),
    "attack": Verb(commands.Attack, "entity", "armed", "attack", theme.BAD, "attack_order"),
    "guard": Verb(commands.Guard, "entity", "mobile", "guard", theme.ACCENT),
    "gather": Verb(commands.Gather, "entity", "gatherer", "gather", theme.ACCENT),
    "repair": Verb(commands.Repair, "entity", "builder", "repair", theme.WARNING),
    "rally": Verb(commands.SetRally, "rally", "trainer", "rally", theme.MARKER),
}
VERBS_ON_TARGETS: dict[str | None, list[str | None]] = {
    None: ["attack", "gather", "repair"],
    "attack_move": ["attack"],
}
"""What a click on an entity may mean, by the verb that is armed. Any other means only itself."""
WRONG_TARGET = {"guard": "Choose a friend to guard.", "repair": "Choose a damaged or unfinished building."}


class OrderController:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.armed: str | None = None
        """The verb that the next click gives."""
        self._line: tuple[Gesture, Verb, list[Place]] | None = None

    @property
    def line(self) -> tuple[Floats, Floats, Colour] | None:
        """The line being drawn, the places along it, and its colour."""
        if self._line is None or self._line[0] is not self._context.gestures.current:
            return None
        _, verb, points = self._line
        return np.array(points), _spread(points, len(self._able(verb))), verb.colour

    def can(self, verb: str) -> bool:
        return self._context.in_command and bool(self._role(VERBS[verb])[self._context.selected.kinds].any())

    def cursor(self, hit: Hit) -> str | None:
        """The shape for the order that a click would give, if any."""
        if not self._context.in_command:
            return None
        verb, _ = self._resolve_order(hit)
        return verb.cursor if verb else "forbidden" if self.armed else None

    def press(self, event: PointerDown) -> None:
        """Choose the order by what is under the press, and give it on the release."""
        context = self._context
        if not context.in_command:
            return
        hit = context.renderer.pick(event.x, event.y)
        verb, _ = self._resolve_order(Hit(hit.ground))
        points = [hit.ground[:2]] if hit.ground else []

        def drag(gesture: Gesture) -> None:
            ground = context.renderer.pick(*gesture.at).ground
            if points and ground and math.dist(ground[:2], points[-1]) >= LINE_STEP_METRES:
                points.append(ground[:2])
            long = math.hypot(gesture.box.width, gesture.box.height) >= LINE_PIXELS * event.scale
            if verb and verb.aim == "ground" and long and len(points) > 1:
                self._line = gesture, verb, points

        def release(gesture: Gesture) -> None:
            if self._line and self._line[0] is gesture:
                self._give_line(self._line[1], points, event.modifiers)
            else:
                self.give(hit, event.modifiers)

        context.gestures.begin(event, release, drag)

    def give(self, hit: Hit, modifiers: Modifiers) -> None:
        context = self._context
        if not context.in_command:
            return
        verb, target = self._resolve_order(hit)
        if verb is None:
            if self.armed:
                context.feedback.refuse(WRONG_TARGET.get(self.armed, "Choose a place on the map."))
            return
        seen, player, queued = context.seen, context.seat.player, "shift" in modifiers
        able, entity, radius = self._able(verb), 0, 0.0
        place = (hit.ground or (0, 0, 0))[:2]
        if target is not None:
            place, entity = tuple(seen.entities.position[target].tolist()), int(seen.entities.id[target])
            radius = ring_radii(context.seen, np.array([target]))[0]
        if verb.aim == "rally":
            orders = [verb.command(player, ids_of(context.seen, able), place)]
        elif verb.aim == "ground":
            orders = [verb.command(player, ids_of(context.seen, able), place, queued)]
        else:
            orders = [verb.command(player, ids_of(context.seen, able), entity, queued)]
            escort = np.setdiff1d(self._able(VERBS["move"]), able)
            if len(escort) and not self.armed:
                orders.append(commands.Move(player, ids_of(context.seen, escort), place, queued))
        if context.give(*orders, sound=verb.sound):
            context.feedback.markers.mark(np.array(place), verb.colour, radius, entity)
            self.armed = self.armed if queued else None

    def give_in_place(self, command: PlayerCommand, colour: Colour) -> None:
        """An order that needs no target. Its marker is at the feet of those who take it."""
        context, self.armed = self._context, None
        rows = subsample(context.selected.rows, MAX_RINGS)
        places, radius = context.seen.entities.position[rows], ring_radii(context.seen, rows).min()
        if context.give(command, sound="order"):
            context.feedback.markers.mark(places, colour, radius)

    def _give_line(self, verb: Verb, points: list[Place], modifiers: Modifiers) -> None:
        context, queued, able = self._context, "shift" in modifiers, self._able(verb)
        line = tuple(map(tuple, subsample(np.array(points), MAX_LINE_POINTS).tolist()))
        places = _spread(points, len(able))
        goal = tuple(_spread(points, 1)[0].tolist())
        order = verb.command(context.seat.player, ids_of(context.seen, able), goal, queued, line)
        if context.give(order, sound=verb.sound):
            context.feedback.markers.mark(places, verb.colour)
            self.armed = self.armed if queued else None

    def _resolve_order(self, hit: Hit) -> tuple[Verb | None, int | None]:
        """The verb, and the row of its target."""
        row = target_row(self._context.seen, self._context.roles, hit)
        on_ground = self.armed or ("move" if self.can("move") else "rally")
        if row is not None:
            suited = self._verbs_for(row)
            choices = VERBS_ON_TARGETS.get(self.armed, [self.armed])
            for name in [*choices, "rally"] if on_ground == "rally" else choices:
                if name in suited and self.can(name):
                    return VERBS[name], row
        if hit.ground and self.can(on_ground) and on_ground not in WRONG_TARGET:
            return VERBS[on_ground], None
        return None, None

    def _verbs_for(self, row: int) -> set[str]:
        context, entities = self._context, self._context.seen.entities
        kind, relation = entities.kind[row], relations(context.seen)[entities.player[row]]
        if context.roles.resource[kind]:
            return {"gather", "rally"}
        if relation not in (OWN, ALLY):
            # What belongs to nobody is attacked only on purpose.
            return {"attack"} if relation == ENEMY or (self.armed and not context.roles.prop[kind]) else set()
        full_health = np.float32(context.seen.stats.health[kind])
        hurt = entities.progress[row] < 1 or entities.health[row] < full_health
        return {"guard", "repair"} if hurt and context.roles.building[kind] else {"guard"}

    def _role(self, verb: Verb) -> Mask:
        return np.asarray(getattr(self._context.roles, verb.role))

    def _able(self, verb: Verb) -> Ints:
        rows = self._context.selected.rows
        return np.asarray(rows[self._role(verb)[self._context.seen.entities.kind[rows]]])


def _spread(points: list[Place], count: int) -> Floats:
    """Evenly spaced places along a line, for as many units as get a ring."""
    line = np.array(points)
    lengths = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    along = np.linspace(0, lengths[-1], min(count, MAX_RINGS)) if count > 1 else lengths[-1:] / 2
    return np.column_stack([np.interp(along, lengths, axis) for axis in line.T])

"""Turns a click or a drag into an order: the one that suits the target, or the one chosen."""

import math
from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats, Ints, Place
from game.render.canvas import Colour
from game.render.passes.picking import Hit
from game.sim.commands import PlayerCommand
from game.ui.control.casting import CastingController, captures
from game.ui.feedback.markers import MAX_RINGS, subsample
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of, ring_radii, target_row
from game.ui.player.relations import ALLY, ENEMY, NEUTRAL, OWN, relations
from game.ui.verbs import VERBS, Verb

LINE_PIXELS = 24
"""A shorter drag is a click made with a moving hand."""
LINE_STEP_METRES = 0.5
MAX_LINE_POINTS = 64


@dataclass(frozen=True, slots=True)
class ClickIntent:
    """What a click would order, or why it would order nothing."""

    verb: Verb | None = None
    target: int | None = None
    """Its row."""
    refusal: str | None = None
    ability: str | None = None
    """One that captures the target, in place of a verb."""


class OrderController:
    def __init__(self, context: PlayerContext, casting: CastingController) -> None:
        self._context, self._casting = context, casting
        self.armed: str | None = None
        """The verb that the next click gives."""
        self._line: tuple[Gesture, Verb, list[Place]] | None = None

    @property
    def line(self) -> tuple[Floats, Floats, Colour] | None:
        """The line being drawn, the places along it, and its colour."""
        if self._line is None or self._line[0] is not self._context.gestures.current:
            return None
        _, verb, points = self._line
        return np.array(points), _spread(points, len(self.able(verb))), verb.ground_colour

    def can(self, verb: str) -> bool:
        context = self._context
        if VERBS[verb].aim == "selection":
            return context.in_command and len(self.able(VERBS[verb])) > 0
        return context.in_command and bool(
            VERBS[verb].able_kinds(context.seen.stats)[context.selected.kinds].any()
        )

    def cursor(self, hit: Hit) -> str | None:
        """The shape for the order that a click would give, if any."""
        if not self._context.in_command:
            return None
        intent = self._intent(hit)
        if intent.ability:
            return "capture"
        return intent.verb.name if intent.verb else "forbidden" if intent.refusal else None

    def press(self, event: PointerDown) -> None:
        """Choose the order by what is under the press, and give it on the release."""
        context = self._context
        if not context.in_command:
            return
        hit = context.renderer.pick(event.x, event.y)
        verb = self._intent(Hit(hit.ground)).verb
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
        intent = self._intent(hit)
        verb, target = intent.verb, intent.target
        if intent.ability:
            self._casting.give(hit, modifiers - {"ctrl"}, intent.ability)
            return
        if verb is None:
            if intent.refusal:
                context.feedback.refuse(intent.refusal)
            return
        seen, player, queued = context.seen, context.seat.player, "shift" in modifiers
        able, entity, radius = self.able(verb), 0, 0.0
        place = (hit.ground or (0, 0, 0))[:2]
        if target is not None:
            place, entity = tuple(seen.entities.position[target].tolist()), int(seen.entities.id[target])
            radius = ring_radii(seen, np.array([target]))[0]
        if verb.aim == "entity":
            able = self._takers(verb, entity)
            orders = [verb.command(player, ids_of(seen, able), entity, queued)]
            # Those who can't do it drive along.
            escort_verb = VERBS[self.armed or "move"]
            if escort_verb.aim == "ground" and len(escort := np.setdiff1d(self.able(escort_verb), able)):
                orders.append(escort_verb.command(player, ids_of(seen, escort), place, queued))
        elif verb.aim == "selection":
            orders = [verb.command(player, each) for each in ids_of(seen, able)]
        elif verb.aim in ("ground", "place"):
            orders = [verb.command(player, ids_of(seen, able), place, queued)]
        else:
            orders = [verb.command(player, ids_of(seen, able), place, entity, queued)]
        if context.give(*orders, sound=verb.sound):
            context.feedback.markers.mark(np.array(place), verb.ground_colour, radius, entity)
            self.armed = self.armed if queued else None

    def give_in_place(self, command: PlayerCommand, colour: Colour) -> None:
        """An order that needs no target. Its marker is at the feet of those who take it."""
        context, self.armed, self._casting.name = self._context, None, None
        rows = subsample(context.selected.rows, MAX_RINGS)
        places, radius = context.seen.entities.position[rows], ring_radii(context.seen, rows).min()
        if context.give(command, sound="order"):
            context.feedback.markers.mark(places, colour, radius)

    def _give_line(self, verb: Verb, points: list[Place], modifiers: Modifiers) -> None:
        context, queued, able = self._context, "shift" in modifiers, self.able(verb)
        line = tuple(map(tuple, subsample(np.array(points), MAX_LINE_POINTS).tolist()))
        places = _spread(points, len(able))
        goal = tuple(_spread(points, 1)[0].tolist())
        order = verb.command(context.seat.player, ids_of(context.seen, able), goal, queued, line)
        if context.give(order, sound=verb.sound):
            context.feedback.markers.mark(places, verb.ground_colour)
            self.armed = self.armed if queued else None

    def _intent(self, hit: Hit) -> ClickIntent:
        seen, armed = self._context.seen, VERBS.get(self.armed or "")
        row = target_row(seen, hit)
        usual = armed or VERBS["move" if self.can("move") else "rally"]
        if usual.aim == "selection":
            confirmed = row is not None and row in self.able(usual)
            return (
                ClickIntent(usual, row) if confirmed else ClickIntent(refusal="Choose a selected building.")
            )
        if row is not None:
            if not armed and self._for_capture(row) and (ability := self._casting.capture_by_click(hit)):
                return ClickIntent(ability=ability)
            refusals = {}
            for verb in self._verbs_on(row):
                refusals[verb.name] = self._refusal(verb, self.able(verb), int(seen.entities.id[row]))
                if refusals[verb.name] is None:
                    return ClickIntent(verb, row)
            # A right click on an enemy is meant as an attack, and must not send the army driving up to it.
            if reason := refusals.get(self.armed or "attack"):
                return ClickIntent(refusal=reason)
            if usual.aim == "rally" and self.can(usual.name) and self._draws_rally(row):
                return ClickIntent(usual, row)
        if usual.aim == "entity":
            return ClickIntent(refusal=f"Choose a target. {usual.description}")
        if hit.ground and self.can(usual.name):
            return ClickIntent(usual)
        return ClickIntent(refusal="Choose a place on the map." if armed else None)

    def _for_capture(self, row: int) -> bool:
        """A click on an enemy unit is an attack, whatever might capture it."""
        seen = self._context.seen
        relation = relations(seen)[seen.entities.player[row]]
        return bool(
            relation == NEUTRAL or (relation == ENEMY and seen.stats.building[seen.entities.kind[row]])
        )

    def _is_prize(self, row: int) -> bool:
        """Whether it is nobody's, and of a kind that some ability is there to capture."""
        seen = self._context.seen
        lineage = seen.rules.lineages[seen.rules.names[seen.entities.kind[row]]]
        return relations(seen)[seen.entities.player[row]] == NEUTRAL and any(
            captures(each) and not lineage.isdisjoint(each.applies_to)
            for each in seen.rules.abilities.values()
        )

    def _draws_rally(self, row: int) -> bool:
        """Whether new units can mine it or follow it."""
        seen, kind = self._context.seen, self._context.seen.entities.kind[row]
        friendly = relations(seen)[seen.entities.player[row]] in (OWN, ALLY)
        return bool(seen.stats.resource[kind] or (friendly and seen.stats.mobile[kind]))

    def _verbs_on(self, row: int) -> list[Verb]:
        """What a click on an entity may mean, if the rules allow it."""
        seen = self._context.seen
        if self.armed == "attack_move":
            # To send an army at a prize is to have it cleared, and not destroyed.
            names = [] if self._is_prize(row) else ["attack"]
        elif self.armed:
            names = [self.armed] if VERBS[self.armed].aim == "entity" else []
        else:
            # What belongs to nobody is attacked only on purpose.
            hostile = relations(seen)[seen.entities.player[row]] == ENEMY
            names = [name for name, verb in VERBS.items() if verb.implied and (hostile or name != "attack")]
        return [VERBS[name] for name in names if self.can(name)]

    def _takers(self, verb: Verb, target: int) -> Ints:
        """The selected, of the kinds that the rules let do it to that target."""
        selected = self._context.selected
        groups = [selected.rows_of(kind) for kind in selected.kinds]
        return np.sort(np.concatenate([rows for rows in groups if not self._refusal(verb, rows, target)]))

    def _refusal(self, verb: Verb, rows: Ints, target: int) -> str | None:
        """The pointer asks on every frame, so two units stand for their kind: one may be the target."""
        seat, seen = self._context.seat, self._context.seen
        kinds = seen.entities.kind[rows]
        asked = [rows[kinds == kind][: 2 if seen.stats.mobile[kind] else None] for kind in np.unique(kinds)]
        return seat.refusal(verb.command(seat.player, ids_of(seen, np.concatenate(asked)), target))

    def able(self, verb: Verb) -> Ints:
        """The selected that it is for."""
        seen, rows = self._context.seen, self._context.selected.rows
        rows = rows[verb.able_kinds(seen.stats)[self._context.selected.row_kinds]]
        return np.asarray(rows[seen.entities.progress[rows] >= 1] if verb.aim == "selection" else rows)


def _spread(points: list[Place], count: int) -> Floats:
    """Evenly spaced places along a line, for as many units as get a ring."""
    line = np.array(points)
    lengths = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    along = np.linspace(0, lengths[-1], min(count, MAX_RINGS)) if count > 1 else lengths[-1:] / 2
    return np.column_stack([np.interp(along, lengths, axis) for axis in line.T])

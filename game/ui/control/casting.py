"""Has the selection use an ability: at once, or at what the player then clicks."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from game.content.rules.abilities import Ability
from game.content.rules.effects import CaptureEffect
from game.geometry.arrays import Ints, Mask, Place
from game.render.passes.picking import Hit
from game.sim.commands import SetAutocast, Use
from game.sim.economy.purchases import requirement_refusal
from game.sim.orders.use import ready_within
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.graphics.effect_symbols import ability_colour
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of, ring_radii, target_row


@dataclass(frozen=True, slots=True)
class Aim:
    """What a click would do with an ability."""

    user: int | None = None
    """The row of the one that would use it."""
    at: Place | None = None
    target: int | None = None
    """Its row."""
    refusal: str | None = None


class CastingController:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.name: str | None = None
        """The ability that the next click aims."""

    @property
    def ability(self) -> Ability:
        return self._context.rules.abilities[str(self.name)]

    def offered(self) -> list[str]:
        """The abilities that the selection has, those of its leading kind first."""
        selected, stats = self._context.selected, self._context.seen.stats
        kinds = sorted(selected.kinds, key=lambda kind: kind != selected.focus)
        names = dict.fromkeys(name for kind in kinds for name in stats.abilities[kind])
        return [name for name in names if len(self.users(name))]

    def users(self, name: str) -> Ints:
        """The selected that have it."""
        seen, rows = self._context.seen, self._context.selected.rows
        slots = seen.stats.ability_slots(name)
        has = (slots >= 0) & (seen.stats.upgraded(seen.upgrades)["usable"] >> slots.clip(0) & 1 > 0)
        return np.asarray(rows[has[seen.entities.kind[rows]] & (seen.entities.progress[rows] >= 1)])

    def waits(self, name: str, rows: Ints) -> Ints:
        """The ticks until each of its users is ready."""
        seen = self._context.seen
        waits = seen.entities.ability_ready[rows, self._slots(name, rows)] - seen.tick
        return np.asarray(waits * (waits > ready_within(seen.rules.abilities[name])))

    def autocasts(self, name: str) -> bool:
        rows = self.users(name)
        return bool(
            (self._context.seen.entities.autocast_off[rows] >> self._slots(name, rows) & 1 == 0).any()
        )

    def refusal(self, name: str) -> str | None:
        """Why none of the selected can use it now, whatever the target."""
        seen, rows = self._context.seen, self.users(name)
        ability = seen.rules.abilities[name]
        if not len(rows):
            return f"Nothing selected has {ability.title}."
        if reason := requirement_refusal(seen, seen.player, ability):
            return reason
        if wait := self.waits(name, rows).min():
            return f"{ability.title} is ready in {math.ceil(wait / TICKS_PER_SECOND)} s."
        return None if len(self._ready(name)) else f"{ability.title} can't be used just now."

    def toggle_autocast(self, name: str) -> None:
        context, on = self._context, not self.autocasts(name)
        command = SetAutocast(context.seat.player, ids_of(context.seen, self.users(name)), name, on)
        context.give(command, sound="click")

    def use_now(self, name: str, modifiers: Modifiers) -> None:
        """One that needs no aim. All that are ready use it, as far as the credits and the supply go."""
        context, rows, cost = self._context, self._ready(name), self._context.rules.abilities[name].cost
        if not len(
            rows := rows[~self._sent(name, rows)][: int(context.seen.credits // cost) if cost else None]
        ):
            context.feedback.refuse(f"{context.rules.abilities[name].title} is already under way.")
            return

        def use(count: int) -> Use:
            return self._command(name, rows[:count], Aim(), "shift" in modifiers)

        count = len(rows)
        if context.seat.refusal(use(count)):
            count = 1 + bisect_left(range(2, count), True, key=lambda it: bool(context.seat.refusal(use(it))))
        places, radius = context.seen.entities.position[rows[:count]], ring_radii(context.seen, rows).min()
        if context.give(use(count), sound="order"):
            colour = ability_colour(context.rules.abilities[name], context.rules)
            context.feedback.markers.mark(places, colour, radius)

    def aim(self, hit: Hit, name: str) -> Aim:
        context, seen = self._context, self._context.seen
        at, target = hit.ground and hit.ground[:2], target_row(seen, hit)
        if target is not None:
            x, y = seen.entities.position[target].tolist()
            # The ground behind an aircraft is far from what the player points at.
            at = (
                (x, y)
                if seen.rules.abilities[name].use == "unit" or seen.stats.flies[seen.entities.kind[target]]
                else at
            )
        if seen.rules.abilities[name].use != "unit":
            target = None
        elif target is None:
            return Aim(self._nearest(name, at) if at else None, refusal="Choose a target.")
        if not at:
            return Aim(refusal="Choose a place on the map.")
        if reason := self.refusal(name):
            return Aim(at=at, refusal=reason)
        user = self._nearest(name, at)
        assert user is not None
        aim = Aim(user, at, target)
        return Aim(user, at, target, context.seat.refusal(self._command(name, np.array([user]), aim, False)))

    def capture_by_click(self, hit: Hit) -> str | None:
        """An ability with which the selection can capture what is there."""
        rules = self._context.rules
        for name in self.offered():
            ability = rules.abilities[name]
            captures = any(isinstance(each, CaptureEffect) for each in ability.effects)
            if captures and ability.use == "unit" and not self.aim(hit, name).refusal:
                return name
        return None

    def press(self, event: PointerDown) -> None:
        hit = self._context.renderer.pick(event.x, event.y)

        def release(_: Gesture) -> None:
            if self.name:
                self.give(hit, event.modifiers, self.name)

        self._context.gestures.begin(event, release)

    def give(self, hit: Hit, modifiers: Modifiers, name: str) -> None:
        """The nearest that is ready uses it; with Ctrl, all that are."""
        context, seen, aim = self._context, self._context.seen, self.aim(hit, name)
        if aim.refusal:
            context.feedback.refuse(aim.refusal)
            return
        ability, queued = seen.rules.abilities[name], "shift" in modifiers
        rows = self._ready(name) if "ctrl" in modifiers else np.array([aim.user])
        command = self._command(name, rows, aim, queued)
        if context.give(command, sound="attack_order" if ability.affected == "enemies" else "order"):
            radius = 0.0 if aim.target is None else ring_radii(seen, np.array([aim.target]))[0]
            colour = ability_colour(ability, seen.rules)
            context.feedback.markers.mark(
                np.array(aim.at), colour, max(radius, ability.radius), command.target
            )
            self.name = self.name if queued else None

    def _command(self, name: str, rows: Ints, aim: Aim, queued: bool) -> Use:
        seen = self._context.seen
        target, at = (0, aim.at) if aim.target is None else (int(seen.entities.id[aim.target]), None)
        return Use(self._context.seat.player, ids_of(seen, rows), name, target, at, queued)

    def _slots(self, name: str, rows: Ints) -> Ints:
        seen = self._context.seen
        return np.asarray(seen.stats.ability_slots(name)[seen.entities.kind[rows]])

    def _ready(self, name: str) -> Ints:
        seen, rows = self._context.seen, self.users(name)
        stunning = np.append(seen.stats.statuses["stunned"], False)  # The last is for an empty slot.
        stunned = stunning[seen.entities.statuses[rows]].any(axis=1)
        return np.asarray(rows[(self.waits(name, rows) == 0) & ~stunned])

    def _sent(self, name: str, rows: Ints) -> Mask:
        """Which have the order to use it already."""
        entities, queue = self._context.seen.entities, self._context.seen.queued_orders
        sent = (entities.order[rows] == Order.USE) & (entities.order_ability[rows] == self._slots(name, rows))
        waiting = queue.take(np.flatnonzero(queue.order == Order.USE))
        users = entities.rows_of(waiting.unit)
        return np.asarray(sent | np.isin(rows, users[waiting.ability == self._slots(name, users)]))

    def _nearest(self, name: str, at: Place) -> int | None:
        """Of those that are ready. One already sent comes last, so that each click sends another."""
        if not len(rows := self._ready(name)):
            return None
        distances = np.hypot(*(self._context.seen.entities.position[rows] - at).T)
        return int(rows[np.lexsort((distances, self._sent(name, rows)))[0]])

"""Has the selection use an ability: at once, or at what the player then clicks."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from game.content.rules.abilities import Ability
from game.content.rules.effects import CaptureEffect
from game.geometry.arrays import Ints, Place
from game.render.passes.picking import Hit
from game.sim.commands import SetAutocast, Use
from game.sim.economy.purchases import requirement_refusal
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.control.ability_users import AbilityUsers, find_users
from game.ui.control.buttons import BATCH
from game.ui.graphics.effect_symbols import ability_colour
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of, ring_radii, target_row
from game.ui.player.selection import Selected


@dataclass(frozen=True, slots=True)
class AbilityAim:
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
        self._found: tuple[Selected | None, dict[str, AbilityUsers]] = None, {}

    @property
    def ability(self) -> Ability:
        return self._context.rules.abilities[str(self.name)]

    def offered(self) -> list[str]:
        """The abilities that the selection has, those of its leading kind first."""
        selected, stats = self._context.selected, self._context.seen.stats
        kinds = sorted(selected.kinds, key=lambda kind: kind != selected.focus)
        names = dict.fromkeys(name for kind in kinds for name in stats.abilities[kind])
        return [name for name in names if len(self.users(name).rows)]

    def users(self, name: str) -> AbilityUsers:
        selected = self._context.selected
        if self._found[0] is not selected:
            self._found = selected, {}
        if name not in self._found[1]:
            self._found[1][name] = find_users(selected, name)
        return self._found[1][name]

    def refusal(self, name: str) -> str | None:
        """Why none of the selected can use it now, whatever the target."""
        seen, users = self._context.seen, self.users(name)
        ability = seen.rules.abilities[name]
        if not len(users.rows):
            return f"Nothing selected has {ability.title}."
        if reason := requirement_refusal(seen, seen.player, ability):
            return reason
        if wait := users.waits.min():
            return f"{ability.title} is ready in {math.ceil(wait / TICKS_PER_SECOND)} s."
        return None if len(users.ready) else f"{ability.title} can't be used just now."

    def toggle_autocast(self, name: str) -> None:
        context, users = self._context, self.users(name)
        command = SetAutocast(
            context.seat.player, ids_of(context.seen, users.rows), name, not users.autocasting
        )
        context.give(command, sound="click")

    def use_now(self, name: str, modifiers: Modifiers) -> None:
        """One that needs no aim. All that are ready use it; but one with a price is bought as units are."""
        context, ability, shift = self._context, self._context.rules.abilities[name], "shift" in modifiers
        ready = self.users(name).ready
        rows = ready[~self.users(name).sent]
        if ability.cost:
            # Those that are winding up have yet to pay.
            affordable = max(int(context.seen.credits // ability.cost) - (len(ready) - len(rows)), 0)
            rows = rows[: min(BATCH if shift else 1, affordable)]
        if not len(rows):
            context.feedback.refuse(f"{ability.title} is under way for as many as can have it.")
            return

        def use(count: int) -> Use:
            return self._command(name, rows[:count], AbilityAim(), shift and not ability.cost)

        count = len(rows)
        if context.seat.refusal(use(count)):
            count = 1 + bisect_left(range(2, count), True, key=lambda it: bool(context.seat.refusal(use(it))))
        places, radius = context.seen.entities.position[rows[:count]], ring_radii(context.seen, rows).min()
        if context.give(use(count), sound="order"):
            colour = ability_colour(ability, context.rules)
            context.feedback.markers.mark(places, colour, radius)

    def aim(self, hit: Hit, name: str) -> AbilityAim:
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
            return AbilityAim(self._nearest(name, at) if at else None, refusal="Choose a target.")
        if not at:
            return AbilityAim(refusal="Choose a place on the map.")
        if reason := self.refusal(name):
            return AbilityAim(at=at, refusal=reason)
        user = self._nearest(name, at)
        assert user is not None
        aim = AbilityAim(user, at, target)
        return AbilityAim(
            user, at, target, context.seat.refusal(self._command(name, np.array([user]), aim, False))
        )

    def capture_by_click(self, hit: Hit) -> str | None:
        """An ability with which the selection can capture what is there."""
        rules = self._context.rules
        for name in self.offered():
            ability = rules.abilities[name]
            if captures(ability) and ability.use == "unit" and not self.aim(hit, name).refusal:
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
        rows = self.users(name).ready if "ctrl" in modifiers else np.array([aim.user])
        command = self._command(name, rows, aim, queued)
        if context.give(command, sound="attack_order" if ability.affected == "enemies" else "order"):
            radius = 0.0 if aim.target is None else ring_radii(seen, np.array([aim.target]))[0]
            colour = ability_colour(ability, seen.rules)
            context.feedback.markers.mark(
                np.array(aim.at), colour, max(radius, ability.radius), command.target
            )
            self.name = self.name if queued else None

    def _command(self, name: str, rows: Ints, aim: AbilityAim, queued: bool) -> Use:
        seen = self._context.seen
        target, at = (0, aim.at) if aim.target is None else (int(seen.entities.id[aim.target]), None)
        return Use(self._context.seat.player, ids_of(seen, rows), name, target, at, queued)

    def _nearest(self, name: str, at: Place) -> int | None:
        """Of those that are ready. One already sent comes last, so that each click sends another."""
        if not len(rows := self.users(name).ready):
            return None
        distances = np.hypot(*(self._context.seen.entities.position[rows] - at).T)
        return int(rows[np.lexsort((distances, self.users(name).sent))[0]])


def captures(ability: Ability) -> bool:
    return any(isinstance(each, CaptureEffect) for each in ability.effects)

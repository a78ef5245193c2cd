"""Leads a newcomer through the first minutes of a skirmish, one step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from game.geometry.arrays import Mask
from game.geometry.exact import lengths
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.control.work_orders import sites_without_builder
from game.ui.descriptions import listed, with_article
from game.ui.input.prompts import with_controls
from game.ui.player.context import PlayerContext
from game.ui.player.relations import owned

LOOKING_TICKS = 50 * TICKS_PER_SECOND
LAST_TICK = 7 * 60 * TICKS_PER_SECOND
FIRST_ARMY = 5
PEACEFUL_TICKS = 3 * 60 * TICKS_PER_SECOND
"""An army that a level starts with is for defence, so attacking is not advised before this."""
SPARE_SUPPLY = 3
RUNNING_OUT = "A field is running out"
BESIDE_FIELD = 14
"""Metres from the middle of a field to a drop-off that serves it."""


@dataclass(frozen=True, slots=True)
class Hint:
    title: str
    text: str
    control: str = ""
    """The button to draw the eye to."""


class Hints:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.current: Hint | None = None
        self.dismissed = False
        self._completed: set[str] = set()
        self._first_view = context.camera.pose

    def dismiss(self) -> None:
        self.dismissed, self.current = True, None

    def update(self) -> None:
        """Show the first step that the player has never yet been seen to take."""
        context, seen = self._context, self._context.seen
        self.current = None
        skirmish = seen.scenario.level.victory == "hq" and not seen.objectives
        if self.dismissed or seen.over or not (skirmish and context.playing and context.app.settings.hints):
            return
        self.current = self._field_hint()
        for hint, done, timely in self._steps() if seen.tick < LAST_TICK else ():
            if done:
                self._completed.add(hint.title)
            if timely and hint.title not in self._completed and self.current is None:
                self.current = replace(hint, text=with_controls(hint.text, context.bindings))

    def _field_hint(self) -> Hint | None:
        """While a field is running out, until a new drop-off is under way."""
        context, entities, stats = self._context, self._context.seen.entities, self._context.seen.stats
        kinds = entities.kind[own := owned(context.seen)]
        if not context.fields.running_out.any() or stats.drop_off[kinds[entities.progress[own] < 1]].any():
            return None
        fresh = context.fields.centres[~context.fields.running_out]
        outposts = entities.position[own][stats.drop_off[kinds]]
        if (lengths(fresh[:, None] - outposts) < BESIDE_FIELD).any():
            text = "Select its miners, and {order} the other field that you have built beside."
            return Hint(RUNNING_OUT, with_controls(text, context.bindings))
        text = "Scout for another: the minimap shows each as a diamond. Then {order} it with your miners."
        hint = Hint(RUNNING_OUT, with_controls(text, context.bindings))
        if not (drop_offs := np.flatnonzero(stats.drop_off & stats.makes[np.unique(kinds)].any(axis=0))).size:
            return hint
        index = drop_offs[np.lexsort((stats.cost[drop_offs], stats.built_near[drop_offs]))[0]]
        advice = (
            f"Build {with_article(context.rules.kind_at(index).title)} beside it, to shorten their trips."
        )
        return Hint(hint.title, f"{hint.text} {advice}", f"card.{context.rules.names[index]}")

    def _steps(self) -> Iterator[tuple[Hint, bool, bool]]:
        """Each hint, whether it has been followed, and whether now is the time for it."""
        context, seen, stats = self._context, self._context.seen, self._context.seen.stats
        rules, own = context.rules, owned(context.seen)
        orders = seen.entities.order[own]
        counts = np.bincount(seen.entities.kind[own], minlength=len(rules.kinds))
        ready = np.bincount(
            seen.entities.kind[own & (seen.entities.progress >= 1)], minlength=len(rules.kinds)
        )

        reach = context.within_reach
        makes = stats.makes & reach[:, None]

        def cheapest(role: Mask) -> str | None:
            """Of those that the player's faction makes, and that need nothing first."""
            offered = [
                it for it in compress(rules.kinds, role & makes.any(axis=0)) if not rules.kinds[it].requires
            ]
            return min(offered, key=lambda name: rules.kinds[name].cost, default=None)

        def maker_of(name: str) -> int:
            return int(np.argmax(makes[:, rules.index(name)] * (1 + (counts > 0))))

        def buy(title: str, name: str, why: str) -> Hint:
            kind, maker = rules.kinds[name], rules.kind_at(maker_of(name))
            whom = with_article(maker.title) if maker.mobile else f"your {maker.title}"
            ground = "the ground inside the outline" if kind.built_near else "open ground"
            place = "" if kind.mobile else f", then {ground}"
            return Hint(
                title,
                f"Select {whom} and click {kind.title} at the bottom right{place}. {why}",
                f"card.{name}",
            )

        def training(role: Mask) -> bool:
            """Or has trained, before the match was saved: it has more than the level gave it."""
            given = [each.kind for each in seen.scenario.level.entities if each.player == seen.player]
            queued = seen.production.kind[seen.production.kind >= 0]
            return bool(role[queued].any() or counts[role].sum() > sum(role[rules.index(it)] for it in given))

        if (miner := cheapest(stats.gathers)) and stats.resource.any():
            title, crystal = rules.kinds[miner].title, rules.kind_at(int(stats.resource.argmax())).title
            select = f"{{Select}} {with_article(title)}, or {{select drag}} a box round several."
            text = f"{select} Then {{order}} a {crystal}: mining pays for everything."
            yield Hint("Start mining", text), Order.GATHER in orders, bool(counts[stats.gathers].any())
            yield buy("Grow your income", miner, "More of them mine faster."), training(stats.gathers), True
        text = "{Pan} or click the minimap to move the view. {Zoom} zooms. {help} lists every control."
        looked = context.camera.pose != self._first_view or seen.tick > LOOKING_TICKS
        yield Hint("Look around", text), looked, True
        if miner:
            text = f"Select {with_article(rules.kinds[miner].title)}, and {{order}} the unfinished building."
            yield Hint("Finish building", text), False, len(sites_without_builder(seen)) > 0
        if supplier := cheapest(seen.stats.supply_given > 0):
            short, index = seen.supply_cap - seen.supply_used <= SPARE_SUPPLY, rules.index(supplier)
            yield (
                buy("Raise your supply", supplier, "Every unit needs supply."),
                counts[index] > ready[index],
                short,
            )
        if soldier := cheapest(stats.army & stats.armed):
            built = maker_of(soldier)
            if makes[:, built].any():
                yield (
                    buy("Prepare for war", rules.names[built], "It makes your army."),
                    bool(counts[built]),
                    True,
                )
            why = "Point at a button to read what it beats. {guide} opens the field guide."
            yield buy("Train an army", soldier, why), training(stats.army), bool(ready[built])
        vital = listed(kind.title for kind in rules.kinds.values() if kind.vital) or "base"
        goal = f"Destroy every enemy {vital} to win."
        text = (
            f"{{select_army}} selects your army. Press {{attack_move}}, then click where it should go. {goal}"
        )
        marching = Order.ATTACK_MOVE in orders
        strong = counts[stats.army].sum() >= FIRST_ARMY and seen.tick >= PEACEFUL_TICKS
        yield Hint("Attack", text, "card.attack_move"), marching, strong

"""The command card's contents: the orders and products that the selection offers, and their keys."""

import string
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from game.content.rules.kinds import Kind
from game.content.rules.technology import Upgrade
from game.geometry.arrays import Ints
from game.render.canvas import Colour
from game.sim import commands
from game.sim.economy.purchases import purchase_refusal
from game.sim.economy.sites import sale_price
from game.sim.state.entities import Stance
from game.ui.control.ordering import OrderController
from game.ui.control.placing import PlacementController
from game.ui.input.actions import ORDER_ACTIONS
from game.ui.input.chords import chord_title
from game.ui.input.events import Modifiers
from game.ui.input.prompts import with_controls
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of, products_of
from game.ui.verbs import SELL, VERBS, Verb
from game.ui.widgets import theme

COLUMNS = 6
MAX_PRODUCTS = 2 * COLUMNS
BATCH = 5
"""How many a Shift click trains."""

STANCES = {
    Stance.DEFEND: ("Defend", "defend", theme.ACCENT, "Stance: fight what comes near, then return."),
    Stance.ATTACK: ("Chase", "chase", theme.ACCENT, "Stance: go after whatever is in sight."),
    Stance.HOLD_FIRE: ("Hold fire", "forbidden", theme.ACCENT, "Stance: fire only when ordered to."),
}


@dataclass(frozen=True, eq=False)
class CardButton:
    """One button of the command card: an order, a stance or a product."""

    name: str
    title: str
    icon: str | int
    """A symbol's name, or a kind's index."""
    colour: Colour
    description: str
    use: Callable[[Modifiers], object]
    key: str = ""
    """As a player reads it."""
    product: Kind | Upgrade | None = None
    refusal: str | None = None
    active: bool = False


class CommandCard:
    def __init__(
        self, context: PlayerContext, ordering: OrderController, placing: PlacementController
    ) -> None:
        self._context, self._ordering, self._placing = context, ordering, placing
        self._page = 0
        self._made_for: object = None
        self._rows: tuple[list[CardButton], list[CardButton]] = [], []
        self._by_action: dict[str, CardButton] = {}
        self._by_key: dict[str, CardButton] = {}

    def slots(self) -> tuple[list[CardButton], list[CardButton]]:
        """The upper rows, which hold products or else stances, and the orders."""
        context = self._context
        state = (
            context.selected,
            context.playing,
            context.bindings,
            self._ordering.armed,
            self._placing.name,
            self._page,
        )
        if self._made_for != state:
            self._made_for, self._by_action, self._by_key = state, {}, {}
            self._rows = [], []
            if context.in_command:
                orders, stances = self._orders(), self._stances()
                self._rows = self._products() or stances, orders
        return self._rows

    def press(self, key: str, action: str | None, modifiers: Modifiers) -> bool:
        """Whether the key is on the card."""
        self.slots()
        slot = self._by_action.get(action or "")
        if slot is None and modifiers <= {"shift"} and (action is None or action in ORDER_ACTIONS):
            slot = self._by_key.get(key)
        if slot:
            self.use(slot, modifiers)
        return slot is not None

    def use(self, slot: CardButton, modifiers: Modifiers) -> None:
        if slot.refusal:
            self._context.feedback.refuse(slot.refusal)
        elif self._context.in_command:
            slot.use(modifiers)

    def _orders(self) -> list[CardButton]:
        context, ordering = self._context, self._ordering
        # With units among the selected, the row is theirs.
        for_buildings = not ordering.can("move")
        for name, verb in VERBS.items():
            if verb.title and ordering.can(name) and (verb.order is not None or for_buildings):
                self._by_action[name] = CardButton(
                    name,
                    verb.title,
                    verb.symbol,
                    verb.colour,
                    with_controls(verb.description, context.bindings),
                    partial(self._give_immediately if verb.aim == "nothing" else self._arm, verb),
                    context.bindings.describe(name, 1),
                    active=name == ordering.armed,
                )
        if SELL.name in self._by_action:
            self._by_action[SELL.name] = self._with_price(self._by_action[SELL.name])
        if for_buildings and len(self._cancellable_rows()):
            about = "Give up the building, or the last in its queue, for a refund."
            key = context.bindings.describe("cancel_work", 1)
            self._by_action["cancel_work"] = CardButton(
                "cancel", "Cancel", "cancel", theme.BAD, about, self._cancel, key
            )
        return list(self._by_action.values())

    def _with_price(self, sell: CardButton) -> CardButton:
        seat, seen, rows = self._context.seat, self._context.seen, self._ordering.able(SELL)
        # One stands for its kind, since this runs on every tick and a wall has hundreds.
        ids = dict(zip(seen.entities.kind[rows].tolist(), ids_of(seen, rows), strict=True))
        reasons = {kind: seat.refusal(commands.Sell(seat.player, each)) for kind, each in ids.items()}
        sold = [row for row in rows.tolist() if reasons[seen.entities.kind[row]] is None]
        if not sold:
            return replace(sell, description="", refusal=reasons.popitem()[1])
        price = sum(sale_price(seen.stats, seen.entities, row) for row in sold)
        return replace(sell, description=f"Take it down for {price:,} credits. {sell.description}")

    def _stances(self) -> list[CardButton]:
        context, entities = self._context, self._context.seen.entities
        rows = context.selected.rows[context.seen.stats.armed[entities.kind[context.selected.rows]]]
        if not len(rows):
            return []
        usual = int(np.bincount(entities.stance[rows]).argmax())
        slots = [
            CardButton(
                f"stance_{stance.name.lower()}",
                *face,
                partial(self._set_stance, stance),
                active=stance == usual,
            )
            for stance, face in STANCES.items()
        ]
        following = (usual + 1) % len(slots)
        slots[following] = replace(slots[following], key=context.bindings.describe("stance", 1))
        self._by_action["stance"] = slots[following]
        return slots

    def _products(self) -> list[CardButton]:
        context, rules = self._context, self._context.rules
        names = products_of(context.seen, context.selected.focus or 0)
        names = [name for name in names if name not in context.seen.upgrades]
        more = []
        if len(names) > MAX_PRODUCTS:
            pages = range(0, len(names), MAX_PRODUCTS - 1)
            names = names[pages[self._page % len(pages)] :][: MAX_PRODUCTS - 1]
            more = [CardButton("more", "More", "chase", theme.TEXT, "Show the next page.", self._turn_page)]
        products = {name: rules.product(name) for name in names}
        keys, maker = self._hotkeys(products), self._least_busy()
        slots = []
        for name, product in products.items():
            key = keys.get(name, "")
            self._by_key[key] = self._product_slot(name, product, key, maker)
            slots.append(self._by_key[key])
        return slots + more

    def _product_slot(self, name: str, product: Kind | Upgrade, key: str, maker: int) -> CardButton:
        context, player = self._context, self._context.seat.player
        placed = isinstance(product, Kind) and not product.mobile
        if placed:
            refusal = purchase_refusal(context.seen, player, name)
        else:
            refusal = context.seat.refusal(commands.Train(player, maker, name))
        return CardButton(
            name,
            product.title or name,
            icon=context.rules.index(name) if isinstance(product, Kind) else "upgrade",
            colour=theme.WARNING,
            description=product.description,
            use=partial(self._place if placed else self._train, name),
            key=chord_title(key),
            product=product,
            refusal=refusal,
            active=name == self._placing.name,
        )

    def _hotkeys(self, products: dict[str, Kind | Upgrade]) -> dict[str, str]:
        """The key that each asks for; or else its initial, a letter of its title, or any that is free."""
        spare = {None, *ORDER_ACTIONS} - set(self._by_action)
        free = [key for key in string.ascii_lowercase if self._context.bindings.action(key, ()) in spare]
        keys: dict[str, str] = {}
        for choice in range(4):
            for name, product in products.items():
                title = (product.title or name).casefold()
                candidates = ([product.hotkey], title[:1], title, free)[choice]
                if name not in keys and (key := next((each for each in candidates if each in free), None)):
                    keys[name] = key
                    free.remove(key)
        return keys

    def _cancellable_rows(self) -> Ints:
        """The selected buildings that have something to cancel."""
        seen, rows = self._context.seen, self._context.selected.focused
        return np.asarray(rows[(seen.entities.progress[rows] < 1) | (self._queue_lengths(rows) > 0)])

    def _queue_lengths(self, rows: Ints) -> Ints:
        seen = self._context.seen
        busy, ids = np.sort(seen.production.building), seen.entities.id[rows]
        return np.asarray(busy.searchsorted(ids, "right") - busy.searchsorted(ids))

    def _least_busy(self) -> int:
        entities, rows = self._context.seen.entities, self._context.selected.focused
        waits = np.where(entities.progress[rows] < 1, np.inf, self._queue_lengths(rows))
        return int(entities.id[rows[waits.argmin()]])

    def _arm(self, verb: Verb, _: Modifiers) -> None:
        self._ordering.armed, self._placing.name = verb.name, None
        if verb is SELL:
            text = with_controls("{Select} the building to sell it.", self._context.bindings)
            self._context.feedback.notices.prompt(text, verb.colour)
        self._context.feedback.sound("click")

    def _place(self, name: str, _: Modifiers) -> None:
        self._ordering.armed, self._placing.name = None, name
        self._context.feedback.sound("click")

    def _turn_page(self, _: Modifiers) -> None:
        self._page += 1

    def _give_immediately(self, verb: Verb, _: Modifiers) -> None:
        context = self._context
        self._ordering.give_in_place(
            verb.command(context.seat.player, ids_of(context.seen, context.selected.rows)), verb.ground_colour
        )

    def _set_stance(self, stance: Stance, _: Modifiers) -> None:
        context = self._context
        command = commands.SetStance(context.seat.player, ids_of(context.seen, context.selected.rows), stance)
        self._ordering.give_in_place(command, theme.ACCENT)

    def _train(self, name: str, modifiers: Modifiers) -> None:
        context = self._context
        if context.give(commands.Train(context.seat.player, self._least_busy(), name), sound="click"):
            for _ in range(BATCH - 1 if "shift" in modifiers else 0):
                context.seat.give(commands.Train(context.seat.player, self._least_busy(), name))

    def _cancel(self, _: Modifiers) -> None:
        context, rows = self._context, self._cancellable_rows()
        if len(rows):
            (building,) = ids_of(context.seen, rows[[self._queue_lengths(rows).argmax()]])
            context.give(commands.Cancel(context.seat.player, building), sound="click")

"""The command card's contents: the orders, products and abilities that the selection offers."""

import string
from dataclasses import replace
from functools import partial

import numpy as np

from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind
from game.content.rules.technology import Upgrade
from game.geometry.arrays import Ints
from game.sim import commands
from game.sim.economy.purchases import purchase_refusal
from game.sim.economy.sites import sale_price
from game.sim.state.entities import Order, Stance
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.control.buttons import ABILITY, BATCH, CardButton, Offer, hotkeys
from game.ui.control.casting import CastingController
from game.ui.control.ordering import OrderController
from game.ui.control.placing import PlacementController
from game.ui.control.work_orders import mining_rallies
from game.ui.graphics.effect_symbols import Icon, ability_icon, product_icon
from game.ui.input.actions import ORDER_ACTIONS
from game.ui.input.chords import chord_title
from game.ui.input.events import Modifiers
from game.ui.input.prompts import with_controls
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ids_of, products_of
from game.ui.verbs import RALLY, SELL, VERBS, Verb
from game.ui.widgets import theme

COLUMNS = 6
MAX_OFFERS = 2 * COLUMNS
STANCES = {
    Stance.DEFEND: ("Defend", Icon("defend", theme.ACCENT), "Stance: fight what comes near, then return."),
    Stance.ATTACK: ("Chase", Icon("chase", theme.ACCENT), "Stance: go after whatever is in sight."),
    Stance.HOLD_FIRE: ("Hold fire", Icon("forbidden", theme.ACCENT), "Stance: fire only when ordered to."),
}
RARE_ORDERS = ("attack_ground", "unload", "unload_at")
NOBODY_ABOARD = "Nobody is aboard. Select some units, and {order} the transport."
Buttons = list[CardButton]


class CommandCard:
    def __init__(
        self,
        context: PlayerContext,
        ordering: OrderController,
        placing: PlacementController,
        casting: CastingController,
    ) -> None:
        self._context, self._ordering, self._placing, self._casting = context, ordering, placing, casting
        self._page = self._paged_at = 0
        """The page, and the selection's `changes` when it was turned."""
        self._made_for: object = None
        self._rows: tuple[Buttons, Buttons, Buttons] = [], [], []
        self._by_action: dict[str, CardButton] = {}
        self._by_key: dict[str, CardButton] = {}

    def rows(self) -> tuple[Buttons, Buttons, Buttons]:
        """From the top: the products and abilities; the stances and the rarer orders; the common orders."""
        context = self._context
        if self._paged_at != context.selection.changes:
            self._page, self._paged_at = 0, context.selection.changes
        aimed = self._ordering.armed, self._placing.name, self._casting.name
        state = context.selected, context.playing, context.bindings, aimed, self._page
        if self._made_for != state:
            self._made_for, self._by_action, self._by_key = state, {}, {}
            self._rows = [], [], []
            if context.in_command:
                orders, stances = self._orders(), self._stances()
                products = products_of(context.seen, context.selected.focus or 0)
                common = [each for each in orders if each.name not in RARE_ORDERS][:COLUMNS]
                middle = ([] if products else stances) + [each for each in orders if each not in common]
                self._rows = self._offers(products), middle, common
        return self._rows

    def press(self, key: str, action: str | None, modifiers: Modifiers) -> bool:
        """Whether the key is on the card."""
        self.rows()
        button = self._by_action.get(action or "")
        if button is None and "ctrl" not in modifiers and (action is None or action in ORDER_ACTIONS):
            button = self._by_key.get(key)
            if "alt" in modifiers:
                if button and button.toggle_autocast:
                    button.toggle_autocast()
                return bool(button and button.toggle_autocast)
        if button:
            self.use(button, modifiers)
        return button is not None

    def use(self, button: CardButton, modifiers: Modifiers) -> None:
        """A click may come after a tick or another click, so it goes to the button as that now is."""
        for current in (each for row in self.rows() for each in row if each.name == button.name):
            if current.refusal:
                self._context.feedback.refuse(current.refusal)
            else:
                current.use(modifiers)
            return

    def stop_aiming(self) -> None:
        self._ordering.armed = self._placing.name = self._casting.name = None

    def _orders(self) -> Buttons:
        context, ordering, stats = self._context, self._ordering, self._context.seen.stats
        # With units among the selected, the row is theirs.
        for_buildings = not ordering.can("move")
        for name, verb in VERBS.items():
            if verb.title and ordering.can(name) and (verb.order is not None or for_buildings):
                if (
                    name == "repair"
                    and not (stats.repairs | (stats.makes & ~stats.grows).any(axis=1))[
                        context.selected.kinds
                    ].any()
                ):
                    continue
                empty = (
                    verb.order == Order.UNLOAD
                    and not context.seen.entities.seats_used[ordering.able(verb)].any()
                )
                self._by_action[name] = CardButton(
                    name,
                    verb.title,
                    Icon(verb.symbol, verb.colour),
                    with_controls(verb.description, context.bindings),
                    partial(self._give_immediately if verb.aim == "nothing" else self._arm, verb),
                    context.bindings.describe(name, 1),
                    refusal=with_controls(NOBODY_ABOARD, context.bindings) if empty else None,
                    active=name == ordering.armed,
                )
        if SELL.name in self._by_action:
            self._by_action[SELL.name] = self._with_price(self._by_action[SELL.name])
        if for_buildings and len(trainers := ordering.able(RALLY)):
            on = bool(context.seen.entities.repeats[trainers].all())
            repeat = commands.SetRepeat(context.seat.player, ids_of(context.seen, trainers), not on)
            self._by_action["repeat"] = CardButton(
                "repeat",
                "Repeat",
                Icon("repeat", theme.GOOD),
                "Each unit that is made is queued again, and paid for when its turn comes.",
                lambda _: context.give(repeat, sound="click"),
                context.bindings.describe("repeat", 1),
                active=on,
            )
        if for_buildings and len(self._cancellable_rows()):
            about = "Give up the building, or the last in its queue, for a refund."
            key = context.bindings.describe("cancel_work", 1)
            self._by_action["cancel_work"] = CardButton(
                "cancel", "Cancel", Icon("cancel", theme.BAD), about, self._cancel, key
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
        buttons = [
            CardButton(
                f"stance_{stance.name.lower()}",
                *face,
                partial(self._set_stance, stance),
                active=stance == usual,
            )
            for stance, face in STANCES.items()
        ]
        following = (usual + 1) % len(buttons)
        buttons[following] = replace(buttons[following], key=context.bindings.describe("stance", 1))
        self._by_action["stance"] = buttons[following]
        return buttons

    def _offers(self, products: list[str]) -> Buttons:
        """A page of the leading kind's products, and then of all the selection's abilities."""
        context, rules, focus = self._context, self._context.rules, self._context.selected.focus or 0
        # A mission forbids a variant, such as the enemy's own gun, since it inherits a maker.
        variants = {it for it in context.seen.direction.forbidden if len(rules.lineages.get(it, ())) > 1}
        offers: dict[str, Offer] = {
            it: rules.product(it) for it in products if it not in context.seen.upgrades and it not in variants
        }
        abilities = {ABILITY + name: rules.abilities[name] for name in self._casting.offered()}
        offers |= {name: ability for name, ability in abilities.items() if ability.ordered}
        passive = {
            it: abilities[it]
            for name in context.seen.stats.abilities[focus]
            if (it := ABILITY + name) in abilities.keys() - offers
        }
        shown, more = [*offers.items(), *passive.items()], []
        if len(shown) > MAX_OFFERS:
            pages = range(0, len(shown), MAX_OFFERS - 1)
            shown = shown[pages[page := self._page % len(pages)] :][: MAX_OFFERS - 1]
            title = f"More {page + 1}/{len(pages)}"
            more = [
                CardButton("more", title, Icon("chase", theme.TEXT), "Show the next page.", self._turn_page)
            ]
        spare = {None, *ORDER_ACTIONS} - set(self._by_action)
        free = [key for key in string.ascii_lowercase if context.bindings.action(key, ()) in spare]
        # What has been researched keeps its key from the rest, so that theirs never change.
        keyed = (
            {name: offer for name, offer in shown if name in offers}
            if more
            else {it: rules.product(it) for it in products} | offers
        )
        keys, buttons = hotkeys(keyed, free), []
        for name, offer in shown:
            button = (
                self._ability_button(name, offer)
                if isinstance(offer, Ability)
                else self._product_button(name, offer)
            )
            buttons.append(replace(button, key=chord_title(keys.get(name, ""))))
            self._by_key[keys.get(name, "")] = buttons[-1]
        return buttons + more

    def _product_button(self, name: str, product: Kind | Upgrade) -> CardButton:
        context, player = self._context, self._context.seat.player
        placed = isinstance(product, Kind) and not product.mobile
        if placed:
            refusal = purchase_refusal(context.seen, player, name)
        else:
            refusal = context.seat.refusal(commands.Train(player, self._least_busy(), name))
        return CardButton(
            name,
            product.title,
            product_icon(name, context.rules),
            product.description,
            partial(self._place if placed else self._train, name),
            offer=product,
            refusal=refusal,
            active=name == self._placing.name,
        )

    def _ability_button(self, control: str, ability: Ability) -> CardButton:
        context, casting, name = self._context, self._casting, control.removeprefix(ABILITY)
        button = CardButton(
            control,
            ability.title,
            ability_icon(ability, context.rules),
            ability.description,
            lambda _: context.feedback.notices.prompt(f"{ability.title} needs no orders.", theme.TEXT),
            offer=ability,
        )
        if not ability.ordered:
            return button
        users, refusal = casting.users(name), casting.refusal(name)
        waits = users.waits / TICKS_PER_SECOND
        cooldown = ability.cooldown * float(
            context.seen.stats_at(users.rows[waits.argmin()])["cooldown_factor"]
        )
        return replace(
            button,
            use=partial(self._aim if ability.aimed else casting.use_now, name),
            refusal=refusal,
            active=name == casting.name,
            wait=(waits.min(), waits.min() / max(cooldown, waits.min(), 1e-9)),
            ready=len(users.ready) if len(users.rows) > 1 and not refusal else 0,
            autocast=users.autocasting if ability.autocast else None,
            toggle_autocast=partial(casting.toggle_autocast, name) if ability.autocast else None,
        )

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
        self.stop_aiming()
        self._ordering.armed = verb.name
        if verb is SELL:
            text = with_controls("{Select} the building to sell it.", self._context.bindings)
            self._context.feedback.notices.prompt(text, verb.colour)
        self._context.feedback.sound("click")

    def _place(self, name: str, _: Modifiers) -> None:
        self.stop_aiming()
        self._placing.name = name
        self._context.feedback.sound("click")

    def _aim(self, name: str, _: Modifiers) -> None:
        self.stop_aiming()
        self._casting.name = name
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
            if name in context.rules.kinds and context.seen.stats.gathers[context.rules.index(name)]:
                for rally in mining_rallies(context.seen, context.selected.focused):
                    context.seat.give(rally)

    def _cancel(self, _: Modifiers) -> None:
        context, rows = self._context, self._cancellable_rows()
        if len(rows):
            (building,) = ids_of(context.seen, rows[[self._queue_lengths(rows).argmax()]])
            context.give(commands.Cancel(context.seat.player, building), sound="click")

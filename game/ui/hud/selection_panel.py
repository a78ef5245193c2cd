"""Shows what is selected: one entity in full, or a tile for each kind; and the production queue."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from game.content.rules.statuses import Status
from game.geometry.arrays import Ints
from game.sim.commands import Cancel, PlayerCommand, Unload
from game.sim.state.entities import Order
from game.ui.control.selecting import SelectionController
from game.ui.formatting import player_name
from game.ui.graphics.effect_symbols import Icon, product_icon, status_icon
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import facts, kind_tooltip, status_tooltip, tooltip
from game.ui.hud.widgets import Box, FixedPanel, IconButton, Inset, ProgressBar, Text, health_colour
from game.ui.input.events import PointerUp
from game.ui.overlay.bars import health_of_built_part, winding_up, windup_share
from game.ui.player.context import PlayerContext
from game.ui.player.entities import find_row, ids_of, name_of, products_of, shown_statuses
from game.ui.player.relations import owned
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.view.palette import team_colour

WIDTH, HEIGHT, PADDING = 390, 132, 8
PORTRAIT = HEIGHT - 2 * PADDING
LEFT = PORTRAIT + 2 * PADDING + 2
ROOM = WIDTH - LEFT - 12
QUEUE_TILE, QUEUE_SHOWN = 36, 5
KIND_TILE, KINDS_IN_A_ROW = 58, 6
BADGE, BADGES_IN_A_ROW = 22, 5
ACTIVITIES = {
    Order.NONE: "Idle",
    Order.MOVE: "Moving",
    Order.ATTACK_MOVE: "Advancing",
    Order.ATTACK: "Attacking",
    Order.HOLD: "Holding position",
    Order.PATROL: "Patrolling",
    Order.GUARD: "Guarding",
    Order.GATHER: "Harvesting",
    Order.BUILD: "Building",
    Order.USE: "Using an ability",
    Order.BOARD: "Boarding",
    Order.UNLOAD: "Unloading",
    Order.ATTACK_GROUND: "Bombarding",
}
Parts = Iterator[tuple[Widget, Box]]


class SelectionPanel:
    def __init__(self, context: PlayerContext, selecting: SelectionController, icons: IconCache) -> None:
        self._context, self._selecting, self._icons = context, selecting, icons

    def build(self) -> Widget | None:
        selected = self._context.selected
        if not len(selected.rows):
            return None
        makers = selected.focused
        if len(selected.rows) == 1:
            queue = list(self._queue(makers, LEFT)) or list(self._passengers(LEFT))
            parts = [*self._single(int(selected.rows[0]), bool(queue)), *queue]
        else:
            queue = list(self._queue(makers, PADDING)) or list(self._passengers(PADDING))
            parts = [*self._multiple(bool(queue)), *queue]
        return FixedPanel(parts, name="selection", width=WIDTH, height=HEIGHT)

    def _single(self, row: int, has_queue: bool) -> Parts:
        context, seen, entities = self._context, self._context.seen, self._context.seen.entities
        index, player, level = int(entities.kind[row]), int(entities.player[row]), seen.scenario.level
        kind = context.rules.kind_at(index)
        guide = context.bindings.describe("guide", 1)
        about = partial(kind_tooltip, index, seen, guide and f"{guide} opens its page in the field guide.")
        portrait = Inset(
            self._icons.icon(index, player),
            partial(self._click_portrait, row),
            name="portrait",
            tooltip=about,
            tooltip_clears="selection",
        )
        yield portrait, (PADDING, PADDING, PORTRAIT, PORTRAIT)
        yield from self._badges(row)
        name, rank = name_of(context.seen, row), int(entities.rank[row])
        ranked = f" · {seen.rules.statuses[kind.ranks[rank - 1].status].title}" if rank else ""
        yield Text(name + ranked, 17, bold=True), (LEFT, 10, ROOM, 22)
        if kind.category == "prop":
            yield Text(kind.description or "Blocks the way.", colour=theme.MUTED), (LEFT, 36, ROOM, 16)
            return
        if kind.category == "resource":
            left = float(entities.cargo[row])
            yield Text(f"{math.ceil(left):,} credits left", colour=theme.ACCENT), (LEFT, 36, ROOM, 16)
            yield ProgressBar(left / max(kind.amount, 1), theme.ACCENT), (LEFT, 56, ROOM, 7)
            yield Text(kind.description, colour=theme.MUTED), (LEFT, 70, ROOM, 16)
            return
        yield ProgressBar(1, team_colour(level.players, player)), (LEFT, 39, 10, 10)
        yield (
            Text(player_name(level, player) if name == kind.title else kind.title, colour=theme.MUTED),
            (LEFT + 15, 36, 110, 16),
        )
        yield from self._health(row)
        if entities.blueprint[row]:
            yield Text("Planned: no builder has reached it", colour=theme.ACCENT), (LEFT, 76, ROOM, 16)
        elif entities.progress[row] < 1:
            progress = float(entities.progress[row])
            yield (
                Text(
                    f"{'Growing' if kind.grows else 'Under construction'}: {int(100 * progress)}%",
                    colour=theme.ACCENT,
                ),
                (LEFT, 76, ROOM, 16),
            )
            yield ProgressBar(progress, theme.ACCENT), (LEFT, 96, ROOM, 7)
        elif not has_queue:
            if activity := self._activity(row):
                yield Text(activity, colour=theme.ACCENT), (LEFT, 76, ROOM, 16)
            else:
                yield Text(kind.description, colour=theme.MUTED), (LEFT, 76, ROOM, 16)
            if winding_up(seen)[row]:
                yield ProgressBar(windup_share(seen, row), theme.WARNING), (LEFT, 96, ROOM, 7)
            else:
                yield Text(facts(kind, seen.stats_at(row)), 11, theme.MUTED), (LEFT, 98, ROOM, 16)

    def _health(self, row: int) -> Parts:
        entities = self._context.seen.entities
        health, full = float(entities.health[row]), float(entities.max_health[row])
        shield, full_shield = float(entities.shield[row]), float(entities.max_shield[row])
        text = f"{math.ceil(health):,} / {math.ceil(full):,}" + (
            f" + {math.ceil(shield):,}" if full_shield else ""
        )
        yield Text(text, right=True), (LEFT + ROOM - 130, 36, 130, 16)
        colour = health_colour(float(health_of_built_part(np.array(health / full), entities.progress[row])))
        yield ProgressBar(health / full, colour), (LEFT, 59 if full_shield else 56, ROOM, 7)
        if full_shield:
            yield ProgressBar(shield / full_shield, theme.SHIELD), (LEFT, 53, ROOM, 5)

    def _badges(self, row: int) -> Parts:
        """Over the portrait: its rank at the top, and its statuses along the foot."""
        seen, rank = self._context.seen, int(self._context.seen.entities.rank[row])
        statuses, shown = list(seen.rules.statuses.items()), shown_statuses(seen, np.array([row]))[0]

        def badge(name: str, status: Status, icon: Icon) -> Widget:
            texture, tip = self._icons.of(icon, 0, BADGE - 4), partial(status_tooltip, status)
            return IconButton(
                texture,
                BADGE - 4,
                lambda _: None,
                icon.colour,
                name=name,
                tooltip=tip,
                tooltip_clears="selection",
            )

        if rank:
            status = seen.rules.statuses[seen.rules.kind_at(seen.entities.kind[row]).ranks[rank - 1].status]
            yield badge("rank", status, Icon("upgrade", theme.WARNING)), (PADDING, PADDING, BADGE, BADGE)
        for place, index in enumerate(shown[shown >= 0].tolist()):
            (name, status), (up, across) = statuses[index], divmod(place, BADGES_IN_A_ROW)
            box = (PADDING + across * (BADGE + 1), HEIGHT - PADDING - BADGE - up * (BADGE + 1), BADGE, BADGE)
            yield badge(f"status.{name}", status, status_icon(status)), box

    def _passengers(self, left: float) -> Parts:
        context, seen, carriers = self._context, self._context.seen, self._context.selected.focused
        if not (used := int(seen.entities.seats_used[carriers].sum())):
            return
        passengers, top = seen.passengers, HEIGHT - PADDING - QUEUE_TILE
        aboard = np.flatnonzero(np.isin(passengers.carrier, seen.entities.id[carriers]))
        if left == LEFT:
            seats = (
                f"{self._activity(carriers[0])} · {used} of {seen.stats.seats[context.selected.focus]} seats"
            )
            yield Text(seats.removeprefix(" · "), colour=theme.ACCENT), (LEFT, 68, ROOM, 16)
        unload = Unload(context.seat.player, ids_of(seen, carriers))
        for place, index in enumerate(np.unique(passengers.kind[aboard])[: QUEUE_SHOWN + 1].tolist()):
            rows = aboard[passengers.kind[aboard] == index]
            share = float(passengers.health[rows].sum() / passengers.max_health[rows].sum())
            tile = IconButton(
                self._icons.icon(index, int(passengers.player[rows[0]])),
                28,
                partial(self._give, unload),
                count=str(len(rows)),
                bar=(share, health_colour(share)),
                name=f"passenger.{context.rules.names[index]}",
                tooltip=partial(kind_tooltip, index, seen, "Click to let everyone out here."),
                tooltip_clears="selection",
            )
            yield tile, (left + place * (QUEUE_TILE + 4), top, QUEUE_TILE, QUEUE_TILE)

    def _activity(self, row: int) -> str:
        context, entities = self._context, self._context.seen.entities
        if entities.remembered[row]:
            return "As it was last seen"
        if not owned(context.seen)[row]:
            return ""
        if not context.seen.stats.mobile[entities.kind[row]] and entities.order[row] != Order.USE:
            return "Nothing in the queue" if products_of(context.seen, entities.kind[row]) else ""
        cargo = f" · carrying {int(entities.cargo[row])}" if entities.cargo[row] >= 1 else ""
        order, target = Order(entities.order[row]), find_row(context.seen, int(entities.order_target[row]))
        if order == Order.USE:
            return self._ability_title(row)
        repairing = order == Order.BUILD and target is not None and entities.progress[target] >= 1
        return ("Repairing" if repairing else _doing(order)) + cargo

    def _ability_title(self, row: int) -> str:
        seen = self._context.seen
        name = seen.stats.abilities[seen.entities.kind[row]][seen.entities.order_ability[row]]
        return f"Using {seen.rules.abilities[name].title}"

    def _multiple(self, has_queue: bool) -> Parts:
        context, selected, entities = self._context, self._context.selected, self._context.seen.entities
        kinds, player = entities.kind[selected.rows], int(entities.player[selected.rows[0]])
        counts, health = np.bincount(kinds), np.bincount(kinds, entities.health[selected.rows])
        full = np.bincount(kinds, entities.max_health[selected.rows])
        last = max(selected.kinds.index(selected.focus or 0) + 1, 2 * KINDS_IN_A_ROW)
        shown = selected.kinds[last - 2 * KINDS_IN_A_ROW : last]
        pitch = (WIDTH - 2 * PADDING + 4) / max(len(shown), KINDS_IN_A_ROW)
        if not has_queue:
            yield Text(f"{len(kinds):,} selected", 17, bold=True), (PADDING + 4, 10, 170, 22)
            title = context.rules.kind_at(selected.focus or 0).title
            key = context.bindings.describe("next_kind", 1) if len(selected.kinds) > 1 else ""
            advice = f"{title} · {key} for the next" if key else title
            yield Text(advice, 11, theme.MUTED, right=True), (WIDTH - 212, 14, 200, 16)
            if len(shown) == 1:
                yield from self._summary(float(health.sum()), float(full.sum()))
        elif len(shown) == 1:
            left, title = PADDING + KIND_TILE + 12, context.rules.kind_at(shown[0]).title
            yield Text(f"{len(kinds):,} selected", 17, bold=True), (left, 18, 170, 22)
            sharing = " · they share the work" if context.seen.stats.building[shown[0]] else ""
            yield (
                Text(title + sharing, colour=theme.MUTED),
                (left, 46, WIDTH - left - 12, 16),
            )
        for place, index in enumerate(shown):
            share = health[index] / full[index]
            tile = IconButton(
                self._icons.icon(index, player),
                min(pitch - 8, 50),
                partial(self._narrow, index),
                caption=f"{counts[index]:,}",
                bar=(share, health_colour(share)),
                active=index == selected.focus and len(shown) > 1,
                name=f"selection.{context.rules.names[index]}",
                tooltip=partial(
                    kind_tooltip, index, context.seen, "Click to keep only these; with Shift, to drop them."
                ),
                tooltip_clears="selection",
            )
            yield (
                tile,
                (PADDING + place * pitch, PADDING if has_queue else 42, pitch - 4, 72 if has_queue else 82),
            )

    def _summary(self, health: float, full: float) -> Parts:
        """Fills the room beside the one tile of a selection that is all of a kind."""
        selected, left = self._context.selected, PADDING + KIND_TILE + 12
        kind, room = self._context.rules.kind_at(selected.kinds[0]), WIDTH - left - 12
        yield (
            Text(f"Health {math.ceil(health):,} / {math.ceil(full):,}"),
            (left, 48, room, 16),
        )
        if kind.mobile:
            counts = np.bincount(selected.seen.entities.order[selected.rows]).tolist()
            activities = [
                f"{count:,} {_doing(Order(order)).lower()}" for order, count in enumerate(counts) if count
            ]
            yield Text(" · ".join(activities), colour=theme.ACCENT), (left, 74, room, 16)
        yield (
            Text(facts(kind, selected.seen.stats_at(selected.rows[0])), 11, theme.MUTED),
            (left, 100, room, 16),
        )

    def _narrow(self, kind: int, click: PointerUp) -> None:
        rows = self._context.selected.rows_of(kind)
        (self._selecting.drop if "shift" in click.modifiers else self._selecting.choose)(rows)

    def _click_portrait(self, row: int, click: PointerUp) -> None:
        selecting = self._selecting
        if "shift" in click.modifiers:
            selecting.drop(np.array([row]))
        elif "ctrl" in click.modifiers:
            selecting.choose(selecting.alike(row))
        else:
            selecting.look_at(np.array([row]))

    def _queue(self, makers: Ints, left: float) -> Parts:
        context, production, rules = self._context, self._context.seen.production, self._context.rules
        if not context.seen.stats.building[context.selected.focus]:
            return
        rows = np.flatnonzero(np.isin(production.building, context.seen.entities.id[makers]))
        player, top = int(context.seen.entities.player[makers[0]]), HEIGHT - PADDING - QUEUE_TILE
        for place, row in enumerate(rows[:QUEUE_SHOWN].tolist()):
            building, kind = int(production.building[row]), int(production.kind[row])
            index = int((production.building[:row] == building).sum())
            name = rules.names[kind] if kind >= 0 else list(rules.upgrades)[production.upgrade[row]]
            product, icon, size = rules.product(name), product_icon(name, rules), 28 if kind >= 0 else 22
            if place == 0 and left == LEFT:
                progress = (
                    "waiting for credits"
                    if production.unpaid[row]
                    else f"{int(100 * production.progress[row])}%"
                )
                repeating = " · repeats" if context.seen.entities.repeats[makers[0]] else ""
                yield (
                    Text(f"{product.title}: {progress}{repeating}", colour=theme.ACCENT),
                    (LEFT, 68, ROOM, 16),
                )
            tile = IconButton(
                self._icons.of(icon, player, size),
                size,
                partial(self._give, Cancel(context.seat.player, building, index)),
                tint=icon.colour,
                bar=(float(production.progress[row]), theme.ACCENT) if index == 0 else None,
                name=f"queue.{place}",
                tooltip=partial(tooltip, product.title, "", ("Click to cancel, for a refund.", theme.MUTED)),
                tooltip_clears="selection",
            )
            yield tile, (left + place * (QUEUE_TILE + 4), top, QUEUE_TILE, QUEUE_TILE)
        if len(rows) > QUEUE_SHOWN:
            rest = Text(f"+{len(rows) - QUEUE_SHOWN}", colour=theme.MUTED, bold=True)
            yield rest, (left + QUEUE_SHOWN * (QUEUE_TILE + 4) + 4, top, 44, QUEUE_TILE)

    def _give(self, command: PlayerCommand, _: PointerUp) -> None:
        self._context.give(command, sound="click")


def _doing(order: Order) -> str:
    return ACTIVITIES.get(order) or order.name.replace("_", " ").capitalize()

"""Shows what is selected: one entity in full, or a tile for each kind; and the production queue."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from game.geometry.arrays import Ints
from game.render.canvas import WHITE
from game.sim.commands import Cancel
from game.sim.state.entities import Order
from game.ui.control.selecting import SelectionController
from game.ui.formatting import player_name
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import facts, kind_tooltip, tooltip
from game.ui.hud.widgets import Box, FixedPanel, IconButton, Inset, ProgressBar, Text, health_colour
from game.ui.input.events import PointerUp
from game.ui.overlay.labels import health_of_built_part
from game.ui.player.context import PlayerContext
from game.ui.player.entities import find_row, name_of, products_of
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
            queue = list(self._queue(makers, LEFT))
            parts = [*self._single(int(selected.rows[0]), bool(queue)), *queue]
        else:
            queue = list(self._queue(makers, PADDING))
            parts = [*self._multiple(bool(queue)), *queue]
        return FixedPanel(parts, name="selection", width=WIDTH, height=HEIGHT)

    def _single(self, row: int, has_queue: bool) -> Parts:
        context, seen, entities = self._context, self._context.seen, self._context.seen.entities
        index, player, level = int(entities.kind[row]), int(entities.player[row]), seen.scenario.level
        kind = context.rules.kind_at(index)
        about = partial(kind_tooltip, kind, context.rules)
        portrait = Inset(
            self._icons.icon(index, player),
            partial(self._click_portrait, row),
            name="portrait",
            tooltip=about,
            tooltip_clears="selection",
        )
        yield portrait, (PADDING, PADDING, PORTRAIT, PORTRAIT)
        name = name_of(context.seen, row)
        yield Text(name, 17, bold=True), (LEFT, 10, ROOM, 22)
        if kind.category == "prop":
            yield Text(kind.description or "Blocks the way.", colour=theme.MUTED), (LEFT, 36, ROOM, 16)
            return
        if kind.category == "resource":
            left = float(entities.cargo[row])
            yield Text(f"{math.ceil(left):,} credits left", colour=theme.ACCENT), (LEFT, 36, ROOM, 16)
            yield ProgressBar(left / max(kind.amount, 1), theme.ACCENT), (LEFT, 56, ROOM, 7)
            yield Text(kind.description, colour=theme.MUTED), (LEFT, 70, ROOM, 16)
            return
        health, owner = float(entities.health[row]), team_colour(level.players, player)
        yield ProgressBar(1, owner), (LEFT, 39, 10, 10)
        yield (
            Text(player_name(level, player) if name == kind.title else kind.title, colour=theme.MUTED),
            (LEFT + 15, 36, 130, 16),
        )
        yield Text(f"{math.ceil(health)} / {kind.health:g}", right=True), (LEFT + ROOM - 100, 36, 100, 16)
        colour = health_colour(
            float(health_of_built_part(np.array(health / kind.health), entities.progress[row]))
        )
        yield ProgressBar(health / kind.health, colour), (LEFT, 56, ROOM, 7)
        if entities.blueprint[row]:
            yield Text("Planned: no builder has reached it", colour=theme.ACCENT), (LEFT, 76, ROOM, 16)
        elif entities.progress[row] < 1:
            progress = float(entities.progress[row])
            yield (
                Text(f"Under construction: {int(100 * progress)}%", colour=theme.ACCENT),
                (LEFT, 76, ROOM, 16),
            )
            yield ProgressBar(progress, theme.ACCENT), (LEFT, 96, ROOM, 7)
        elif not has_queue:
            yield Text(self._activity(row), colour=theme.ACCENT), (LEFT, 76, ROOM, 16)
            yield Text(facts(kind), 11, theme.MUTED), (LEFT, 98, ROOM, 16)

    def _activity(self, row: int) -> str:
        context, entities = self._context, self._context.seen.entities
        if entities.remembered[row]:
            return "As it was last seen"
        if not owned(context.seen)[row]:
            return ""
        if not context.seen.stats.mobile[entities.kind[row]]:
            return "Nothing in the queue" if products_of(context.seen, entities.kind[row]) else ""
        cargo = f" · carrying {int(entities.cargo[row])}" if entities.cargo[row] >= 1 else ""
        order, target = Order(entities.order[row]), find_row(context.seen, int(entities.order_target[row]))
        repairing = order == Order.BUILD and target is not None and entities.progress[target] >= 1
        return ("Repairing" if repairing else _doing(order)) + cargo

    def _multiple(self, has_queue: bool) -> Parts:
        context, selected, entities = self._context, self._context.selected, self._context.seen.entities
        kinds, player = entities.kind[selected.rows], int(entities.player[selected.rows[0]])
        counts, health = np.bincount(kinds), np.bincount(kinds, entities.health[selected.rows])
        shown = selected.kinds[: 2 * KINDS_IN_A_ROW]
        pitch = (WIDTH - 2 * PADDING + 4) / max(len(shown), KINDS_IN_A_ROW)
        if not has_queue:
            yield Text(f"{len(kinds):,} selected", 17, bold=True), (PADDING + 4, 10, 170, 22)
            title = context.rules.kind_at(selected.focus or 0).title
            key = context.bindings.describe("next_kind", 1) if len(selected.kinds) > 1 else ""
            advice = f"{title} · {key} for the next" if key else title
            yield Text(advice, 11, theme.MUTED, right=True), (WIDTH - 212, 14, 200, 16)
            if len(shown) == 1:
                yield from self._summary(float(health.sum()))
        elif len(shown) == 1:
            left, title = PADDING + KIND_TILE + 12, context.rules.kind_at(shown[0]).title
            yield Text(f"{len(kinds):,} selected", 17, bold=True), (left, 18, 170, 22)
            yield (
                Text(f"{title} · they share the work", colour=theme.MUTED),
                (left, 46, WIDTH - left - 12, 16),
            )
        for place, index in enumerate(shown):
            kind = context.rules.kind_at(index)
            share = health[index] / (counts[index] * kind.health)
            tile = IconButton(
                self._icons.icon(index, player),
                min(pitch - 8, 50),
                partial(self._narrow, index),
                caption=f"{counts[index]:,}",
                bar=(share, health_colour(share)),
                active=index == selected.focus and len(shown) > 1,
                name=f"selection.{context.rules.names[index]}",
                tooltip=partial(
                    kind_tooltip, kind, context.rules, "Click to keep only these; with Shift, to drop them."
                ),
                tooltip_clears="selection",
            )
            yield (
                tile,
                (PADDING + place * pitch, PADDING if has_queue else 42, pitch - 4, 72 if has_queue else 82),
            )

    def _summary(self, health: float) -> Parts:
        """Fills the room beside the one tile of a selection that is all of a kind."""
        selected, left = self._context.selected, PADDING + KIND_TILE + 12
        kind, room = self._context.rules.kind_at(selected.kinds[0]), WIDTH - left - 12
        yield (
            Text(f"Health {math.ceil(health):,} / {kind.health * len(selected.rows):,.0f}"),
            (left, 48, room, 16),
        )
        if kind.mobile:
            counts = np.bincount(selected.seen.entities.order[selected.rows]).tolist()
            activities = [
                f"{count:,} {_doing(Order(order)).lower()}" for order, count in enumerate(counts) if count
            ]
            yield Text(" · ".join(activities), colour=theme.ACCENT), (left, 74, room, 16)
        yield Text(facts(kind), 11, theme.MUTED), (left, 100, room, 16)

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
            product = (
                rules.kind_at(kind) if kind >= 0 else list(rules.upgrades.values())[production.upgrade[row]]
            )
            if place == 0 and left == LEFT:
                progress = f"{product.title}: {int(100 * production.progress[row])}%"
                yield Text(progress, colour=theme.ACCENT), (LEFT, 68, ROOM, 16)
            tile = IconButton(
                self._icons.icon(kind, player) if kind >= 0 else self._icons.symbol("upgrade", 22),
                28 if kind >= 0 else 22,
                partial(self._cancel, Cancel(context.seat.player, building, index)),
                tint=WHITE if kind >= 0 else theme.WARNING,
                bar=(float(production.progress[row]), theme.ACCENT) if index == 0 else None,
                name=f"queue.{place}",
                tooltip=partial(tooltip, product.title, "", ("Click to cancel, for a refund.", theme.MUTED)),
                tooltip_clears="selection",
            )
            yield tile, (left + place * (QUEUE_TILE + 4), top, QUEUE_TILE, QUEUE_TILE)
        if len(rows) > QUEUE_SHOWN:
            rest = Text(f"+{len(rows) - QUEUE_SHOWN}", colour=theme.MUTED, bold=True)
            yield rest, (left + QUEUE_SHOWN * (QUEUE_TILE + 4) + 4, top, 44, QUEUE_TILE)

    def _cancel(self, command: Cancel, _: PointerUp) -> None:
        self._context.give(command, sound="click")


def _doing(order: Order) -> str:
    return ACTIVITIES.get(order) or order.name.replace("_", " ").capitalize()

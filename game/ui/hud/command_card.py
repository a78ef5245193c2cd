"""Draws the command card: the grid of orders, products and abilities at the bottom right."""

import math
from functools import partial

from game.content.rules.abilities import Ability
from game.ui.control.buttons import CardButton
from game.ui.control.card import COLUMNS, CommandCard
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import slot_tooltip
from game.ui.hud.widgets import Box, FixedPanel, IconButton, Inset
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget

TILE, GAP, PADDING = 56, 4, 8
WIDTH = COLUMNS * (TILE + GAP) - GAP + 2 * PADDING
SYMBOL, ICON = 26, 44
CAPTIONS = {"attack_move": "Attack", "attack_ground": "Bombard"}
"""For titles that are too long for a tile."""


def command_card(context: PlayerContext, card: CommandCard, icons: IconCache, hinted: str) -> Widget | None:
    """`hinted` names the button that a hint is about."""
    rows = [each[start : start + COLUMNS] for each in card.rows() for start in range(0, len(each), COLUMNS)]
    if not rows:
        return None

    def tile(slot: CardButton) -> IconButton:
        name, size = f"card.{slot.name}", ICON if isinstance(slot.icon.picture, int) else SYMBOL
        cost, (seconds, share) = slot.offer.cost if slot.offer else 0, slot.wait
        passive = isinstance(slot.offer, Ability) and not slot.offer.ordered
        usual_colour = theme.ACCENT if cost or slot.active else theme.MUTED
        return IconButton(
            icons.of(slot.icon, context.seat.player, size),
            size,
            lambda click: card.use(slot, click.modifiers),
            tint=slot.icon.colour,
            mark=slot.key,
            count=str(slot.ready or ""),
            caption=str(cost) if cost and not passive else CAPTIONS.get(slot.name, slot.title),
            caption_colour=theme.BAD if cost > context.seen.credits and not passive else usual_colour,
            enabled=slot.refusal is None or seconds > 0,
            flat=passive,
            active=slot.active,
            glow=0.3 + 0.7 * context.feedback.pulse if name == hinted else 0,
            cover=(icons.sweep(share), str(math.ceil(seconds)) if seconds > 1 else "") if seconds else None,
            switch=slot.autocast,
            on_right_click=slot.toggle_autocast,
            name=name,
            tooltip=partial(slot_tooltip, slot, context.seen),
            tooltip_clears="card",
        )

    parts: list[tuple[Widget, Box]] = []
    for down, row in enumerate(rows):
        for across in range(COLUMNS):
            place = (PADDING + across * (TILE + GAP), PADDING + down * (TILE + GAP), TILE, TILE)
            parts.append((tile(row[across]) if across < len(row) else Inset(), place))
    return FixedPanel(parts, name="card", width=WIDTH, height=len(rows) * (TILE + GAP) - GAP + 2 * PADDING)

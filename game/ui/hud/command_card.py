"""Draws the command card: the grid of order and product buttons at the bottom right."""

from functools import partial

from game.render.canvas import WHITE
from game.ui.control.card import COLUMNS, CardButton, CommandCard
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import slot_tooltip
from game.ui.hud.widgets import Box, FixedPanel, IconButton, Inset
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget

TILE, GAP, PADDING = 56, 4, 8
WIDTH = COLUMNS * (TILE + GAP) - GAP + 2 * PADDING
SYMBOL, ICON = 26, 44


def command_card(context: PlayerContext, card: CommandCard, icons: IconCache, hinted: str) -> Widget | None:
    """`hinted` names the button that a hint is about."""
    upper, orders = card.slots()
    if not upper and not orders:
        return None
    rows = [
        each[start : start + COLUMNS]
        for each in (upper, orders)
        for start in range(0, len(each) or 1, COLUMNS)
    ]

    def tile(slot: CardButton) -> IconButton:
        name, model = f"card.{slot.name}", isinstance(slot.icon, int)
        poor = slot.product is not None and slot.product.cost > context.seen.credits
        if isinstance(slot.icon, int):
            texture = icons.icon(slot.icon, context.seat.player)
        else:
            texture = icons.symbol(slot.icon, SYMBOL)
        usual_colour = theme.ACCENT if slot.product or slot.active else theme.MUTED
        return IconButton(
            texture,
            ICON if model else SYMBOL,
            lambda click: card.use(slot, click.modifiers),
            tint=WHITE if model else slot.colour,
            mark=slot.key,
            caption=str(slot.product.cost) if slot.product else slot.title.removesuffix("-move"),
            caption_colour=theme.BAD if poor else usual_colour,
            enabled=slot.refusal is None,
            active=slot.active,
            glow=0.3 + 0.7 * context.feedback.pulse if name == hinted else 0,
            name=name,
            tooltip=partial(slot_tooltip, slot, context.rules),
            tooltip_clears="card",
        )

    parts: list[tuple[Widget, Box]] = []
    for down, row in enumerate(rows):
        for across in range(COLUMNS):
            place = (PADDING + across * (TILE + GAP), PADDING + down * (TILE + GAP), TILE, TILE)
            parts.append((tile(row[across]) if across < len(row) else Inset(), place))
    return FixedPanel(parts, name="card", width=WIDTH, height=len(rows) * (TILE + GAP) - GAP + 2 * PADDING)

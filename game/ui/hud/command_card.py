"""The grid of buttons at the bottom right."""

from functools import partial

from game.render.canvas import WHITE
from game.ui.cockpit import Cockpit
from game.ui.control.card import COLUMNS, Card, Slot
from game.ui.hud.art import Art
from game.ui.hud.parts import Board, Box, Socket, Tile
from game.ui.hud.tooltips import slot_tooltip
from game.ui.widgets import theme
from game.ui.widgets.base import Widget

TILE, GAP, PADDING = 56, 4, 8
WIDTH = COLUMNS * (TILE + GAP) - GAP + 2 * PADDING
SYMBOL, ICON = 26, 44


def command_card(cockpit: Cockpit, card: Card, art: Art, hinted: str) -> Widget | None:
    """`hinted` names the button that a hint is about."""
    upper, orders = card.slots()
    if not upper and not orders:
        return None
    rows = [upper[:COLUMNS], *([upper[COLUMNS:]] if upper[COLUMNS:] else []), orders]

    def tile(slot: Slot) -> Tile:
        name, model = f"card.{slot.name}", isinstance(slot.icon, int)
        poor = slot.product is not None and slot.product.cost > cockpit.seen.credits
        if isinstance(slot.icon, int):
            texture = art.icon(slot.icon, cockpit.seat.player)
        else:
            texture = art.symbol(slot.icon, SYMBOL)
        usual_colour = theme.ACCENT if slot.product or slot.active else theme.MUTED
        return Tile(
            texture,
            ICON if model else SYMBOL,
            lambda click: card.use(slot, click.modifiers),
            tint=WHITE if model else slot.colour,
            mark=slot.key,
            caption=str(slot.product.cost) if slot.product else slot.title.removesuffix("-move"),
            caption_colour=theme.BAD if poor else usual_colour,
            enabled=slot.refusal is None,
            active=slot.active,
            glow=0.3 + 0.7 * cockpit.pulse if name == hinted else 0,
            name=name,
            tooltip=partial(slot_tooltip, slot, cockpit.rules),
            tooltip_clears="card",
        )

    parts: list[tuple[Widget, Box]] = []
    for down, row in enumerate(rows):
        for across in range(COLUMNS):
            place = (PADDING + across * (TILE + GAP), PADDING + down * (TILE + GAP), TILE, TILE)
            parts.append((tile(row[across]) if across < len(row) else Socket(), place))
    return Board(parts, name="card", width=WIDTH, height=len(rows) * (TILE + GAP) - GAP + 2 * PADDING)

"""Buttons that select: idle harvesters, the army, and the control groups."""

from functools import partial

import numpy as np

from game.ui.actions import GROUP_DIGITS
from game.ui.cockpit import Cockpit
from game.ui.control.selecting import Selecting
from game.ui.events import PointerUp
from game.ui.hud.art import Art
from game.ui.hud.parts import Board, Box, Tile
from game.ui.hud.tooltips import tooltip
from game.ui.widgets import theme
from game.ui.widgets.base import Widget

WIDTH, HEIGHT = 44, 48
GROUP_WIDTH, GROUP_HEIGHT = 35.4, 50


def force_buttons(cockpit: Cockpit, selecting: Selecting, art: Art) -> Widget:
    kinds, describe = cockpit.seen.entities.kind, cockpit.bindings.describe
    parts: list[tuple[Widget, Box]] = []
    if len(idlers := selecting.idlers()):
        advice = ("Go to the next one. With Shift, select them all.", theme.MUTED)
        tile = Tile(
            art.icon(kinds[idlers[0]], cockpit.seat.player),
            32,
            lambda click: selecting.next_idler(click.modifiers),
            caption=f"{min(len(idlers), 99)} idle",
            caption_colour=theme.WARNING,
            name="idle_harvester",
            tooltip=partial(tooltip, "Idle harvester", describe("idle_harvester", 1), advice),
        )
        parts.append((tile, (0, 0, WIDTH, HEIGHT)))
    if len(army := selecting.army()):
        tile = Tile(
            art.symbol("attack", 24),
            24,
            lambda click: selecting.choose(selecting.army(), click.modifiers),
            caption=str(len(army)),
            name="army",
            tooltip=partial(tooltip, "Select the whole army", describe("select_army", 1)),
        )
        parts.append((tile, (0, HEIGHT + 4, WIDTH, HEIGHT)))
    return Board(parts, framed=False, width=WIDTH, height=2 * HEIGHT + 4)


def group_buttons(cockpit: Cockpit, selecting: Selecting, art: Art) -> Widget:
    entities, groups = cockpit.seen.entities, cockpit.selection.groups
    parts: list[tuple[Widget, Box]] = []

    def click(digit: str, active: bool, event: PointerUp) -> None:
        selecting.group(digit, event.modifiers, again=active)

    for digit in GROUP_DIGITS:
        if digit in groups and len(rows := entities.living_rows(groups[digit])):
            active = np.array_equal(rows, cockpit.selected.rows)
            advice = ("Click again to go there. Ctrl sets it; Shift adds to it.", theme.MUTED)
            tile = Tile(
                art.icon(int(np.bincount(entities.kind[rows]).argmax()), int(entities.player[rows[0]])),
                26,
                partial(click, digit, active),
                mark=digit,
                caption=str(len(rows)),
                active=active,
                name=f"group.{digit}",
                tooltip=partial(
                    tooltip, f"Group {digit}", cockpit.bindings.describe(f"group_{digit}", 1), advice
                ),
            )
            parts.append((tile, (len(parts) * (GROUP_WIDTH + 4), 0, GROUP_WIDTH, GROUP_HEIGHT)))
    return Board(parts, framed=False, width=len(GROUP_DIGITS) * (GROUP_WIDTH + 4) - 4, height=GROUP_HEIGHT)

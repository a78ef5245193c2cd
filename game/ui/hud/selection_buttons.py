"""Buttons that select: idle harvesters, the army, and the control groups."""

from functools import partial

import numpy as np

from game.ui.control.selecting import SelectionController
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import tooltip
from game.ui.hud.widgets import Box, FixedPanel, IconButton
from game.ui.input.actions import GROUP_DIGITS
from game.ui.input.events import PointerUp
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget

WIDTH, HEIGHT = 44, 48
GROUP_WIDTH, GROUP_HEIGHT = 35.4, 50
GROUP_ADVICE = "Click again to go there. Ctrl sets it; Shift adds to it; Alt takes units from other groups."


def army_buttons(context: PlayerContext, selecting: SelectionController, icons: IconCache) -> Widget:
    kinds, describe = context.seen.entities.kind, context.bindings.describe
    parts: list[tuple[Widget, Box]] = []
    if len(idle_harvesters := selecting.idle_harvesters()):
        advice = ("Go to the next one. With Shift, select them all.", theme.MUTED)
        tile = IconButton(
            icons.icon(kinds[idle_harvesters[0]], context.seat.player),
            32,
            lambda click: selecting.next_idle_harvester(click.modifiers),
            caption=f"{min(len(idle_harvesters), 99)} idle",
            caption_colour=theme.WARNING,
            name="idle_harvester",
            tooltip=partial(tooltip, "Idle worker", describe("idle_harvester", 1), advice),
        )
        parts.append((tile, (0, 0, WIDTH, HEIGHT)))
    if len(army := selecting.army()):
        tile = IconButton(
            icons.symbol("attack", 24),
            24,
            lambda click: selecting.choose(selecting.army(), click.modifiers),
            caption=str(len(army)),
            name="army",
            tooltip=partial(tooltip, "Select the whole army", describe("select_army", 1)),
        )
        parts.append((tile, (0, HEIGHT + 4, WIDTH, HEIGHT)))
    return FixedPanel(parts, framed=False, width=WIDTH, height=2 * HEIGHT + 4)


def group_buttons(context: PlayerContext, selecting: SelectionController, icons: IconCache) -> Widget:
    entities, groups = context.seen.entities, context.selection.groups
    parts: list[tuple[Widget, Box]] = []

    def click(digit: str, active: bool, event: PointerUp) -> None:
        selecting.group(digit, event.modifiers, again=active)

    for digit in GROUP_DIGITS:
        if digit in groups and len(rows := entities.living_rows(groups[digit])):
            active = np.array_equal(rows, context.selected.rows)
            advice = (GROUP_ADVICE, theme.MUTED)
            tile = IconButton(
                icons.icon(int(np.bincount(entities.kind[rows]).argmax()), int(entities.player[rows[0]])),
                26,
                partial(click, digit, active),
                mark=digit,
                caption=str(len(rows)),
                active=active,
                name=f"group.{digit}",
                tooltip=partial(
                    tooltip, f"Group {digit}", context.bindings.describe(f"group_{digit}", 1), advice
                ),
            )
            parts.append((tile, (len(parts) * (GROUP_WIDTH + 4), 0, GROUP_WIDTH, GROUP_HEIGHT)))
    return FixedPanel(
        parts, framed=False, width=len(GROUP_DIGITS) * (GROUP_WIDTH + 4) - 4, height=GROUP_HEIGHT
    )

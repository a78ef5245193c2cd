"""The HUD's top bar: credits, supply, the clock and the menu button."""

import math
from collections.abc import Callable
from functools import partial
from itertools import compress

from game.render.canvas import Colour
from game.sim.observation import EVERYONE
from game.ui.descriptions import titles
from game.ui.formatting import clock_text, player_name
from game.ui.hud.icons import IconCache
from game.ui.hud.tooltips import tooltip
from game.ui.hud.widgets import Box, FixedPanel, IconButton, Text
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Picture
from game.view.palette import team_colour

HEIGHT, SYMBOL = 38, 20
DIGIT = 10.6
PLAYERS_IN_A_ROW = 4


def top_bar(context: PlayerContext, icons: IconCache, on_menu: Callable[[], object]) -> Widget:
    seen, parts = context.seen, list[tuple[Widget, Box]]()
    left = 10.0

    def reading(
        name: str,
        symbol: str,
        tint: Colour,
        text: str,
        colour: Colour,
        title: str,
        about: Callable[[], str] = str,
    ) -> None:
        nonlocal left
        width = max(len(text), 5) * DIGIT + 14

        def tip() -> Widget:
            return tooltip(title, "", (about(), theme.MUTED))

        parts.append(
            (Picture(icons.symbol(symbol, SYMBOL), tint), (left, (HEIGHT - SYMBOL) / 2, SYMBOL, SYMBOL))
        )
        parts.append(
            (Text(text, 15, colour, bold=True, name=name, tooltip=tip), (left + SYMBOL + 4, 0, width, HEIGHT))
        )
        left += SYMBOL + 4 + width

    if seen.player == EVERYONE:
        credits = seen.players.credits.tolist()[1:]
        rows = math.ceil(len(credits) / PLAYERS_IN_A_ROW)
        size, symbol, height = (15, SYMBOL, HEIGHT) if rows == 1 else (12, 14, (HEIGHT - 4) / rows)
        width = max(len(f"{int(max(credits)):,}"), 5) * DIGIT * size / 15 + 14
        for index, amount in enumerate(credits):
            player, (column, row) = index + 1, divmod(index, rows)
            x, y = left + column * (symbol + 4 + width), (HEIGHT - rows * height) / 2 + row * height
            tip = partial(tooltip, player_name(seen.scenario.level, player), "", ("Credits.", theme.MUTED))
            crystal = Picture(
                icons.symbol("crystal", symbol), team_colour(seen.scenario.level.players, player)
            )
            figure = Text(f"{int(amount):,}", size, bold=True, name=f"credits.{player}", tooltip=tip)
            parts.append((crystal, (x, y + (height - symbol) / 2, symbol, symbol)))
            parts.append((figure, (x + symbol + 4, y, width, height)))
        left += math.ceil(len(credits) / rows) * (symbol + 4 + width)
    else:
        about = "They pay for everything. Your workers mine more."
        reading(
            "credits", "crystal", theme.ACCENT, f"{int(seen.credits):,}", theme.TEXT, "Credits", lambda: about
        )
        spare = seen.supply_cap - seen.supply_used
        colour = theme.TEXT if spare > 2 or not seen.supply_cap else theme.WARNING if spare > 0 else theme.BAD
        text = f"{seen.supply_used}/{seen.supply_cap}" if seen.supply_cap else str(seen.supply_used)
        reading("supply", "supply", theme.WARNING, text, colour, "Supply", partial(_about_supply, context))
    reading("clock", "clock", theme.MUTED, clock_text(seen.tick), theme.TEXT, "Time played")
    tip = partial(tooltip, "Menu", context.bindings.describe("menu", 1))
    menu = IconButton(icons.symbol("menu", SYMBOL), SYMBOL, lambda _: on_menu(), name="menu", tooltip=tip)
    parts.append((menu, (left, 4, 38, HEIGHT - 8)))
    return FixedPanel(parts, name="resources", width=left + 42, height=HEIGHT)


def _about_supply(context: PlayerContext) -> str:
    givers = compress(context.rules.kinds, context.within_reach & (context.seen.stats.supply_given > 0))
    advice = titles(givers, context.rules)
    return "What your units use, and the cap." + (advice and f" These raise it: {advice}.")

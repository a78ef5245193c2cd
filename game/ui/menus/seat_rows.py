"""The set-up's table of seats: a row for each, and a column for each thing that can be chosen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from game.content.levels.level import Player
from game.content.levels.seat_words import Control, StyleName
from game.match.seat_choices import Seating
from game.ui.formatting import player_name
from game.ui.menus.drop_down import Item, drop_down
from game.ui.menus.level_preview import LevelFile, Pin
from game.ui.menus.menu import Menu, line
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox
from game.view.palette import COLOUR_NAMES, team_colour

GAP, HEADING_HEIGHT, MAX_ROW_HEIGHT, MAX_ROWS_HEIGHT = 4, 16, 30, 224
NAME_WIDTH = 92
CREDITS = (0, 400, 1000, 2500, 5000, 10_000, 25_000)
CLOSED = "closed"
CONTROLS = {
    name: Item({"human": "You", "none": "Idle"}.get(name, name.title())) for name in get_args(Control)
}


@dataclass(frozen=True)
class Cell:
    """One seat's choice in one column."""

    items: Mapping[Any, Item]
    current: Any
    changes: Callable[[Any], dict[str, object]]
    """The keys of the seat or its player that a choice sets."""
    why_fixed: str = ""


def _control(seating: Seating, index: int) -> Cell:
    seat = seating.seats[index]
    return Cell(
        CONTROLS | ({CLOSED: Item("Closed")} if seating.may_close else {}),
        CLOSED if seat.closed else seat.player.control,
        lambda it: (
            {"closed": True, "control": "normal"} if it == CLOSED else {"closed": False, "control": it}
        ),
    )


def _style(seating: Seating, index: int) -> Cell | None:
    player = seating.seats[index].player
    items = {name: Item(name.title()) for name in get_args(StyleName)} | {None: Item("Random")}
    return (
        None if player.control in ("human", "none") else Cell(items, player.style, lambda it: {"style": it})
    )


def _faction(seating: Seating, index: int) -> Cell:
    seat, factions = seating.seats[index], seating.scenario.rules.factions
    items: dict[str | None, Item] = {name: Item(faction.title) for name, faction in factions.items()}
    current = None if seat.random_faction else seat.player.faction
    if not seat.player.start:
        shown = {current: items.get(current, Item("As placed"))}
        return Cell(shown, current, lambda _: {}, "This map places the seat's forces by hand.")
    return Cell(
        items | {None: Item("Random")},
        current,
        lambda it: {"random_faction": it is None} | ({"faction": it} if it else {}),
    )


def _colour(seating: Seating, index: int) -> Cell:
    items = {name: Item(name.title(), team_colour([Player(colour=name)], 1)) for name in COLOUR_NAMES}
    return Cell(items, seating.seats[index].player.colour, lambda it: {"colour": it})


def _team(seating: Seating, index: int) -> Cell:
    current = seating.seats[index].player.team
    teams = sorted({*range(1, max(len(seating.seats), 2) + 1), current or 1})
    return Cell({None: Item("Solo")} | {it: Item(str(it)) for it in teams}, current, lambda it: {"team": it})


def _start(seating: Seating, index: int) -> Cell:
    current = seating.seats[index].place
    if index not in seating.places:
        return Cell(
            {current: Item("Fixed")}, current, lambda _: {}, "This map places forces for the seat by hand."
        )
    items = {place: Item(str(place + 1)) for place in seating.places.values()} | {None: Item("Random")}
    return Cell(items, current, lambda it: {"place": it})


def _credits(seating: Seating, index: int) -> Cell:
    current = seating.seats[index].player.credits
    amounts = sorted({*CREDITS, current, seating.scenario.level.players[index].credits})
    return Cell({it: Item(f"{it:,}") for it in amounts}, current, lambda it: {"credits": it})


COLUMNS: dict[str, tuple[str, Callable[[Seating, int], Cell | None]]] = {
    "seat": ("Played by", _control),
    "style": ("Style", _style),
    "faction": ("Faction", _faction),
    "colour": ("Colour", _colour),
    "team": ("Team", _team),
    "start": ("Start", _start),
    "credits": ("Credits", _credits),
}
"""By the names of their boxes. They share the width, and a column may have no cell for a seat."""


SeatChange = Callable[[int, dict[str, object]], object]
"""It gets a seat's index, and the keys to set."""


def start_pins(
    menu: Menu, level: LevelFile, seating: Seating, own: int | None, change: SeatChange
) -> list[Pin]:
    """A start place has the colour of the seat that is sure to begin there, and a click takes it."""
    players = [seat.player for seat in seating.seats]
    takers = {it.place: index + 1 for index, it in enumerate(seating.seats) if not it.closed}

    def take(place: int) -> None:
        if own is not None and own in seating.places and place in seating.places.values():
            change(own, {"place": place})

    return [
        *(Pin(at, "", team_colour(players, player)) for player, at in level.bases.items()),
        *(
            Pin(
                at, str(place + 1), team_colour(players, takers.get(place, 0)), menu.act(partial(take, place))
            )
            for place, at in enumerate(seating.scenario.start_places)
        ),
    ]


class SeatTable:
    """The table of seats. A lobby's differs in who may choose what."""

    name_width: float = NAME_WIDTH

    def __init__(self, seating: Seating, change: SeatChange) -> None:
        self.seating, self._change = seating, change

    def title(self, index: int) -> Widget:
        colour = theme.MUTED if self.seating.seats[index].closed else theme.TEXT
        name = player_name(self.seating.scenario.level, index + 1)
        return line(name, self.name_width, colour=colour, bold=True)

    def cell(self, column: str, index: int) -> Cell | None:
        closed = self.seating.seats[index].closed and column != "seat"
        return None if closed else COLUMNS[column][1](self.seating, index)

    def build(self, menu: Menu, width: float) -> Widget:
        count = len(self.seating.seats)
        height = min(MAX_ROW_HEIGHT, MAX_ROWS_HEIGHT / count - GAP)
        size = (width - self.name_width) / len(COLUMNS) - GAP, height

        def box(column: str, index: int) -> Widget:
            if (cell := self.cell(column, index)) is None:
                return Widget(width=size[0])

            def choose(value: object) -> None:
                self._change(index, cell.changes(value))

            name = f"{column}{index + 1}"
            return drop_down(menu, name, cell.items, cell.current, choose, size, cell.why_fixed)

        headings = [Label(title, 11, theme.MUTED, width=size[0]) for title, _ in COLUMNS.values()]
        rows = [HBox([Widget(width=self.name_width), *headings], gap=GAP, height=HEADING_HEIGHT)]
        for index in range(count):
            boxes = [box(column, index) for column in COLUMNS]
            rows.append(HBox([self.title(index), *boxes], gap=GAP, height=height))
        return VBox(rows, gap=GAP, height=HEADING_HEIGHT + count * (height + GAP))

"""The lobby's table of seats: the set-up's, with who sits in each and who may choose what."""

from collections.abc import Callable
from dataclasses import replace

from game.match.seat_choices import Seating
from game.net.messages import MemberInfo, Roster
from game.ui.menus.drop_down import Item
from game.ui.menus.inputs import Option
from game.ui.menus.menu import Fill, line
from game.ui.menus.seat_rows import Cell, SeatChange, SeatTable
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox

GUEST_COLUMNS = {"faction", "colour", "team", "start"}
"""Those whose keys a `SeatRequest` has."""


class LobbyTable(SeatTable):
    name_width = 130

    def __init__(
        self,
        seating: Seating,
        roster: Roster,
        me: MemberInfo,
        change: SeatChange,
        sit: Callable[[int], Callable[[], None]],
    ) -> None:
        super().__init__(seating, change)
        self._me, self._sit = me, sit
        self._saved = roster.lobby is not None and roster.lobby.saved_tick is not None
        self._sitters = {each.seat: each for each in roster.members if each.present}

    def title(self, index: int) -> Widget:
        seat, width = self.seating.seats[index], self.name_width
        if sitter := self._sitters.get(index):
            lamp = Fill(theme.GOOD if sitter.ready else theme.RAISED, width=8, height=8)
            colour = theme.ACCENT if sitter.number == self._me.number else theme.TEXT
            return HBox([lamp, line(sitter.name, width - 14, colour=colour, bold=True)], width=width)
        if seat.closed or seat.player.control != "human":
            return HBox(
                [Widget(width=8), line(f"Seat {index + 1}", width - 14, colour=theme.MUTED)], width=width
            )
        text = f"Sit as {seat.player.name}" if self._saved and seat.player.name else "Sit here"
        caption = Label(text, 13, theme.MUTED, align="centre", max_lines=1, width=width - 12)
        return Option([caption], name=f"sit{index + 1}", on_click=self._sit(index), width=width)

    def cell(self, column: str, index: int) -> Cell | None:
        cell, mine = super().cell(column, index), self._me.hosting or index == self._me.seat
        if cell is None:
            return None
        if column == "seat":
            cell = replace(
                cell, items={**cell.items, "human": Item("Person" if index in self._sitters else "Open")}
            )
        if self._saved:
            hidden = {cell.current: Item("As saved")} if column in ("start", "credits") else cell.items
            return replace(cell, items=hidden, why_fixed="A saved match keeps its seats.")
        if not (self._me.hosting or (mine and column in GUEST_COLUMNS)):
            return replace(cell, why_fixed=cell.why_fixed or "Only the host can change this.")
        return cell

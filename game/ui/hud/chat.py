"""Chat in a hosted match: its lines, and the box in which one is typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.content.levels.level import Player
from game.net.limits import MAX_CHAT
from game.net.messages import ChatMessage
from game.ui.devices import Devices
from game.ui.feedback.timed import Timed, TimedList
from game.ui.input.events import Event, KeyDown, TextTyped
from game.ui.menus.menu import Fill
from game.ui.menus.text_field import TextField
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox
from game.view.palette import team_colour

WIDTH, LINES, SECONDS_SHOWN = 340, 6, 12


@dataclass(eq=False)
class ChatLine(Timed):
    remark: ChatMessage


def remark_row(remark: ChatMessage, players: Sequence[Player], width: float, lines: int) -> Widget:
    """A member's words have a bar in their colour, so that none can pass for a notice from the host."""
    if not remark.name:
        return Label(remark.text, 13, theme.MUTED, width=width, max_lines=lines)
    heard_by = "" if remark.to_all else " (team)" if remark.player else " (spectators)"
    text = Label(f"{remark.name}{heard_by}: {remark.text}", 13, width=width - 10, max_lines=lines)
    return HBox([Fill(team_colour(players, remark.player), width=4), text])


class Chat:
    def __init__(self, say: Callable[[str, bool], object]) -> None:
        """`say` gets the text, and whether it is for everyone."""
        self._say, self._field = say, TextField("chat", MAX_CHAT)
        self.recent = TimedList[ChatLine](LINES)
        self.typing = self.to_all = False

    def add(self, remark: ChatMessage) -> None:
        self.recent.add(ChatLine(remark, seconds=SECONDS_SHOWN))

    def handle(self, event: Event, devices: Devices) -> bool:
        """Whether it took the event. While it is open, it takes every key."""
        if not (self.typing and isinstance(event, KeyDown | TextTyped)):
            return False
        match event:
            case KeyDown("enter" | "escape" as key):
                self.typing = False
                if (text := self._field.take()) and key != "escape":
                    self._say(text, self.to_all)
            case KeyDown("tab"):
                self.to_all = not self.to_all
            case _:
                self._field.handle(event, devices)
        return True

    def build(
        self, history: Sequence[ChatMessage], players: Sequence[Player], own_side: str
    ) -> Widget | None:
        """While it is open, it shows older lines too."""
        shown = (
            [each for each in history if each.text][-LINES:]
            if self.typing
            else [it.remark for it in self.recent]
        )
        rows = [remark_row(each, players, WIDTH, 4) for each in shown]
        if self.typing:
            heading = f"To {'everyone' if self.to_all else own_side}  ·  Tab changes that"
            rows += Label(heading, 11, theme.ACCENT), self._field.widget(WIDTH, "")
        return VBox(rows, padding=8, background=theme.PANEL, gap=4) if rows else None

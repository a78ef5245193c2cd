"""One line of text that is being typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from game.content.printable import printable
from game.render.canvas import Rect
from game.render.directions import is_right_to_left
from game.render.shaping import shape
from game.ui.devices import Devices
from game.ui.input.events import Event, KeyDown, PointerEvent, TextTyped
from game.ui.menus.menu import INSET
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget, ends_click
from game.ui.widgets.text import last_part

TEXT_SIZE, HEIGHT, PADDING = 14, 32, 8


@dataclass(eq=False)
class TextField:
    """The part that lasts between frames. Text is added and removed at its end."""

    name: str
    limit: int
    text: str = ""

    def handle(self, event: Event, devices: Devices) -> None:
        match event:
            case TextTyped(text):
                self.add(text)
            case KeyDown("backspace", modifiers):
                self.text = "" if "ctrl" in modifiers else self.text[:-1]
            case KeyDown("v", modifiers) if modifiers == {"ctrl"}:
                self.add(devices.read_clipboard().strip())

    def add(self, text: str) -> None:
        spaced = re.sub(r"(?<=\S)\s+(?=\S)", " ", text[: self.limit])  # Or pasted lines would run together.
        self.text = printable(self.text + spaced, "")[: self.limit]

    def take(self) -> str:
        text, self.text = self.text.strip(), ""
        return text

    def widget(
        self, width: float, hint: str, focused: bool = True, focus: Callable[[], object] = lambda: None
    ) -> Widget:
        return TextBox(self.text, hint, focused, focus, name=self.name, width=width, height=HEIGHT)


@dataclass(eq=False)
class TextBox(Widget):
    text: str
    hint: str
    """Shown while it is empty."""
    focused: bool
    on_click: Callable[[], object]

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, corner, pixels = ctx.canvas, theme.CORNER * ctx.scale, round(TEXT_SIZE * ctx.scale)
        canvas.box(rect, (*INSET[:3], 240), corner)
        canvas.box(rect, theme.ACCENT if self.focused else theme.EDGE, corner, outline=1)
        room, y = rect.inset(PADDING * ctx.scale), rect.centre[1]
        shown = last_part(self.text, pixels, False, room.width)
        line = shape(shown, pixels, False)
        x = room.right - line.width if is_right_to_left(shown) else room.x
        canvas.text(shown or self.hint, x + 3 * (not shown), y, pixels, theme.TEXT if shown else theme.MUTED)
        if self.focused:
            gap = -1 - ctx.scale if line.ends_leftwards else 1
            canvas.box(Rect(x + line.caret + gap, y - 0.6 * pixels, ctx.scale, 1.2 * pixels), theme.ACCENT)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if ends_click(event, rect):
            self.on_click()


class FieldGroup:
    """Some fields, of which one has the keyboard. Tab and a click move that on."""

    def __init__(self, *fields: TextField) -> None:
        self._fields, self.focused = fields, fields[0]

    def handle(self, event: Event, devices: Devices) -> None:
        if isinstance(event, KeyDown) and event.key == "tab":
            self.focused = self._fields[(self._fields.index(self.focused) + 1) % len(self._fields)]
        else:
            self.focused.handle(event, devices)

    def widget(self, field: TextField, width: float, hint: str = "") -> Widget:
        return field.widget(width, hint, field is self.focused, lambda: setattr(self, "focused", field))

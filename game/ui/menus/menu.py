"""The `Menu` base class, with its page layout, and the message box for errors and questions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from game.content.problems import ContentError, UserError
from game.render.canvas import Colour, Rect
from game.ui.input.events import Event, KeyDown
from game.ui.menus.preferences import toggle_fullscreen
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.layout import HBox, Overlay, VBox
from game.ui.widgets.text import plain

LARGEST_PAGE = (1120, 680)
"""The units that the largest page needs."""
PAGE: Colour = (12, 18, 30, 244)
INSET: Colour = (6, 10, 18, 170)
BACKDROP: Colour = (4, 8, 16, 120)


@dataclass(eq=False)
class Fill(Widget):
    colour: Colour

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        ctx.canvas.box(rect, self.colour)


class Menu(Screen):
    """A screen of widgets. Escape goes back, and Enter presses the highlighted button."""

    see_through = True
    opened_by = ""
    """The action that opens it, and so closes it too."""

    @property
    def scale(self) -> float:
        """The HUD's, or less, so that no option can put a menu out of reach."""
        width, height = self.app.size
        return min(self.app.scale * 1.1, width / LARGEST_PAGE[0], height / LARGEST_PAGE[1])

    def on_event(self, event: Event) -> None:
        if not isinstance(event, KeyDown) or any(each.on_shortcut(event) for each in self.app.screens):
            return
        app, action = self.app, None
        with suppress(ContentError):  # A broken preset is reported where it matters.
            action = app.read_bindings().action(event.key, event.modifiers)
        if action == "fullscreen":
            attempt(app, lambda: toggle_fullscreen(app))
        elif action and action == self.opened_by:
            self.back()
        elif not event.modifiers:
            self.on_key(event.key)

    def on_key(self, key: str) -> None:
        if key == "escape":
            self.back()
        elif key == "enter":
            for widget, _ in self.widgets.placed.values():
                if isinstance(widget, Button) and widget.primary and widget.enabled:
                    widget.on_click()
                    return

    def back(self) -> None:
        self.app.screens.close_top()

    def act(self, action: Callable[[], object]) -> Callable[[], None]:
        """What a control calls: it clicks, and shows any `UserError` in place of raising it."""

        def run() -> None:
            self.app.devices.play_sound("click", 1, 0)
            attempt(self.app, action)

        return run

    def button(
        self, name: str, text: str, action: Callable[[], object], primary: bool = False, enabled: bool = True
    ) -> Button:
        width = 150 if len(text) < 13 else None
        return Button(text, self.act(action), enabled, primary, name=name, width=width, height=38)

    def page(self, title: str, body: Widget, buttons: Sequence[Widget], note: str = "") -> Widget:
        """A panel with a heading, and buttons along its foot."""
        heading = HBox(
            [Label(title.upper(), 24, bold=True), Widget(grow=True), Label(plain(note, 80), 13, theme.MUTED)]
        )
        rule = HBox([Fill(theme.ACCENT, width=56), Fill(theme.EDGE, grow=True)], gap=0, height=2)
        foot = [HBox(buttons, gap=10)] if buttons else []
        panel = VBox([heading, rule, body, *foot], padding=24, background=PAGE, gap=14)
        return Overlay([Fill(BACKDROP, grow=True), panel])


class MessageBox(Menu):
    """A message; or, with `agree` (a button's text and what it does), a question."""

    def __init__(
        self, app: AppContext, title: str, text: str, agree: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._agree = title, text, agree

    def build_widgets(self) -> Widget:
        buttons = [self.button("ok", "OK", self.back, primary=True)]
        if self._agree:
            text, action = self._agree

            def agree() -> None:
                self.back()
                action()

            buttons = [
                self.button("cancel", "Cancel", self.back),
                self.button("ok", text, agree, primary=True),
            ]
        body = Label(self.text, 15, max_lines=14, width=620, name="message")
        return self.page(self.title, body, [Widget(grow=True), *buttons])


def attempt(app: AppContext, action: Callable[[], object]) -> None:
    """Run `action`, and show any `UserError` in a message box."""
    try:
        action()
    except UserError as error:
        app.screens.push(MessageBox(app, "That didn't work", str(error)))


def line(text: str, width: float, size: float = 14, colour: Colour = theme.TEXT, bold: bool = False) -> Label:
    """One line of a user's text, cut to fit."""
    return Label(text, size, colour, bold, max_lines=1, width=width)

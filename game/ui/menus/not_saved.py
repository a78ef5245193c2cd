"""Asks what to do when work that is about to be dropped can't be saved."""

from collections.abc import Callable
from dataclasses import dataclass

from game.content.problems import ContentError
from game.ui.menus.menu import Menu
from game.ui.screen import AppContext
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label


@dataclass(frozen=True)
class Departure:
    """Something that drops a match, and so must wait for its save."""

    verb: str
    """Such as "Quit"."""
    save: Callable[[], object]
    go: Callable[[], object]

    def attempt(self, app: AppContext) -> None:
        if self.save_or_ask(app):
            self.go()

    def save_or_ask(self, app: AppContext) -> bool:
        """If the save fails, it is left to the player whether to go, and this returns False."""
        while app.screens and isinstance(app.screens[-1], NotSavedMenu):
            app.screens.close_top()
        try:
            self.save()
        except ContentError as error:
            app.screens.push(NotSavedMenu(app, self, str(error)))
            return False
        return True


class NotSavedMenu(Menu):
    def __init__(self, app: AppContext, departure: Departure, error: str) -> None:
        super().__init__(app)
        self._departure, self._error = departure, error

    def build_widgets(self) -> Widget:
        text = f"{self._error}\nMake room or mend that, and try again."
        buttons = [
            self.button("cancel", "Cancel", self.back),
            Widget(grow=True),
            self.button("anyway", f"{self._departure.verb} anyway", self._go_anyway),
            self.button("retry", "Try again", lambda: self._departure.attempt(self.app), primary=True),
        ]
        return self.page("Not saved", Label(text, 15, max_lines=14, width=620, name="message"), buttons)

    def _go_anyway(self) -> None:
        self.back()
        self._departure.go()

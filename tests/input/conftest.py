import pytest

from game.content.files.sources import STOCK_ASSETS
from game.testing.window import Window
from game.ui.input.events import KeyDown, KeyUp
from game.ui.screen import Screen


class Recorder(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.events = []

    def on_event(self, event):
        self.events.append(event)

    def keys(self):
        """Those since the last call, such as "+a -a" for a press and its release."""
        signs, events, self.events = {KeyDown: "+", KeyUp: "-"}, self.events, []
        return " ".join(signs[type(each)] + each.key for each in events if type(each) in signs)


@pytest.fixture
def window():
    window = Window(Recorder, (16, 16), STOCK_ASSETS)
    yield window
    window.shell.close()


@pytest.fixture
def recorder(window):
    return window.app.screens[0]

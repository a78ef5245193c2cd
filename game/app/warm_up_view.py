"""The half of the warm-up that needs a window."""

from game.app.screens.play_screen import PlayScreen
from game.content.files.sources import STOCK_ASSETS
from game.match.match import Match
from game.ui.devices import Devices
from game.ui.input.events import NO_MODIFIERS, KeyDown, PointerDown, PointerUp, Scroll
from game.ui.screen import AppContext


def warm_up_view(app: AppContext, match: Match) -> None:
    """Look at the match, select and give an order, unseen and unheard."""
    x, y = app.size[0] / 2, app.size[1] / 2
    scratch = AppContext(app.graphics, STOCK_ASSETS, Devices(pointer=(x, y)))
    screen = PlayScreen(scratch, match)
    scratch.screens.push(screen)
    for event in (
        Scroll(x, y, NO_MODIFIERS, 1, 0),
        KeyDown("a", frozenset({"ctrl"})),
        PointerDown(x, y, NO_MODIFIERS, "right", False),
        PointerUp(x, y, NO_MODIFIERS, "right"),
    ):
        screen.draw()
        screen.handle(event)
        screen.advance(0.25)
    screen.draw()
    screen.match_view.camera.look(target=(0, 0), span=2)  # The selection is now off the screen.
    screen.draw()
    screen.match_view.camera.look(span=screen.match_view.camera.max_span)  # Units are now icons.
    screen.draw()
    scratch.screens.close_top()

"""Takes a window's picture."""

from output import ASSETS
from PIL import Image

from game.sim.state.world import TICKS_PER_SECOND

IMAGES = ASSETS.parent / "docs" / "images"
SIZE = (1280, 720)


def play_for(window, seconds):
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        window.shell.advance(1 / TICKS_PER_SECOND)


def picture(window):
    return Image.fromarray(window.app.graphics.target.picture())


def last_picture(window):
    """It closes the window."""
    window.frame()
    taken = picture(window)
    window.shell.close()
    return taken

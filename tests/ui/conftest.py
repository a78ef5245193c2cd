import pytest

from tests.ui.fields import WINDOW


@pytest.fixture
def game(playtest):
    """A flat field, seen from near enough to tell units apart."""
    game = playtest(size=(40, 40), window=WINDOW)
    game.camera.look(target=(18, 18), span=24)
    return game

"""A hand that is as steady, to the eye, does the same on a display of any density."""

import numpy as np
import pytest

from tests.ui.fields import WINDOW, orders, select, use_controls

pytestmark = pytest.mark.parametrize("scale", [1, 3])


@pytest.fixture
def game(playtest, scale):
    game = playtest(size=(40, 40), window=WINDOW)
    game.window.app.devices.display_scale = scale
    game.camera.look(target=(20, 20), span=24)
    game.frame()
    return game


def press_and_release(window, start, end, button="left"):
    window.button(*start, button, (), True)
    window.move(*end)
    window.button(*end, button, (), False)


def test_an_unsteady_click_is_no_drag(game, scale):
    use_controls(game, "inspect")
    tank, pose = game.spawn("tank", (20, 20)), game.camera.pose
    at = np.array(game.screen_of(tank))
    press_and_release(game.window, at, at + 3 * scale)
    assert game.selection == [tank] and game.camera.pose == pose
    press_and_release(game.window, at, at + 4 * scale)
    assert game.camera.pose != pose


def test_an_unsteady_order_is_no_line(game, scale):
    select(game, *game.spawn_many("tank", [(10, 10), (12, 10)]))
    for pixels, line in ((20, False), (30, True)):
        game.frame()
        press_and_release(game.window, (200, 200), (200 + pixels * scale, 200), "right")
        assert bool(orders(game)[-1].line) == line


def test_an_unsteady_double_click_is_one(game, scale):
    tanks = game.spawn_many("tank", [(20, 20), (24, 24)])
    at = np.array(game.screen_of(tanks[0]))
    for each in (at, at + 4 * scale):
        press_and_release(game.window, each, each)
    assert game.selection == tanks


def test_a_near_miss_takes_a_unit(game, scale):
    tank = game.spawn("tank", (20, 20))
    x, y = game.screen_of(tank)
    while game.pick(x, y).entity:
        x += 1
    game.click(x + 4 * scale - 1, y)
    assert game.selection == [tank]
    game.click(x + 5 * scale + 8, y)
    assert game.selection == []


def test_the_edge_that_pans_is_as_wide(game, scale):
    app = game.window.app
    app.settings = app.settings.model_copy(update={"edge_scroll": True})
    for x, pans in ((4 * scale, False), (4 * scale - 1, True)):
        pose = game.camera.pose
        game.window.move(x, 200)
        game.window.shell.advance(0.02)
        assert (game.camera.pose != pose) == pans

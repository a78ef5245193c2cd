import math

import numpy as np
import pytest

from game.ui.widgets import theme
from tests.ui.fields import WINDOW, changed, coloured, level, nearest, project, select, shown_text, where


def red_bar(game) -> np.ndarray:
    """Without the model's own red, such as a tail light."""
    red, pick = coloured(game.screenshot(), theme.BAD, 40), game.window.match_view.renderer.pick
    return red[[pick(*each).entity is None for each in red]]


@pytest.mark.parametrize("perspective", [False, True])
def test_a_label_keeps_to_a_moving_unit_under_a_moving_camera(game, perspective):
    """The model is where the frame drew it, between two ticks; the bar is found by its colour."""
    buggy, match_view = game.spawn("buggy", (12, 24)), game.window.match_view
    game.set_health(buggy, 20)
    game.move(buggy, (34, 16))
    game.camera.look(span=14, target=(15, 22), perspective=perspective)
    game.run(0.6)
    game.key_down("e")
    game.key_down("right")
    height = match_view.context.heights[game.world.rules.index("buggy")]
    for _ in range(12):
        game.window.shell.advance(0.017)
        bar = red_bar(game)
        (foot,) = match_view.renderer.shown.scene.instances["position"][:1]
        top, label = project(game, np.add(foot, (0, 0, height))), match_view.labels[buggy.id]
        assert abs(label[0] - top[0]) < 0.01 and 0 < label[1] - top[1] < 8
        per_metre = math.dist(top, project(game, np.add(foot, (0, 0, height)) + game.camera.view[0, :3]))
        left = label[0] - 1.1 * buggy.radius * per_metre
        assert abs(bar[:, 0].min() - 0.5 - left) <= 1 and abs(bar[:, 1].mean() - label[1]) <= 1


def test_bars_and_names_are_sized_by_projection(playtest, tmp_path):
    named = '[[entities]]\nkind = "tank"\nplayer = 1\nat = [20, 20]\nname = "Vanguard"'
    game = playtest(level(tmp_path, named), window=(640, 480))
    game.set_health(game.entity("Vanguard"), 66)
    game.camera.look(target=(20, 20))
    bars, names = [], []
    for span in (28, 14):
        game.camera.look(span=span)
        bars.append(np.ptp(red_bar(game)[:, 0]) + 1)
        above = coloured(game.screenshot(), theme.TEXT, 30) - game.label_of(game.entity("Vanguard"))
        names.append(np.ptp(above[(np.abs(above) < (80, 30)).all(axis=1) & (above[:, 1] > 2), 0]))
    assert bars[1] == pytest.approx(2 * bars[0], abs=2) and names[1] > 1.3 * names[0]


def test_a_selected_unit_gets_a_ring_and_a_bar(game):
    tank = game.spawn("tank", (20, 20))
    game.hud = False
    game.camera.look(target=(20, 20), span=8)
    before = game.screenshot()
    assert game.label_of(tank) is None
    select(game, tank)
    drawn = changed(before, game.screenshot())
    assert all(nearest(drawn, game.screen_of((20 + side, 20 - side))) < 3 for side in (-0.63, 0.63))
    assert nearest(drawn, game.label_of(tank)) < 1


@pytest.mark.parametrize("perspective", [False, True])
@pytest.mark.parametrize(("at", "way"), [((190, 100), (1, 0)), ((10, 100), (-1, 0)), ((100, 2), (0, -1))])
def test_a_border_arrow_points_to_a_selected_unit_off_screen_or_behind_the_eye(
    playtest, perspective, at, way
):
    game = playtest(size=(200, 200), window=(300, 200))
    game.hud = False
    game.camera.look(target=(100, 100), yaw=90, span=20, perspective=perspective)
    select(game, game.spawn("tank", at))
    arrow = coloured(game.screenshot(), theme.GOOD).mean(axis=0)
    assert np.allclose(arrow, np.multiply(np.add(way, 1), (150, 100)), atol=9)


def test_border_arrows_keep_out_from_under_the_panels(game):
    select(game, game.spawn("tank", (1, 1)))
    game.camera.look(target=(35, 35))
    game.frame()
    green = coloured(game.screenshot(), theme.GOOD)
    assert nearest(green, (WINDOW[0] / 2, game.window.controls["selection"].top + 9)) < 3


def test_border_arrows_keep_out_from_under_group_buttons_and_notices(game):
    select(game, game.spawn("tank", (1, 1)))
    for digit in range(1, 10):
        game.press(f"ctrl+{digit}")
    game.camera.look(target=(35, 35))
    game.frame()
    green = coloured(game.screenshot(), theme.GOOD)
    assert nearest(green, (WINDOW[0] / 2, game.window.controls["group.5"].top + 9)) < 3

    select(game, game.spawn("tank", (39, 39)))
    game.camera.look(target=(5, 5))
    game.press("pause")
    game.frame()
    assert nearest(coloured(game.screenshot(), theme.GOOD), (WINDOW[0] / 2, WINDOW[1] - 28)) < 3


def test_five_thousand_selected_units_cost_a_bounded_amount_of_drawing(playtest):
    game = playtest(size=(120, 120), window=(200, 150))
    units = game.spawn_many(
        "buggy", [(10 + index % 70 * 1.4, 10 + index // 70 * 1.4) for index in range(5000)]
    )
    for unit in units[:300]:
        game.set_health(unit, 5)
    game.press("ctrl+a")
    game.click(100, 90, button="right")
    game.hover(100, 149)
    assert "5,000 selected" in shown_text(game) and not units[-1].idle
    match_view = game.window.match_view
    assert 0 < len(match_view.labels) <= 200 and len(match_view.renderer.shown.scene.decals) < 100
    assert set(match_view.labels) <= {unit.id for unit in units[:300]}


def test_the_minimap_shows_fog_known_things_and_the_view(playtest):
    game = playtest(size=(80, 80), window=(1040, 560), fog=True)
    game.spawn("depot", (15.5, 15.5)), game.spawn("depot", (65.5, 65.5), player=2)
    game.step(5)
    game.camera.look(target=(60, 20), span=10, yaw=90, pitch=90)
    picture, rect = game.screenshot(), game.window.controls["minimap"]

    def on_map(pixels):
        inside = pixels[[rect.contains(*each) for each in pixels]] if len(pixels) else pixels
        return (inside - rect.centre) / (rect.width * 180 / 192) * 80 + 40

    def brightness(x, y):
        column, row = (np.subtract((x, y), 40) / 80 * rect.width * 180 / 192 + rect.centre).astype(int)
        return int(picture[559 - row, column].sum())

    blue = where((picture[..., 2] > 220) & (picture[..., 0] < 70) & (picture[..., 1] < 150))
    assert on_map(blue).mean(axis=0) == pytest.approx((15.5, 15.5), abs=1)
    assert not len(on_map(where((picture[..., 0] > 150) & (picture[..., 2] < 60) & (picture[..., 1] < 90))))
    assert brightness(20, 20) > 2 * brightness(60, 50)
    outline = on_map(where(picture.min(axis=2) > 170))
    assert outline.min(axis=0) == pytest.approx((50.7, 15), abs=1) and outline.max(axis=0) == pytest.approx(
        (69.3, 25), abs=1
    )

from dataclasses import replace

import numpy as np
import pytest

from game.sim.state.stats import Stats
from tests.render.studio import differs, plain

SIZE = (96, 64)


def ridged():
    flat = plain(32)
    ridge = np.tile(np.maximum(5 - 1.1 * abs(np.arange(33) - 14), 0), (33, 1)).astype(np.float32)
    return replace(flat, heights=ridge)


@pytest.mark.parametrize("quality", ["software", "medium", "high"])
@pytest.mark.parametrize("cover", ["ridge", "hq"])
def test_a_hidden_unit_is_outlined_in_its_teams_colour_and_picked_there(studio, cover, quality):
    terrain, perspective = ridged() if cover == "ridge" else plain(32), quality == "medium"
    stage = studio(terrain, SIZE, quality, target=(20, 16), yaw=0, pitch=14, span=5, perspective=perspective)
    instances = stage.pose(["buggy", "hq"], [(20, 16), (16.5, 16)])[: 1 + (cover == "hq")]
    instances["colour"][0] = 255, 0, 255, 255
    hidden = stage.draw(instances=instances)
    outlined = stage.draw(instances=instances, unit_models=Stats(stage.rules).mobile)
    drawn = differs(hidden, outlined)
    red, green, blue = outlined[drawn].astype(int).T
    assert drawn.sum() > 40 and ((red > green + 40) & (blue > green + 40)).mean() > 0.7
    brightness = red + green + blue
    assert brightness.max() > 2 * np.percentile(brightness, 10), "a bright rim round a dark middle"
    if quality == "software":
        rows, columns = np.nonzero(drawn)
        assert {stage.renderer.pick(x, y).entity for x, y in zip(columns[::5], rows[::5], strict=True)} == {1}
        assert stage.renderer.pick(columns.max() + 3, rows[columns.argmax()]).entity != 1


def test_units_in_plain_view_or_behind_one_another_get_none(studio):
    stage = studio(plain(32), SIZE, target=(20, 16), yaw=0, pitch=14, span=12)
    kinds, points = ["buggy", "walker", "buggy", "hq"], [(20, 16), (18, 16), (20, 10), (16.5, 10)]
    instances = stage.pose(kinds, points)
    drawn = differs(
        stage.draw(instances=instances),
        stage.draw(instances=instances, unit_models=Stats(stage.rules).mobile),
    )
    assert drawn[:, 62:].any() and not drawn[:, :62].any()


@pytest.mark.parametrize("player", [1, 2])
def test_a_click_on_an_outline_selects_and_fog_leaves_none(playtest, player):
    game = playtest(
        size=(40, 40), window=(320, 200), fog=True, rules={"hq": {"sight": 0.0, "known_radius": 20.0}}
    )
    game.hud = False
    game.spawn("hq", (16.5, 16.5))
    game.step(5)
    game.camera.look(target=(22, 16.5), yaw=0, pitch=14, span=10)
    before, at = game.screenshot(), game.screen_of((22, 16.5, 0.3))
    buggy = game.spawn("buggy", (22, 16.5), player)
    assert (game.screenshot() != before).any() == (player == 1)
    game.click(*at)
    assert (game.selection == [buggy]) == (player == 1) and len(game.selection) == 1

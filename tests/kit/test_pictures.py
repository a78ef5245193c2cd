import numpy as np
import pytest
from PIL import Image

from game.cli.main import main
from game.testing import Playtest
from game.testing.pictures import compare


@pytest.fixture
def parade(playtest, tmp_path):
    game = playtest(size=(64, 64), window=(1024, 600))
    game.spawn_many("tank", [(4 + 3 * (i % 6), 4 + 3 * (i // 6)) for i in range(30)])
    game.run(3)
    return game


@pytest.mark.parametrize(("span", "hud"), [(None, True), (200, False)])
def test_a_picture_with_a_tank_missing_is_another_picture(parade, tmp_path, span, hud):
    parade.camera.look(span=span)
    parade.hud = hud
    parade.screenshot(tmp_path / "tanks.png")
    parade.remove(parade.entities("tank")[0])
    parade.step()
    with pytest.raises(AssertionError, match="differs near"):
        parade.assert_picture(tmp_path / "tanks.png")
    parade.assert_picture(tmp_path / "tanks.png", tolerance=0.005)


@pytest.mark.parametrize("span", [40, 150])
def test_another_drivers_edges_and_rounding_pass(playtest, tmp_path, span):
    game, reference = playtest("two_fords", window=(640, 400), fog=False), tmp_path / "base.png"
    game.camera.look(span=span)
    picture = game.screenshot()
    rounded = picture + np.random.default_rng(0).integers(-6, 7, picture.shape)
    Image.fromarray(rounded.clip(0, 255).astype(np.uint8)).save(reference)
    # GL lets a driver snap vertices to a sixteenth of a pixel.
    game.camera.shift(span / 400 / 16, span / 400 / 32)
    game.assert_picture(reference)
    with pytest.raises(AssertionError, match="of its pixels"):
        game.assert_picture(reference, tolerance=0)


@pytest.mark.parametrize("added", [True, False])
@pytest.mark.parametrize("where", [np.s_[30, 10:40], np.s_[:3, :3], np.s_[-3:, -3:]])
def test_a_thin_line_or_a_blob_in_a_corner_is_noticed(tmp_path, where, added):
    bare = np.full((50, 60, 3), 100, np.uint8)
    marked = bare.copy()
    marked[where] = (100, 100, 140)
    picture, reference = (marked, bare) if added else (bare, marked)
    Image.fromarray(reference).save(tmp_path / "a.png")
    with pytest.raises(AssertionError, match="differs near"):
        compare(picture, tmp_path / "a.png", None, update=False)


def test_a_gpu_changes_no_picture_unless_a_quality_is_asked_for(playtest, tmp_path, fake_gpu):
    def preset(game):
        with game:
            game.frame()
            return game.window.match_view.renderer.preset_name

    playtest(size=(8, 8)).save(tmp_path / "a.isosave")
    for asked, expected in (
        ({}, "software"),
        ({"quality": "auto"}, "high"),
        ({"quality": "medium"}, "medium"),
    ):
        assert preset(Playtest(size=(8, 8), window=(64, 64), **asked)) == expected
        assert preset(Playtest.load(tmp_path / "a.isosave", (64, 64), **asked)) == expected
    with Playtest.title_menu((64, 64)) as game:
        assert game.window.app.settings.quality == "software"
    with pytest.raises(ValueError, match='"high"'):
        playtest(size=(8, 8), window=(64, 64), quality="hihg")


def test_a_gpu_changes_no_screenshot_unless_a_quality_is_asked_for(tmp_path, fake_gpu):
    (tmp_path / "a.toml").write_text("format = 1\nterrain.size = [8, 8]\n")

    def shot(*options):
        main(
            [
                "screenshot",
                str(tmp_path / "a.toml"),
                "-o",
                str(tmp_path / "a.png"),
                "--size",
                "96x64",
                "--overview",
                *options,
            ]
        )
        return (tmp_path / "a.png").read_bytes()

    assert shot() == shot("--quality", "software") != shot("--quality", "high")

import re
import shutil
import time

import pytest

from game.app.live_reload import LiveReload
from game.app.screens.play_screen import new_match, play
from game.app.sound import Speakers
from game.content.files.sources import Folder
from game.content.levels.scenario import open_scenario
from game.match.replay.replays import read_replay
from game.render.biomes import BIOMES
from game.render.daylight import DAYLIGHTS
from game.render.gl import programs


@pytest.fixture
def designer(user):
    """In a match, with the files being watched."""
    user.click("skirmish", "start")
    user.wait(1)
    user.speakers = Speakers(user.app)
    user.reloader = LiveReload(user.shell, user.speakers)

    def sees(condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, f"It never showed. {user.shell.banner}"
            time.sleep(0.02)
            user.reloader.poll()

    user.sees = sees
    user.reloader.watchers[0].ready.wait()
    yield user
    user.reloader.close()
    user.speakers.close()


def truncate(path, text, between):
    with path.open("w") as file:
        between()
        file.write(text)


def recreate(path, text, between):
    path.unlink()
    between()
    path.write_text(text)


def rename(path, text, between):
    path.rename(path.with_name("duel.toml~"))
    between()
    path.with_name(".draft").write_text(text)
    path.with_name(".draft").rename(path)


def test_a_level_reloads_however_an_editor_saves_it_and_the_camera_stays(designer, assets):
    path, screen = assets / "levels" / "duel.toml", designer.screen
    screen.match_view.camera.look(target=(20, 10), yaw=100, span=17)
    pose = screen.match_view.camera.pose

    def meanwhile():
        designer.sees(lambda: designer.shell.banner)
        tick = screen.match.world.tick
        designer.wait(0.25)
        assert screen.match.world.tick == tick + 5

    for count, save in enumerate((truncate, recreate, rename), 1):
        save(path, path.read_text() + f'[[entities]]\nkind = "tree"\nat = [{count}.5, 1.5]\n', meanwhile)
        designer.sees(lambda: len(screen.match.world.entities) == 8 + count and not designer.shell.banner)  # noqa: B023
    assert screen.match_view.camera.pose == pose


def test_a_new_biome_and_light_show_in_mid_match(designer, assets):
    path, screen = assets / "levels" / "duel.toml", designer.screen
    path.write_text('biome = "snow"\nlight = "night"\n' + path.read_text())
    designer.sees(lambda: screen.match.world.scenario.level.light == "night")
    designer.frame()
    scene = screen.match_view.renderer.shown.scene
    assert (scene.biome, scene.daylight, screen.match.world.tick) == (BIOMES["snow"], DAYLIGHTS["night"], 20)


def test_broken_rules_show_their_place_and_mended_ones_apply_in_mid_match(designer, assets):
    path, screen = assets / "rules" / "units.toml", designer.screen
    good = path.read_text()
    designer.frame()
    before = designer.app.graphics.target.picture()

    path.write_text(good.replace("health =", "helth =", 1))
    designer.sees(lambda: re.search(r"units\.toml:\d+: .*helth", designer.shell.banner))
    designer.frame()
    assert (designer.app.graphics.target.picture() != before).any(axis=2).mean() > 0.02

    path.write_text(re.sub(r"health = \d+", "health = 1234", good))
    designer.sees(lambda: not designer.shell.banner)
    assert screen.match.world.tick == 20
    assert screen.match.world.entities.health[-1] == pytest.approx(1234)


def test_models_controls_and_sounds_reload(designer, assets):
    screen, hq = designer.screen, designer.screen.match.world.rules.index("hq")
    height = screen.match_view.renderer.meshes[hq].height

    (assets / "models" / "hq.glb").write_bytes(b"junk")
    (assets / "sounds" / "click.wav").write_bytes(b"junk")
    designer.sees(lambda: "hq.glb" in designer.shell.banner and "click.wav" in designer.shell.banner)
    designer.frame()
    designer.speakers.play("click", 1, -0.5)

    shutil.copy(assets / "models" / "tree.glb", assets / "models" / "hq.glb")
    shutil.copy(next(assets.glob("sounds/alert.*")), assets / "sounds" / "click.wav")
    controls = assets / "controls" / "standard.toml"
    controls.write_text(controls.read_text().replace('"f8"', '"f13"'))
    designer.sees(lambda: not designer.shell.banner and screen.match_view.bindings.action("f13", ()))
    assert screen.match_view.renderer.meshes[hq].height != height


def test_a_level_outside_the_assets_is_watched_too(designer, assets, tmp_path):
    path = tmp_path / "elsewhere" / "mine.toml"
    path.parent.mkdir()
    path.write_text("format = 1\n[terrain]\nsize = [8, 8]\n")
    designer.app.screens.push(play(designer.app, new_match(open_scenario(path, assets))))
    designer.reloader.poll()
    designer.reloader.watchers[1].ready.wait()

    path.write_text("format = 1\n[terrain]\nsize = [9, 12]\n")
    designer.sees(lambda: designer.screen.match.world.terrain.size == (9, 12))


@pytest.fixture
def shaders(user, tmp_path, monkeypatch):
    folder = Folder(shutil.copytree(programs.SHADERS.root, tmp_path / "shaders"))
    monkeypatch.setattr("game.render.gl.programs.SHADERS", folder)
    monkeypatch.setattr("game.app.live_reload.SHADERS", folder)
    user.app.graphics.programs = programs.Programs()  # Other tests share the usual ones.
    return folder.root


def test_a_shader_reloads(shaders, designer):
    path = shaders / "canvas.frag"
    old, good = designer.app.graphics.programs("canvas.vert", "canvas.frag"), path.read_text()

    path.write_text("nonsense")
    designer.sees(lambda: "canvas.frag" in designer.shell.banner)
    assert designer.app.graphics.programs("canvas.vert", "canvas.frag") is old

    path.write_text(good)
    designer.sees(lambda: not designer.shell.banner)
    assert designer.app.graphics.programs("canvas.vert", "canvas.frag") is not old


@pytest.mark.long
def test_the_editor_tries_its_level_out_and_takes_new_rules_under_the_trial(designer, assets, tmp_path):
    designer.press("f10")
    designer.click("leave", "editor", "edit")
    editor = designer.screen
    designer.press("f6")
    designer.wait(1)
    trial, rules = designer.screen, assets / "rules" / "units.toml"

    rules.write_text(re.sub(r"health = \d+", "health = 1234", rules.read_text()))
    designer.sees(lambda: trial.match.world.rules.kinds["tank"].health == 1234)
    designer.wait(1)
    designer.press("f6")

    assert designer.screen is editor
    assert sorted(read_replay(each).last_tick for each in (tmp_path / "data").glob("replays/*")) == [
        20,
        20,
        40,
    ]

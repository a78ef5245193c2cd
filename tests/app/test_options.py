import pytest
from pyglet.window import key

from game.content.problems import UserError
from game.content.settings import Settings, read_settings
from game.ui.menus.preferences import change_settings, load_settings


def test_options_last_into_the_next_run(start):
    first = start()
    first.click("options", "quality.high", "edge_scroll.off", "ui_scale.125")
    first.click("volume", across=0)
    first.click("music_volume", across=1)
    first.click("effects_volume", across=0)
    first.click("controls", "preset.trackpad")

    wanted = Settings(quality="high", edge_scroll=False, ui_scale=1.25, volume=0, controls="trackpad")
    wanted = wanted.model_copy(update={"music_volume": 1, "effects_volume": 0})
    assert start().app.settings == wanted


def test_any_number_of_presets_can_be_chosen(assets, user):
    for name in "uvwxyz":
        (assets / "controls" / f"{name}.toml").write_text("format = 1\n")
    user.click("options", "controls", "preset", "preset.z")
    assert user.app.settings.controls == "z"


def test_a_key_is_rebound_in_mid_match_and_taken_from_its_old_action(user, start):
    user.click("skirmish", "start")
    user.press("f1")
    user.click("bind.pause")
    user.press("f8")
    user.click("bind.slower")
    user.click_at(1, 1, "right")  # Which can't work it.
    user.click("back")
    user.wait(0.25)
    user.press("f8")

    assert user.screen.paused and user.screen.speed == 1
    assert start().app.settings.keys == {"pause": ["f8"]}


@pytest.mark.parametrize(
    "text", [b"volume = ", b"volume = 9", b"volum = 1", b"format = 2", b"\x89PNG\xff\x00"]
)
def test_a_broken_settings_file_is_reported_and_never_lost(user, text):
    folder = user.app.user_folder
    folder.mkdir()
    (folder / "settings.toml").write_bytes(text)

    with pytest.raises(UserError, match=r"settings\.toml"):
        load_settings(user.app)
    assert user.app.settings == Settings() and (folder / "settings.toml").read_bytes() == text

    change_settings(user.app, hints=False)
    assert read_settings(folder) == Settings(hints=False)
    assert (folder / "settings.broken-1.toml").read_bytes() == text


def test_unusable_controls_cost_only_themselves_and_comments_are_kept(user):
    path = user.app.user_folder / "settings.toml"
    path.parent.mkdir()
    path.write_bytes('\ufeff# Mine\r\nvolume = 0.2\r\n[keys]\r\nstop = ["ctrl+nokey"]\r\n'.encode())

    with pytest.raises(UserError, match="nokey"):
        load_settings(user.app)
    user.click("options", "hints.off", "back", "skirmish", "start")

    assert user.app.settings == Settings(volume=0.2, hints=False)
    assert read_settings(path.parent) == Settings(volume=0.2, hints=False, keys={"stop": ["ctrl+nokey"]})
    assert "# Mine" in path.read_text()


def test_unknown_keys_do_nothing(user):
    user.click("skirmish", "start")
    screen = user.screen
    for symbol in (None, 0, 0xFE03, 0x1008FF13, key.user_key(250)):
        user.shell.on_key_press(symbol, key.MOD_CTRL)
        user.shell.on_key_release(symbol, 0)
    assert user.screen is screen

"""The editor's and the replay viewer's keys are bound with the game's, and don't disturb them."""

import pytest

from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.problems import ContentError
from game.content.settings import Settings, read_settings
from game.editor.tools.registry import TOOLS
from game.ui.input.actions import EDITOR_TOOLS
from game.ui.input.bindings import Bindings


def bound(**keys):
    return Bindings.read(Folder(STOCK_ASSETS), Settings(keys=keys))


def test_a_key_does_one_thing_in_each_mode():
    bindings = bound(stop=["space"], editor_grid=["p"], replay_back=["j"])
    assert [bindings.action("space", (), mode) for mode in ("game", "replay")] == ["stop", "replay_pause"]
    assert [bindings.action("p", (), mode) for mode in ("game", "editor")] == ["patrol", "editor_grid"]
    assert (bindings.describe("editor_passable"), bindings.action("comma", (), "replay")) == ("", None)
    with pytest.raises(ContentError, match='bound to "editor_grid" too'):
        bound(editor_grid=["j"], editor_ranges=["j"])
    assert tuple(TOOLS) == EDITOR_TOOLS


def test_keys_are_rebound_from_the_editor_and_stored(open_editor, tmp_path):
    editor = open_editor(user_folder=tmp_path)
    editor.press("f1")
    for action, key in (("editor_grid", "s"), ("editor_play", "j")):
        editor.frame()
        editor.click(editor.controls[f"bind.{action}"].centre)
        editor.press(key)
    editor.press("escape", "g")
    assert not editor.context.options.grid
    editor.press("s")
    assert editor.context.options.grid
    assert read_settings(tmp_path).keys == {"editor_grid": ["s"], "editor_play": ["j"]}
    assert editor.app.read_bindings().action("s", ()) == "stop"
    editor.use("map.name")
    editor.press("j", "enter", "f6")
    assert editor.app.screens == [editor.screen]
    editor.press("j")
    assert editor.play_screen
    editor.press("j")
    assert not editor.play_screen

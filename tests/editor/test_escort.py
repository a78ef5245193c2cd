"""A whole mission is made in a real window with no text editor, and can then be won."""

import pytest

from game.checks.playable import check_level
from game.content.files.sources import STOCK_ASSETS, Folder
from game.testing import Playtest
from tests.app.test_real_window import environment
from tests.editor.escort import GATE, GUARDS, LAIR, make_escort
from tests.editor.real_window import SIZE, real_editor
from tests.xvfb import virtual_display


@pytest.mark.long
def test_an_escort_is_made_with_real_clicks_and_played(display, tmp_path):
    """It leaves a picture of each stage in `tmp_path`."""
    pytest.importorskip("imgui_bundle")
    level = tmp_path / "convoy.toml"
    with virtual_display(*SIZE) as name, real_editor(level, environment(tmp_path, DISPLAY=name)) as editor:
        make_escort(editor, lambda stage: editor.photograph(tmp_path / f"{stage}.png"))
        editor.press("f6")
        while not editor.ask("'trial.variables' in screen.app.screens[-1].widgets.placed"):
            assert editor.ask("screen.file_actions.dialog is None")
        editor.photograph(tmp_path / "trial.png")
        assert editor.ask("screen.app.screens[-1].widgets.placed['trial.variables'][0].text") == "raiders = 0"
    assert check_level(level.name, Folder(tmp_path), Folder(STOCK_ASSETS)) == []

    with Playtest(level) as game:
        convoy, guards = game.entity("Convoy"), game.entities("tank")
        assert (convoy.health, len(guards)) == (720, len(GUARDS))
        game.use([convoy], "dash")
        game.move([convoy], GATE)
        game.guard(guards, convoy)
        game.run_until(lambda: len(game.entities("buggy", player=2)) == 4, within=30)
        assert min(each.distance_to(LAIR) for each in game.entities("buggy", player=2)) < 3
        game.run_until(lambda: game.winner, within=90)
        assert game.winner == 1

import shutil
import subprocess
import sys

import pytest

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.content.problems import ContentError
from game.sim.commands import Surrender
from tests.editor.test_saving import contents


def move_the_tank(editor):
    editor.context.select([0])
    editor.frame()
    editor.fill("entity.x", 5)


def rewrite(editor, path, old, new):
    path.write_text(path.read_text().replace(old, new))
    editor.screen.reload({path})


def test_from_nothing_to_a_checked_map_that_plays_and_back(open_editor, tmp_path):
    editor = open_editor(tmp_path / "new" / "my_map.toml")
    editor.use("generator.next")
    assert editor.problems() == []
    editor.press("f6")
    editor.frame()
    assert editor.app.screens[-1].match.world.scenario.level.name == "My Map"
    editor.press("f6")
    assert editor.app.screens == [editor.screen]
    assert not (tmp_path / "new").exists()
    editor.use("leave", "dialog.save")
    assert not editor.app.screens
    assert open_editor(tmp_path / "new" / "my_map.toml").context.symmetry.name == "Half turn"
    assert contents(tmp_path / "new").keys() == {"my_map.toml", "my_map.height.png", "my_map.surfaces.png"}


def test_the_key_that_began_a_trial_ends_it_from_its_menus_too(open_editor, tmp_path):
    editor = open_editor(tmp_path / "my_map.toml")
    editor.use("generator.next")
    for menu in ("PauseMenu", "ResultsMenu"):
        editor.press("f6")
        trial = editor.play_screen
        if menu == "PauseMenu":
            editor.press("f10")
        else:
            trial.match_view.seat.give(Surrender(1))
            for _ in range(20):
                editor.shell.advance(0.25)
        assert type(editor.app.screens[-1]).__name__ == menu
        editor.press("f6")
        assert editor.app.screens == [editor.screen]


def test_a_biome_and_a_light_show_at_once_and_are_generated_for_and_saved(open_editor, tmp_path):
    editor = open_editor(path := tmp_path / "cold.toml")

    def middle():
        editor.frame()
        return editor.app.graphics.target.picture()[280:320, 500:540].mean(axis=(0, 1))

    assert middle()[2] < 150
    editor.choose("generator.biome", "snow")
    assert middle().min() > 170
    editor.use("generator.generate", "tab.map")
    kinds = set(editor.draft.entities["kind"][editor.draft.entities["present"]])
    assert {"pine", "ice_rock"} <= kinds
    assert not {"tree", "boulder", "cactus"} & kinds
    noon = middle()
    editor.choose("map.light", "night")
    assert middle().sum() < 0.6 * noon.sum()
    editor.press("ctrl+s")
    level = open_scenario(path, STOCK_ASSETS).level
    assert (level.biome, level.light) == ("snow", "night")


def test_a_problem_is_listed_and_a_click_goes_to_it(editor):
    assert not [each for each in editor.problems() if each.at]
    editor.context.select([0])
    editor.press("delete", "5")
    editor.stroke((36, 36))
    assert [each.field.partition(".")[0] for each in editor.problems()][:1] == ["entities[0]"]
    editor.use("problem.0")
    assert editor.context.selection.tolist() == [1]
    assert editor.pixel_of((36, 36)) == pytest.approx((520, 300), abs=1)


def test_a_name_in_use_is_asked_about(editor, level):
    other = level.with_name("other.toml")
    other.write_text("# Someone's work.")
    editor.use("save_as")
    editor.fill("dialog.text", "../other")
    assert "letters" in editor.dialog.error
    editor.fill("dialog.text", "other")
    assert editor.dialog.text == "other.toml exists already."
    editor.press("enter", "escape")
    assert other.read_text() == "# Someone's work."
    editor.use("save_as")
    editor.fill("dialog.text", "other")
    editor.use("dialog.overwrite")
    assert "Vanguard" in other.read_text()


def test_a_failed_save_shows_an_error_and_keeps_the_edits(open_editor, level):
    editor = open_editor(level / "under_a_file.toml")
    editor.use("generator.generate", "leave", "dialog.save")
    assert "can't be written" in editor.dialog.error
    assert editor.app.screens
    assert editor.screen.document.unsaved


def test_outside_changes_load_and_keep_the_camera(editor, level):
    editor.look(target=(9, 9), yaw=100)
    rewrite(editor, level, "[36, 36]", "[30, 31]")
    editor.frame()
    assert editor.draft.entities["at"][1].tolist() == [30, 31]
    assert (editor.context.camera.target[:2], editor.context.camera.yaw) == ((9, 9), 100)

    with pytest.raises(ContentError, match=r"valley\.toml:\d+"):
        rewrite(editor, level, "[30, 31]", "[30, 31")
    assert editor.draft.entities["at"][1].tolist() == [30, 31]
    rewrite(editor, level, "[30, 31", "[30, 32]")
    assert editor.draft.entities["at"][1].tolist() == [30, 32]


def test_the_editors_own_save_keeps_its_history(editor, level):
    move_the_tank(editor)
    editor.press("ctrl+s")
    editor.screen.reload({level, level.with_name("other.toml")})
    editor.press("ctrl+z")
    assert editor.draft.entities["at"][0].tolist() == [12, 12]


def test_a_clashing_outside_change_keeps_the_edits_and_saving_asks(editor, level):
    move_the_tank(editor)
    rewrite(editor, level, "[36, 36]", "[30, 31]")
    editor.press("ctrl+s")
    assert editor.draft.entities["at"][0].tolist() == [5, 12]
    assert editor.dialog.text == "valley.toml was changed outside the editor."
    editor.use("dialog.cancel", "revert", "dialog.revert")
    assert editor.draft.entities["at"][:2].tolist() == [[12, 12], [30, 31]]


def test_new_rules_reach_the_editor_under_unsaved_edits(open_editor, tmp_path):
    assets = shutil.copytree(STOCK_ASSETS, tmp_path / "assets")
    editor, rules = open_editor(assets=assets), assets / "rules" / "mine.toml"
    move_the_tank(editor)
    rules.write_text('format = 1\n[kinds.ranger]\nbased_on = "tank"\n')
    editor.screen.reload({rules})
    editor.use("tool.place", "kind.ranger")
    editor.stroke((30, 20))
    assert editor.draft.entities["kind"].tolist() == ["tank", "tank", "depot", "ranger"]
    rewrite(editor, rules, "ranger", "other")
    assert 'nothing is called "ranger"' in editor.problems()[0].cause
    assert editor.draft.entities["at"][0].tolist() == [5, 12]


def test_another_level_opens_in_its_place(editor, level):
    editor.press("ctrl+n")
    editor.fill("dialog.text", "second")
    assert [each.document.path.name for each in editor.app.screens] == ["second.toml"]
    editor.use("open", "dialog.choice.valley", "dialog.open")
    assert editor.screen.document.path == level


def test_without_the_extra_one_sentence_says_how_to_get_it():
    code = "import sys; sys.modules['imgui_bundle'] = None; from game.cli.main import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "edit", "x"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "isofront[editor]" in done.stderr


def test_a_level_that_the_game_refuses_opens_and_can_be_mended(open_editor, level):
    level.write_text(level.read_text().replace("[36, 36]", "[1e300, -4]").replace('"depot"', '"dpot"'))
    editor = open_editor()
    editor.press("f6")
    assert '"dpot"' in editor.dialog.error
    editor.press("escape", "p")
    editor.use(f"problem.{[each.field for each in editor.problems()].index('entities[1].at')}")
    editor.fill("entity.x", 30)
    editor.press("ctrl+s")
    assert "at = [30, 0.6]" in level.read_text()
    assert '"dpot"' in level.read_text()


def test_text_fields_use_the_systems_clipboard(editor):
    copied = []
    editor.app.devices.read_clipboard, editor.app.devices.write_clipboard = lambda: "Vallée", copied.append
    editor.use("tab.map", "map.name")
    editor.press("ctrl+a", "ctrl+c", "ctrl+v", "enter")
    assert (copied, editor.draft.name) == (["Valley"], "Vallée")


def test_save_as_refuses_a_name_that_windows_keeps(editor, level):
    editor.use("save_as")
    editor.fill("dialog.text", "Con")
    assert 'Windows keeps the name "Con"' in editor.dialog.error
    assert len(contents(level.parent)) == 2

"""Nothing that drops a running match loses it."""

import shutil
from pathlib import Path

import pytest

from game.app.screens.play_screen import PlayScreen
from game.app.screens.title_screen import TitleScreen
from game.match.saving.library import Library
from game.match.saving.saves import load_match
from game.testing import Playtest

FORMAT_1 = Path(__file__).parents[1] / "formats" / "format_1"


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data")


def saved(library, match):
    return [(save.save_type, save.tick) for save in library.saves_of(match.id)]


def start_match(user, seconds=1):
    user.click("skirmish", "start")
    user.wait(seconds)
    return user.screen.match


def change_level(user, assets):
    path = assets / "levels" / "duel.toml"
    path.write_text(path.read_text() + '[[entities]]\nkind = "tree"\nat = [1.5, 1.5]\n')
    user.screen.reload({path})


def through_menu(*names):
    return lambda user, _: (user.press("f10"), user.click(*names))


WAYS_OUT = {
    "quick load": lambda user, _: user.press("f9"),
    "load": through_menu("load", "open"),
    "restart": through_menu("restart"),
    "leave": through_menu("leave"),
    "live reload": change_level,
}


def playing(user, match):
    return any(getattr(screen, "match", None) is match for screen in user.app.screens)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_match_is_dropped_only_once_it_is_saved(user, assets, library, monkeypatch, way):
    match = start_match(user)
    user.press("f5")
    user.wait(1)
    state = match.world.state_hash()

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        WAYS_OUT[way](user, assets)
        user.click("retry")
        assert "No space left" in user.text("message") and playing(user, match)
    user.click("retry")

    assert not playing(user, match)
    assert saved(library, match) == [("left", 40), ("quick", 20)]
    assert load_match(library.saves_of(match.id)[0].path).world.state_hash() == state
    if isinstance(user.screen, PlayScreen):
        assert (user.screen.match.id == match.id) == (way in ("quick load", "load"))


def test_the_player_may_stay_or_leave_a_match_that_cannot_be_saved(user, library):
    library.folder.write_text("A file stands where the folder should.")
    match = start_match(user)
    user.press("f10")
    user.click("leave", "cancel")
    assert playing(user, match)
    user.click("leave", "anyway")
    assert isinstance(user.screen, TitleScreen)


def test_other_matches_and_trials_leave_a_matchs_saves_alone(user, library):
    first = start_match(user)
    user.press("f5", "f10")
    user.click("leave")
    second = start_match(user, 2)
    user.press("f9")
    assert user.screen.match is second
    user.press("f5", "f10")
    user.click("leave", "editor", "edit")
    user.press("f6")
    trial = user.screen.match
    user.wait(0.25)
    user.press("f5")
    user.wait(0.25)
    user.press("f6")

    assert [saved(library, each) for each in (first, second, trial)] == [
        [("quick", 20)],
        [("quick", 40)],
        [("left", 10), ("quick", 5)],
    ]
    assert library.to_continue().header.match == second.id


def test_taking_control_in_a_replay_starts_a_match_of_its_own(user, library):
    first = start_match(user)
    user.press("f10")
    user.click("leave", "replays", "open", "take_control")
    taken = user.screen.match
    user.wait(2)
    user.shell.close()

    assert [saved(library, each) for each in (first, taken)] == [[("left", 20)], [("left", 40)]]


def test_control_groups_bookmarks_and_the_camera_survive_a_save(tmp_path):
    with Playtest(size=(24, 24), window=(800, 600)) as game:
        tank = game.spawn("tank", at=(8, 12))
        game.click(*game.screen_of(tank))
        for key in ("ctrl+1", "escape", "1"):
            game.press(key)
        assert [each.id for each in game.selection] == [tank.id], "set-up"
        game.camera.look(target=(9, 7), yaw=100, pitch=50, span=17, perspective=True)
        pose = game.camera.pose
        game.press("ctrl+semicolon")
        game.save(tmp_path / "match.isosave")
    Playtest.load(tmp_path / "match.isosave").save(tmp_path / "again.isosave")  # With no window.
    with Playtest.load(tmp_path / "again.isosave", window=(800, 600)) as game:
        assert game.camera.pose == pose
        game.camera.look(target=(2, 2), span=30)
        game.press("semicolon")
        assert game.camera.pose == pose
        game.press("1")
        assert [each.id for each in game.selection] == [tank.id]


def test_the_load_menu_groups_by_match_and_deletes_after_asking(user, library):
    library.path("save", "").parent.mkdir(parents=True)
    shutil.copy(FORMAT_1 / "outpost.isosave", library.path("save", "Last match"))
    matches = []
    for _ in range(2):
        matches.append(start_match(user))
        user.press("f5")
        user.wait(1)
        user.press("f10")
        user.click("leave")
    user.click("load")
    rows = [name for name in user.controls if name.startswith(("match.", "save."))]
    assert sorted(rows) == ["match.0", "match.1", "match.2", "save.0", "save.1"]

    user.click("match.1", "delete_match", "cancel", "save.1", "delete", "ok")
    assert saved(library, matches[0]) == [("left", 40)]
    user.click("match.0", "delete_match", "ok")
    assert [len(saved(library, each)) for each in matches] == [1, 0]
    user.press("right", "enter")
    assert user.screen.match.world.tick == 625


def test_the_viewer_says_which_release_recorded_a_replay_and_where_it_strays(user, library):
    start_match(user, 2)
    user.press("f10")
    user.click("leave", "replays", "open")
    user.wait(3)
    assert "strayed" not in user.controls and not list(
        user.screen.match_view.context.feedback.notices.reports
    )

    user.click("pause")  # At its end, it starts again.
    user.wait(1)
    user.screen.playback.world.entities.health[0] -= 1  # As other rules might have it.
    user.wait(2)
    assert "within 0:00 to 0:02" in user.text("strayed")

    user.press("f10")
    shutil.copy(FORMAT_1 / "outpost.isoreplay", library.path("replay", "old"))
    user.click("leave", "replays", "open")
    assert "Release 0.1.0" in next(iter(user.screen.match_view.context.feedback.notices.reports)).text

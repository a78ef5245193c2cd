import itertools
import re
from types import SimpleNamespace

import numpy as np
import pytest

from game.app.screens import replay_screen
from game.app.screens.play_screen import PlayScreen
from game.app.screens.title_screen import TitleScreen
from game.content.campaigns.campaign import campaign_path, read_campaign
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.paths import level_names
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.sim.observation import EVERYONE
from tests.ui.fields import changed, shown_text


def test_a_whole_match_is_won_from_the_title_to_the_end_screen_by_clicks_and_keys(user, tmp_path):
    user.click("skirmish", "start")
    user.press("ctrl+a", "a")
    user.click_at(*user.screen.match_view.camera.lens.project(np.array([35.0, 16.5, 0]))[0])
    user.wait_until(lambda: not isinstance(user.screen, PlayScreen), within=120)

    assert user.text("verdict") == "VICTORY" and user.sounds.count("victory") == 1
    tank = user.app.screens[-2].match.world.rules.kinds["tank"]
    armies = user.controls["army_plot"][0].series
    assert (armies[1][-1], armies[2][-1]) == (6 * tank.cost, 0)

    user.click("leave")
    assert isinstance(user.screen, TitleScreen) and "continue" not in user.controls
    (path,) = (tmp_path / "data" / "replays").iterdir()
    playback = Playback(read_replay(path))
    while not playback.at_end:
        playback.step()
    assert playback.difference is None and playback.world.players.won[1]


def test_a_level_in_a_folder_of_its_own_starts_from_the_menu(start, assets):
    (assets / "levels" / "duel").mkdir()
    (assets / "levels" / "duel.toml").rename(assets / "levels" / "duel" / "duel.toml")
    user = start()
    user.click("skirmish", "start")
    assert isinstance(user.screen, PlayScreen)


def test_the_set_up_decides_the_seats_and_teams(start):
    user = start(assets=STOCK_ASSETS)
    user.click("skirmish")
    listed = {level.name for level in user.screen.levels}
    campaign = read_campaign(campaign_path("small_print", STOCK_ASSETS))[0]
    missions = {each.level for each in (*campaign.missions, *campaign.challenges)}
    assert set(level_names(STOCK_ASSETS)) - listed == {"drill_5v6", "drill_27v30", "tutorial", *missions}

    user.click("level.four_shores")
    user.choose("seat3.you", "seat2.hard", "style2.rush", "seat4.idle", "team1.1", "team3.1")
    user.click("start")

    match = user.screen.match
    assert match.bots[2].style == "rush"
    assert [each.control for each in match.world.scenario.level.players] == [
        "normal",
        "hard",
        "human",
        "none",
    ]
    assert user.screen.match_view.seat.player == 3 and sorted(match.bots) == [1, 2]
    assert match.world.players.team[1] == match.world.players.team[3] != match.world.players.team[2]
    own = match.world.entities.position[match.world.entities.player == 3]
    assert np.linalg.norm(own - user.screen.match_view.camera.target[:2], axis=1).min() < 10


def test_a_match_with_nobody_to_fight_is_refused(user):
    user.click("skirmish")
    user.choose("team1.2", "team2.2")
    user.click("start")
    assert "nobody to fight" in user.text("message")


def test_a_broken_level_is_listed_with_its_problem(user, assets):
    (assets / "levels" / "oops.toml").write_text("format = 1\n[terrain]\nsiez = [8, 8]\n")
    user.click("skirmish", "level.oops", "start")
    assert "oops.toml:3" in user.text("problem")


def test_time_stands_still_under_the_menu_when_paused_and_without_the_focus(user):
    user.click("skirmish", "start")
    world = user.screen.match.world

    def ticks_in_a_second():
        before = world.tick
        user.wait(1)
        return world.tick - before

    assert ticks_in_a_second() == 20
    user.press("escape")
    assert ticks_in_a_second() == 0
    user.click("speed.2x", "resume")
    assert ticks_in_a_second() == 40
    user.press("f7", "f7", "pause")
    assert ticks_in_a_second() == 0
    user.press("pause")
    user.shell.on_deactivate()
    assert ticks_in_a_second() == 0
    user.shell.on_activate()
    assert ticks_in_a_second() == 20


def test_the_pause_notice_leaves_the_battlefield_clear_and_shows_the_speed(playtest):
    game = playtest(size=(32, 32), window=(640, 360))
    before = game.screenshot()
    game.press("pause")
    game.press("f8")

    assert re.search("PAUSED .* Speed 1.5x", shown_text(game))
    assert changed(before, game.screenshot())[:, 1].min() > 0.9 * 360


def test_the_replay_list_gives_a_file_name_only_where_the_player_chose_it(user, tmp_path):
    user.click("skirmish", "start")
    level = user.screen.match.world.scenario.level.name
    user.wait(1)
    user.press("f10")
    user.click("leave", "replays")
    (path,) = (tmp_path / "data" / "replays").iterdir()
    assert shown_text(user).count(level) == 1 and path.stem not in shown_text(user)

    path.rename(path.with_stem("My best rush"))
    user.click("back", "replays")
    assert f"My best rush {level}" in shown_text(user)


def test_under_a_playtest_no_key_takes_the_battlefield_away_or_stores_anything(
    playtest, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path))
    game = playtest(size=(16, 16), window=(640, 360))
    buggy = game.spawn("buggy", (8, 8))
    for key in ("escape", "f5", "f9", "f11"):
        game.press(key)
    game.focus(False)
    game.focus(True)
    game.move(buggy, (14, 8))
    game.run(0.5)
    game.click(*game.screen_of(buggy))
    drawn = game.window.match_view.renderer.shown.scene.instances["position"][0]
    assert drawn[:2] == pytest.approx(buggy.position[:2], abs=1e-4)

    assert game.selection == [buggy]
    assert not list(tmp_path.iterdir())


def test_quick_load_returns_to_the_quick_save_and_a_damaged_one_leaves_the_game_running(user, tmp_path):
    user.click("skirmish", "start")
    user.wait(1)
    user.press("f5")
    saved = user.screen.match.world.state_hash()
    user.wait(1)
    user.press("f9")
    match = user.screen.match
    assert match.world.state_hash() == saved

    (path,) = (tmp_path / "data" / "saves").glob("*Quick save.isosave")
    path.write_bytes(path.read_bytes()[:-9])
    user.press("f9")
    assert "cut short" in user.text("message")
    user.press("enter")
    user.wait(1)
    assert user.screen.match is match and match.world.tick == 40


def test_a_match_that_was_left_or_closed_can_be_continued(start):
    first = start()
    first.click("skirmish", "start")
    first.wait(1)
    first.press("f10")
    first.click("leave", "continue")
    first.wait(1)
    first.shell.close()

    second = start()
    second.click("continue")
    assert second.screen.match.world.tick == 40


def test_a_save_is_listed_loaded_and_deleted(user, tmp_path):
    user.click("skirmish", "start")
    for _ in range(2):
        user.wait(1)
        user.press("f10")
        user.click("save")
    user.press("f10")
    user.click("load", "delete", "ok", "open")

    assert user.screen.match.world.tick == 20
    assert len(list((tmp_path / "data" / "saves").glob("*Saved game*"))) == 1


def test_the_viewer_seeks_changes_view_and_hands_over_control(start, assets):
    level = assets / "levels" / "duel.toml"
    level.write_text("fog = true" + level.read_text())
    user = start()
    user.click("skirmish", "start")
    user.wait(40)
    user.press("f10")
    user.click("leave", "replays", "open", "speed.4x")
    viewer = user.screen
    user.wait(1)
    assert (viewer.playback.world.tick, viewer.match_view.seat.player) == (80, EVERYONE)

    user.click("pause")
    user.click("timeline", across=0.9)
    user.frame()
    tick = viewer.playback.world.tick
    assert tick == pytest.approx(720, abs=4)
    user.press("comma")
    viewer.match_view.camera.look(target=(2, 16))
    user.click("view.p1")
    assert viewer.match_view.camera.target[:2] == (2, 16)
    user.click("view.p2")  # To whom that place is all fog.
    assert viewer.match_view.camera.target[:2] == (40.5, 16.5)
    user.click("take_control")

    assert (user.screen.match.world.tick, user.screen.match_view.seat.player) == (tick - 200, 2)


def test_a_long_seek_shows_its_progress_and_gives_way_to_another_or_to_escape(user, monkeypatch):
    user.click("skirmish", "start")
    user.wait(20)
    user.press("f10")
    user.click("leave", "replays", "open")
    viewer, clock = user.screen, itertools.count(step=0.001)
    monkeypatch.setattr(replay_screen, "time", SimpleNamespace(perf_counter=lambda: next(clock)))

    def frame():
        user.shell.advance(0.02)
        user.shell.draw()
        return viewer.playback.world.tick, viewer.widgets.placed["seeking"][0].share

    viewer.seek(390)
    (first, _), (tick, share) = frame(), frame()
    assert 0 < first < tick < 100 and share == tick / 390
    viewer.seek(tick + 100)
    later, share = frame()
    assert share == (later - tick) / 100
    user.window.key("escape", down=True)
    user.wait(1)
    assert (user.screen, viewer.playback.world.tick) == (viewer, later)
    assert "seeking" not in user.controls


@pytest.mark.parametrize("size", [(1, 1), (1024, 600), (600, 900)])
def test_every_menu_fits_its_window_even_at_the_largest_interface_size(user, size):
    def check():
        user.shell.resize(size)
        places = {name: rect for name, (_, rect) in user.controls.items()}
        if size == (1, 1):  # It need only survive.
            places.clear()
        for name, rect in places.items():
            assert rect.x >= 0 and rect.y >= 0 and rect.right <= size[0] + 1 and rect.top <= size[1] + 1, name
        for (one, a), (other, b) in itertools.combinations(places.items(), 2):
            overlap = min(a.right, b.right) - max(a.x, b.x), min(a.top, b.top) - max(a.y, b.y)
            assert min(overlap) <= 1, (one, other)
        user.shell.resize((640, 360))

    user.click("options", "ui_scale.150")
    for names in ("controls", "back", "back", "missions", "back editor", "back replays", "back skirmish"):
        user.click(*names.split())
        check()
    user.click("start")
    user.press("f5", "f10")
    check()
    for names in ("load", "delete"):
        user.click(names)
        check()
    user.click("cancel", "back", "surrender", "ok")
    user.wait(4)
    assert user.text("verdict") == "DEFEAT"
    check()

"""What a mission shows and plays: messages, their log, countdowns, counters, flights, light and sound."""

import pytest

from tests.missions.scripts import trigger
from tests.ui.fields import WINDOW, level, listen, orders, select, shown_text

LINES = [f"Line {word}." for word in ("one", "two", "three", "four", "five", "six", "seven")]


@pytest.fixture
def start(playtest, tmp_path):
    def start(actions, more=""):
        return playtest(level(tmp_path, more + trigger(do=actions)), window=WINDOW)

    return start


def test_seven_lines_at_once_each_get_their_turn_and_the_log_keeps_them(start):
    game = start(
        ", ".join(f'{{ message = "{line}", speaker = "Command", portrait = "hq" }}' for line in LINES)
    )
    game.step()
    game.click_control("message.next")
    shown = []
    for _ in range(9):
        shown += [line for line in LINES if line in shown_text(game)]
        game.run(2.5)
    assert list(dict.fromkeys(shown)) == LINES[1:] and "Command" not in shown_text(game)
    game.press("ctrl+l")
    assert LINES[-1] in shown_text(game)
    for _ in LINES:
        game.scroll(*game.control("log"), 1)
    assert f"Command {LINES[0]}" in shown_text(game)
    game.press("escape")
    assert "log" not in game.controls()


@pytest.mark.parametrize("who", ['speaker = "rival"', 'speaker = "Stranger", colour = "red"'])
def test_a_speaker_is_pictured_in_the_right_colour_to_the_last(start, who):
    players = '[[players]]\ncolour = "blue"\n[[players]]\nname = "Rival"\ncontrol = "none"\ncolour = "red"\n'
    game = start(f'{{ message = "Pay.", {who}, portrait = "hq", seconds = 1 }}', players)
    game.step()
    first = game.screenshot()[:70, 150:370].astype(int)
    red, blue = first[..., 0], first[..., 2]
    assert (red > blue + 100).sum() > 20 > (blue > red + 170).sum()

    game.run(0.9)
    assert (game.screenshot()[:70, 150:370] > 220).all(axis=2).sum() == (first > 220).all(axis=2).sum() > 0


def test_countdowns_counters_and_optional_objectives_show(start):
    game = start(
        '{ countdown = "Dawn", seconds = 90 }, { counter = "Kills", shows = "kills", of = 8 }, '
        '{ counter = "Boss", shows = "kills / 8", of = 1 }, { objective = "Loot", optional = true }, '
        '{ wait = 1 }, { set = "kills", to = 2 }, { wait = 1 }, { counter = "kills" }',
        "[variables]\nkills = 0\n",
    )
    game.run(1.5)
    assert all(
        each in shown_text(game) for each in ("Dawn 1:29", "Kills 2 / 8", "Boss 25%", "Optional: Loot")
    )
    game.run(1)
    assert "Kills" not in shown_text(game)


def test_a_flight_passes_its_places_and_comes_back(start):
    game = start("{ flight = [[5, 5], [35, 5]], seconds = 2, span = 12 }")
    game.camera.look(target=(20, 30), span=20)
    game.run(1)
    assert game.camera.target[:2] == pytest.approx((5, 5), abs=0.5) and "to skip" in shown_text(game)
    game.run(1.5)
    assert (*game.camera.target[:2], game.camera.span) == (35, 5, 12)
    game.run(2)
    assert (*game.camera.target[:2], game.camera.span) == (20, 30, 20) and "minimap" in game.controls()


def test_a_click_skips_a_flight_and_gives_no_order(start):
    game = start("{ flight = [[35, 5]], back = false }")
    select(game, game.spawn("tank", (10, 10)))
    game.run(0.5)
    game.click(260, 150, "right")
    assert game.camera.target[:2] == (35, 5) and not orders(game) and "to skip" not in shown_text(game)


def test_light_fades_and_sounds_and_music_play(start):
    game = start('{ wait = 0.5 }, { light = "night" }, { sound = "scan" }, { music = "menu" }')
    game.hud, heard, brightness = False, listen(game), []
    for seconds in (0.1, 0.5, 1.5, 2):
        game.run(seconds)
        brightness.append(game.screenshot().mean())
    assert brightness[0] > brightness[2] + 5 > brightness[3] + 10
    soundscape = game.window.match_view.sounds.soundscape()
    assert ([each[0] for each in heard], soundscape.music, soundscape.ambience[0]) == (
        ["scan"],
        "menu",
        "grassland_night",
    )


def test_the_card_says_that_something_is_forbidden(start):
    game = start('{ forbid = "buggy" }, { grant = 500 }')
    select(game, game.spawn("factory", (10, 10)))
    game.step()
    game.click_control("card.buggy")
    assert "not available in this mission" in shown_text(game) and game.credits(1) == 500


def test_a_forbidden_variant_has_no_button(start):
    game = start(
        '{ forbid = "siege_gun" }', '[kinds.siege_gun]\nbased_on = "tank"\n[kinds.ace]\nbased_on = "tank"\n'
    )
    select(game, game.spawn("factory", (10, 10)))
    game.step()
    assert "card.ace" in game.controls() and "card.siege_gun" not in game.controls()


def test_the_objective_that_was_finished_last_shows_though_it_was_given_first(start):
    game = start(
        '{ objective = "Main" }, { objective = "Early", status = "done" }, '
        '{ objective = "Later", status = "done" }, { wait = 1 }, { objective = "Main", status = "done" }'
    )
    game.step()
    assert "Early Later Main" in shown_text(game)
    game.run(2)
    assert "OBJECTIVES Later Main" in shown_text(game)


@pytest.mark.parametrize("log", [False, True])
def test_what_is_said_keeps_clear_of_its_neighbours_in_the_narrowest_window(start, monkeypatch, log):
    from game.ui.widgets import theme

    speech = f'{{ message = "{"word " * 40}", speaker = "Command", portrait = "hq" }}'
    game = start(f'{speech}, {speech}, {{ objective = "Hold." }}, {{ countdown = "b", seconds = 9 }}')
    game.resize(960, 540)
    game.step()
    if log:
        game.press("ctrl+l")
    game.window.app.settings = game.window.app.settings.model_copy(update={"ui_scale": 1.5})
    panels = []
    monkeypatch.setattr(theme, "paint_panel", lambda canvas, rect, *_: panels.append(rect))
    game.frame()
    left, middle, right = sorted(each for each in panels if each.top > 300 and each.y < 480)
    assert left.right + 4 < middle.x and middle.right + 4 < right.x

"""The stock missions: each is won by a player's own orders, and none by doing nothing."""

import tomllib

import pytest

from game.checks.campaigns import check_campaign
from game.checks.playable import find_problems
from game.content.campaigns.campaign import campaign_path, read_campaign
from game.content.files.sources import STOCK_ASSETS
from tests.campaign import players
from tests.campaign.commander import Commander, begin

PATH = campaign_path("small_print", STOCK_ASSETS)
CAMPAIGN = read_campaign(PATH)[0]
MISSIONS = [each.level for each in CAMPAIGN.missions]


def failures(game):
    """A list that gains the words of each trigger's action that fails."""
    found, world = [], game.world
    game.match.after_tick.append(
        lambda: found.extend(each.text for each in world.recent if each.what.name == "ACTION_FAILED")
    )
    return found


def test_the_campaign_agrees_with_its_levels():
    assert check_campaign(PATH, STOCK_ASSETS) == []
    assert len(MISSIONS) == 8


@pytest.mark.parametrize("level", MISSIONS)
def test_the_cast_look_in_a_mission_as_they_do_in_its_briefing(level):
    mission = tomllib.loads((STOCK_ASSETS / "levels" / f"{level}.toml").read_text(encoding="utf-8"))
    seats = mission["players"]
    colours = {seat.get("name"): seat["colour"] for seat in seats}
    lines = [it for trigger in mission["triggers"] for it in trigger.get("do", ()) if "speaker" in it]
    assert lines
    for line in lines:
        character = CAMPAIGN.character(line["speaker"])
        colour = line.get("colour") or colours.get(line["speaker"], seats[0]["colour"])
        assert (line["portrait"], colour) == (character.portrait, character.colour), line


@pytest.mark.parametrize("level", [*MISSIONS, "overtime"])
def test_a_mission_checks_clean_and_opens_with_something_to_do(playtest, level):
    game = playtest(level)
    failed = failures(game)
    assert find_problems(game.world.scenario) == []
    game.run(2)
    assert any(each.status == "open" and not each.optional for each in game.seat(1).observe().objectives)
    assert not game.over and not failed


@pytest.mark.long
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("level", MISSIONS)
def test_a_mission_is_won_by_a_players_own_orders(tmp_path, level, difficulty):
    game = begin(level, tmp_path, difficulty)
    me, failed = Commander(game), failures(game)
    me.play(getattr(players, level)(me), within=1100)
    assert game.winner == 1, game.objectives()
    assert not failed


@pytest.mark.long
@pytest.mark.parametrize("level", MISSIONS)
def test_doing_nothing_wins_no_mission_even_on_easy(tmp_path, level):
    game = begin(level, tmp_path, "easy")
    failed = failures(game)
    Commander(game).play(iter(()), within=1100)
    # A convoy with no escort waits, and so do shades that nobody has seen. The rest are lost.
    assert game.winner == (None if level in ("salt_road", "quiet_feet") else 2)
    assert not failed


def test_last_light_warns_of_a_wave_only_while_it_lives(playtest):
    game = playtest("last_light")

    def warnings():
        return [each.text for each in game.seat(1).observe().objectives if each.name == "waves"]

    game.run(47)
    assert warnings() == ["Buggies from the north. Tanks beat them."]
    game.run_until(lambda: not game.entities("buggy", player=2), within=45)
    game.run(2)
    assert warnings() == []
    game.run_until(warnings, within=55)
    assert warnings() == ["Tanks from the east. Artillery beats them."]


@pytest.mark.long
def test_last_light_is_lost_by_an_army_that_stays_at_home(tmp_path):
    game = begin("last_light", tmp_path)
    me = Commander(game)
    me.play(players.last_light(me, sallies=False), within=500)
    assert game.winner == 2


@pytest.mark.long
def test_overtime_beats_everyone_in_the_end_and_scores_a_defence_higher(tmp_path):
    scores = []
    for turns in (lambda me: iter(()), players.overtime):
        me = Commander(begin("overtime", tmp_path))
        me.play(turns(me), within=1800)
        assert me.game.winner == 2
        scores.append(me.game.variable("score"))
    assert scores[1] > scores[0] + 3


def test_a_sentrys_ring_is_drawn_as_far_as_it_sees(playtest):
    game = playtest("quiet_feet", fog=False, window=(640, 360))
    game.hud, tower = False, game.entities("searchlight_tower")[1]
    x, y, _ = tower.position
    game.camera.look(target=(x, y), span=20)
    picture = game.screenshot()[::-1].astype(int)
    pixels = (game.screen_of((x - metres, y)) for metres in (5.4, 6.6))
    inside, outside = (picture[round(row), round(column), 0] for column, row in pixels)
    assert inside > outside + 25

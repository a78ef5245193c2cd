"""Each mechanic through the HUD, with a designer's own kinds."""

import re

import numpy as np
import pytest

from game.sim import commands
from game.ui.menus.results import ResultsMenu, Standing
from game.ui.widgets import theme
from tests.ui.fields import WINDOW, changed, coloured, level, nearest, orders, select, shown_text
from tests.ui.test_card import queue, tooltip_of
from tests.ui.test_orders import cursor_over

RULES = """
[kinds.mage]
based_on = "tank"
shield = 50
abilities = ["frost", "mend", "seize", "hurry"]
[kinds.ferry]
based_on = "harvester"
moves = "air"
seats = 8
[kinds.shrine]
based_on = "depot"
build_radius = 7
[kinds.hut]
based_on = "wall"
built_near = true
build_radius = 4
[statuses]
iced = { seconds = 9, speed = 0.5, colour = [10, 250, 200] }
rushed = { seconds = 9, speed = 2 }
[abilities.frost]
use = "point"
range = 30
radius = 3
cooldown = 20
cost = 10
hotkey = "j"
effects = [{ status = "iced" }]
[abilities.mend]
use = "unit"
range = 4
affects = "friends"
autocast = true
hotkey = "m"
effects = [{ heal = 5 }]
[abilities.seize]
use = "unit"
range = 9
windup = 1
applies_to = ["shrine"]
effects = [{ capture = true }]
[abilities.hurry]
use = "self"
cooldown = 9
effects = [{ status = "rushed" }]
[upgrades]
left = { built_at = "shrine", excludes = ["right"], range = 1.5, applies_to = ["mage"] }
right = { built_at = "shrine", requires = ["depot"] }
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return level(tmp_path_factory.mktemp("mechanics"), RULES)


@pytest.fixture
def game(playtest, path):
    game = playtest(path, window=WINDOW)
    game.camera.look(target=(18, 18), span=24)
    game.set_credits(1, 100)
    return game


def uses(game) -> list[tuple[int, ...]]:
    return [each.units for each in orders(game) if isinstance(each, commands.Use)]


def test_each_click_sends_the_nearest_that_is_ready_and_ctrl_sends_all(game):
    mages = game.spawn_many("mage", [(14, 24), (18, 24), (16, 24), (12, 24), (10, 24)])
    select(game, *mages)
    for modifiers in ([], [], ["ctrl"]):
        game.press("j")
        game.click(*game.screen_of((26, 24)), modifiers=modifiers)
        game.step(2 * len(modifiers) + (len(uses(game)) == 2) * 3)
    assert uses(game) == [(mages[1].id,), (mages[2].id,), (mages[0].id, mages[3].id, mages[4].id)]
    game.step(3)
    game.press("j")
    assert "Frost is ready in 20 s" in shown_text(game) and game.credits(1) == 50


def test_aiming_shows_the_area_and_the_status_then_shows_on_the_victim(game):
    select(game, game.spawn("mage", (8, 30)))
    victim = game.spawn("harvester", (24, 22), player=2)
    assert "10 credits · Range 30 · Cooldown 20 s" in tooltip_of(game, "card.use.frost")
    game.click_control("card.use.frost")
    assert cursor_over(game, game.screen_of((23, 23))) == "ability"
    ring = coloured(game.screenshot(), (10, 250, 200), 40)
    assert nearest(ring, game.screen_of((26, 23))) < 2 < nearest(ring, game.screen_of((24.5, 24.5)))
    game.click(*game.screen_of((23, 23)))
    game.step(3)
    select(game, victim)
    assert "Speed -50% for 9 s" in tooltip_of(game, "status.iced")


def test_the_seconds_of_a_cooldown_are_not_written_over_a_bright_picture(game):
    select(game, mage := game.spawn("mage", (8, 30)))
    game.frame()
    button = game.window.controls["card.use.frost"]

    def bright():
        return sum(button.contains(*each) for each in coloured(game.screenshot(), (10, 250, 200), 60))

    assert bright()
    game.use(mage, "frost", (20, 20))
    game.run(17)
    assert not bright()


def test_a_target_that_is_no_good_is_crossed_out_and_explained(game):
    select(game, game.spawn("mage", (8, 30)))
    enemy = game.spawn("harvester", (24, 22), player=2)
    game.press("m")
    assert cursor_over(game, game.screen_of(enemy)) == "forbidden" and "only for friends" in shown_text(game)
    game.click(*game.screen_of(enemy))
    game.click(*game.screen_of(enemy), button="right")
    assert not orders(game) and not game.window.match_view.controller.aiming


def test_an_ability_with_no_aim_is_for_all_and_the_panel_has_the_new_stats(game):
    select(game, *(mages := game.spawn_many("mage", [(14, 24), (18, 24)])))
    game.click_control("card.use.hurry")
    game.step(3)
    assert uses(game) == [tuple(each.id for each in mages)]
    assert f"Speed {2 * game.world.rules.kinds['tank'].speed:g}" in shown_text(game)


def test_an_ability_with_a_price_is_bought_one_at_a_time_as_far_as_the_credits_go(game):
    game.spawn("ganglion", (30.5, 30.5)), game.spawn("heart", (8.5, 8.5))
    game.set_credits(1, 3.5 * game.world.rules.abilities["moult_to_lobber"].cost)
    select(game, *game.spawn_many("spitter", [(14 + 2 * index, 24) for index in range(5)]))
    for modifiers in ([], ["shift"], []):
        game.click_control("card.use.moult_to_lobber", modifiers=modifiers)
    assert list(map(len, uses(game))) == [1, 2] and len({*sum(uses(game), ())}) == 3


def test_a_right_click_or_alt_and_its_key_toggle_autocast(game):
    select(game, game.spawn("mage", (14, 24)))
    game.click_control("card.use.mend", "right")
    assert "Right-click to have it used" in tooltip_of(game, "card.use.mend")
    game.press("alt+m")
    assert [each.on for each in orders(game)] == [False, True]


def test_a_healer_that_is_busy_by_itself_can_still_be_aimed(game):
    mage, near, far = game.spawn("mage", (14, 24)), *game.spawn_many("tank", [(16, 24), (26, 22)])
    for each in (near, far):
        game.set_health(each, 10)
    game.run(0.5)
    select(game, mage)
    game.press("m")
    game.click(*game.screen_of(far))
    assert near.health > 10 and mage.order == "use"


def test_a_right_click_captures_what_can_be_and_both_sides_hear_of_it(game):
    mage, shrine = game.spawn("mage", (18, 24)), game.spawn("shrine", (24.5, 22.5), player=0)
    select(game, mage)
    assert cursor_over(game, game.screen_of(shrine)) == "capture"
    game.click(*game.screen_of(shrine), button="right")
    game.run(0.5)
    assert "Using Seize" in shown_text(game)
    game.run(1)
    assert shrine.player == 1 and "Shrine captured" in shown_text(game)
    game.remove(mage)
    thief = game.spawn("mage", (28, 24), player=2)
    game.match.submit(commands.Use(2, (thief.id,), "seize", shrine.id))
    game.run(1.5)
    assert "captured your Shrine" in shown_text(game)


def test_units_board_by_right_click_show_in_the_panel_and_are_dropped_at_a_place(game):
    ferry, tank = game.spawn("ferry", (22, 22)), game.spawn("tank", (20, 24))
    select(game, tank)
    game.press("ctrl+1")
    assert cursor_over(game, game.screen_of(ferry)) == "board"
    game.click(*game.screen_of(ferry), button="right")
    game.run(2)
    game.click(*game.screen_of(ferry))
    assert game.selection == [ferry] and "passenger.tank" in game.controls()
    game.press("d")
    game.click(*game.screen_of((26, 20)))
    game.run(4)
    game.press("u")
    assert "Nobody is aboard" in shown_text(game)
    game.press("1")
    assert game.selection == [tank] and tank.distance_to((26, 20)) < 3


def test_an_aircrafts_bar_ring_and_box_are_where_it_is_drawn(game):
    ferry = game.spawn("ferry", (22, 22))
    body, foot = np.array(game.screen_of(ferry)), np.array(game.screen_of((22, 22)))
    before = game.screenshot()
    game.drag(body - 8, body + 8)
    marks = changed(before, game.screenshot())
    assert game.selection == [ferry] and game.label_of(ferry)[1] > body[1] > foot[1] + 16
    assert nearest(marks, foot) < 4 and nearest(marks, body + np.array([8, -4])) < 5


def test_a_shield_has_its_own_bar_and_figure(game):
    select(game, game.spawn("mage", (22, 22)))
    assert "+ 50" in shown_text(game)
    assert nearest(coloured(game.screenshot(), theme.SHIELD, 30), game.label_of(game.selection[0])) < 5


def test_attack_ground_repeat_and_rallies(game):
    select(game, gun := game.spawn("artillery", (10, 28)))
    game.press("t")
    game.click(*game.screen_of((24, 22)))
    assert gun.order == "attack_ground"
    game.set_credits(1, 5000)
    game.spawn("hq", (35.5, 35.5))
    select(game, game.spawn("factory", (14, 22)))
    game.press("comma")
    game.click_control("card.buggy")
    leader = game.spawn("harvester", (26, 26))
    game.click(*game.screen_of((22, 20)), button="right")
    game.click(*game.screen_of(leader), button="right", modifiers=["shift"])
    game.move(leader, (28, 22))
    game.stop(gun)
    game.run_until(lambda: game.entities("buggy"), within=20)
    assert queue(game) == ["buggy"] and game.world.rallies.target.tolist() == [0, leader.id]
    assert nearest(coloured(game.screenshot(), theme.MARKER, 70), game.screen_of((25, 21))) < 3


def test_placing_shows_the_ground_that_is_near_enough(game):
    game.spawn("shrine", (22.5, 22.5))
    select(game, game.spawn("harvester", (8, 30)))
    game.click_control("card.hut")
    game.hover(*game.screen_of((16, 28)))
    assert "must stand nearer" in shown_text(game)
    assert nearest(coloured(game.screenshot(), theme.ACCENT, 40), game.screen_of((29.5, 22.5))) < 2


def test_a_refused_site_has_no_outline_of_its_own(game):
    game.spawn("shrine", (22.5, 22.5))
    select(game, game.spawn("harvester", (8, 30)))
    game.click_control("card.hut")

    def ring_round(x, y):
        game.hover(*game.screen_of((x, y)))
        game.frame()
        ringed = game.screenshot()
        game.hover(*game.screen_of((x + 1, y + 1)))
        game.frame()
        return nearest(changed(ringed, game.screenshot()), game.screen_of((x, y + 4))) < 2

    assert ring_round(19.5, 22.5) and not ring_round(13.5, 22.5)


def test_a_building_with_nothing_to_do_says_what_it_is_for(game):
    select(game, game.spawn("derrick", (22.5, 22.5), player=0))
    assert "Pumps credits" in shown_text(game)


def test_upgrades_say_what_they_need_and_what_they_shut_out(game):
    select(game, game.spawn("shrine", (22.5, 22.5)))
    text = tooltip_of(game, "card.right")
    assert "Needs Depot" in text and "shuts out Left" in text
    game.click_control("card.left")
    assert "You chose Left instead" in tooltip_of(game, "card.right")


@pytest.mark.parametrize("faction", ["colony", "brood"])
def test_hints_name_only_the_players_own_faction(playtest, faction):
    game = playtest("two_fords", window=WINDOW, factions={1: faction}, bots={2: None})
    foreign = [
        it.title
        for it in game.world.rules.kinds.values()
        if it.faction not in (faction, None) and not it.vital
    ]
    hints = [hint for hint, *_ in game.window.match_view.hud.hints._steps()]
    assert len(hints) >= 7 and foreign
    assert [(hint.text, title) for hint in hints for title in foreign if title in hint.text] == []


def test_a_veteran_shows_its_rank_and_the_results_count_kills_and_losses(game):
    select(game, game.spawn("buggy", (20, 20)))
    game.set_health(victim := game.spawn("lab", (24.5, 20.5), player=2), 1)
    game.attack(game.selection, victim)
    game.run_until(lambda: not victim.alive, within=5)
    game.step(2)
    assert "Buggy · " in shown_text(game) and "rank" in game.controls()
    app = game.window.app
    app.screens.push(ResultsMenu(app, Standing(game.match), 1, {}))
    assert re.search(r"Kills Losses .*Player 1 You \S+ \S+ 1 0 .*Player 2 .* 0 1 ", shown_text(game))

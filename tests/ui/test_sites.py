"""Blueprints, repairs and sales, by real clicks."""

import numpy as np
import pytest

from game.sim import commands
from tests.ui.fields import WINDOW, changed, level, nearest, orders, select, shown_text
from tests.ui.test_card import tooltip_of
from tests.ui.test_orders import cursor_over


def test_a_sale_brings_what_the_tooltip_said(game):
    depots = game.spawn_many("depot", [(20.5, 20.5), (16.5, 24.5)])
    game.set_health(depots[0], depots[0].health / 2)
    select(game, *depots)
    assert "for 75 credits" in tooltip_of(game, "card.sell")
    game.click_control("card.sell")
    assert cursor_over(game, game.screen_of(depots[1])) == "sell"
    game.click(*game.screen_of(depots[1]))
    assert game.credits(1) == 75 and not game.entities("depot")


def test_no_slip_of_a_finger_sells(game):
    depot, other = game.spawn_many("depot", [(20.5, 20.5), (15.5, 25.5)])
    game.click(*game.screen_of(depot))
    game.double_click(*game.control("card.sell"))
    game.press("k")
    game.press("k")
    game.click(*game.screen_of(other))
    game.click(*game.screen_of((28, 20)))
    game.click(*game.screen_of(depot), button="right")
    game.click(*game.screen_of(depot))
    assert not orders(game)
    game.press("k")
    game.click(*game.screen_of(depot))
    assert not depot.alive and other.alive


def test_the_last_headquarters_says_why_it_is_not_for_sale(playtest, tmp_path):
    bases = "".join(f'[[entities]]\nkind = "hq"\nplayer = {n}\nat = [{n}0.5, {n}0.5]\n' for n in (1, 2))
    game = playtest(level(tmp_path, bases, top='victory = "hq"'), window=WINDOW)
    select(game, *game.entities("hq", 1))
    assert "You would lose the match" in tooltip_of(game, "card.sell")


@pytest.mark.parametrize("by_card", [False, True])
def test_a_damaged_vehicle_is_repaired(game, by_card):
    tank = game.spawn("tank", (20, 20))
    full = tank.health
    select(game, game.spawn("harvester", (17, 23)))
    assert cursor_over(game, game.screen_of(tank)) == "select"
    game.set_health(tank, full - 10)
    game.set_credits(1, 100)
    if by_card:
        game.click_control("card.repair")
    assert cursor_over(game, game.screen_of(tank)) == "repair"
    game.click(*game.screen_of(tank), button="left" if by_card else "right")
    game.step(2)
    assert "Repairing" in shown_text(game)
    game.run_until(lambda: tank.health == full, within=8)


def test_only_weapons_that_can_hurt_a_target_attack_it(playtest):
    game = playtest(size=(40, 40), window=WINDOW, rules={"buggy": {"weapon": {"versus": {"building": 0}}}})
    game.camera.look(target=(18, 18), span=24)
    buggy, tank = game.spawn("buggy", (12, 24)), game.spawn("tank", (14, 26))
    at = game.screen_of(game.spawn("depot", (24.5, 20.5), player=2))
    select(game, buggy)
    assert cursor_over(game, at) == "forbidden"
    game.click(*at, button="right")
    assert not orders(game) and "harm Depot" in shown_text(game)
    select(game, buggy, tank)
    assert cursor_over(game, at) == "attack"
    game.click(*at, button="right")
    assert (tank.order, buggy.order) == ("attack", "move")


def test_a_blueprint_is_a_ghost_that_is_selected_and_cancelled(game):
    game.set_credits(1, 100)
    select(game, builder := game.spawn("harvester", (4, 36)))
    tank = game.spawn("tank", (21, 21))
    before, at = game.screenshot(), game.screen_of(tank)
    site = game.build(builder, "depot", (20.5, 20.5))
    assert nearest(changed(before, game.screenshot()), game.screen_of((19, 19))) < 2
    game.click(*at)
    assert game.selection == [tank], "what shows through it is picked first"
    game.click(*game.screen_of(site))
    assert game.selection == [site] and "Planned" in shown_text(game) and "card.sell" not in game.controls()
    game.press("delete")
    assert not site.alive and game.credits(1) == 100


def test_an_enemys_blueprint_leaves_no_trace(playtest):
    game = playtest(size=(40, 40), window=WINDOW, fog=True)
    game.spawn("depot", (14.5, 20.5))
    builder = game.spawn("harvester", (38, 38), player=2)
    game.spawn("harvester", (24, 24), player=2)
    game.set_credits(2, 100)
    game.step(5)
    before = game.screenshot()
    game.match.submit(commands.Build(2, (builder.id,), "depot", (20.5, 20.5)))
    assert np.array_equal(before, game.screenshot())


def test_a_failed_trigger_action_is_a_notice(playtest, tmp_path):
    text = """
    [[entities]]
    kind = "tank"
    player = 1
    at = [9, 9]
    name = "Scout"
    [[triggers]]
    when = [{ time = 0.2 }]
    do = [{ camera = "Scout" }]
    """
    game = playtest(level(tmp_path, text), window=WINDOW)
    game.remove(game.entity("Scout"))
    game.run(1)
    assert "action failed" in shown_text(game)

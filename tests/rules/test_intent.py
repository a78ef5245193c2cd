"""Units do what their orders meant: they join the fight that they were sent to, and no other."""

import pytest

from game.testing import Playtest, Refused
from tests.rules.arena import text_map


def test_a_guard_answers_an_attack_on_the_far_side_of_its_charge():
    with Playtest(size=(64, 32), fog=True) as game:
        hq, guard = game.spawn("hq", at=(20.5, 16.5)), game.spawn("buggy", at=(14, 16.5))
        game.guard(guard, hq)
        game.run(3)
        gun = game.spawn("artillery", at=(33, 16.5), player=2)
        game.run(5)
        assert hq.health < 4000 and game.sees(1, gun), "set-up: it is shelled, and sees by what"
        game.run(55)
        assert gun.health < 160


def test_a_patrol_is_not_led_across_the_map():
    with Playtest(size=(200, 40), fog=True) as game:
        sentry, bait = game.spawn("tank", at=(10, 10)), game.spawn("tank", at=(20, 11), player=2)
        game.patrol(sentry, to=(10, 30))
        game.set_stance(bait, "hold_fire")
        game.move(bait, to=(190, 11))
        game.run(45)
        assert sentry.position[0] - 10 < 40


def test_a_volley_is_not_all_spent_on_one_weak_target():
    with Playtest(size=(40, 40)) as game:
        game.spawn_many("turret", [(10, 17), (10, 19), (10, 21), (10, 23)])
        prey = game.spawn_many("buggy", [(14 + 1.2 * each, 20) for each in range(4)], player=2)
        game.set_stance(prey, "hold_fire")
        for each in prey:
            game.set_health(each, 20)  # One shot apiece.
        game.run_until(lambda: not game.entities("buggy"), within=10)
        assert len(game.events("fired")) <= 8


@pytest.mark.parametrize("order", ["attack_move", "guard", "guard in attack stance"])
def test_no_order_follows_bait_across_the_map(playtest, order):
    game = playtest(size=(200, 60), fog=True, rules={"tank": {"health": 10**5}})
    unit, bait = game.spawn("tank", (10, 10)), game.spawn("tank", (20, 11), player=2)
    if order == "attack_move":
        game.attack_move(unit, (10, 50))
    else:
        game.set_stance(unit, "attack" if "stance" in order else "defend")
        game.guard(unit, game.spawn("depot", (6.5, 10.5)))
    game.move(bait, (190, 11))
    game.always(lambda: unit.position[0] < 40)
    game.run(45)
    assert unit.distance_to((10, 50) if order == "attack_move" else (6.5, 10.5)) < 7


@pytest.mark.parametrize("order", ["attack_move", "patrol", None])
def test_a_unit_drives_round_a_building_to_a_fight_beside_it(playtest, order):
    game = playtest(size=(60, 40))
    game.spawn_many("wall", [(22.5, y + 0.5) for y in range(15, 26)])
    game.spawn("depot", (36.5, 20.5))
    raider, unit = game.spawn("tank", (31, 20), player=2), game.spawn("walker", (18, 20))
    game.hold(raider)
    if order:
        getattr(game, order)(unit, (19, 21))
    game.run_until(lambda: not raider.alive, within=20)


def test_a_defender_does_not_set_off_for_a_distant_ford(playtest):
    game = playtest(rows=text_map(60, 120, "~", 20, 32, 116))
    unit, gun = game.spawn("tank", (16, 10)), game.spawn("artillery", (32.8, 10), player=2)
    game.spawn("depot", (18.5, 14.5))
    game.always(lambda: unit.distance_to((16, 10)) < 6)
    game.run(6)
    assert game.events("fired") and gun.health == 160


def test_a_volley_is_shared_among_tanks_too(playtest):
    game = playtest(size=(40, 40))
    game.spawn_many("tank", [(10, 14 + 1.5 * each) for each in range(8)])
    prey = game.spawn_many("harvester", [(15, 14 + 1.5 * each) for each in range(8)], player=2)
    for each in prey:
        game.set_health(each, 20)
    assert game.run_until(lambda: not game.entities("harvester"), within=10) < 1.3, "within one reload"


def test_a_weapon_that_cannot_hurt_a_target_neither_takes_the_order_nor_answers_it(playtest):
    game = playtest(size=(60, 20), rules={"buggy": {"health": 10**4, "weapon": {"versus": {"heavy": 0}}}})
    buggy, tank = game.spawn("buggy", (10, 5)), game.spawn("tank", (2, 18))
    enemy = game.spawn("walker", (20, 5), player=2)
    with pytest.raises(Refused, match="harm"):
        game.attack(buggy, enemy)
    game.attack([buggy, tank], enemy)
    assert (buggy.order, tank.order) == ("none", "attack")
    game.run(3)
    assert buggy.health < 10**4 and buggy.distance_to((10, 5)) == 0


def test_two_that_guard_each_other_are_not_led_away(playtest):
    game = playtest(size=(200, 40), fog=True, rules={"tank": {"health": 10**5}})
    one, other = game.spawn_many("tank", [(10, 10), (10, 13)])
    game.guard(one, other), game.guard(other, one)
    game.move(game.spawn("tank", (19, 11), player=2), (190, 11))
    game.always(lambda: max(one.position[0], other.position[0]) < 40)
    game.run(45)


@pytest.mark.parametrize("order", ["guard", "patrol", "attack_move"])
def test_artillery_backs_off_to_shell_an_enemy_that_is_too_near(playtest, order):
    game = playtest(size=(60, 40))
    hq, gun = game.spawn("hq", (30.5, 20.5)), game.spawn("artillery", (24, 22))
    game.attack(raider := game.spawn("tank", (25, 20), player=2), hq)
    getattr(game, order)(gun, hq if order == "guard" else (24, 22.5))
    game.run_until(lambda: not raider.alive, within=15)


@pytest.mark.parametrize("tanks", [1, 12])
def test_under_fog_an_attack_move_breaks_a_wall_whose_end_it_cannot_see(playtest, tanks):
    game = playtest(size=(80, 100), fog=True)
    game.spawn_many("wall", [(40.5, y + 0.5) for y in range(100)], player=2)
    units = game.spawn_many(
        "tank", [(15 - 1.6 * (each // 4), 48 + 1.6 * (each % 4)) for each in range(tanks)]
    )
    game.attack_move(units, (70, 50))
    game.run_until(lambda: game.events("fired"), within=10)
    game.run_until(lambda: all(unit.idle for unit in units), within=110)
    assert all(unit.distance_to((70, 50)) < 6 for unit in units)

import math

import numpy as np
import pytest

from game.sim.commands import SetStance
from game.sim.schema import Refused
from game.sim.state.entities import Stance
from game.sim.state.events import EventType
from tests.rules.arena import level, view, witness

GUN = {"damage": 20, "reload": 1, "range": 8, "shot_speed": 10, "turn_rate": 90}
RULES = {
    "gunner": {"based_on": "tank", "health": 200, "sight": 14, "weapon": GUN},
    "dummy": {"based_on": "harvester", "health": 1000, "radius": 0.5},
    "plated": {"based_on": "dummy", "armour": "plate"},
}


def gunner_with(**weapon):
    return RULES | {"gunner": RULES["gunner"] | {"weapon": GUN | weapon}}


def set_stance(game, unit, stance):
    game.match.submit(SetStance(unit.player, (unit.id,), stance))


def test_a_turret_turns_before_it_fires_and_the_shot_takes_time(playtest):
    game = playtest(size=(32, 32), rules=RULES)
    gunner, dummy = game.spawn("gunner", (10, 10), facing=0), game.spawn("dummy", (10, 15), player=2)
    game.attack(gunner, dummy)

    turning = game.run_until(lambda: len(view(game).shots), within=3)
    assert dummy.health == 1000
    flying = game.run_until(lambda: dummy.health < 1000, within=3)

    assert turning == pytest.approx(90 / 90, abs=0.06)
    assert flying == pytest.approx(5 / 10, abs=0.06)
    assert view(game).entities.turret[0] == pytest.approx(math.pi / 2, abs=0.01)
    game.run(3)
    assert dummy.health == 1000 - 4 * 20


def test_a_shot_lands_after_its_shooter_is_gone(playtest):
    game = playtest(size=(32, 32), rules=RULES)
    gunner, dummy = game.spawn("gunner", (10, 10)), game.spawn("dummy", (16, 10), player=2)
    game.run_until(lambda: len(view(game).shots), within=1)
    game.remove(gunner)
    game.run(1)

    assert dummy.health == 980


def test_armour_scales_the_damage(playtest):
    game = playtest(size=(32, 32), rules=gunner_with(versus={"plate": 0.25}))
    game.spawn("gunner", (10, 10))
    plated = game.spawn("plated", (15, 10), player=2)
    game.run_until(lambda: plated.health < 1000, within=2)

    assert plated.health == 995


def test_splash_fades_with_distance_and_spares_friends(playtest):
    game = playtest(size=(32, 32), rules=gunner_with(splash=2))
    gunner, friend = game.spawn("gunner", (10, 10)), game.spawn("dummy", (16, 8.5))
    aimed_at, beside, beyond = game.spawn_many("dummy", [(16, 10), (16, 11.5), (16, 13)], player=2)
    game.attack(gunner, aimed_at)
    game.run_until(lambda: aimed_at.health < 1000, within=2)

    assert [each.health for each in (aimed_at, beside, beyond, friend)] == [980, 986, 1000, 1000]


def test_an_unguided_shot_can_be_dodged(playtest):
    game = playtest(size=(32, 32), rules=gunner_with(homing=False, shot_speed=4, reload=9))
    game.spawn("gunner", (10, 10))
    dummy = game.spawn("dummy", (17, 10), player=2)
    game.run_until(lambda: len(view(game).shots), within=1)
    game.move(dummy, (17, 20))

    assert (EventType.LANDED, 0) in witness(game, 3)
    assert dummy.health == 1000


def test_nothing_inside_the_minimum_range_is_hit_until_the_gunner_backs_off(playtest):
    game = playtest(size=(32, 32), rules=gunner_with(min_range=4))
    gunner, dummy = game.spawn("gunner", (14, 10)), game.spawn("dummy", (16, 10), player=2)
    game.run(3)
    assert dummy.health == 1000

    game.attack(gunner, dummy)
    game.run_until(lambda: len(view(game).shots), within=8)
    assert gunner.distance_to(dummy) >= 4


def test_high_ground_deals_more_and_takes_less(playtest, tmp_path):
    game = playtest(level(tmp_path, heights=lambda x, y: np.where(x > 20, 3.0, 0.0)), rules=RULES)
    low, high = game.spawn("gunner", (17, 10)), game.spawn("gunner", (24, 10), player=2, facing=180)
    game.run_until(lambda: low.health < 200, within=2)

    assert (200 - low.health, 200 - high.health) == (25, 15)


def test_what_can_shoot_back_is_shot_first_and_walls_last(playtest):
    game = playtest(size=(32, 32), rules=RULES | {"dummy": {"based_on": "harvester", "health": 40}})
    game.spawn("walker", (10, 10))
    foes = [
        game.spawn(kind, at, player=2)
        for kind, at in [
            ("buggy", (10, 17)),
            ("dummy", (10, 4)),
            ("depot", (5.5, 10.5)),
            ("wall", (13.5, 10.5)),
        ]
    ]
    fallen = [each for what, each in witness(game, 40) if what == EventType.DESTROYED]

    assert fallen == [each.id for each in foes]


def test_a_wounded_enemy_is_finished_off_first(playtest):
    game = playtest(size=(32, 32), rules=RULES)
    game.spawn("gunner", (10, 10))
    whole, wounded = game.spawn_many("dummy", [(15, 9), (15.3, 11)], player=2)
    game.set_health(wounded, 100)
    game.run_until(lambda: not wounded.alive, within=8)

    assert whole.health == 1000


def test_a_defender_ignores_a_quiet_enemy_out_of_range(playtest):
    game = playtest(size=(32, 32), rules=RULES)
    gunner = game.spawn("gunner", (5, 10))
    game.spawn("gunner", (16, 10), player=2)
    game.run(3)

    assert (gunner.distance_to((5, 10)), gunner.health) == (0, 200)


@pytest.mark.parametrize("fog", [False, True])
def test_a_defender_shelled_from_afar_fights_back_and_returns_to_its_post(playtest, fog):
    game = playtest(
        size=(48, 32),
        fog=fog,
        rules=RULES | {"artillery": {"sight": 16, "weapon": {"damage": 5, "range": 16}}},
    )
    defender, artillery = game.spawn("gunner", (30, 10), player=2), game.spawn("artillery", (14.8, 10))
    game.set_health(artillery, 20)
    game.run_until(lambda: not artillery.alive, within=10)
    assert defender.distance_to((30, 10)) > 5

    game.run_until(lambda: defender.distance_to((30, 10)) < 1, within=8)


def test_a_defender_joins_a_friends_fight(playtest):
    game = playtest(size=(48, 32), rules=RULES)
    game.spawn("dummy", (16, 10))
    game.spawn("gunner", (8, 10))
    raider = game.spawn("buggy", (21, 10), player=2)

    game.run_until(lambda: not raider.alive, within=12)


def test_a_defender_is_not_lured_far(playtest):
    game = playtest(size=(96, 16), rules=RULES | {"buggy": {"health": 5000, "speed": 3.5}})
    defender, lure = game.spawn("gunner", (10, 8)), game.spawn("buggy", (15, 8), player=2)
    game.run(1)
    game.move(lure, (90, 8))
    farthest = max(game.step() or defender.distance_to((10, 8)) for _ in range(400))

    assert 5 < farthest < 17
    assert defender.distance_to((10, 8)) < 1


def test_the_attack_stance_goes_after_anything_in_sight_and_stays_there(playtest):
    game = playtest(size=(48, 32), rules=RULES)
    gunner, prey = game.spawn("gunner", (5, 10)), game.spawn("harvester", (18, 10), player=2)
    set_stance(game, gunner, Stance.ATTACK)
    game.run_until(lambda: not prey.alive, within=12)
    game.run(3)

    assert gunner.position[0] > 9


def test_hold_fire_shoots_only_when_told(playtest):
    game = playtest(size=(32, 32), rules=RULES)
    gunner, buggy = game.spawn("gunner", (10, 10)), game.spawn("buggy", (15, 10), player=2)
    whole = buggy.health
    set_stance(game, gunner, Stance.HOLD_FIRE)
    game.run(3)
    assert gunner.health < 200
    assert buggy.health == whole

    game.attack(gunner, buggy)
    game.run_until(lambda: not buggy.alive, within=8)


def test_a_turret_fires_unbidden_and_takes_orders_within_its_range(playtest):
    game = playtest(size=(48, 32), rules=RULES)
    turret = game.spawn("turret", (10, 10))
    near, farther, far = game.spawn_many("dummy", [(14, 10), (10, 18), (40, 10)], player=2)
    game.run(2)
    assert near.health < farther.health == 1000

    with pytest.raises(Refused, match="out of range"):
        game.attack(turret, far)
    game.attack(turret, farther)
    game.run_until(lambda: farther.health < 1000, within=3)


def test_allies_hold_their_fire(playtest, tmp_path):
    game = playtest(level(tmp_path, players=("team = 1", "team = 1", "")), rules=RULES)
    mine, allys = game.spawn("gunner", (10, 10)), game.spawn("gunner", (14, 10), player=2)
    game.run(3)

    assert mine.health == allys.health == 200
    with pytest.raises(Refused, match="own side"):
        game.attack(mine, allys)


@pytest.mark.parametrize(("size", "destroyed"), [(24, True), (6, False)])
def test_cornered_artillery_drives_round_to_get_a_shot_or_gives_up(playtest, size, destroyed):
    game = playtest(size=(size, size))
    artillery, depot = game.spawn("artillery", (1, 1)), game.spawn("depot", (3.5, 3.5), player=2)
    game.attack(artillery, depot)
    game.run_until(lambda: artillery.idle, within=40)

    assert depot.alive != destroyed

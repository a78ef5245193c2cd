"""Changes of kind, owner and place: with orders under way, and for a crowd at once."""

import numpy as np
import pytest

from game.sim.effects import changes
from game.sim.vision import fog
from game.testing import Refused
from tests.mechanics.rules import caster, strip

SIEGE = """
[kinds.sieged]
based_on = "gun"
speed = 0
weapon.splash = 1
abilities = ["pack_up", "spell"]
[abilities.pack_up]
use = "self"
windup = 1
effects = [{ become = "mage" }]
"""
CROWD = [(4.5 + 2 * x, 4.5 + 2 * y) for x in range(6) for y in range(6)]


def test_it_goes_on_with_the_orders_that_its_new_kind_can_carry_out(world):
    game = world(caster('use = "point"\nrange = 9\neffects = [{ credits = 7 }]') + SIEGE)
    tank = game.spawn("sieged", (5, 5))
    game.use(tank, "pack_up")
    game.attack_ground(tank, (9, 5), queue=True)
    game.use(tank, "pack_up", queue=True)
    game.use(tank, "spell", (12, 5), queue=True)
    game.move(tank, (12, 12), queue=True)
    game.run(7)

    assert (tank.kind, game.credits(1)) == ("mage", 1007) and tank.distance_to((12, 12)) < 0.5


def test_a_crowd_changes_in_one_pass_and_no_two_buildings_overlap(world, monkeypatch):
    game, passes = world(caster('use = "self"\neffects = [{ become = "hut" }]')), []
    monkeypatch.setattr(changes, "mark_entities", passes.append)
    game.check_invariants()
    game.use(game.spawn_many("mage", CROWD), "spell")
    game.step(2)

    huts = game.positions(game.entities("hut"))
    apart = abs(huts[:, None] - huts).max(axis=2) + 3 * np.eye(len(huts))
    assert len(passes) == 1 and len(huts) == 9 and apart.min() >= 3


def test_a_harvester_does_not_deliver_to_a_captured_drop_off(world):
    game = world(caster('use = "unit"\nrange = 9\neffects = [{ capture = true }]'))
    hut, mage = game.spawn("hut", (5.5, 5.5)), game.spawn("mage", (5, 12), 2)
    miner = game.spawn("dummy", (18, 5))
    game.gather(miner, game.spawn("crystal", (20.5, 5.5), 0))
    game.run_until(lambda: miner.position[0] < 15, within=20)
    game.use(mage, "spell", hut)
    game.run(4)

    assert hut.player == 2 and miner.cargo > 0 and game.credits(1) == 1000


def test_a_shot_in_the_air_captures_nothing_for_a_player_who_is_out(world):
    game = world(caster('use = "unit"\nrange = 9\nshot_speed = 5\neffects = [{ capture = true }]'), players=3)
    victim = game.spawn("dummy", (5, 5))
    game.use(game.spawn("mage", (12, 5), 2), "spell", victim)
    game.step(3)
    game.surrender(2)
    game.run(2)

    assert victim.player == 1


def test_a_crowd_teleports_to_the_shore_that_is_nearest_to_a_point_far_out(world):
    game = world(caster('use = "point"\nrange = 60\neffects = [{ teleport = true }]'), rows=strip("~", 24))
    game.check_invariants()
    crowd = game.spawn_many("mage", CROWD)
    game.use(crowd, "spell", (34, 16))
    game.step(2)

    assert game.positions(crowd)[:, 0].min() > 44


def test_reveals_that_pile_up_give_way_to_one_another(world, monkeypatch):
    monkeypatch.setattr(fog, "MAX_REVEALS", 10)
    game = world(caster('use = "aura"\ncooldown = 0\nradius = 30\neffects = [{ reveal = 600 }]'), fog=True)
    game.spawn("mage", (5, 5))
    game.run(2)

    assert len(game.world.reveals) == 10 and game.sees(1, (30, 5))


def test_a_buildings_delay_counts_from_when_it_is_finished(world):
    game = world(caster('use = "aura"\ndelay = 2\neffects = [{ credits = 7 }]', "hut", "build_seconds = 3"))
    silo = game.build(game.spawn("dummy", (5, 5)), "mage", (8.5, 5.5))
    game.run_until(lambda: silo.complete, within=5)
    credits = game.credits(1)

    assert 1.9 < game.run_until(lambda: game.credits(1) > credits, within=3) < 2.1


def test_a_change_that_loses_its_room_in_the_wind_up_is_refunded(world):
    game = world(caster('use = "self"\nwindup = 2\ncost = 300\neffects = [{ become = "hut" }]'))
    lucky, unlucky = game.spawn_many("mage", [(10.5, 10.5), (25.5, 10.5)])
    game.use([lucky, unlucky], "spell")
    game.spawn_many("hut", [(25.5 + x, 10.5 + y) for x, y in ((-2, 0), (2, 0), (0, 3), (0, -3))], player=2)
    game.run(3)

    assert (lucky.kind, unlucky.kind, game.credits(1)) == ("hut", "mage", 700)


def test_those_that_are_winding_up_to_change_count_towards_the_supply(world):
    big = '[kinds.big]\nbased_on = "gun"\nsupply = 6'
    game = world(caster('use = "self"\nwindup = 5\neffects = [{ become = "big" }]') + big)
    game.spawn("hut", (30.5, 20.5))
    first, second = game.spawn_many("mage", CROWD[:2])
    game.world.entities.free_of_supply[:] = False
    game.use(first, "spell")

    with pytest.raises(Refused, match="Not enough supply"):
        game.use(second, "spell")
    game.stop(first)
    game.use(second, "spell")

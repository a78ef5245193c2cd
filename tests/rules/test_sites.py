"""Blueprints, refunds, selling, and the repair of vehicles."""

from contextlib import suppress

import pytest

from game.sim import commands
from game.testing import Playtest, Refused
from tests.rules.arena import level, shows


def test_sites_that_no_builder_has_reached_do_not_stop_the_enemy_mining():
    with Playtest(size=(120, 24), fog=True) as game:
        game.set_credits(1, 80)
        scout = game.spawn("buggy", at=(105, 16))
        game.run(1)
        game.remove(scout)
        builder = game.spawn("harvester", at=(5, 12))
        game.spawn("hq", at=(100.5, 12.5), player=2)
        game.gather(game.spawn("harvester", at=(105, 12), player=2), game.spawn("crystal", at=(110.5, 12.5)))
        game.run(60)
        in_a_minute = game.credits(2)
        for east, north in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]:
            with suppress(Refused):
                game.build(builder, "wall", at=(110.5 + east, 12.5 + north))
        game.stop(builder)  # It stays 100 m away.
        game.run(120)
        assert game.credits(2) - in_a_minute >= in_a_minute > 0


def test_orders_that_waited_in_a_destroyed_factory_are_refunded():
    with Playtest(size=(40, 40)) as game:
        game.set_credits(1, 600)
        game.spawn("hq", at=(5.5, 5.5))
        factory = game.spawn("factory", at=(30, 30))
        for _ in range(5):
            game.train(factory, "tank")
        game.set_health(factory, 10)
        game.attack(game.spawn("tank", at=(36, 30), player=2), factory)
        game.run_until(lambda: not factory.alive, within=5)
        game.run(1)
        assert game.credits(1) >= 480  # The four that were never begun.


def far_site(playtest, **options):
    game = playtest(size=(100, 24), **options)
    game.check_invariants()
    game.set_credits(1, 100)
    game.spawn("buggy", (80, 20))
    game.set_stance(game.entities("buggy"), "hold_fire")
    builder = game.spawn("harvester", (5, 12))
    return game, builder, game.build(builder, "depot", (80.5, 12.5))


@pytest.mark.parametrize("fog", [False, True])
def test_a_blueprint_is_not_seen_shot_or_driven_round(playtest, fog):
    game, builder, site = far_site(playtest, fog=fog)
    game.stop(builder)
    game.remove(game.entities("buggy"))
    tank = game.spawn("tank", (70, 12.5), player=2)
    game.attack_move(tank, (90, 12.5))
    game.always(lambda: abs(tank.position[1] - 12.5) < 0.01 and shows(game, site, 2) is None)
    game.run_until(lambda: tank.idle, within=8)
    assert shows(game, site) == "live" and not game.events("fired")
    with pytest.raises(Refused, match="no such target"):
        game.attack(tank, site)


def test_a_blueprint_takes_its_ground_when_the_builder_gets_there(playtest):
    game, builder, site = far_site(playtest)
    squatter = game.spawn("tank", (80.5, 12.5))
    game.run(10)
    assert squatter.distance_to((80.5, 12.5)) == 0
    game.run_until(lambda: shows(game, site, 2), within=10)
    assert builder.distance_to(site) < 4 and squatter.distance_to(site) > 2
    game.run_until(lambda: site.complete, within=15)


def test_a_builder_waits_for_an_enemy_to_get_off_its_blueprint(playtest):
    game, _, site = far_site(playtest)
    squatter = game.spawn("harvester", (80.5, 12.5), player=2)
    game.run(22)
    assert squatter.distance_to((80.5, 12.5)) == 0 and shows(game, site, 2) is None
    game.move(squatter, (95, 3))
    game.run_until(lambda: site.complete, within=18)


def test_a_blueprint_that_another_has_built_on_is_refunded(playtest):
    game, _, site = far_site(playtest)
    game.spawn("wall", (81.5, 12.5), player=2)
    game.run(1)
    assert not site.alive and game.credits(1) == 100


@pytest.mark.parametrize("share", [1, 0.5, 0.1])
def test_a_site_refunds_the_share_of_it_that_is_unharmed(playtest, share):
    game, _, site = far_site(playtest)
    game.run_until(lambda: site.health > 250, within=30)
    game.set_health(site, site.health * share)
    game.cancel(site)
    assert game.credits(1) == pytest.approx(100 * share, abs=1) and game.credits(1) <= 100


def test_a_building_sells_for_half_less_its_damage_and_refunds_its_queue(playtest):
    game = playtest(size=(32, 32))
    game.set_credits(1, 240)
    whole, damaged = game.spawn_many("factory", [(8, 8), (20, 8)])
    game.train(whole, "tank"), game.train(whole, "tank")
    game.set_health(damaged, 550)
    game.run(3)
    game.sell(whole)
    assert game.credits(1) == 240 + 100 and not whole.alive
    game.sell(damaged)
    assert game.credits(1) == 340 + 50


def test_only_a_building_of_ones_own_is_sold_and_never_the_last_that_keeps_one_in_the_match(
    playtest, tmp_path
):
    game = playtest(level(tmp_path, top='victory = "hq"'))
    first, second = game.spawn_many("hq", [(6.5, 6.5), (16.5, 6.5)])
    enemy, tank = game.spawn("hq", (40.5, 25.5), 2), game.spawn("tank", (5, 20))
    give = game.match.seat(1).give
    assert "not yours" in give(commands.Sell(1, enemy.id))
    assert "Only a building" in give(commands.Sell(1, tank.id))
    assert give(commands.Sell(1, first.id)) is None
    assert "lose the match" in give(commands.Sell(1, second.id))


def test_a_harvester_follows_a_vehicle_and_repairs_it(playtest):
    game = playtest(size=(60, 20))
    harvester, tank = game.spawn("harvester", (3, 10)), game.spawn("tank", (12, 10))
    with pytest.raises(Refused, match="not damaged"):
        game.repair(harvester, tank)
    game.set_health(tank, 100), game.set_health(harvester, 50)
    with pytest.raises(Refused, match="itself"):
        game.repair(harvester, harvester)
    game.repair(harvester, tank)
    game.move(tank, (50, 10))
    game.run_until(lambda: harvester.idle, within=25)
    assert tank.health == 220 and harvester.distance_to(tank) < 3


@pytest.mark.parametrize("count", [9, 49])
def test_a_parked_army_makes_way_for_a_repairer(playtest, count):
    game = playtest(size=(60, 40))
    tanks = game.spawn_many("tank", [(5 + 1.6 * (each // 7), 15 + 1.6 * (each % 7)) for each in range(count)])
    game.move(tanks, (35, 20))
    game.run(15)
    game.set_health(middle := min(tanks, key=lambda tank: tank.distance_to((35, 20))), 160)
    game.repair(game.spawn("harvester", (10, 20)), middle)
    game.run_until(lambda: middle.health == 220, within=30)


def test_the_last_vital_site_cannot_be_cancelled_either(playtest, tmp_path):
    game = playtest(level(tmp_path, top='victory = "hq"'))
    first, _ = game.spawn("hq", (6.5, 6.5)), game.spawn("hq", (40.5, 25.5), 2)
    game.set_credits(1, 400)
    site = game.build(game.spawn("harvester", (13, 6)), "hq", (16.5, 6.5))
    game.run(2)
    game.remove(first)
    with pytest.raises(Refused, match="lose the match"):
        game.cancel(site)

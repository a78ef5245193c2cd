import numpy as np
import pytest

from game.sim.invariants import broken_invariant
from game.sim.schema import Refused
from tests.rules.arena import level, view

RULES = {
    "depot": {"cost": 100, "build_seconds": 6, "health": 500, "supply_given": 10},
    "harvester": {"repair_rate": 20},
}


@pytest.fixture
def game(playtest):
    game = playtest(rows=["." * 24 + "##..~~.."] * 24, rules=RULES)
    game.set_credits(1, 1000)
    return game


def test_a_building_is_paid_for_at_once_and_rises_while_its_builder_stands_by(game):
    builder = game.spawn("harvester", (8.3, 10.5))
    site = game.build(builder, "depot", (10.7, 10.2))
    assert (game.credits(1), site.position[:2], site.complete) == (900, (10.5, 10.5), False)

    game.run(3)
    game.move(builder, (3, 3))
    game.run(5)
    assert site.health == pytest.approx(50 + 450 / 2)
    assert view(game).supply_cap == 0

    game.repair(builder, site)
    game.run_until(lambda: site.complete, within=8)
    assert (site.health, builder.idle, view(game).supply_cap) == (500, True, 10)


@pytest.mark.parametrize(("builders", "seconds"), [(1, 6), (2, 3)])
def test_each_builder_adds_its_share(game, builders, seconds):
    crew = game.spawn_many("harvester", [(8.3, 10.5), (12.7, 10.5)][:builders])
    site = game.build(crew, "depot", (10.5, 10.5))

    assert game.run_until(lambda: site.complete, within=9) == pytest.approx(seconds, abs=0.06)


def test_a_cancelled_site_is_refunded_and_frees_its_ground_and_its_builder(game):
    builder = game.spawn("harvester", (8, 10))
    site = game.build(builder, "depot", (10.5, 10.5))
    game.run(2)
    game.cancel(site)
    game.step()

    assert (game.credits(1), site.alive, builder.idle) == (1000, False, True)
    game.build(builder, "depot", (10.5, 10.5))


def test_repair_mends_at_the_builders_rate_and_stops_at_full_health(game):
    depot, builder = game.spawn("depot", (10.5, 10.5)), game.spawn("harvester", (8.3, 10.5))
    with pytest.raises(Refused, match="not damaged"):
        game.repair(builder, depot)
    game.set_health(depot, 400)
    game.repair(builder, depot)

    assert game.run_until(lambda: builder.idle, within=8) == pytest.approx(100 / 20, abs=0.06)
    assert depot.health == 500


def test_a_queued_line_of_walls_is_built_to_its_end(game):
    builder = game.spawn("harvester", (5, 8))
    walls = [game.build(builder, "wall", (6.5 + x, 10.5), queue=True) for x in range(6)]
    game.run_until(lambda: builder.idle, within=40)

    assert all(wall.complete for wall in walls)


def test_friends_on_the_site_are_moved_aside(game):
    crew = game.spawn_many("harvester", [(10.5, 10.5), (11, 11.4)])
    site = game.build(crew[0], "depot", (10.5, 10.5))

    assert broken_invariant(game.world) is None
    game.run_until(lambda: site.complete, within=8)


def test_a_builder_gives_up_on_a_site_that_it_cannot_reach(game):
    builder = game.spawn("harvester", (10, 10))
    site = game.build(builder, "wall", (31.5, 10.5))
    game.run_until(lambda: builder.idle, within=15)

    assert not site.complete


@pytest.mark.parametrize(
    ("kind", "at", "reason"),
    [
        ("depot", (0.5, 10), "off the map"),
        ("depot", (23.5, 10), "Rock is in the way"),
        ("wall", (28.5, 10), "water"),
        ("depot", (10, 4), "Crystal is in the way"),
        ("depot", (16, 18), "Harvester is in the way"),
        ("depot", (5, 20), "Depot is in the way"),
        ("lab", (10, 10), "Requires a finished factory"),
        ("hq", (10, 10), "Not enough credits"),
        ("tank", (10, 10), "not a building"),
    ],
)
def test_a_refused_site_says_why_and_costs_nothing(game, kind, at, reason):
    builder = game.spawn("harvester", (3, 3))
    game.spawn("crystal", (10.5, 4.5))
    game.spawn("harvester", (16, 18), player=2)
    game.spawn("depot", (3.5, 20.5))
    game.set_credits(1, 300)
    before = game.state_hash()

    with pytest.raises(Refused, match=reason):
        game.build(builder, kind, at)
    assert game.state_hash() == before


def test_a_slope_that_can_be_driven_may_be_too_steep_to_build_on(playtest, tmp_path):
    game = playtest(level(tmp_path, heights=lambda x, y: np.clip((x - 20) * 0.5, 0, 10)))
    game.set_credits(1, 1000)

    with pytest.raises(Refused, match="too steep"):
        game.build(game.spawn("harvester", (26, 4)), "depot", (26, 10))


def test_buildings_may_stand_wall_to_wall_and_against_the_maps_edge(game):
    builder = game.spawn("harvester", (10, 10))

    assert [game.build(builder, "depot", (x, 1.5)).position[0] for x in (1.5, 4.5)] == [1.5, 4.5]


def test_a_building_is_refused_over_a_unit_that_could_not_get_out(playtest):
    game = playtest(rows=["#####....", *["#...#...."] * 3, "#####...."])
    game.set_credits(1, 1000)
    harvester = game.spawn("harvester", (2.5, 2.5))

    with pytest.raises(Refused, match="Harvester has no room"):
        game.build(harvester, "depot", (2.5, 2.5))
    with pytest.raises(Refused, match="Harvester has no room"):
        game.spawn("depot", (2.5, 2.5))


def test_a_unit_that_is_moved_aside_stays_on_its_side_of_the_rock(playtest):
    game = playtest(rows=["........#...."] * 5)
    buggy = game.spawn("buggy", (7.6, 2.5))
    game.spawn("hq", (5.5, 2.5))

    assert buggy.position[0] < 3

import pytest

from tests.rules.arena import view

MOAT = ["." * 12 + "~" * 14 + "." * 6] * 12


def visits(game, unit, places, seconds):
    """The indices of the places that the unit passes, in order."""
    passed = []
    for _ in range(seconds * 20):
        game.step()
        for index, place in enumerate(places):
            if unit.distance_to(place) < 1.5 and passed[-1:] != [index]:
                passed.append(index)
    return passed


def test_queued_orders_run_in_turn_and_the_unit_is_never_idle_between(playtest):
    game = playtest(size=(48, 32))
    tank, prey = game.spawn("tank", (5, 5)), game.spawn("harvester", (40, 25), player=2)
    game.move(tank, (15, 5))
    game.attack(tank, prey, queue=True)
    game.move(tank, (5, 20), queue=True)
    assert len(view(game).queued_orders) == 2
    game.run_until(lambda: tank.idle, within=40)

    assert not prey.alive
    assert tank.distance_to((5, 20)) < 0.5


def test_a_new_order_or_a_stop_clears_the_queue(playtest):
    game = playtest(size=(32, 32))
    stopped, turned, left = units = game.spawn_many("buggy", [(5, 5), (5, 8), (5, 11)])
    game.move(units, (15, 8))
    game.move(units, (25, 25), queue=True)
    game.stop(stopped)
    game.move(turned, (5, 20))
    game.run(8)

    assert stopped.distance_to((5, 5)) < 0.5
    assert turned.distance_to((5, 20)) < 0.5
    assert left.distance_to((25, 25)) < 3


def test_a_queued_attack_on_the_dead_is_skipped(playtest):
    game = playtest(size=(48, 32))
    tank, prey = game.spawn("tank", (5, 5)), game.spawn("harvester", (40, 25), player=2)
    game.move(tank, (8, 5))
    game.attack(tank, prey, queue=True)
    game.move(tank, (8, 9), queue=True)
    game.remove(prey)

    assert game.run_until(lambda: tank.idle, within=30) < 5
    assert tank.distance_to((8, 9)) < 0.5


def test_a_move_fires_in_passing_but_an_attack_move_stops_to_finish(playtest):
    for order, survives in (("move", True), ("attack_move", False)):
        game = playtest(size=(48, 32))
        tank, depot = game.spawn("tank", (5, 10)), game.spawn("depot", (24.5, 16.5), player=2)
        whole = depot.health
        getattr(game, order)(tank, (44, 10))
        game.run_until(lambda tank=tank: tank.idle, within=50)

        assert depot.health < whole
        assert depot.alive == survives
        assert tank.distance_to((44, 10)) < 0.5


def test_an_attack_move_passes_an_enemy_that_it_cannot_get_at(playtest):
    game = playtest(rows=["." * 40] * 4 + ["~" * 40] * 9 + ["." * 40] * 3)
    buggy = game.spawn("buggy", (2, 1.5))
    game.spawn("harvester", (20, 14), player=2)
    game.attack_move(buggy, (38, 1.5))

    assert game.run_until(lambda: buggy.idle, within=20) < 7


def test_an_attack_drives_round_rock_and_catches_a_runner(playtest):
    game = playtest(rows=["." * 48] * 4 + ["." * 14 + "#" + "." * 33] * 26)
    buggy, prey = game.spawn("buggy", (5, 5)), game.spawn("harvester", (30, 5), player=2)
    game.attack(buggy, prey)
    game.move(prey, (45, 25))
    game.run_until(lambda: not prey.alive, within=30)
    game.step(2)

    assert buggy.idle


def test_an_attack_on_what_cannot_be_reached_ends_at_the_shore(playtest):
    game = playtest(rows=MOAT)
    buggy, prey = game.spawn("buggy", (2, 6)), game.spawn("harvester", (30, 6), player=2)
    game.attack(buggy, prey)
    game.run_until(lambda: buggy.idle, within=12)

    assert buggy.position[0] > 10


def test_hold_fires_but_never_leaves_its_place(playtest):
    game = playtest(size=(48, 32), rules={"tank": {"health": 5000}})
    tank, near = game.spawn("tank", (10, 10)), game.spawn("harvester", (10, 16), player=2)
    game.spawn("artillery", (23, 10), player=2)
    game.hold(tank)
    game.run(8)

    assert not near.alive
    assert tank.health < 5000
    assert tank.distance_to((10, 10)) < 0.05
    assert not tank.idle


def test_an_order_queued_behind_a_hold_begins_at_once(playtest):
    game = playtest(size=(32, 32))
    buggy = game.spawn("buggy", (5, 5))
    game.hold(buggy)
    game.move(buggy, (12, 5), queue=True)

    game.run_until(lambda: buggy.idle, within=3)


@pytest.mark.parametrize("places", [[(5, 5), (20, 5)], [(5, 5), (20, 5), (20, 20)]])
def test_a_patrol_goes_round_its_points_for_ever(playtest, places):
    game = playtest(size=(32, 32))
    buggy = game.spawn("buggy", places[0])
    for place in places[1:]:
        game.patrol(buggy, place, queue=True)
    passed = visits(game, buggy, places, 25)

    assert len(passed) > 2 * len(places)
    assert passed == [index % len(places) for index in range(len(passed))]
    assert len(view(game).queued_orders) == len(places) - 1


def test_a_patrol_fights_and_goes_on(playtest):
    game = playtest(size=(48, 32))
    tank, prey = game.spawn("tank", (5, 5)), game.spawn("harvester", (22, 16), player=2)
    game.patrol(tank, (30, 5))

    assert visits(game, tank, [(5, 5), (30, 5)], 28)[:3] == [0, 1, 0]
    assert not prey.alive


def test_a_guard_follows_defends_and_is_free_when_its_friend_is_gone(playtest):
    game = playtest(size=(64, 32))
    harvester, tank = game.spawn("harvester", (8, 10)), game.spawn("tank", (5, 10))
    game.guard(tank, harvester)
    game.move(harvester, (45, 10))
    game.run(13)
    assert tank.distance_to(harvester) < 6

    raider = game.spawn("buggy", (51, 10), player=2)
    game.run_until(lambda: not raider.alive, within=8)
    assert not tank.idle
    game.remove(harvester)
    game.step()
    assert tank.idle


@pytest.mark.parametrize(("length", "broken"), [(24, True), (18, False)])
def test_an_attack_move_breaks_a_wall_only_when_there_is_no_way_round(playtest, length, broken):
    game = playtest(size=(40, 24), rules={"wall": {"health": 60}})
    game.spawn_many("wall", [(20.5, y + 0.5) for y in range(length)], player=2)
    tank = game.spawn("tank", (5, 10))
    game.attack_move(tank, (36, 10))
    game.run_until(lambda: tank.idle, within=60)

    assert tank.distance_to((36, 10)) < 0.5
    assert length - len(game.entities("wall")) in ((2, 3, 4) if broken else (0,))


@pytest.mark.parametrize(("kind", "count"), [("tank", 1), ("tank", 9), ("artillery", 3), ("walker", 2)])
def test_an_attack_move_finds_the_walled_gap_that_is_far_from_the_straight_way(playtest, kind, count):
    game = playtest(
        rows=["." * 40] * 4 + ["." * 19 + "##" + "." * 19] * 36, fog=True, rules={"wall": {"health": 60}}
    )
    game.spawn_many("wall", [(x, y + 0.5) for x in (19.5, 20.5) for y in range(36, 40)], player=2)
    army = game.spawn_many(kind, [(4 + 2.5 * (each % 3), 3 + 2.5 * (each // 3)) for each in range(count)])
    game.attack_move(army, (28, 5))
    game.run_until(lambda: all(unit.idle for unit in army), within=80)

    assert max(unit.distance_to((28, 5)) for unit in army) < 6


def test_on_a_large_map_an_attack_move_makes_for_a_walled_gap_that_is_far_from_both_ends(playtest):
    game = playtest(
        rows=["." * 300] * 4 + ["." * 199 + "##" + "." * 99] * 296, rules={"wall": {"health": 60}}
    )
    walls = game.spawn_many("wall", [(199.5, y + 0.5) for y in range(296, 300)], player=2)
    tank = game.spawn("tank", (10, 10))
    game.attack_move(tank, (290, 10))
    game.run(1)

    assert game.world.entities.obstacle[-1] in [wall.id for wall in walls]
    assert game.world.entities.goal[-1] == pytest.approx((198, 298), abs=2)


def test_an_attack_move_that_no_shooting_can_open_a_way_for_ends_at_the_shore(playtest):
    game = playtest(rows=MOAT)
    wall = game.spawn("wall", (30.5, 0.5), player=2)
    army = game.spawn_many("tank", [(2, 2 + 2 * each) for each in range(4)])
    game.attack_move(army, (29, 6))
    game.run_until(lambda: all(unit.idle for unit in army), within=25)

    assert wall.alive
    assert min(unit.position[0] for unit in army) > 8


@pytest.mark.parametrize("kind", ["buggy", "walker"])
@pytest.mark.parametrize("at", [(0, 0), (19.99, 9.99), (4, 9), (13, 5)])
def test_a_unit_on_the_very_edge_of_the_map_or_rock_or_a_building_drives_off(playtest, kind, at):
    game = playtest(rows=["####" + "." * 16] * 3 + ["." * 20] * 7)
    unit = game.spawn(kind, at)
    game.spawn("depot", (11.5, 4.5))
    game.move(unit, (7, 3))
    game.run_until(lambda: unit.idle, within=15)

    assert unit.distance_to((7, 3)) < 0.5

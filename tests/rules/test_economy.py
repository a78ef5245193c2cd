import pytest

from game.sim.state.events import EventType
from tests.rules.arena import view, witness

RULES = {"harvester": {"capacity": 20, "gather_rate": 10}, "crystal": {"amount": 70}}


def cargo(game, entity):
    return float(game.world.entities.cargo[game.world.entities.rows_of(entity.id)])


@pytest.fixture
def game(playtest):
    return playtest(size=(48, 32), rules=RULES)


@pytest.mark.parametrize("home", ["hq", "depot"])
def test_a_harvester_brings_home_exactly_what_the_crystal_held(game, home):
    game.spawn(home, (8.5, 10.5))
    harvester, crystal = game.spawn("harvester", (13, 10)), game.spawn("crystal", (18.5, 10.5))
    game.gather(harvester, crystal)
    game.run_until(lambda: game.credits(1), within=10)
    assert game.credits(1) == 20

    game.run_until(lambda: harvester.idle, within=40)
    assert (game.credits(1), crystal.alive) == (70, False)


def test_a_crowd_mines_out_a_whole_packed_field(playtest):
    game = playtest(size=(48, 32), rules={"harvester": {"gather_rate": 7.3}, "crystal": {"amount": 90}})
    game.spawn("hq", (8.5, 10.5))
    field = game.spawn_many("crystal", [(20.5 + x, 9.5 + y) for x in range(3) for y in range(3)])
    distant = game.spawn("crystal", (45.5, 28.5))
    crowd = game.spawn_many("harvester", [(13 + x, 8 + 1.2 * y) for x in (0, 1.2) for y in range(6)])
    game.gather(crowd, field[4])
    game.run_until(lambda: all(each.idle for each in crowd), within=80)

    assert game.credits(1) == 9 * 90
    assert game.entities("crystal") == [distant]


def test_loads_go_to_the_nearest_finished_drop_off_of_ones_own(game):
    game.spawn("hq", (5.5, 25.5))
    game.spawn("depot", (24.5, 16.5), player=2)
    depot = game.spawn("depot", (34.5, 10.5))
    harvester, crystal = game.spawn("harvester", (26, 10)), game.spawn("crystal", (24.5, 10.5))
    game.set_credits(1, game.world.rules.kinds["depot"].cost)
    game.build(harvester, "depot", (24.5, 6.5))
    game.gather(harvester, crystal)
    game.run_until(lambda: game.credits(1), within=10)

    assert harvester.distance_to(depot) < 3.5


def test_a_load_outlives_its_depot_and_is_delivered_once_elsewhere(game):
    game.spawn("hq", (5.5, 10.5))
    depot = game.spawn("depot", (34.5, 10.5))
    harvester, crystal = game.spawn("harvester", (26, 10)), game.spawn("crystal", (24.5, 10.5))
    game.gather(harvester, crystal)
    game.run_until(lambda: cargo(game, harvester) == 20, within=5)
    game.run(0.5)
    game.set_health(depot, 0)
    game.run_until(lambda: game.credits(1), within=12)

    assert (game.credits(1), cargo(game, harvester)) == (20, 0)
    game.run_until(lambda: game.credits(1) == 40, within=15)


def test_a_load_waits_for_a_depot_that_is_built_later(game):
    depot = game.spawn("depot", (34.5, 10.5))
    harvester, builder = game.spawn_many("harvester", [(26, 10), (20, 20)])
    game.gather(harvester, game.spawn("crystal", (24.5, 10.5)))
    game.run_until(lambda: cargo(game, harvester) == 20, within=5)
    game.remove(depot)
    game.run(5)
    assert (game.credits(1), cargo(game, harvester)) == (0, 20)

    game.set_credits(1, game.world.rules.kinds["depot"].cost)
    game.build(builder, "depot", (20.5, 16.5))
    game.run_until(lambda: game.credits(1), within=30)
    assert game.credits(1) == 20
    game.run_until(lambda: game.credits(1) == 40, within=10)


def test_a_depot_across_the_water_is_passed_over(playtest):
    game = playtest(rows=["." * 24 + "~~" + "." * 6] * 12, rules=RULES)
    game.spawn_many("depot", [(28.5, 6.5), (3.5, 6.5)])
    game.gather(game.spawn("harvester", (19, 6)), game.spawn("crystal", (21.5, 6.5)))

    game.run_until(lambda: game.credits(1) == 20, within=20)


def test_a_harvester_gives_up_on_crystal_that_it_cannot_reach(playtest):
    game = playtest(rows=["." * 12 + "~" * 12 + "." * 6] * 8)
    harvester = game.spawn("harvester", (4, 4))
    game.gather(harvester, game.spawn("crystal", (27.5, 4.5)))

    game.run_until(lambda: harvester.idle, within=15)


def test_an_order_queued_behind_gathering_begins_after_a_delivery(game):
    game.spawn("hq", (8.5, 10.5))
    harvester = game.spawn("harvester", (13, 10))
    game.gather(harvester, game.spawn("crystal", (18.5, 10.5)))
    game.move(harvester, (13, 20), queue=True)
    game.run_until(lambda: harvester.idle, within=12)

    assert game.credits(1) == 20
    assert harvester.distance_to((13, 20)) < 0.5


def test_mining_reports_what_it_does(game):
    game.spawn("hq", (8.5, 10.5))
    harvester, crystal = game.spawn("harvester", (13, 10)), game.spawn("crystal", (15.5, 10.5))
    game.gather(harvester, crystal)

    assert set(witness(game, 25)) >= {
        (EventType.MINED, harvester.id),
        (EventType.DELIVERED, harvester.id),
        (EventType.DEPLETED, crystal.id),
    }
    assert view(game).players.earned[1] == 70


def test_a_harvester_coming_back_through_fog_finds_the_rest_of_its_field(playtest):
    game = playtest(size=(64, 32), fog=True, rules=RULES)
    game.spawn("hq", (5.5, 10.5))
    first, _ = game.spawn_many("crystal", [(45.5, 10.5), (50.5, 12.5)])
    game.gather(game.spawn("harvester", (44, 10)), first)
    game.run_until(lambda: game.credits(1), within=20)
    game.remove(first)

    game.run_until(lambda: game.credits(1) == 40, within=30)

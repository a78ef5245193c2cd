import pytest

from game.sim.invariants import broken_invariant
from game.sim.schema import Refused
from game.sim.state.events import EventType
from tests.rules.arena import view, witness

RULES = {
    "buggy": {"cost": 60, "build_seconds": 2, "supply": 1},
    "tank": {"cost": 120, "build_seconds": 3, "supply": 2},
    "harvester": {"build_seconds": 2},
    "factory": {"supply_given": 6},
}


@pytest.fixture
def game(playtest):
    game = playtest(size=(40, 32), rules=RULES)
    game.set_credits(1, 2000)
    return game


def research(game, name):
    lab = game.spawn("lab", (35.5, 28.5))
    game.train(lab, name)
    game.run_until(lambda: lab.idle, within=120)
    assert view(game).upgrades == {name}
    assert not view(game, 2).upgrades


def test_a_queue_is_paid_for_at_once_and_worked_in_order(game):
    factory = game.spawn("factory", (10, 10))
    game.train(factory, "tank")
    game.train(factory, "buggy")
    assert (game.credits(1), factory.idle, view(game).supply_used) == (2000 - 180, False, 3)

    assert game.run_until(lambda: game.entities("tank"), within=9) == 3
    assert game.run_until(lambda: game.entities("buggy"), within=9) == 2
    assert factory.idle
    tank, buggy = game.entities("tank") + game.entities("buggy")
    assert tank.distance_to(buggy) >= tank.radius + buggy.radius
    assert tank.distance_to(factory) < 4


def test_cancelling_refunds_the_chosen_item(game):
    factory = game.spawn("factory", (10, 10))
    for kind in ("tank", "buggy", "buggy"):
        game.train(factory, kind)
    game.run(1)
    game.cancel(factory, 0)
    game.cancel(factory)
    game.run(6)

    assert game.credits(1) == 2000 - 60
    assert [each.kind for each in game.entities()] == ["factory", "buggy"]
    with pytest.raises(Refused, match="nothing to cancel"):
        game.cancel(factory)


def test_a_queue_goes_with_its_building(game):
    factory = game.spawn("factory", (10, 10))
    game.train(factory, "tank")
    game.set_health(factory, 0)
    game.run(4)

    assert not game.entities()
    assert view(game).supply_used == 0


def test_the_supply_cap_refuses_more_until_a_depot_raises_it(game):
    factory = game.spawn("factory", (10, 10))
    game.spawn_many("tank", [(30, 2 + 2 * y) for y in range(9)])
    for _ in range(3):
        game.train(factory, "tank")
    with pytest.raises(Refused, match=r"Not enough supply\. Build another depot"):
        game.train(factory, "buggy")

    game.spawn("depot", (20.5, 20.5))
    game.train(factory, "buggy")


def test_a_ready_unit_waits_when_its_supply_has_been_destroyed(game):
    factory, depot = game.spawn("factory", (10, 10)), game.spawn("depot", (20.5, 20.5))
    for _ in range(4):
        game.train(factory, "tank")
    game.remove(depot)

    assert (EventType.SUPPLY_BLOCKED, factory.id) in witness(game, 14)
    assert len(game.entities("tank")) == 3
    game.spawn("depot", (20.5, 20.5))
    game.run_until(lambda: len(game.entities("tank")) == 4, within=1)


def test_a_unit_waits_inside_a_walled_in_factory_until_there_is_a_way_out(game):
    factory = game.spawn("factory", (10, 10))
    ring = [(7.5 + x, 7.5 + y) for x in range(6) for y in range(6) if {x, y} & {0, 5}]
    walls = game.spawn_many("wall", ring)
    game.train(factory, "tank")
    game.run(6)
    assert not game.entities("tank")

    game.remove([wall for wall in walls if wall.position[0] == 7.5])
    game.run_until(lambda: game.entities("tank"), within=1)
    assert game.entities("tank")[0].position[0] < 8
    assert broken_invariant(game.world) is None


def test_a_unit_gets_out_of_a_factory_that_friends_crowd_round(game):
    factory = game.spawn("factory", (10, 10))
    game.spawn_many(
        "tank", [(7 + 1.2 * x, 7 + 1.2 * y) for x in range(6) for y in range(6) if {x, y} & {0, 5}]
    )
    game.rally(factory, (30, 10))
    game.train(factory, "buggy")
    game.run(12)

    assert game.entities("buggy")[0].distance_to((30, 10)) < 1


def test_a_rally_point_on_crystal_puts_new_harvesters_to_work(game):
    hq = game.spawn("hq", (10.5, 10.5))
    game.rally(hq, game.spawn("crystal", (3.5, 10.5)))
    game.train(hq, "harvester")
    left = game.credits(1)

    game.run_until(lambda: game.credits(1) > left, within=12)


def test_the_walker_needs_a_finished_lab(game):
    factory = game.spawn("factory", (10, 10))
    lab = game.build(game.spawn("harvester", (20, 20)), "lab", (23.5, 20.5))
    with pytest.raises(Refused, match="Requires a finished lab"):
        game.train(factory, "walker")
    with pytest.raises(Refused, match="not finished"):
        game.train(lab, "sonic_drills")

    game.run_until(lambda: lab.complete, within=60)
    game.train(factory, "walker")
    game.run_until(lambda: game.entities("walker"), within=60)


def test_a_new_kind_is_made_where_its_base_is_and_a_new_building_makes_what_its_base_does(playtest):
    game = playtest(size=(32, 32), rules={"ranger": {"based_on": "buggy"}, "yard": {"based_on": "factory"}})
    game.set_credits(1, 500)
    game.train(game.spawn("yard", (10, 10)), "ranger")

    game.run_until(lambda: game.entities("ranger"), within=20)


def test_an_upgrade_is_bought_only_once(game):
    first, second = game.spawn_many("lab", [(10.5, 10.5), (20.5, 10.5)])
    game.train(first, "sonic_drills")
    with pytest.raises(Refused, match="already being researched"):
        game.train(second, "sonic_drills")
    game.run_until(lambda: first.idle, within=120)
    with pytest.raises(Refused, match="already researched"):
        game.train(second, "sonic_drills")


@pytest.mark.parametrize("name", ["charged_shells", "layered_armour"])
def test_combat_upgrades_tilt_a_fight_between_equals(game, name):
    research(game, name)
    rules = game.world.rules
    mine, theirs = game.spawn("tank", (10, 10)), game.spawn("tank", (16, 10), player=2, facing=180)
    whole = mine.health
    game.run_until(lambda: mine.health < whole, within=2)

    factor = rules.upgrades[name].damage * rules.upgrades[name].toughness
    assert (whole - theirs.health) / (whole - mine.health) == pytest.approx(factor, rel=1e-4)
    assert factor > 1


def test_drills_speed_up_mining(game):
    research(game, "sonic_drills")
    harvester, rules = game.spawn("harvester", (9.3, 10.5)), game.world.rules
    game.gather(harvester, game.spawn("crystal", (10.5, 10.5)))
    kind = rules.kinds["harvester"]
    seconds = game.run_until(
        lambda: game.world.entities.cargo[game.world.entities.rows_of(harvester.id)] == kind.capacity,
        within=20,
    )

    rate = kind.gather_rate * rules.upgrades["sonic_drills"].gathering
    assert seconds == pytest.approx(kind.capacity / rate, abs=0.2)

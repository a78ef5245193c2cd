import numpy as np
import pytest

from game.sim import commands
from game.sim.observation import EVERYONE, Sight
from game.sim.schema import Refused
from game.sim.state.entities import Order, Stance
from game.sim.state.events import EventType
from game.sim.vision.fog import reveal
from tests.rules.arena import level, shows, view, witness

RULES = {"harvester": {"sight": 10}, "buggy": {"sight": 10}}


@pytest.fixture
def game(playtest):
    return playtest(size=(64, 32), fog=True, rules=RULES)


def drive(game, unit, to):
    game.move(unit, to)
    game.run_until(lambda: unit.idle, within=30)
    game.step(4)


def scout(game):
    """A harvester that has been to (40, 16), and is back out of sight of it."""
    harvester = game.spawn("harvester", (34, 16))
    drive(game, harvester, (10, 16))
    return harvester


@pytest.mark.parametrize("rock", [".", "#"])
def test_sight_on_open_ground_is_a_circle(playtest, rock):
    # A rock at the rim hides nothing within it, but makes the rays do the work.
    rows = ["." * 40] * 19 + ["." * 29 + rock + "." * 10] + ["." * 40] * 20
    game = playtest(rows=rows, fog=True, rules=RULES)
    game.spawn("harvester", (20.2, 20.3))
    y, x = np.indices((40, 40)) + 0.5

    assert np.array_equal(view(game).sight == Sight.VISIBLE, np.hypot(x - 20.2, y - 20.3) <= 10)


def test_ground_that_was_left_is_remembered(game):
    scout(game)
    sight = view(game).sight

    assert [sight[16, x] for x in (10, 40, 60)] == [Sight.VISIBLE, Sight.REMEMBERED, Sight.UNEXPLORED]
    game.step(8)
    assert view(game).sight is sight


def test_a_cliff_hides_its_top_from_below_but_not_its_foot_from_above(playtest, tmp_path):
    game = playtest(level(tmp_path, heights=lambda x, y: np.where(x > 20, 4.0, 0.0)), fog=True, rules=RULES)
    low, high = game.spawn("harvester", (17, 10)), game.spawn("harvester", (25, 10), player=2)

    assert (shows(game, high, 1), shows(game, low, 2)) == (None, "live")


def test_a_gentle_slope_hides_nothing(playtest, tmp_path):
    game = playtest(level(tmp_path, heights=lambda x, y: np.clip(x - 10, 0, 30) / 3), fog=True, rules=RULES)
    game.spawn("harvester", (14, 10))

    assert shows(game, game.spawn("harvester", (23, 10), player=2)) == "live"


def test_rock_casts_a_shadow_and_water_does_not(playtest):
    game = playtest(
        rows=["." * 20] * 7 + ["......~~....##......"] * 6 + ["." * 20] * 7, fog=True, rules=RULES
    )
    game.spawn("harvester", (10, 10))
    foes = game.spawn_many("harvester", [(3, 10), (17, 10), (13, 18)], player=2)

    assert [shows(game, foe) for foe in foes] == ["live", None, "live"]


def test_a_crowd_sees_nearly_all_that_its_members_would(game):
    points = np.array([(14 + 1.3 * x, 12 + 1.3 * y) for x in range(16) for y in range(8)])
    game.spawn_many("harvester", points)
    y, x = np.indices((32, 64)) + 0.5
    nearest = np.hypot(x[..., None] - points[:, 0], y[..., None] - points[:, 1]).min(axis=2)
    visible = view(game).sight == Sight.VISIBLE

    assert visible[nearest < 6].all()
    assert not visible[nearest > 10].any()


def test_allies_share_their_sight_and_their_memory(playtest, tmp_path):
    game = playtest(level(tmp_path, players=("team = 2", "team = 2", "")), fog=True, rules=RULES)
    ally, depot = game.spawn("harvester", (36, 10), player=2), game.spawn("depot", (42.5, 10.5), player=3)
    assert shows(game, depot) == "live"

    game.remove(ally)
    assert shows(game, depot) == "remembered"


def test_buildings_and_crystal_stay_as_last_seen_until_seen_again(game):
    depot, crystal = game.spawn("depot", (40.5, 16.5), player=2), game.spawn("crystal", (40.5, 12.5))
    miner = game.spawn("harvester", (42, 12), player=2)
    harvester = scout(game)
    before = view(game).entities.arrays()
    game.gather(miner, crystal)
    game.run(3)
    game.set_health(depot, 0)
    newer = game.spawn("wall", (40.5, 20.5), player=2)

    assert not witness(game, 1)
    assert [shows(game, each) for each in (depot, crystal, miner, newer)] == [*["remembered"] * 2, None, None]
    assert all(np.array_equal(array, before[name]) for name, array in view(game).entities.arrays().items())
    drive(game, harvester, (36, 16))
    assert [shows(game, each) for each in (depot, crystal, newer)] == [None, "live", "live"]


def test_the_hidden_and_the_dead_are_refused_alike(game):
    buggy, seat = game.spawn("buggy", (5, 16)), game.match.seat(1)
    hidden = game.spawn("harvester", (50, 16), player=2)

    assert seat.refusal(commands.Attack(1, (buggy.id,), hidden.id)) == "There is no such target in sight."
    assert seat.refusal(commands.Attack(1, (buggy.id,), 999)) == "There is no such target in sight."


def test_a_weapon_needs_a_spotter_to_fire_past_its_own_sight(playtest):
    game = playtest(size=(48, 32), fog=True, rules={"artillery": {"sight": 6}})
    game.spawn("artillery", (10, 10))
    depot = game.spawn("depot", (22.5, 10.5), player=2)
    whole = depot.health
    game.run(4)
    assert depot.health == whole

    game.spawn("harvester", (26, 16))
    game.run_until(lambda: depot.health < whole, within=4)


def test_a_hidden_gun_and_its_shot_show_only_once_it_has_hit(playtest):
    game = playtest(size=(48, 32), fog=True, rules={"harvester": {"sight": 5}})
    victim, gun = game.spawn("harvester", (10, 10)), game.spawn("artillery", (24, 10), player=2, facing=180)
    game.run_until(lambda: len(view(game, 2).shots), within=2)
    assert (len(view(game).shots), view(game).events, shows(game, gun)) == (0, (), None)

    assert (EventType.DAMAGED, victim.id) in witness(game, 1.5)
    assert shows(game, gun) == "live"
    game.match.submit(commands.SetStance(2, (gun.id,), Stance.HOLD_FIRE))
    game.run_until(lambda: not shows(game, gun), within=6)


def test_an_attack_on_what_drives_into_fog_ends_where_it_was_last_seen(playtest):
    game = playtest(size=(96, 32), fog=True, rules={"harvester": {"speed": 12, "health": 999}})
    tank, prey = game.spawn("tank", (5, 16)), game.spawn("harvester", (16, 16), player=2)
    game.attack(tank, prey)
    game.move(prey, (90, 16))
    game.run_until(lambda: not shows(game, prey), within=5)
    last_seen = prey.position[:2]
    game.run(1)

    seen = view(game).entities
    assert seen.order[0] == Order.ATTACK
    assert seen.order_goal[0] == pytest.approx(last_seen, abs=1)
    game.run_until(lambda: tank.idle, within=10)
    assert tank.distance_to(last_seen) < 4


@pytest.mark.parametrize("gone", [False, True])
def test_remembered_things_take_orders_whether_or_not_they_are_still_there(game, gone):
    depot, crystal = game.spawn("depot", (40.5, 19.5), player=2), game.spawn("crystal", (40.5, 12.5))
    harvester, buggy = scout(game), game.spawn("buggy", (10, 19))
    if gone:
        game.remove([depot, crystal])
    game.match.submit(commands.Attack(1, (buggy.id,), depot.id))
    game.match.submit(commands.Gather(1, (harvester.id,), crystal.id))
    game.run(2)
    assert not (buggy.idle or harvester.idle)

    game.run(10)
    assert buggy.idle == harvester.idle == gone
    assert min(buggy.position[0], harvester.position[0]) > 20


def test_a_site_on_a_hidden_building_is_allowed_and_refunded_once_it_is_seen(game):
    harvester = scout(game)
    hidden = game.spawn("depot", (40.5, 16.5), player=2)
    game.set_credits(1, 500)
    with pytest.raises(Refused, match="unexplored"):
        game.build(harvester, "depot", (55, 16))
    site = game.build(harvester, "depot", (40.5, 17.5))
    game.run(1)
    assert (site.alive, shows(game, hidden)) == (True, None)

    game.run_until(lambda: not site.alive, within=10)
    assert (game.credits(1), shows(game, hidden)) == (500, "live")


def test_an_enemy_in_sight_keeps_its_plans_and_its_purse_to_itself(playtest):
    game = playtest(size=(32, 32))
    factory, harvester = (
        game.spawn("factory", (10, 10), player=2),
        game.spawn("harvester", (20, 20), player=2),
    )
    game.set_credits(2, 900)
    game.train(factory, "buggy")
    game.rally(factory, (3, 3))
    game.move(harvester, (28, 28))
    game.move(harvester, (3, 28), queue=True)

    for player, knows in ((1, False), (2, True), (EVERYONE, True)):
        seen = view(game, player)
        secrets = (seen.entities.order, seen.entities.order_goal, seen.rallies.goal, seen.players.credits)
        assert len(seen.entities) == 2
        assert [each.any() for each in secrets] == [knows] * 4
        assert len(seen.production) == len(seen.queued_orders) == knows


def test_a_reveal_lasts_for_its_time(game):
    hidden = game.spawn("harvester", (50, 16), player=2)
    reveal(game.world, 1, (48, 16), 5, 2)
    game.run(1.9)
    assert shows(game, hidden) == "live"

    game.run(0.4)
    assert shows(game, hidden) is None
    assert shows(game, hidden, EVERYONE) == "live"


def test_a_level_begins_with_the_land_round_each_base_explored_but_no_enemy_on_it(playtest, tmp_path):
    placed = [("hq", 1, 5.5), ("crystal", 0, 28.5), ("depot", 2, 32.5), ("crystal", 0, 40.5)]
    entities = ", ".join(
        f'{{kind = "{kind}", player = {player}, at = [{x}, 9.5]}}' for kind, player, x in placed
    )
    rules = {"hq": {"sight": 12, "known_radius": 30}}
    game = playtest(level(tmp_path, top=f"entities = [{entities}]"), fog=True, rules=rules)

    assert [shows(game, each) for each in game.entities()] == ["live", "remembered", None, None]
    assert [view(game).sight[9, x] for x in (15, 34, 37)] == [
        Sight.VISIBLE,
        Sight.REMEMBERED,
        Sight.UNEXPLORED,
    ]

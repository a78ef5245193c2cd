import pytest

from game.sim.commands import AttackMove
from tests.ai.arena import AWAY, HOME, base, commands, squad, thing, write_level

WEAK_HQ = {"hq": {"health": 200}}


def test_it_scouts_out_the_enemy(arena):
    game = arena([*base(), thing("buggy", (20, 20), 1), thing("hq", AWAY, 2)], fog=True, credits=0)

    game.run_until(lambda: game.sees(1, game.entities("hq", player=2)[0]), within=45)


def test_what_fog_hides_changes_nothing_that_it_does(arena):
    logs = []
    for hidden in ("tank", "buggy"):
        game = arena([*base(), thing("hq", AWAY, 2), *squad(hidden, (80, 30), 2, 12)], fog=True, credits=2000)
        game.run(12)
        logs.append(game.match.log)

    assert len(logs[0]) > 10
    assert logs[0] == logs[1]


@pytest.mark.parametrize("owner", [1, 3])
def test_it_defends_its_own_and_its_allys_outposts(arena, owner):
    players = [{"control": "hard", "team": 1}, {"control": "none"}, {"control": "none", "team": 1}]
    homes = [thing("hq", HOME, 1), thing("hq", AWAY, 2), thing("hq", (4.5, 36.5), 3)]
    game = arena(
        [*homes, thing("depot", (55.5, 4.5), owner), *squad("tank", (16, 30), 1, 3)], players=players
    )
    raider = game.spawn("buggy", (60, 3), player=2)

    game.run_until(lambda: not raider.alive, within=25)


def test_a_wave_waits_for_its_time_and_arrives_together(arena, hard):
    hard(first_wave_at=10, first_wave=8)
    army = squad("buggy", (20, 14), 1, 4) + squad("artillery", (20, 24), 1, 4)
    far = (147.5, 20.5)
    game = arena([thing("hq", HOME, 1), thing("hq", far, 2), *army], credits=0, terrain={"size": [160, 41]})
    game.run(10)
    assert max(each.position[0] for each in game.entities(player=1)) < 45

    game.run_until(lambda: any(each.position[0] > 110 for each in game.entities("buggy")), within=45)

    assert min(each.position[0] for each in game.entities("artillery")) > 85


def test_it_pulls_a_wave_out_of_a_lost_fight(arena, hard):
    hard(first_wave_at=0, first_wave=2)
    defenders = [thing("hq", AWAY, 2), *(thing("turret", (70, y), 2) for y in range(8, 34, 3))]
    own = [*base(), thing("factory", (12, 32), 1), *squad("buggy", (22, 18), 1, 3)]
    game = arena(own + defenders, credits=0)
    buggies = game.entities("buggy")
    game.run_until(lambda: buggies[0].position[0] > 48, within=10)

    game.run_until(lambda: all(each.position[0] < 40 for each in buggies), within=10)


def test_it_hunts_down_a_hidden_headquarters(arena):
    game = arena(
        [*squad("tank", HOME, 1, 9), thing("hq", (45.5, 66.5), 2)],
        fog=True,
        victory="none",
        kinds=WEAK_HQ,
        terrain={"size": [90, 70]},
    )

    game.run_until(lambda: not game.entities("hq"), within=120)


def test_it_breaks_through_a_wall(arena):
    wall = [thing("wall", (45.5, y + 0.5), 2) for y in range(41)]
    entities = [*squad("tank", (30, 18), 1, 6), *wall, thing("hq", AWAY, 2)]
    game = arena(entities, victory="none", kinds=WEAK_HQ)

    game.run_until(lambda: not game.entities("hq"), within=60)


def test_easy_leaves_a_newcomer_in_peace_for_five_minutes(playtest, tmp_path):
    far = (147.5, 20.5)
    level = write_level(
        tmp_path, [*base(), thing("hq", far, 2)], ("easy", "none"), terrain={"size": [160, 41]}
    )
    game = playtest(level)
    game.run(300)

    assert all(order.goal[0] < 80 for order in commands(game, AttackMove))
    assert 0 < sum(len(game.entities(kind)) for kind in ("buggy", "tank", "artillery", "walker")) <= 10

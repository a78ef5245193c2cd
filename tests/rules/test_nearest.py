"""Wherever the rules say "nearest", they mean by the way that can be driven."""

import pytest

from game.testing import Playtest, Refused
from tests.movement.maps import nearest_neighbours, places
from tests.rules.arena import text_map, write_level


def test_a_new_unit_comes_out_where_it_can_reach_its_rally_point():
    with Playtest(rows=text_map(48, 32, "#", 24, 26, 24)) as game:
        game.set_credits(1, 120)
        factory = game.spawn("factory", at=(20, 12))
        game.spawn_many("depot", [(22.5, 15.5), (22.5, 8.5)])  # They close off the strip by the rock.
        witness = game.spawn("tank", at=(17, 12))
        game.move(witness, to=(40, 16))
        game.rally(factory, at=(40, 12))
        game.train(factory, "tank")
        game.run(60)
        assert witness.distance_to((40, 16)) < 2, "set-up: the factory's west side has a way there"
        (tank,) = [each for each in game.entities("tank") if each.id != witness.id]
        assert tank.distance_to((40, 12)) < 2


def test_a_harvester_passes_over_crystal_that_it_cannot_reach():
    with Playtest(rows=text_map(40, 24, "~", 21, 23, 24), rules={"crystal": {"amount": 50}}) as game:
        game.spawn("hq", at=(6.5, 12.5))
        first = game.spawn("crystal", at=(19.5, 12.5))
        game.spawn("crystal", at=(23.5, 12.5))  # Over the river.
        game.spawn("crystal", at=(19.5, 4.5))  # On this bank, 8 m from the first.
        game.gather(game.spawn("harvester", at=(12, 10)), first)
        game.run(300)
        assert game.credits(1) == 100


def test_a_spawn_with_no_room_is_refused():
    with Playtest(rows=["#########"] * 2 + ["##.....##"] * 5 + ["#########"] * 2) as game:
        game.spawn("hq", at=(4.5, 4.5))
        with pytest.raises(Refused):
            game.spawn("tank", at=(4.5, 4.5))


def test_with_no_rally_point_a_unit_does_not_come_out_into_a_pocket(playtest):
    game = playtest(rows=text_map(64, 32, "#", 24, 26, 24))
    game.set_credits(1, 120)
    factory = game.spawn("factory", at=(20, 12))
    game.spawn_many("depot", [(22.5, 15.5), (22.5, 8.5)])
    game.train(factory, "tank")
    (tank,) = game.run_until(lambda: game.entities("tank"), within=15) and game.entities("tank")
    game.move(tank, (5, 28))
    game.run_until(lambda: tank.distance_to((5, 28)) < 1, within=15)


def test_a_harvester_unloads_at_the_depot_with_the_shorter_drive(playtest):
    game = playtest(rows=text_map(40, 60, "#", 22, 23, 56))
    behind_the_rock, far_but_open = game.spawn_many("depot", [(25.5, 6.5), (5.5, 6.5)])
    harvester = game.spawn("harvester", (18, 4))
    game.gather(harvester, game.spawn("crystal", (19.5, 6.5)))
    game.run_until(lambda: game.credits(1), within=12)
    assert harvester.distance_to(far_but_open) < 4 < harvester.distance_to(behind_the_rock)


def test_a_harvester_turns_to_the_crystal_with_the_shorter_drive(playtest):
    game = playtest(rows=text_map(40, 60, "#", 21, 22, 56), rules={"crystal": {"amount": 5}})
    first, behind_the_rock, in_the_open = game.spawn_many(
        "crystal", [(19.5, 12.5), (22.5, 12.5), (19.5, 4.5)]
    )
    game.gather(game.spawn("harvester", (17, 12)), first)
    game.run_until(lambda: not in_the_open.alive, within=8)
    assert behind_the_rock.alive


def test_a_trigger_spawns_on_its_own_side_of_a_cliff(tmp_path):
    rows = "\n".join(text_map(40, 60, "#", 20, 21, 56))
    text = f'''triggers = [{{ do = [{{ spawn = "tank", count = 40, at = [18.5, 10] }}] }}]
        terrain.rows = """{rows}"""'''
    game = Playtest(write_level(tmp_path, text))
    game.step()
    points = places(game, game.entities("tank"))
    assert len(points) == 40 and points[:, 0].max() < 20 and nearest_neighbours(points).min() >= 1.2


def test_a_scripted_gather_passes_over_crystal_beyond_a_river(tmp_path):
    rows = "\n".join(text_map(40, 24, "~", 21, 23, 24))
    text = f'''entities = [
            {{ kind = "harvester", player = 1, at = [5, 12] }},
            {{ kind = "crystal", at = [24.5, 12.5] }},
            {{ kind = "crystal", at = [8.5, 3.5] }},
        ]
        triggers = [{{ do = [{{ order = "gather", to = [20, 12] }}] }}]
        terrain.rows = """{rows}"""'''
    game = Playtest(write_level(tmp_path, text))
    game.run_until(lambda: game.entities("harvester")[0].cargo, within=5)


@pytest.mark.parametrize("width", [2, 3, 6])
def test_a_harvester_gives_up_at_a_river_bank_and_goes_on_to_its_next_order(playtest, width):
    game = playtest(rows=text_map(40, 24, "~", 20, 20 + width, 24))
    harvester = game.spawn("harvester", (12, 12))
    game.gather(harvester, game.spawn("crystal", (20.5 + width, 12.5)))
    game.move(harvester, (5, 5), queue=True)
    game.run_until(lambda: harvester.distance_to((5, 5)) < 1, within=15)

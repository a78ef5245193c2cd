"""Aircraft and hover units."""

import pytest

from game.testing import Refused
from tests.mechanics.rules import strip
from tests.rules.arena import level


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("mark", "crossers"), [("~", {"boat", "bird"}), ("#", {"bird"})])
def test_each_crosses_only_what_it_can(world, mark, crossers, fog):
    game = world(rows=strip(mark), fog=fog)
    units = [game.spawn(kind, (10, 8 + 2 * n)) for n, kind in enumerate(["dummy", "boat", "bird"] * 3)]
    game.move(units, (40, 16))
    game.run_until(lambda: all(each.idle for each in units), within=20)

    assert all((each.distance_to((40, 16)) < 4) == (each.kind in crossers) for each in units)


def test_an_aircraft_flies_straight_over_buildings_and_crowds_and_disturbs_neither(world):
    game = world()
    game.spawn("hq", (20.5, 16.5))
    crowd = game.spawn_many("dummy", [(30, 14 + 1.4 * n) for n in range(5)])
    bird, before = game.spawn("bird", (5, 16.5)), game.positions(crowd)
    game.always(lambda: abs(bird.position[1] - 16.5) < 0.01)
    game.move(bird, (40, 16.5))

    assert game.run_until(lambda: bird.idle, within=12) == pytest.approx(35 / 4, abs=0.8)
    assert (game.positions(crowd) == before).all()


def test_aircraft_keep_apart_from_one_another_and_stay_on_the_map(world):
    game = world()
    birds = game.spawn_many("bird", [(10, 10)] * 6)
    game.move(birds, (48, 32))
    game.run(15)

    assert min(a.distance_to(b) for a in birds for b in birds if a != b) > 1


def test_a_hover_unit_goes_round_a_building_that_rises_after_it_set_out(world):
    game = world(rows=strip("~"), fog=True)
    boat = game.spawn("boat", (24, 16.5))
    game.move(boat, (44, 16.5))
    game.run(0.5)
    game.spawn("hq", (35.5, 16.5))
    game.run_until(lambda: boat.idle, within=12)

    assert boat.distance_to((44, 16.5)) < 0.5


def test_a_building_may_rise_under_an_enemy_aircraft(world):
    game = world()
    bird = game.spawn("bird", (20.5, 16.5), 2)
    site = game.build(game.spawn("harvester", (17, 16)), "wall", (20.5, 16.5))
    game.run_until(lambda: site.complete, within=6)

    assert bird.position[:2] == (20.5, 16.5)


def test_each_is_spawned_only_where_it_can_be(world):
    game = world(rows=strip("~"))
    assert game.spawn("boat", (24, 5)).position[:2] == game.spawn("bird", (24, 5)).position[:2] == (24, 5)
    with pytest.raises(Refused, match="water"):
        game.spawn("dummy", (24, 5))


def test_a_walled_in_building_still_sends_its_aircraft_to_a_rally_point_on_water(world):
    game = world('[kinds.jet]\nbased_on = "bird"\nbuilt_at = "hq"\nbuild_seconds = 1', rows=strip("~"))
    hq = game.spawn("hq", (8.5, 8.5))
    game.spawn_many(
        "wall", [(x + 0.5, y + 0.5) for x in range(5, 12) for y in range(5, 12) if {x, y} & {5, 11}]
    )
    game.rally(hq, (24, 20))
    game.train(hq, "jet")
    game.run(8)

    assert game.entities("jet")[0].distance_to((24, 20)) < 1


def test_a_flying_gatherer_mines_across_rock(world):
    game = world('[kinds.bee]\nbased_on = "dummy"\nmoves = "air"', rows=strip("#", 3))
    game.spawn("depot", (16.5, 16.5))
    game.gather(game.spawn("bee", (16, 12)), game.spawn("crystal", (26.5, 16.5)))

    game.run_until(lambda: game.credits(1) == 1040, within=25)


def test_an_aircraft_sees_the_top_of_a_cliff_that_hides_from_the_ground(playtest, tmp_path):
    path = level(tmp_path, heights=lambda x, y: (x > 24) * 6.0)
    for kind, sees in (("tank", False), ("kestrel", True)):
        game = playtest(path, fog=True)
        game.spawn(kind, (21, 16))
        assert game.sees(1, (29, 16)) == sees


def test_aircraft_keep_the_pace_of_the_army_that_they_attack_with(world):
    game = world('[kinds.jet]\nbased_on = "gun"\nmoves = "air"\nspeed = 10', size=(90, 32))
    guns, jets = (game.spawn_many(kind, [(5, 14), (5, 16), (5, 18)]) for kind in ("gun", "jet"))
    game.attack_move(guns + jets, (80, 16))
    game.run(10)

    assert abs(game.positions(jets)[:, 0].mean() - game.positions(guns)[:, 0].mean()) < 4

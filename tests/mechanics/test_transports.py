"""Boarding, riding and getting out."""

import pytest

from game.testing import Refused
from tests.mechanics.rules import caster, strip
from tests.rules.arena import shows, view

FERRY = """
[kinds.ferry]
based_on = "bird"
seats = 4
speed = 8
[kinds.fat]
based_on = "dummy"
seats_taken = 3
"""


def loaded(game, kinds=("gun", "dummy"), transport="ferry"):
    ferry, units = (
        game.spawn(transport, (10.5, 16.5)),
        [game.spawn(kind, (5, 14 + 2 * n)) for n, kind in enumerate(kinds)],
    )
    game.board(units, ferry)
    game.run_until(lambda: all(each.idle for each in units), within=5)
    return ferry, units


def test_a_transport_carries_units_over_water_and_sets_them_down_apart(world):
    game = world(FERRY, rows=strip("~"), fog=True)
    ferry, units = loaded(game, ["gun"] * 4)
    assert all(each.carrier == ferry for each in units)
    game.unload(ferry, (40, 16))
    game.run_until(lambda: ferry.idle, within=8)

    assert all(each.carrier is None and each.distance_to((40, 16)) < 3 for each in units)
    assert min(a.distance_to(b) for a in units for b in units if a != b) > 1.09
    game.move(units, (35, 5))
    game.run(5)
    assert all(each.distance_to((35, 5)) < 3 for each in units)


def test_seats_are_counted(world):
    game = world(FERRY)
    ferry, units = loaded(game, ["fat", "fat", "dummy"])

    assert sorted(each.kind for each in units if each.carrier) == ["dummy", "fat"]
    for unit, transport, why in (
        (game.spawn("dummy", (5, 5)), ferry, "no room"),
        (game.spawn("bird", (5, 5)), ferry, "None of those can board"),
        (game.spawn("dummy", (7, 5)), game.spawn("ferry", (9, 9), 2), "your own"),
    ):
        with pytest.raises(Refused, match=why):
            game.board(unit, transport)


@pytest.mark.parametrize("fog", [False, True])
def test_passengers_are_hidden_safe_and_silent_and_take_no_orders(world, fog):
    game = world(
        FERRY + caster('use = "aura"\nradius = 9\ntargets = ["ground"]\neffects = [{ damage = 5 }]', "gun"),
        fog=fog,
    )
    _, (gun, _) = loaded(game)
    enemy = game.spawn("mage", (13, 16), 2)
    game.run(3)

    assert gun.health == enemy.health == 100
    assert shows(game, gun, 2) is None and not len(view(game, 2).passengers)
    assert shows(game, gun) is None and gun.id in view(game).passengers.id
    with pytest.raises(Refused, match="Passengers"):
        game.move(gun, (5, 5))


def test_passengers_stay_aboard_over_water_and_are_lost_with_the_transport(world):
    game = world(FERRY, rows=strip("~", 20))
    ferry, units = loaded(game)
    game.unload(ferry, (30, 16))
    game.run(5)
    assert ferry.idle and all(each.carrier and each.distance_to(ferry) == 0 for each in units)

    game.set_health(ferry, 0)
    game.step()
    assert len(game.events("destroyed")) == 3 and not game.entities()


def test_a_waiting_transport_comes_to_meet_a_unit_that_cannot_reach_it(world):
    game = world(FERRY, rows=strip("~"))
    ferry, unit = game.spawn("ferry", (40, 16)), game.spawn("dummy", (10, 16))
    game.board(unit, ferry)

    game.run_until(lambda: unit.carrier == ferry, within=10)


def test_a_bunker_that_is_sold_lets_its_passengers_out(world):
    game = world('[kinds.bunker]\nbased_on = "hut"\nseats = 2')
    bunker, units = loaded(game, transport="bunker")
    assert all(each.carrier for each in units)
    game.sell(bunker)
    game.step()

    assert all(each.alive and each.carrier is None for each in units)


def test_a_removed_passenger_frees_its_seat(world):
    game = world(FERRY)
    ferry, (fat,) = loaded(game, ["fat"])
    game.remove(fat)
    game.board(other := game.spawn("fat", (8, 16)), ferry)

    game.run_until(lambda: other.carrier, within=2)

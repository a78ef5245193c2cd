"""When many things appear on one tick, each still gets a place of its own, near where it was meant to be."""

import numpy as np
import pytest

from tests.mechanics.rules import caster
from tests.movement.maps import nearest_neighbours, places, ranks, rows_of

POST = '[kinds.post]\nbased_on = "wall"\n'


def cast_by_all(world, effects, spacing, count=100):
    game = world(caster(f'use = "self"\neffects = [{effects}]') + POST, size=(64, 64))
    users = game.spawn_many("mage", ranks(16.5, 32, count, 10, spacing))
    game.check_invariants()
    game.use(users, "spell")
    game.step()
    return game, users


@pytest.mark.parametrize(("spacing", "farthest"), [(4, 2), (1.3, 12)])
def test_spawned_units_touch_nothing(world, spacing, farthest):
    game, users = cast_by_all(world, '{ spawn = "dummy", count = 2 }', spacing)
    everyone, theirs = places(game, game.entities("dummy")), places(game, users)

    assert len(everyone) == 300 and nearest_neighbours(everyone).min() > 2 * users[0].radius - 0.01
    assert np.hypot(*(everyone[:, None] - theirs).T).min(axis=0).max() < farthest


@pytest.mark.parametrize("spacing", [4, 1.3])
def test_spawned_buildings_do_not_overlap_and_bury_nobody(world, spacing):
    game, users = cast_by_all(world, '{ spawn = "post", count = 2 }', spacing)
    cells = {tuple(cell) for cell in places(game, game.entities("post")).astype(int).tolist()}

    assert len(cells) == 200
    assert not cells & {tuple(cell) for cell in places(game, users).astype(int).tolist()}


def test_units_that_new_buildings_leave_no_room_for_stand_on_one_another_and_not_in_them(world):
    game = world(caster('use = "self"\neffects = [{ spawn = "post" }]') + POST, size=(7, 5))
    users = game.spawn_many("mage", [(x + 0.5, y + 0.5) for x in range(5) for y in range(5)])
    game.use(users, "spell")
    game.step()

    assert len(game.entities("post")) > 20 and places(game, users)[:, 0].min() > 4


def test_each_of_many_transports_lets_its_own_passengers_out_beside_it(world):
    game = world('[kinds.bus]\nbased_on = "dummy"\nseats = 9', size=(64, 64))
    loads = {bus: [] for bus in game.spawn_many("bus", ranks(8, 32, 9, 3, 20))}
    for size, (bus, riders) in enumerate(loads.items()):
        x, y, _ = bus.position
        riders += [game.spawn(("dummy", "gun")[each % 2], (x + 1.3, y)) for each in range(size % 4 + 1)]
        game.board(riders, bus)
    game.run(2)
    assert game.world.entities.seats_used.sum() == 21
    game.unload(list(loads))
    game.step(2)

    assert not game.world.entities.seats_used.any() and not game.world.entities.carrier.any()
    assert all(rider.distance_to(bus) < 3 for bus, riders in loads.items() for rider in riders)


def test_a_spawn_in_a_full_passage_finds_the_room_at_its_far_end_and_then_no_more(world):
    rock = np.ones((24, 24), bool)
    rock[1:8:3, 1:-1] = rock[1:4, -2] = rock[4:7, 1] = False
    spell = 'use = "self"\neffects = [{ spawn = "mage", count = 9 }]'
    game = world(caster(spell, more="radius = 0.45"), rows=rows_of(rock))
    cells = [cell for cell in (np.argwhere(~rock)[:, ::-1] + 0.5).tolist() if cell[1] < 7 or cell[0] < 19]
    user, *_ = game.spawn_many("mage", cells)
    game.use(user, "spell")
    game.step()

    new = places(game, game.entities("mage"))[len(cells) :]
    assert 2 <= len(new) <= 4 and (new > (19, 7)).all()

"""The only places where entities enter and leave the world."""

import numpy as np
from numpy.typing import ArrayLike

from game.content.level import MAX_PLAYERS
from game.content.scenario import Scenario
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.events import Happening
from game.sim.state.world import World


def populate(scenario: Scenario, seed: int) -> World:
    """The world at tick 0."""
    world, level = World(scenario), scenario.level
    world.clock.seed[0] = seed
    for number, player in enumerate(level.players, 1):
        world.players.team[number] = player.team or MAX_PLAYERS + number
        world.players.credits[number] = player.credits
    placed = [(index, each) for index, each in enumerate(level.entities) if each.player <= len(level.players)]
    rows = spawn(
        world,
        np.array([world.rules.index(each.kind) for _, each in placed], int),
        [each.player for _, each in placed],
        np.array([each.at for _, each in placed]).reshape(-1, 2),
        [each.facing for _, each in placed],
    )
    for row, (index, each) in zip(rows, placed, strict=True):
        if each.name is not None:
            world.entities.name[row] = index
        if each.amount is not None:
            world.entities.cargo[row] = each.amount
    return world


def snap(footprints: ArrayLike, points: Floats) -> Floats:
    """The nearest centres at which footprints cover whole cells. A unit's is 0, and its point stays."""
    half = np.asarray(footprints)[..., None] / 2
    return np.where(half > 0, np.floor(points - half + 0.5) + half, points)


def spawn(world: World, kinds: Ints | int, players: ArrayLike, points: Floats, facing: ArrayLike = 0) -> Ints:
    """Add a finished entity at each point, and return their rows. `facing` is in degrees."""
    stats, first_id = world.stats, world.clock.next_id[0]
    world.clock.next_id[0] += len(points)
    rows = world.entities.add(
        len(points),
        id=first_id + np.arange(len(points)),
        kind=kinds,
        player=players,
        position=snap(stats.footprint[kinds], points),
        heading=np.radians(facing),
        health=stats.health[kinds],
        cargo=stats.amount[kinds],
    )
    world.events.report(Happening.SPAWNED, world.entities, rows)
    return rows


def remove(world: World, gone: Mask) -> None:
    ids = world.entities.id[gone]
    world.entities.drop(gone)
    world.queued_orders.drop(np.isin(world.queued_orders.unit, ids))
    world.production.drop(np.isin(world.production.building, ids))

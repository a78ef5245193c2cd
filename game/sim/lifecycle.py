"""The only places where entities enter and leave the world."""

import numpy as np
from numpy.typing import ArrayLike

from game.content.levels.level import MAX_PLAYERS
from game.content.levels.scenario import Scenario
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.movement.exits import move_off_blocked_ground
from game.sim.shapes import snap
from game.sim.state.events import EventType
from game.sim.state.world import World
from game.sim.vision.fog import open_fog
from game.sim.vision.knowledge import watchers


def populate(scenario: Scenario, seed: int) -> World:
    """The world at tick 0."""
    world, level = World(scenario), scenario.level
    players = world.players
    world.clock.seed[0] = seed
    for number, player in enumerate(level.players, 1):
        players.team[number] = player.team or MAX_PLAYERS + number
        players.credits[number] = player.credits
    for number in range(1, len(players)):
        players.side[players.team == players.team[number]] |= 1 << (number - 1)
    placed = [(index, each) for index, each in enumerate(level.entities) if each.player <= len(level.players)]
    rows = spawn(
        world,
        np.array([world.rules.index(each.kind) for _, each in placed], int),
        np.array([each.player for _, each in placed], int),
        np.array([each.at for _, each in placed]).reshape(-1, 2),
        [each.facing for _, each in placed],
    )
    for row, (index, each) in zip(rows, placed, strict=True):
        if each.name is not None:
            world.entities.name[row] = index
        if each.amount is not None:
            world.entities.cargo[row] = each.amount
    open_fog(world)
    return world


def spawn(
    world: World, kinds: Ints | int, players: Ints | int, points: Floats, facing: ArrayLike = 0
) -> Ints:
    """Add a finished entity at each point, and return their rows. `facing` is in degrees.

    A unit that this leaves on blocked ground, new or old, is moved aside.
    """
    stats, entities, first_id = world.stats, world.entities, world.clock.next_id[0]
    points = snap(stats.footprint[kinds], points)
    world.clock.next_id[0] += len(points)
    rows = entities.add(
        len(points),
        id=first_id + np.arange(len(points)),
        kind=kinds,
        player=players,
        position=points,
        heading=np.radians(np.mod(np.add(facing, 180.0), 360) - 180),
        health=stats.health[kinds],
        cargo=stats.amount[kinds],
        seen_by=watchers(world, points) | world.players.side[players],
    )
    world.clock.contested[0] |= stats.vital[entities.kind[rows]].any()
    move_off_blocked_ground(world, rows if np.all(stats.mobile[kinds]) else np.arange(len(entities)))
    world.events.report(EventType.SPAWNED, entities, rows)
    return rows


def remove(world: World, gone: Mask) -> None:
    entities = world.entities
    if len(world.queued_orders):
        world.queued_orders.drop(np.isin(world.queued_orders.unit, entities.id[gone]))
    if len(world.production):
        world.production.drop(gone[entities.rows_of(world.production.building)])
    entities.drop(gone)


def destroy(world: World, gone: Mask) -> None:
    world.events.report(EventType.DESTROYED, world.entities, gone.nonzero()[0])
    remove(world, gone)


def remove_depleted(world: World) -> None:
    for events in world.events:
        if events.what is EventType.DEPLETED:
            remove(world, np.isin(world.entities.id, events.id))

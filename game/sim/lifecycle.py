"""The only places where entities enter and leave the world."""

import hashlib
import struct

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel
from game.content.levels.level import MAX_PLAYERS
from game.content.levels.scenario import Scenario
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.census import census_of
from game.sim.movement.exits import move_off_blocked_ground
from game.sim.shapes import snap
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import Order, Stance
from game.sim.state.events import EventType
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.fog import open_fog
from game.sim.vision.knowledge import watchers

_BIRTH = struct.Struct("<qqhdd")


def populate(scenario: Scenario, seed: int) -> World:
    """The world at tick 0."""
    world, level = World(scenario), scenario.level
    players, entities = world.players, world.entities
    world.clock.seed[0], world.clock.hashed_ids[0] = seed, level.fog
    for number, player in enumerate(level.players, 1):
        players.team[number] = player.team or MAX_PLAYERS + number
        players.credits[number] = player.credits
    form_sides(world)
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
            entities.name[row] = index
        if each.amount is not None:
            entities.cargo[row] = each.amount
        if each.health < 1:
            entities.health[row] = max(entities.health[row] * each.health, min(entities.health[row], 1))
        if each.stance is not None:
            entities.stance[row] = Stance[each.stance.upper()]
    entities.landmark[:] = world.stats.prop[entities.kind] & (entities.player == 0)
    world.entity_changes += 1
    open_fog(world)
    return world


def form_sides(world: World) -> None:
    """From the players' teams."""
    players = world.players
    players.side[:] = 0
    for number in range(1, len(players)):
        players.side[players.team == players.team[number]] |= 1 << (number - 1)


def spawn(
    world: World,
    kinds: Ints | int,
    players: Ints | int,
    points: Floats,
    facing: ArrayLike = 0,
    blueprint: bool = False,
) -> Ints:
    """Add a finished entity or a blueprint at each point, and return their rows. `facing` is in degrees."""
    stats, entities = world.stats, world.entities
    points = snap(stats.footprint[kinds], points)
    rows = entities.add(
        len(points),
        kind=kinds,
        player=players,
        position=points,
        post=points,
        heading=np.radians(np.mod(np.add(facing, 180.0), 360) - 180),
        health=stats.health[kinds],
        max_health=stats.health[kinds],
        cargo=stats.amount[kinds],
        seen_by=world.players.side[players],
        blueprint=True,
        progress=not blueprint,
    )
    _number(world, rows)
    refresh_stats(world, rows)
    start_cooldowns(world, rows)
    world.entity_changes += 1
    if not blueprint:
        occupy_ground(world, rows)
    world.events.report(EventType.SPAWNED, entities, rows)
    return rows


def start_cooldowns(world: World, rows: Ints) -> None:
    """Start the `delay` of the abilities of entities that are new, or newly of their kind."""
    world.entities.ability_ready[rows] = world.tick + world.stats.delays[world.entities.kind[rows]]


def occupy_ground(world: World, rows: Ints) -> None:
    """Make blueprints real. A unit that this leaves on blocked ground, new or old, is moved aside."""
    entities, stats = world.entities, world.stats
    entities.blueprint[rows] = False
    entities.seen_by[rows] |= watchers(world, rows)
    world.entity_changes += 1
    world.clock.contested[0] |= stats.vital[entities.kind[rows]].any()
    others = rows[:0] if stats.mobile[entities.kind[rows]].all() else census_of(world).surface_units
    move_off_blocked_ground(world, np.union1d(rows, others) if len(others) else rows)


def remove(world: World, gone: Mask) -> None:
    """What waited in their queues is refunded. Passengers go with their transport."""
    entities, production = world.entities, world.production
    gone = with_passengers(world, gone)
    if np.count_nonzero(entities.carrier[gone]):
        passengers = np.flatnonzero(gone & (entities.carrier > 0))
        seats = world.stats.seats_taken[entities.kind[passengers]]
        np.subtract.at(entities.seats_used, entities.rows_of(entities.carrier[passengers]), seats)
    forget_rallies(world, gone)
    if len(world.queued_orders):
        world.queued_orders.drop(gone[entities.rows_of(world.queued_orders.unit)])
    if len(production):
        cancel_items(world, gone[entities.rows_of(production.building)])
    entities.drop(gone)
    world.entity_changes += 1


def forget_rallies(world: World, lost: Mask) -> None:
    """Those of buildings that their owner has lost. One that followed a lost unit stays where that was."""
    entities, rallies = world.entities, world.rallies
    if len(rallies):
        rallies.drop(lost[entities.rows_of(rallies.building)])
        followed = entities.rows_of(rallies.target)
        ended = (followed >= 0) & lost[followed]
        rallies.goal[ended], rallies.order[ended], rallies.target[ended] = (
            entities.position[followed[ended]],
            Order.MOVE,
            0,
        )


def with_passengers(world: World, chosen: Mask) -> Mask:
    entities = world.entities
    if np.count_nonzero(entities.seats_used[chosen]):
        return chosen | np.isin(entities.carrier, entities.id[chosen])
    return chosen


def cancel_items(world: World, cancelled: Mask) -> None:
    """Take rows out of the production queues, and refund them."""
    production = world.production
    np.add.at(world.players.credits, production.player[cancelled], production.price[cancelled])
    production.drop(cancelled)


@entry_kernel
def find_depleted(tables: Tables) -> int:
    return tables.reports.types & 1 << EventType.DEPLETED.value


def remove_depleted(world: World, *_: object) -> None:
    ids = [each.id for each in world.events.so_far() if each.what is EventType.DEPLETED]
    remove(world, np.isin(world.entities.id, np.concatenate(ids)))


def _used_ids(world: World) -> set[int]:
    return {0, *world.births.id.tolist()}


def _number(world: World, rows: Ints) -> None:
    """Give new entities their serial numbers, and ids that have never been used.

    Under fog an id is a hash of the entity's birth, since a count would tell how much the enemy has made.
    """
    entities, used, made = world.entities, world.derived(_used_ids), world.players.entities_made.tolist()
    seed, tick, hashed = int(world.clock.seed[0]), world.tick, bool(world.clock.hashed_ids[0])
    ids, serials, latest = [], [], dict[bytes, int]()
    births = zip(
        *(each[rows].tolist() for each in (entities.kind, entities.player, entities.position)), strict=True
    )
    for kind, player, (x, y) in births:
        birth = _BIRTH.pack(seed, tick, kind, x, y)
        chosen = latest.get(birth, 0) if hashed else len(used)
        while chosen in used:
            digest = hashlib.blake2b(birth + chosen.to_bytes(4), digest_size=8).digest()
            chosen = int.from_bytes(digest) >> 33
        used.add(chosen)
        latest[birth], made[player] = chosen, made[player] + 1
        ids.append(chosen)
        serials.append(made[player])
    entities.id[rows], entities.serial[rows], world.players.entities_made[:] = ids, serials, made
    world.births.add(len(ids), id=ids)

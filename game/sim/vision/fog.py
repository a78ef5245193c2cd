"""Keeps up what each side sees and remembers. Allies share both."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Point, Records
from game.sim.navigation.grid import nav_grid
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import FIGHTING_TICKS, Appearance
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.tables import Tables, tables_of
from game.sim.vision.sight import BLOCK, look_around, show_circle, sides_seeing, skyline

SIGHT_TICKS = 4
"""Sight is worked out this often. Units cross its edge on any tick."""
CROWD = 100
"""A side with more viewers than this lets one look for all that stand level with it in its block."""
EXPOSED_RADIUS = 1.5


def reveal(world: World, player: int, at: Point, radius: float, seconds: float) -> None:
    """Let a player's side see a circle for a while, whatever stands in the way."""
    if len(world.fog):
        world.reveals.add(
            1,
            side=world.players.side[player],
            position=np.clip(at, 0, world.terrain.size),
            radius=min(radius, sum(world.terrain.size)),
            last_tick=world.tick + round(min(seconds, 1e9) * TICKS_PER_SECOND),
        )
        update_sight(world)


def open_fog(world: World) -> None:
    """Begin with the land around each side's `known_radius` explored: its nature, but no enemy on it."""
    if not len(world.fog):
        return
    entities, radii = world.entities, world.stats.known_radius[world.entities.kind]
    rows = radii.nonzero()[0]
    sides = world.players.side[entities.player[rows]]
    world.reveals.add(len(rows), side=sides, position=entities.position[rows], radius=radii[rows])
    update_sight(world)
    world.reveals.drop(np.ones(len(rows), bool))
    update_sight(world)
    world.memories.drop(world.memories.player > 0)


def update_fog(world: World, tables: Tables) -> None:
    if world.tick % SIGHT_TICKS == 0:
        update_sight(world)
    elif len(world.fog):
        _mark_units(tables, nav_grid(world).movers)


def update_sight(world: World) -> None:
    if not len(world.fog):
        return
    tables, reveals, memories = tables_of(world), world.reveals, world.memories
    world.clock.sight_updates[0] += 1
    world.fog.cell &= ALL_SIDES << EXPLORED_SHIFT
    _look(tables, *world.derived(skyline))
    if len(reveals):
        reveals.drop(reveals.last_tick < world.tick)
        for (x, y), radius, side in zip(reveals.position, reveals.radius, reveals.side, strict=True):
            show_circle(tables.fog, x, y, radius, int(side))
    if len(memories) and _forget(tables, memories.records):
        memories.drop(memories.held_by == 0)
    _mark_units(tables, nav_grid(world).movers)
    rows, sides = _mark_fixtures(tables)
    if len(rows):
        last_seen = {name: getattr(world.entities, name)[rows] for name in Appearance.columns}
        memories.add(len(rows), held_by=sides, **last_seen)


@kernel
def _look(tables: Tables, tops: Floats, peaks: Floats) -> None:
    entities, fog, viewers = tables.entities, tables.fog, np.zeros(ALL_SIDES + 1, np.int32)
    for row in tables.actors:
        viewers[tables.players[entities[row].player].side] += stats_of(tables.stats, entities[row]).mobile
    rows, columns = fog.shape
    # The last entity to look from each block, plus one.
    lookouts = np.zeros((len(tables.players), peaks.shape[0], peaks.shape[1]), np.int32)
    for row in tables.actors:
        entity = entities[row]
        side, own = int(tables.players[entity.player].side), stats_of(tables.stats, entity)
        if side == 0:
            continue
        x, y = entity.position.x, entity.position.y
        if entity.exposed_to:
            if entity.ready_tick + FIGHTING_TICKS < tables.tick:
                entity.exposed_to = 0
            else:
                show_circle(fog, x, y, EXPOSED_RADIUS, int(entity.exposed_to))
        # A bare site is blind, or laying one out and cancelling it would be free scouting.
        if entity.progress == 0 or own.sight == 0:
            continue
        if own.mobile and viewers[side] > CROWD:
            across, along = min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)
            other = lookouts[entity.player, across // BLOCK, along // BLOCK] - 1
            if other >= 0 and stats_of(tables.stats, entities[other]).sight >= own.sight:
                at = entities[other].position
                if tops[across, along] < tops[min(int(at.y), rows - 1), min(int(at.x), columns - 1)] + 1:
                    continue
            lookouts[entity.player, across // BLOCK, along // BLOCK] = row + 1
        look_around(fog, tops, peaks, x, y, own.sight, side)


@kernel
def _mark_units(tables: Tables, movers: Ints) -> None:
    for row in movers:
        unit = tables.entities[row]
        unit.seen_by = sides_seeing(tables.fog, unit.position, 0) | tables.players[unit.player].side


@kernel
def _mark_fixtures(tables: Tables) -> tuple[Ints, Ints]:
    """Mark all but units. Returns the rows of those that have just gone out of sight, and out of whose."""
    rows, losers, count = (
        np.empty(len(tables.entities), np.int64),
        np.empty(len(tables.entities), np.uint8),
        0,
    )
    for row, entity in enumerate(tables.entities):
        own = stats_of(tables.stats, entity)
        if not own.mobile:
            now = (
                sides_seeing(tables.fog, entity.position, own.footprint) | tables.players[entity.player].side
            )
            if entity.seen_by & ~now:
                rows[count], losers[count] = row, entity.seen_by & ~now
                count += 1
            entity.seen_by = now
    return rows[:count], losers[:count]


@kernel
def _forget(tables: Tables, memories: Records) -> bool:
    """Sides forget what they can see for themselves. Returns whether a memory is now nobody's."""
    unheld = False
    for memory in memories:
        memory.held_by &= ~sides_seeing(tables.fog, memory.position, stats_of(tables.stats, memory).footprint)
        unheld |= memory.held_by == 0
    return unheld

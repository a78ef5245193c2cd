"""Keeps up what each side sees and remembers. Allies share both."""

import math

import numpy as np

from game.compiled import entry_kernel, inline_kernel
from game.geometry.arrays import Ints, Point, Record
from game.sim.navigation.grid import navigation_of
from game.sim.state.effective_stats import kind_stats, stats_of
from game.sim.state.entities import FIGHTING_TICKS, Appearance, EntityRecords
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT, MemoryRecords
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.tables import Tables, tables_of
from game.sim.vision.detection import detect
from game.sim.vision.sight import (
    ALL_LINES,
    BLOCK,
    Skyline,
    look_around,
    show_circle,
    sides_seeing,
    skyline,
    unseen_lines,
)

SIGHT_TICKS = 4
"""Sight is worked out this often. Units cross its edge on any tick."""
EXPOSED_RADIUS = 1.5
MAX_REVEALS = 1000
"""Of one side at a time."""


def reveal(world: World, player: int, at: Point, radius: float, seconds: float) -> None:
    """Let a player's side see a circle for a while, whatever stands in the way."""
    first = len(world.reveals)
    add_reveal(world, player, at, radius, seconds)
    if len(world.fog):
        show_new_reveals(world, first)


def add_reveal(world: World, player: int, at: Point, radius: float, seconds: float) -> None:
    """`reveal`, for one of many. `show_new_reveals` follows the last."""
    if len(world.fog):
        world.reveals.add(
            1,
            side=world.players.side[player],
            position=np.clip(at, 0, world.terrain.size),
            radius=min(radius, sum(world.terrain.size)),
            last_tick=world.tick + round(min(seconds, 1e9) * TICKS_PER_SECOND),
        )


def show_new_reveals(world: World, first: int) -> None:
    """Those from row `first` on. A side that has too many loses those that would end first."""
    reveals = world.reveals
    _show_reveals(world, first)
    for side in np.flatnonzero(np.bincount(reveals.side) > MAX_REVEALS).tolist():
        rows, surplus = np.flatnonzero(reveals.side == side), np.zeros(len(reveals), bool)
        surplus[rows[reveals.last_tick[rows].argsort(kind="stable")[:-MAX_REVEALS]]] = True
        reveals.drop(surplus)
    mark_entities(world)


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
    update_sight(world)


def update_fog(world: World, tables: Tables) -> None:
    if tables.tick % SIGHT_TICKS == 0:
        update_sight(world)
    elif len(world.fog):
        _mark_units(tables)


def update_sight(world: World) -> None:
    """Work out afresh what every side sees. Only the clock may call for it in play: its timing would tell."""
    tables, reveals = tables_of(world), world.reveals
    concealed = detect(world, tables)
    if len(world.fog):
        world.fog.cell &= ALL_SIDES << EXPLORED_SHIFT
        _look(tables, world.derived(skyline))
        if len(reveals):
            reveals.drop(reveals.last_tick < world.tick)
            _show_reveals(world)
    if concealed or len(world.fog):
        mark_entities(world)


def mark_entities(world: World) -> None:
    """Bring who sees and remembers each entity into line with the cells in sight, and with the cloaks."""
    tables, memories = tables_of(world), world.memories
    world.clock.sight_updates[0] += world.hides_buildings
    if len(memories) and _forget(tables, memories.records):
        memories.drop(memories.held_by == 0)
    _mark_units(tables)
    rows, sides = _mark_fixtures(tables)
    if len(rows):
        last_seen = {name: getattr(world.entities, name)[rows] for name in (*Appearance.columns, "name")}
        memories.add(len(rows), held_by=sides, **last_seen)
    forget_what_has_moved(world)
    # What the sides now know must reach their grids at once, and not whenever one is next asked for.
    navigation_of(world)


def forget_what_has_moved(world: World) -> None:
    """A remembered building may have become a unit, and be in sight somewhere else."""
    entities, memories = world.entities, world.memories
    if len(memories) and _forget_seen(entities.records, entities.index, memories.records):
        memories.drop(memories.held_by == 0)
        world.entity_changes += 1
        navigation_of(world)


def _show_reveals(world: World, first: int = 0) -> None:
    reveals = world.reveals
    for (x, y), radius, side in zip(
        reveals.position[first:], reveals.radius[first:], reveals.side[first:], strict=True
    ):
        show_circle(world.fog_grid, x, y, radius, int(side), ALL_LINES)


@entry_kernel
def _look(tables: Tables, land: Skyline) -> None:
    """One viewer in each block looks first. The rest look only where that has left something unseen."""
    entities, fog, shape = (
        tables.entities,
        tables.fog,
        (len(tables.players), land.peaks.shape[0], land.peaks.shape[1]),
    )
    occupied, whole = np.zeros(shape, np.bool_), np.zeros(shape, np.int8)
    # The sight within which all is seen from anywhere in a block; negative for one within which it is not.
    covered = np.zeros(shape, np.int8)
    others, count = np.empty(len(tables.actors), np.int64), 0
    for row in tables.actors:
        entity = entities[row]
        side, sight = int(tables.players[entity.player].side), stats_of(tables.stats, entity).sight
        x, y = entity.position.x, entity.position.y
        if entity.exposed_to:
            if entity.ready_tick + FIGHTING_TICKS < tables.tick:
                entity.exposed_to = 0
            else:
                shown_to = entity.exposed_to & entity.detected_by if entity.cloaked else entity.exposed_to
                show_circle(fog, x, y, EXPOSED_RADIUS, int(shown_to), ALL_LINES)
        if side == 0 or sight == 0 or entity.blueprint:
            continue
        line, column = min(int(y) // BLOCK, shape[1] - 1), min(int(x) // BLOCK, shape[2] - 1)
        if occupied[entity.player, line, column]:
            others[count] = row
            count += 1
        else:
            occupied[entity.player, line, column] = True
            look_around(fog, land, entity.position, stats_of(tables.stats, entity), side, ALL_LINES)
    for row in others[:count]:
        entity = entities[row]
        side, sight = int(tables.players[entity.player].side), stats_of(tables.stats, entity).sight
        x, y = entity.position.x, entity.position.y
        block = entity.player, min(int(y) // BLOCK, shape[1] - 1), min(int(x) // BLOCK, shape[2] - 1)
        if covered[block] < sight and not 0 < -covered[block] <= math.ceil(sight):
            middle_x, middle_y, reach = (block[2] + 0.5) * BLOCK, (block[1] + 0.5) * BLOCK, math.ceil(sight)
            first, end = unseen_lines(
                fog, whole[entity.player], middle_x, middle_y, reach + 0.71 * BLOCK, side
            )
            covered[block] = -reach if first < end else reach
        if covered[block] < sight:
            lines = unseen_lines(fog, whole[entity.player], x, y, sight, side)
            if lines[0] < lines[1]:
                look_around(fog, land, entity.position, stats_of(tables.stats, entity), side, lines)


@entry_kernel
def _mark_units(tables: Tables) -> None:
    for row in tables.units:
        unit = tables.entities[row]
        unit.seen_by = _seen_by(tables, unit, 0)


@inline_kernel
def _seen_by(tables: Tables, entity: Record, footprint: int) -> int:
    sides = sides_seeing(tables.fog, entity.position, footprint)
    return int((sides & entity.detected_by if entity.cloaked else sides) | tables.players[entity.player].side)


@entry_kernel
def _mark_fixtures(tables: Tables) -> tuple[Ints, Ints]:
    """Mark all but units. Returns the rows of those that have just gone out of sight, and out of whose."""
    rows, losers, count = (
        np.empty(len(tables.entities), np.int64),
        np.empty(len(tables.entities), np.uint8),
        0,
    )
    for row, entity in enumerate(tables.entities):
        own = stats_of(tables.stats, entity)
        if not own.mobile and not entity.blueprint:
            now = _seen_by(tables, entity, own.footprint)
            if entity.seen_by & ~now and not entity.cloaked:
                rows[count], losers[count] = row, entity.seen_by & ~now
                count += 1
            entity.seen_by = now
    return rows[:count], losers[:count]


@entry_kernel
def _forget(tables: Tables, memories: MemoryRecords) -> bool:
    """Sides forget what they can see for themselves. Returns whether a memory is now nobody's."""
    unheld = False
    for memory in memories:
        memory.held_by &= ~sides_seeing(
            tables.fog, memory.position, kind_stats(tables.stats, memory).footprint
        )
        unheld |= memory.held_by == 0
    return unheld


@entry_kernel
def _forget_seen(entities: EntityRecords, index: IdIndex, memories: MemoryRecords) -> bool:
    """Returns whether any side has forgotten anything."""
    forgotten = False
    for memory in memories:
        row = -1 if memory.landmark else row_of(index, memory.id)
        if row >= 0 and memory.held_by & entities[row].seen_by:
            memory.held_by &= ~entities[row].seen_by
            forgotten = True
    return forgotten

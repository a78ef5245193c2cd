"""Keeps up what each side sees and remembers. Allies share both."""

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel
from game.geometry.arrays import Point, Record
from game.sim.navigation.grid import navigation_of
from game.sim.state.effective_stats import kind_stats, stats_of
from game.sim.state.fog import ALL_SIDES
from game.sim.state.ids import row_of
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.tables import Tables, tables_of
from game.sim.vision.detection import detect
from game.sim.vision.knowledge import copy_appearance
from game.sim.vision.looking import look
from game.sim.vision.sight import ALL_LINES, show_circle, sides_seeing

SIGHT_TICKS = 4
"""Sight is worked out this often. Units cross its edge on any tick."""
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


@entry_kernel
def watch(tables: Tables) -> int:
    """Notice units that cross the edge of sight. Returns whether it is time to `update_sight`."""
    if tables.tick % SIGHT_TICKS:
        for row in tables.units[: len(tables.units) if len(tables.fog) else 0]:
            tables.entities[row].seen_by = _seen_by(tables, tables.entities[row], 0)
        return 0
    return int(len(tables.fog) > 0 or _anything_concealed(tables))


def update_sight(world: World, *_: object) -> None:
    """Work out afresh what every side sees. Only the clock may call for it in play: its timing would tell."""
    tables, reveals = tables_of(world), world.reveals
    detect(world, tables)
    if len(world.fog):
        look(world, tables)
        if len(reveals):
            reveals.drop(reveals.last_tick < world.tick)
            _show_reveals(world)
    mark_entities(world)


def mark_entities(world: World) -> None:
    """Bring who sees and remembers each entity into line with the cells in sight, and with the cloaks."""
    tables, memories = tables_of(world), world.memories
    if len(memories) and _forget(tables):
        memories.drop(memories.held_by == 0)
    if lost := _mark(tables):
        memories.add(lost)
        _remember(tables_of(world), lost)
    if len(memories) and find_moved(tables_of(world)):
        forget_moved(world)
    # Counted only now, or `tables_of` would date the grids while the new memories were still blank.
    world.clock.sight_updates[0] += world.hides_buildings
    # What the sides now know must reach their grids at once, and not whenever one is next asked for.
    navigation_of(world)


def forget_moved(world: World, *_: object) -> None:
    world.memories.drop(world.memories.held_by == 0)
    world.entity_changes += 1
    navigation_of(world)


def _show_reveals(world: World, first: int = 0) -> None:
    reveals = world.reveals
    for (x, y), radius, side in zip(
        reveals.position[first:], reveals.radius[first:], reveals.side[first:], strict=True
    ):
        show_circle(world.fog_grid, x, y, radius, int(side), ALL_LINES)


@kernel
def _anything_concealed(tables: Tables) -> bool:
    for row in tables.actors:
        entity = tables.entities[row]
        if entity.cloaked or (entity.seen_by != ALL_SIDES and not entity.blueprint):
            return True
    return False


@inline_kernel
def _seen_by(tables: Tables, entity: Record, footprint: int) -> int:
    sides = sides_seeing(tables.fog, entity.position, footprint)
    return int((sides & entity.detected_by if entity.cloaked else sides) | tables.players[entity.player].side)


@entry_kernel
def _mark(tables: Tables) -> int:
    """Lists the fixtures that have just gone out of sight: each one's row, and in the low bits whose."""
    count = 0
    for row, entity in enumerate(tables.entities):
        own = stats_of(tables.stats, entity)
        if not (entity.carrier or entity.blueprint):
            now = _seen_by(tables, entity, own.footprint)
            if entity.seen_by & ~now and not (entity.cloaked or own.mobile):
                tables.listed[count] = row * (ALL_SIDES + 1) + (entity.seen_by & ~now)
                count += 1
            entity.seen_by = now
    return count


@entry_kernel
def _remember(tables: Tables, count: int) -> None:
    """Fill the last memories with what `_mark` has listed."""
    for each, memory in enumerate(tables.memories[-count:]):
        entity = tables.entities[tables.listed[each] // (ALL_SIDES + 1)]
        copy_appearance(memory, entity)
        memory.name, memory.held_by = entity.name, tables.listed[each] & ALL_SIDES


@entry_kernel
def _forget(tables: Tables) -> bool:
    """Sides forget what they can see for themselves. Returns whether a memory is now nobody's."""
    unheld = False
    for memory in tables.memories:
        memory.held_by &= ~sides_seeing(
            tables.fog, memory.position, kind_stats(tables.stats, memory).footprint
        )
        unheld |= memory.held_by == 0
    return unheld


@entry_kernel
def find_moved(tables: Tables) -> int:
    """A remembered building may have become a unit, and be in sight somewhere else. Sides forget it then."""
    entities, index, forgotten = tables.entities, tables.id_index, 0
    for memory in tables.memories:
        row = -1 if memory.landmark else row_of(index, memory.id)
        if row >= 0 and memory.held_by & entities[row].seen_by:
            memory.held_by &= ~entities[row].seen_by
            forgotten += 1
    return forgotten

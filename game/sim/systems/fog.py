"""Keeps up what each side sees and remembers. Allies share both."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Point
from game.sim.knowledge import fog_grid
from game.sim.movement.ground import ground_of
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT, Memories
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.systems.sight import BLOCK, look_around, show_circle, sides_seeing, skyline
from game.sim.systems.targeting import FIGHTING_TICKS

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


def update_fog(world: World) -> None:
    if world.tick % SIGHT_TICKS == 0:
        update_sight(world)
    elif len(world.fog):
        _mark_units(world)


def update_sight(world: World) -> None:
    if not len(world.fog):
        return
    e, reveals, memories = world.entities, world.reveals, world.memories
    fog, records = fog_grid(world), world.stats.records
    world.clock.sight_updates[0] += 1
    world.fog.cell &= ALL_SIDES << EXPLORED_SHIFT
    _look(
        world.tick, records, world.players.side, fog, *world.derived(skyline), ground_of(world).actors,
        e.kind, e.player, e.position, e.progress, e.ready_tick, e.exposed_to,
    )  # fmt: skip
    if len(reveals):
        reveals.drop(reveals.last_tick < world.tick)
        for (x, y), radius, side in zip(reveals.position, reveals.radius, reveals.side, strict=True):
            show_circle(fog, x, y, radius, int(side))
    if len(memories) and _forget(records, fog, memories.kind, memories.position, memories.held_by):
        memories.drop(memories.held_by == 0)
    _mark_units(world)
    rows, sides = _mark_fixtures(records, world.players.side, fog, e.kind, e.player, e.position, e.seen_by)
    if len(rows):
        last_seen = {name: getattr(e, name)[rows] for name in Memories.columns if name != "held_by"}
        memories.add(len(rows), held_by=sides, **last_seen)


def _mark_units(world: World) -> None:
    e = world.entities
    _mark_seen(ground_of(world).movers, world.players.side, fog_grid(world), e.player, e.position, e.seen_by)


@kernel
def _look(
    tick: int, records: Array, sides: Ints, fog: Ints, tops: Floats, peaks: Floats, actors: Ints,
    kind: Ints, player: Ints, position: Floats, progress: Floats, ready_tick: Ints, exposed_to: Ints,
) -> None:  # fmt: skip
    viewers = np.zeros(ALL_SIDES + 1, np.int32)
    for row in actors:
        viewers[sides[player[row]]] += records[kind[row]].mobile
    rows, columns = fog.shape
    # The last entity to look from each block, plus one.
    lookouts = np.zeros((len(sides), peaks.shape[0], peaks.shape[1]), np.int32)
    for row in actors:
        side, own = int(sides[player[row]]), records[kind[row]]
        if side == 0:
            continue
        x, y = position[row, 0], position[row, 1]
        if exposed_to[row]:
            if ready_tick[row] + FIGHTING_TICKS < tick:
                exposed_to[row] = 0
            else:
                show_circle(fog, x, y, EXPOSED_RADIUS, int(exposed_to[row]))
        # A bare site is blind, or laying one out and cancelling it would be free scouting.
        if progress[row] == 0 or own.sight == 0:
            continue
        if own.mobile and viewers[side] > CROWD:
            across, along = min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)
            other = lookouts[player[row], across // BLOCK, along // BLOCK] - 1
            if other >= 0 and records[kind[other]].sight >= own.sight:
                level = tops[
                    min(int(position[other, 1]), rows - 1), min(int(position[other, 0]), columns - 1)
                ]
                if tops[across, along] < level + 1:
                    continue
            lookouts[player[row], across // BLOCK, along // BLOCK] = row + 1
        look_around(fog, tops, peaks, x, y, own.sight, side)


@kernel
def _mark_seen(movers: Ints, sides: Ints, fog: Ints, player: Ints, position: Floats, seen_by: Ints) -> None:
    for row in movers:
        seen_by[row] = sides_seeing(fog, position[row, 0], position[row, 1], 0) | sides[player[row]]


@kernel
def _mark_fixtures(
    records: Array, sides: Ints, fog: Ints, kind: Ints, player: Ints, position: Floats, seen_by: Ints
) -> tuple[Ints, Ints]:
    """Returns the rows of those that have just gone out of sight, and out of whose."""
    rows, losers, count = np.empty(len(kind), np.int64), np.empty(len(kind), np.uint8), 0
    for row in range(len(kind)):
        own = records[kind[row]]
        if not own.mobile:
            now = sides_seeing(fog, position[row, 0], position[row, 1], own.footprint) | sides[player[row]]
            if seen_by[row] & ~now:
                rows[count], losers[count] = row, seen_by[row] & ~now
                count += 1
            seen_by[row] = now
    return rows[:count], losers[:count]


@kernel
def _forget(records: Array, fog: Ints, kind: Ints, position: Floats, held_by: Ints) -> bool:
    """Sides forget what they can see for themselves. Returns whether a memory is now nobody's."""
    unheld = False
    for row in range(len(kind)):
        held_by[row] &= ~sides_seeing(fog, position[row, 0], position[row, 1], records[kind[row]].footprint)
        unheld |= held_by[row] == 0
    return unheld

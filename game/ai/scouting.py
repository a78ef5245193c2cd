"""Keeps track of where it has looked, and sends its fastest unit to look at the rest."""

import numpy as np

from game.ai.army import split_army
from game.ai.turn import MINING_RANGE, Turn, away, gaps, place
from game.geometry.arrays import Floats, Point
from game.sim.commands import Move, Stop
from game.sim.observation import Sight
from game.sim.state.entities import Order

NEVER = -600.0
NEIGHBOURHOOD = 70
"""Metres of driving within which it looks for crystal before it looks for the enemy."""
SCOUT_GAP = 60
STALE = 90
PROSPECTING_SECONDS = 30


def note_what_is_in_sight(turn: Turn) -> None:
    land, memory, sight = turn.land, turn.memory, turn.view.sight
    if sight is not None:
        for index in np.flatnonzero(sight[land.lookout_cells] == int(Sight.VISIBLE)).tolist():
            memory.visited[index] = turn.now


def enemy_direction(turn: Turn) -> Floats:
    """The nearest enemy building that it knows of, or else the far side of the map."""
    buildings = turn.of(turn.stats.building, turn.enemies)
    if len(buildings):
        return np.asarray(turn.at[turn.nearest_to_base(buildings)])
    lookouts = turn.land.lookouts
    return np.asarray(lookouts[away(lookouts, turn.land.size - turn.land.start).argmin()])


def next_lookout(turn: Turn, origin: Point) -> tuple[float, float]:
    """Where to seek the enemy: a place like its own start, or else a near one that it has long not seen."""
    land = turn.land
    unseen_for = turn.now - np.array(turn.memory.visited)
    (x, y), (width, height) = land.start, land.size
    likely = [(width - x, height - y)]
    if len(turn.view.players) > 3:
        likely += [(width - x, y), (x, height - y)]
    hunch = np.zeros(len(unseen_for))
    hunch[[away(land.lookouts, point).argmin() for point in likely]] = 4 * land.size.max()
    appeal = hunch * (unseen_for > turn.now) + unseen_for - away(land.lookouts, origin)
    return _visit(turn, int(appeal.argmax()))


def scout(turn: Turn) -> None:
    memory = turn.memory
    if turn.view.sight is None or not len(turn.buildings):
        memory.scout = 0
        return
    rows = turn.seen.living_rows([memory.scout]) if memory.scout else turn.own[:0]
    if memory.scout and not len(rows):
        memory.scout, memory.scout_again_at = 0, turn.now + SCOUT_GAP
    if not memory.scout and turn.now >= memory.scout_again_at:
        rows = turn.idle(turn.of(turn.roles.fighter, split_army(turn).reserve))
        if not len(rows) and _needs_a_prospector(turn):
            rows = turn.unengaged(turn.of(turn.roles.miner))
            rows = rows[turn.seen.cargo[rows] == 0] if len(turn.crystals) else turn.idle(rows)
        rows = rows[np.argsort(-turn.stats.speed[turn.kind[rows]], kind="stable")[:1]]
    if not len(rows):
        return
    row = int(rows[0])
    memory.scout = int(turn.seen.id[row])
    if turn.roles.miner[turn.kind[row]] and not _needs_a_prospector(turn):
        memory.scout = 0
        turn.order(Stop, turn.doing(Order.MOVE, rows))
    elif len(turn.near(turn.armed_enemies, turn.at[row], 11)):
        turn.order(Move, rows, place(turn.home))
        memory.scout, memory.scout_again_at = 0, turn.now + SCOUT_GAP / 2
    elif turn.orders[row] in (Order.NONE, Order.GATHER):
        if (goal := _errand(turn, turn.at[row])) is None:
            memory.scout, memory.scout_again_at = 0, turn.now + SCOUT_GAP / 2
        else:
            turn.order(Move, rows, goal)


def _needs_a_prospector(turn: Turn) -> bool:
    """Whether a harvester must look for crystal: it knows of none, or will expand before it has a fighter."""
    early = turn.now > turn.plan.expands_at - PROSPECTING_SECONDS and not len(turn.soldiers)
    can_spare = len(turn.of(turn.roles.miner)) > 4
    return not len(turn.crystals) or (early and can_spare and not _knows_a_second_field(turn))


def _knows_a_second_field(turn: Turn) -> bool:
    return bool((away(turn.at[turn.crystals], turn.home) > MINING_RANGE).sum() >= 4)


def _errand(turn: Turn, origin: Floats) -> tuple[float, float] | None:
    """Crystal near home first, then the enemy's base, then the rest of the map, then the base again."""
    land, visited = turn.land, np.array(turn.memory.visited)
    bases = turn.at[turn.of(turn.stats.building, turn.enemies)]
    drive, from_bases = land.drive(land.lookouts), gaps(land.lookouts, bases)
    unexplored = (visited < 0) & (from_bases > 25)
    if turn.view.sight is not None:
        unexplored &= turn.view.sight[land.lookout_cells] == int(Sight.UNEXPLORED)
    if _knows_a_second_field(turn) and not len(bases) and unexplored.any():
        return next_lookout(turn, origin)
    stale = (visited < turn.now - STALE) & (from_bases < 20)
    for wanted in (unexplored & (drive < NEIGHBOURHOOD), unexplored, stale):
        if wanted.any():
            effort = away(land.lookouts, origin) + 0.5 * drive + turn.chance.uniform(0, 8, len(drive))
            return _visit(turn, int(np.where(wanted, effort, np.inf).argmin()))
    return None


def _visit(turn: Turn, lookout: int) -> tuple[float, float]:
    # Marked now, not on arrival, so that a place that woods shut off is not tried for ever.
    turn.memory.visited[lookout] = turn.now
    return place(turn.land.lookouts[lookout])

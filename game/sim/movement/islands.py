"""Finds the agents that overlap, and packs those that touch one another into batches for pymunk."""

import math
from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel, kernel
from game.geometry.arrays import Array, Floats, Ints, Record, Rows
from game.sim.movement.agents import Agent, Mode
from game.sim.movement.crowd import Crowd
from game.sim.state.world import TICK_SECONDS
from game.sim.tables import Tables

TOUCHING, JOSTLING = 0.04, 0.14
"""The overlap that calls for the solver: in metres at rest, and as a share of both radii on the move."""
MAX_BODIES = 128
CIRCLES_PER_BOX = 4
ANCHORED_MASS = 50
"""How many times heavier a unit is while it holds its ground."""


class Batches(Struct):
    ordered: Rows
    """The slots of the agents that touch, batch by batch."""
    starts: Rows
    slots: Rows
    slot_count: int
    cells: Annotated[Floats, np.float64, 2]
    cell_count: int
    """The agents of the batch that was last taken, and the centres of the cells that they touch."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(
            slots=np.empty(MAX_BODIES, np.int64), cells=np.empty((MAX_BODIES // CIRCLES_PER_BOX, 2))
        )
        self.ordered, self.starts = np.empty((2, tables.capacity + 2), np.int64)


@kernel
def find_contacts(agents: Array, pairs: Array, walls: Array, slots: Ints) -> int:
    """Fill `slots` with the agents that will overlap something in spite of avoiding it. Returns how many."""
    for pair in pairs:
        first, second = agents[pair.first], agents[pair.second]
        closing = (first.vx - second.vx) * pair.nx + (first.vy - second.vy) * pair.ny
        jostling = (first.mode == Mode.DRIVING) | (second.mode == Mode.DRIVING)
        allowed = JOSTLING * (first.radius + second.radius) if jostling else TOUCHING
        if closing * TICK_SECONDS - pair.gap > allowed and max(first.mode, second.mode) != Mode.PILED:
            first.touching = second.touching = True
    for wall in walls:
        agents[wall.agent].touching |= wall.gap < -TOUCHING and agents[wall.agent].mode != Mode.PILED
    count = 0
    for slot in range(len(agents)):
        slots[count] = slot
        count += agents[slot].touching
    return count


@entry_kernel
def make_batches(crowd: Crowd, touching: int, batches: Batches, tick: int) -> int:
    """Returns how many there are."""
    agents, ordered = crowd.agents[: crowd.agent_count], batches.ordered[:touching]
    islands = np.zeros(touching + 1, np.int64)
    count = _find_islands(
        agents, crowd.pairs[: crowd.pair_count], crowd.touching[:touching], ordered, islands
    )
    return _pack_islands(
        agents, crowd.walls[: crowd.wall_count], ordered, islands[: count + 1], batches.starts, tick
    )


@kernel
def _hits(agent: Agent, wall: Record) -> bool:
    return bool(agent.touching and wall.gap < (agent.vx * wall.nx + agent.vy * wall.ny) * TICK_SECONDS)


@kernel
def _find_islands(agents: Array, pairs: Array, touching: Ints, ordered: Ints, starts: Ints) -> int:
    """An island is agents that touch one another. Fills `ordered` and `starts`, and returns their number."""
    first, following = np.empty(len(agents), np.int64), np.empty(len(agents), np.int64)
    for slot in touching:
        first[slot], following[slot] = slot, -1
    for pair in pairs:
        if agents[pair.first].touching and agents[pair.second].touching:
            one, other = _first_of(first, pair.first), _first_of(first, pair.second)
            first[max(one, other)] = min(one, other)
    for index in range(len(touching) - 1, -1, -1):
        slot, head = touching[index], _first_of(first, touching[index])
        if head != slot:
            following[slot], following[head] = following[head], slot
    count = islands = 0
    for slot in touching:
        if first[slot] == slot:
            while slot >= 0:
                ordered[count] = slot
                count, slot = count + 1, following[slot]
            islands += 1
            starts[islands] = count
    return islands


@kernel
def _pack_islands(agents: Array, walls: Array, ordered: Ints, islands: Ints, starts: Ints, tick: int) -> int:
    """Give each agent its batch, note where each batch starts, and return how many they are.

    An island is solved whole, or cut up by its own size alone, so what becomes of it depends on no other.
    """
    cells, starts[0] = np.zeros(len(agents), np.int64), 0
    for wall in walls:
        cells[wall.agent] += _hits(agents[wall.agent], wall)
    batch = batch_cells = 0
    for island in range(len(islands) - 1):
        begin, end = islands[island], islands[island + 1]
        # A contact across a cut waits a tick, so the cuts keep moving.
        shift = tick * 97 % MAX_BODIES if end - begin > MAX_BODIES else 0
        for cut in range(begin - shift, end, MAX_BODIES):
            low, high, more_cells = max(cut, begin), min(cut + MAX_BODIES, end), 0
            for index in range(low, high):
                more_cells += cells[ordered[index]]
            batch_cells += more_cells
            full = high - starts[batch] > MAX_BODIES or batch_cells * CIRCLES_PER_BOX > MAX_BODIES
            if full and low > starts[batch]:
                batch, batch_cells = batch + 1, more_cells
                starts[batch] = low
            for index in range(low, high):
                agents[ordered[index]].batch = batch
    starts[batch + 1] = len(ordered)
    return batch + 1


@kernel
def _first_of(first: Ints, member: int) -> int:
    """Union-find: the lowest slot of an island."""
    slot = first[member]
    while first[slot] != slot:
        first[slot] = first[first[slot]]
        slot = first[slot]
    return int(slot)


@kernel
def mass_of(agent: Agent) -> float:
    return float(agent.mass) * (ANCHORED_MASS if agent.mode == Mode.ANCHORED else 1)


@entry_kernel
def take_batch(crowd: Crowd, batches: Batches, batch: int) -> int:
    """Its slots go by mass, so that few circles change between uses. Returns the circles that it needs."""
    agents, slots = crowd.agents, batches.ordered[batches.starts[batch] : batches.starts[batch + 1]]
    cells, count = batches.cells, 0
    for wall in crowd.walls[: crowd.wall_count]:
        agent = agents[wall.agent]
        if _hits(agent, wall) and agent.batch == batch and count < len(cells):
            cells[count, 0], cells[count, 1] = wall.cell_x + 0.5, wall.cell_y + 0.5
            count += 1
    done, mass = 0, 0.0
    while done < len(slots):
        heavier = math.inf
        for slot in slots:
            if mass_of(agents[slot]) > mass:
                heavier = min(heavier, mass_of(agents[slot]))
            elif mass_of(agents[slot]) == mass:
                batches.slots[done] = slot
                done += 1
        mass = heavier
    batches.slot_count, batches.cell_count = done, count
    return max(done, CIRCLES_PER_BOX * count)

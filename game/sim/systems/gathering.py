"""Harvesters mine whole credits from a field of resources, and bring them to the nearest drop-off."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.sim.events import Happening
from game.sim.knowledge import fog_grid
from game.sim.lifecycle import remove
from game.sim.movement.ground import ground_of
from game.sim.shapes import apart, copy_point, gap_between
from game.sim.state.entities import Order, Stage
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.rows import row_of
from game.sim.state.world import TICK_SECONDS, World
from game.sim.systems.outbox import HALT, Outbox, note
from game.sim.systems.sight import fog_at, sides_seeing
from game.sim.systems.upgrades import bonuses
from game.sim.systems.working import ARM, CROWDED_OUT, MOST_TRIES, REPORT_TICKS, RETRY_TICKS, drive_to_work

FIELD_RADIUS = 10.0
"""How far from its last resource a harvester looks for another."""
EACH_RIVAL = 2.5
"""The metres that a harvester would rather drive than share a resource with one more."""


def gather(world: World) -> None:
    e, players = world.entities, world.players
    if not e.any_on(Order.GATHER):
        return
    outbox = world.derived(Outbox)
    _gather(
        world.tick, world.stats.records, bonuses(world).gathering, fog_grid(world), outbox.open(),
        players.side, players.credits, players.earned, ground_of(world).actors,
        e.id, e.kind, e.player, e.position, e.progress, e.driving, e.has_queue, e.order,
        e.order_target, e.order_goal, e.stage, e.tries, e.wait_until, e.drop_off, e.cargo, e.loosened,
    )  # fmt: skip
    outbox.deliver()


def clear_depleted(world: World) -> None:
    e = world.entities
    if (gone := world.stats.resource[e.kind] & (e.cargo <= 0)).any():
        world.events.report(Happening.DEPLETED, e, gone.nonzero()[0])
        remove(world, gone)


@kernel
def _gather(
    tick: int, records: Array, boost: Floats, fog: Ints, outbox: Floats,
    sides: Ints, credits: Floats, earned: Floats, actors: Ints,
    ids: Ints, kind: Ints, player: Ints, position: Floats, progress: Floats, driving: Mask,
    has_queue: Mask, order: Ints, order_target: Ints, order_goal: Floats, stage: Ints, tries: Ints,
    wait_until: Ints, drop_off: Ints, cargo: Floats, loosened: Floats,
) -> bool:  # fmt: skip
    """Returns whether a resource ran out."""
    mines, claims = np.empty(len(ids), np.int64), np.zeros(len(ids), np.int64)
    places, count = np.empty(len(ids), np.int64), 0
    for row in actors:
        if order[row] == Order.GATHER:
            mines[row] = row_of(ids, order_target[row])
            if mines[row] >= 0:
                claims[mines[row]] += 1
        if records[kind[row]].resource or (records[kind[row]].drop_off and progress[row] >= 1):
            places[count] = row
            count += 1
    places, depleted = places[:count], False

    for row in actors:
        if order[row] != Order.GATHER:
            continue
        own, mine, side, done = records[kind[row]], mines[row], sides[player[row]], False
        # Until it sees the place, a harvester can't know that its resource is gone.
        unsure = mine < 0 and not sides_seeing(fog, order_goal[row, 0], order_goal[row, 1], 0) & side
        goal = row_of(ids, drop_off[row]) if stage[row] == Stage.RETURN else mine
        gap = gap_between(position, row, goal, records[kind[goal]]) - own.radius if goal >= 0 else math.inf

        if stage[row] == Stage.WORK:
            if gap <= 2 * ARM:
                loosened[row] += own.gather_rate * boost[player[row], kind[row]] * TICK_SECONDS
                whole = math.floor(loosened[row])
                loosened[row] -= whole
                taken = max(min(float(whole), cargo[mine], own.capacity - cargo[row]), 0.0)
                cargo[row] += taken
                cargo[mine] -= taken
                depleted |= cargo[mine] <= 0
                if (tick + ids[row]) % REPORT_TICKS == 0:
                    note(outbox, Happening.MINED.value, row)
            if gap > 2 * ARM or cargo[row] >= own.capacity - 1e-3:
                stage[row] = Stage.START
        elif stage[row] != Stage.START:
            if gap <= ARM:
                tries[row] = 0
                note(outbox, HALT, row)
                if stage[row] == Stage.RETURN:
                    credits[player[row]] += cargo[row]
                    earned[player[row]] += cargo[row]
                    cargo[row], stage[row], done = 0, Stage.START, has_queue[row]
                    note(outbox, Happening.DELIVERED.value, row)
                else:
                    stage[row] = Stage.WORK
            elif goal < 0 and (stage[row] == Stage.RETURN or not unsure):
                stage[row] = Stage.START
            elif not driving[row]:
                tries[row] = (tries[row] + 1) % 256
                done = stage[row] == Stage.APPROACH and tries[row] >= MOST_TRIES and gap > CROWDED_OUT
                stage[row], wait_until[row] = Stage.START, tick + RETRY_TICKS * min(tries[row], 8)

        if stage[row] == Stage.START and not done and tick >= wait_until[row]:
            room = cargo[row] < own.capacity - 1e-3
            if room and not unsure and (mine < 0 or cargo[mine] <= 0 or claims[mine] > 2 or tries[row] > 0):
                if mine >= 0:
                    claims[mine] -= 1
                rivalry = EACH_RIVAL if tries[row] == 0 else 0.0
                mine = _best_resource(
                    records, places, kind, position, cargo, fog, claims, order_goal, row, side, rivalry
                )
                if mine >= 0:
                    claims[mine] += 1
                    order_target[row] = ids[mine]
                    copy_point(order_goal, row, position, mine)
            if room and (mine >= 0 or unsure):
                stage[row] = Stage.APPROACH
                extent = records[kind[mine]].radius if mine >= 0 else 0.5
                drive_to_work(outbox, row, order_goal, row, extent + own.radius)
            elif cargo[row] > 0:
                home = _drop_off(records, places, kind, player, position, row, int(tries[row]) // 2)
                if home >= 0:
                    stage[row], drop_off[row] = Stage.RETURN, ids[home]
                    drive_to_work(outbox, row, position, home, records[kind[home]].radius + own.radius)
                else:
                    wait_until[row], done = tick + RETRY_TICKS, has_queue[row]
                    note(outbox, HALT, row)
            else:
                done = True
        if done:
            order[row], stage[row] = Order.NONE, Stage.START
            note(outbox, HALT, row)
    return depleted


@kernel
def _best_resource(
    records: Array, places: Ints, kind: Ints, position: Floats, cargo: Floats, fog: Ints, claims: Ints,
    order_goal: Floats, row: int, side: int, rivalry: float,
) -> int:  # fmt: skip
    best, least = -1, math.inf
    for place in places:
        if records[kind[place]].resource and cargo[place] > 0:
            score = apart(position, row, position, place) + rivalry * claims[place]
            if score < least and apart(order_goal, row, position, place) <= FIELD_RADIUS:
                footprint = records[kind[place]].footprint
                if fog_at(fog, position[place, 0], position[place, 1], footprint) >> EXPLORED_SHIFT & side:
                    best, least = place, score
    return best


@kernel
def _drop_off(
    records: Array, places: Ints, kind: Ints, player: Ints, position: Floats, row: int, rank: int
) -> int:
    """The nearest one for rank 0, the next for rank 1, and so on round: the nearest may be out of reach."""
    best, passed, step = -1, -1.0, 0
    while step <= rank:
        best, least = -1, math.inf
        for place in places:
            if records[kind[place]].drop_off and player[place] == player[row]:
                gap = gap_between(position, row, place, records[kind[place]])
                if passed < gap < least:
                    best, least = place, gap
        if best < 0 and passed < 0:
            break
        passed, step = (least, step + 1) if best >= 0 else (-1.0, step)
    return best

"""Lays out sites, raises them while builders stand by, and mends damaged buildings."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.sim.commands import Place
from game.sim.events import Happening
from game.sim.knowledge import fog_grid
from game.sim.lifecycle import remove, spawn
from game.sim.movement.ground import ground_of
from game.sim.shapes import cells_of, gap_between, overlapping
from game.sim.state.entities import Order, Stage
from game.sim.state.rows import row_of
from game.sim.state.world import TICK_SECONDS, World
from game.sim.systems.fog import SIGHT_TICKS
from game.sim.systems.outbox import HALT, Outbox, note
from game.sim.systems.working import (
    ARM,
    CROWDED_OUT,
    MOST_TRIES,
    REPORT_TICKS,
    RETRY_TICKS,
    advanced,
    drive_to_work,
)

SITE_HEALTH = 0.1
"""The share of its health that a building starts with. The rest comes as it is built."""


def lay_out(world: World, player: int, kind: int, at: Place) -> int:
    """Pay for a building, and return the row of its site."""
    entities = world.entities
    world.players.credits[player] -= world.stats.cost[kind]
    row = int(spawn(world, kind, player, np.array([at], float))[0])
    entities.progress[row], entities.unsurveyed[row] = 0, len(world.fog) > 0
    entities.health[row] *= SITE_HEALTH
    return row


def refund_site(world: World, row: int) -> None:
    entities = world.entities
    world.players.credits[entities.player[row]] += world.stats.cost[entities.kind[row]]
    world.events.report(Happening.REFUNDED, entities, np.array([row]))
    remove(world, entities.id == entities.id[row])


def survey_sites(world: World) -> None:
    if world.tick % SIGHT_TICKS == 0 and np.count_nonzero(world.entities.unsurveyed):
        _survey(world)


def construct(world: World) -> None:
    e = world.entities
    if not e.any_on(Order.BUILD):
        return
    outbox = world.derived(Outbox)
    _work(
        world.tick, world.stats.records, outbox.open(), ground_of(world).movers,
        e.id, e.kind, e.position, e.driving, e.order, e.order_target, e.stage, e.tries, e.wait_until,
        e.health, e.progress,
    )  # fmt: skip
    outbox.deliver()


def _survey(world: World) -> None:
    """Refund each site that proves, now that its owner sees it or works on it, to be on something older."""
    entities, stats = world.entities, world.stats
    for site in entities.id[entities.unsurveyed].tolist():
        row = row_of(entities.id, site)
        kind, centre, side = (
            entities.kind[row],
            entities.position[row],
            world.players.side[entities.player[row]],
        )
        seen = fog_grid(world)[cells_of(centre, stats.footprint[kind])] & side
        if entities.progress[row] == 0 and not seen.any():
            continue
        older = entities.kind[:row]
        taken = overlapping(centre, stats.radius[kind], entities.position[:row], stats.radius[older])
        taken &= ~stats.mobile[older]
        if entities.progress[row] > 0 or seen.all():
            entities.unsurveyed[row] = False
        else:
            taken &= entities.seen_by[:row] & side > 0
        if taken.any():
            refund_site(world, row)


@kernel
def _work(
    tick: int, records: Array, outbox: Floats, movers: Ints,
    ids: Ints, kind: Ints, position: Floats, driving: Mask, order: Ints, order_target: Ints, stage: Ints,
    tries: Ints, wait_until: Ints, health: Floats, progress: Floats,
) -> None:  # fmt: skip
    for row in movers:
        if order[row] != Order.BUILD:
            continue
        own, site = records[kind[row]], row_of(ids, order_target[row])
        done = site < 0
        if not done:
            plan = records[kind[site]]
            full = np.float32(plan.health)
            gap = gap_between(position, row, site, plan) - own.radius
            if progress[site] >= 1 and (health[site] >= full or own.repair_rate == 0):
                done = True
            elif gap <= (2 * ARM if stage[row] == Stage.WORK else ARM):
                if stage[row] != Stage.WORK:
                    stage[row], tries[row] = Stage.WORK, 0
                    note(outbox, HALT, row)
                if progress[site] < 1:
                    before = np.float64(progress[site])
                    progress[site] = advanced(before, plan.build_seconds)
                    health[site] += full * (1 - SITE_HEALTH) * (progress[site] - before)
                    if progress[site] >= 1:
                        note(outbox, Happening.CONSTRUCTED.value, site)
                        # Rounding must not leave a scratch on a building that nobody hit.
                        if health[site] > 0.999 * full:
                            health[site] = full
                else:
                    health[site] += own.repair_rate * TICK_SECONDS
                health[site] = min(health[site], full)
                done = progress[site] >= 1 and health[site] >= full
                if (tick + ids[row]) % REPORT_TICKS == 0:
                    note(outbox, Happening.WORKED.value, site)
            elif stage[row] != Stage.APPROACH:
                if tick >= wait_until[row]:
                    stage[row] = Stage.APPROACH
                    drive_to_work(outbox, row, position, site, plan.radius + own.radius)
            elif not driving[row]:
                tries[row] += 1
                done = tries[row] >= (2 * MOST_TRIES if gap <= CROWDED_OUT else MOST_TRIES)
                stage[row], wait_until[row] = Stage.START, tick + RETRY_TICKS
        if done:
            order[row], stage[row] = Order.NONE, Stage.START
            note(outbox, HALT, row)

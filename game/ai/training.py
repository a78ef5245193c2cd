"""Keeps the buildings' queues fed with harvesters and soldiers, and moults those that should."""

import numpy as np

from game.ai.army import split_army, wave_size
from game.ai.composition import wanted_mix, wanted_specialist
from game.ai.technology_tree import Moult
from game.ai.turn import Turn
from game.ai.workers import MINERS_A_CRYSTAL
from game.geometry.arrays import Mask
from game.geometry.exact import dots
from game.sim.commands import Train, Use
from game.sim.state.entities import Order

FIRST_WORKERS = 5
MAX_PURCHASES = 6
SAVING_TICKS = 120
OVER_SHARE = 1.5
"""A kind may go this far past its share, rather than have its factory stand idle."""


def train_workers(turn: Turn) -> None:
    roles = turn.roles
    room = MINERS_A_CRYSTAL * len(turn.worked) + 3 if len(turn.crystals) else 1
    allowed = min(FIRST_WORKERS + turn.now // turn.plan.worker_gap, turn.plan.workers)
    for role, wanted in ((roles.miner, min(room, allowed)), (turn.stats.builds, 1)):
        if turn.counts[role].sum() < wanted and len(kinds := np.flatnonzero(role & turn.options.makeable)):
            # The best value mostly, and one of every other kind.
            value = turn.stats.capacity[kinds] / roles.price[kinds]
            untried = kinds[turn.counts[kinds] == 0]
            kind = int(untried[0] if len(untried) else kinds[np.argmax(value)])
            while _train(turn, kind) and turn.counts[role].sum() < wanted:
                kind = int(kinds[np.argmax(value)])


def train_soldiers(turn: Turn) -> None:
    roles, counts = turn.roles, turn.counts
    if turn.credits < 0 or free_maker(turn, roles.factory) is None:
        return
    size = dots(counts * roles.soldier, roles.size)
    if size >= wave_size(turn) + turn.plan.spare_army and not len(turn.threats):
        return
    if (specialist := wanted_specialist(turn)) is not None:
        _train(turn, specialist)
    mix = wanted_mix(turn)
    kinds = np.flatnonzero(mix)
    # With no limit, a giant would wait for an army that it never has.
    halves = np.minimum(roles.price[kinds] * turn.stats.batch[kinds] / 2, 3 * roles.unit_price)
    for _ in range(MAX_PURCHASES):
        worth = counts[kinds] * roles.price[kinds]
        # The size of army in which each kind would have its share, were half a batch more counted.
        fills = (worth + halves) / mix[kinds]
        limit = np.inf if turn.riches > 1 or not len(kinds) else OVER_SHARE * max(fills.min(), worth.sum())
        # However rich it is, it needs no more helpers than the army can use.
        wanted = fills <= np.where(roles.caster[kinds], worth.sum(), limit)
        order = np.argsort(fills, kind="stable")
        # It saves up for the kind that it lacks most, rather than buy a cheaper one.
        settled = any(_obtain(turn, kind) or turn.credits < 0 for kind in kinds[order[wanted[order]]])
        if not settled or turn.credits < 0:
            return


def free_maker(turn: Turn, kinds: Mask) -> int | None:
    """The row of a building of those kinds with nothing to do."""
    return next((row for row in turn.free_makers if kinds[turn.kind[row]]), None)


def enqueue(turn: Turn, maker: int, name: str) -> bool:
    if queued := turn.give(Train(turn.seat.player, int(turn.seen.id[maker]), name)):
        turn.free_makers.remove(maker)
    else:
        turn.postpone(name, 10)
    return queued


def _obtain(turn: Turn, kind: int) -> bool:
    if turn.options.makeable[kind]:
        return _train(turn, kind)
    moult = turn.options.moults[kind]
    return order_moult(turn, moult) or (not turn.counts[moult.source] and _train(turn, moult.source))


def _train(turn: Turn, kind: int) -> bool:
    name, batch = turn.roles.names[kind], int(turn.stats.batch[kind])
    maker, supply = free_maker(turn, turn.stats.makes[:, kind]), int(turn.stats.supply[kind]) * batch
    if maker is None or turn.waiting(name) or not _has_room(turn, supply):
        return False
    if not turn.set_aside(turn.stats.cost[kind]) or not enqueue(turn, maker, name):
        return False
    turn.counts[kind] += batch
    turn.supply_used += supply
    return True


def order_moult(turn: Turn, moult: Moult) -> bool:
    """Of one that is at home, while no enemy is at the gate."""
    stats = turn.stats
    rows = split_army(turn).reserve if turn.roles.soldier[moult.source] else turn.own
    rows = rows[(turn.kind[rows] == moult.source) & (turn.orders[rows] != Order.USE.value)]
    supply = int(stats.supply[moult.result] - stats.supply[moult.source])
    if not len(rows) or len(turn.threats) or turn.waiting(moult.ability) or not _has_room(turn, supply):
        return False
    if not turn.set_aside(moult.cost):
        return False
    if not turn.order(Use, rows[-1:], moult.ability):
        turn.postpone(moult.ability, 10)
        return False
    turn.counts[moult.source] -= 1
    turn.counts[moult.result] += 1
    turn.supply_used += supply
    return True


def keep_for_abilities(turn: Turn) -> None:
    """An ability is paid for when its wind-up ends, so the credits must still be there then."""
    for row in turn.doing(Order.USE, turn.own).tolist():
        name = turn.stats.abilities[turn.kind[row]][turn.seen.order_ability[row]]
        if turn.seen.windup_end[row] < turn.view.tick + SAVING_TICKS:
            turn.set_aside(turn.view.rules.abilities[name].cost)


def _has_room(turn: Turn, supply: int) -> bool:
    return supply <= 0 or turn.supply_used + supply <= turn.view.supply_cap

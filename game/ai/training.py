"""Keeps the buildings' queues fed: harvesters, upgrades, and the fighters that beat what it has seen."""

import numpy as np

from game.ai.turn import Turn
from game.ai.waves import wave_size
from game.ai.workers import MINERS_A_CRYSTAL
from game.geometry.arrays import Floats, Mask
from game.geometry.exact import dots, exp
from game.sim.commands import Train

FADING = 0.992
"""What is left, after each look, of the enemy army that it remembers."""
TASTE = 0.5
FIRST_WORKERS = 5


def note_enemy_army(turn: Turn) -> None:
    roles, memory = turn.roles, turn.memory
    kinds = turn.kind[turn.foes]
    in_view = np.bincount(kinds, roles.worth[kinds], len(roles.names)).tolist()
    worths = (
        (name, max(worth, memory.enemy_army.get(name, 0) * FADING))
        for name, worth in zip(roles.names, in_view, strict=True)
    )
    memory.enemy_army = {name: round(worth, 2) for name, worth in worths if worth > 1}


def wanted_mix(turn: Turn) -> Floats:
    """The share of its army's worth that each kind should have."""
    roles = turn.roles
    enemy = np.array([turn.memory.enemy_army.get(name, 0) for name in roles.names])
    # A glimpse of a few units says little, so it counts for little.
    advantage = dots(roles.edge, enemy) / (enemy.sum() + 2 * roles.price[roles.fighter].min())
    taste = np.array([turn.memory.taste.get(name, 0) for name in roles.names])
    weights = exp(2 * turn.level.countering * advantage + taste) * (roles.fighter & turn.makeable)
    return np.asarray(weights / weights.sum())


def train_workers(turn: Turn) -> None:
    roles = turn.roles
    room = MINERS_A_CRYSTAL * len(turn.worked) + 3 if len(turn.crystals) else 1
    allowed = min(FIRST_WORKERS + turn.now // turn.level.worker_gap, turn.level.workers)
    for role, wanted in ((roles.miner, min(room, allowed)), (turn.stats.builds, 1)):
        kinds = np.flatnonzero(role & turn.makeable)
        if len(kinds) and turn.counts[role].sum() < wanted:
            # The best value mostly, and one of every other kind.
            value = turn.stats.capacity[kinds] / roles.price[kinds]
            untried = kinds[turn.counts[kinds] == 0]
            _train(turn, int(untried[0] if len(untried) else kinds[np.argmax(value)]))


def train_fighters(turn: Turn) -> None:
    roles, counts = turn.roles, turn.counts
    if not _free_maker(turn, roles.factory) or not (roles.fighter & turn.makeable).any():
        return
    army = counts * roles.fighter
    if dots(army, roles.size) >= wave_size(turn) + turn.level.spare_army and not len(turn.threats):
        return
    if not turn.memory.taste:
        fighters = [roles.names[kind] for kind in np.flatnonzero(roles.fighter)]
        leanings = turn.chance.uniform(-TASTE, TASTE, len(fighters)).round(3).tolist()
        turn.memory.taste = dict(zip(fighters, leanings, strict=True))
    mix = wanted_mix(turn)
    for _ in range(3):
        worth = counts * roles.fighter * roles.price
        # Whichever kind would be least over its share, were half of one more counted.
        excess = (worth + roles.price / 2) / np.maximum(mix, 1e-9)
        fits = turn.stats.supply <= max(turn.view.supply_cap - turn.supply_used, 0)
        ranked = [kind for kind in np.argsort(excess, kind="stable").tolist() if mix[kind] > 0 and fits[kind]]
        kind = next((kind for kind in ranked if _free_maker(turn, turn.stats.makes[:, kind])), None)
        if kind is None or not _train(turn, kind):
            return


def research(turn: Turn) -> None:
    if turn.now < turn.level.researches_at or len(turn.threats):
        return
    rules = turn.view.scenario.rules
    production = turn.view.production
    under_way = production.upgrade[production.player == turn.seat.player].tolist()
    for index, (name, upgrade) in enumerate(rules.upgrades.items()):
        if name in turn.view.upgrades or index in under_way or turn.waiting(name):
            continue
        if building := _free_maker(turn, turn.stats.researches[:, index]):
            if turn.set_aside(upgrade.cost):
                _queue(turn, building, name)
            return


def _train(turn: Turn, kind: int) -> bool:
    name, supply = turn.roles.names[kind], int(turn.stats.supply[kind])
    building = _free_maker(turn, turn.stats.makes[:, kind])
    if not building or turn.waiting(name) or (supply and turn.supply_used + supply > turn.view.supply_cap):
        return False
    if not turn.set_aside(turn.stats.cost[kind]) or not _queue(turn, building, name):
        return False
    turn.counts[kind] += 1
    turn.supply_used += supply
    return True


def _queue(turn: Turn, building: int, name: str) -> bool:
    turn.busy.add(building)
    if refused := turn.seat.give(Train(turn.seat.player, building, name)):
        turn.postpone(name, 10)
    return not refused


def _free_maker(turn: Turn, kinds: Mask) -> int:
    """The id of a building of those kinds with nothing to do, or 0."""
    makers = turn.seen.id[turn.of(kinds, turn.finished)].tolist()
    return next((int(maker) for maker in makers if maker not in turn.busy), 0)

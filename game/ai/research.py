"""Climbs the technology tree: one of each laboratory, and the upgrades that its army is large enough for."""

import numpy as np

from game.ai.construction import build, choose_building
from game.ai.training import enqueue, free_maker, order_moult
from game.ai.turn import Turn
from game.geometry.exact import dots
from game.sim.economy.purchases import research_refusal

PAYBACK = 4
"""An upgrade is worth its price once those that gain from it are worth this many times as much."""
MINING_WEIGHT = 4
"""What a harvester gains pays for itself, so it counts this many times more."""


def build_laboratory(turn: Turn) -> None:
    roles, plan = turn.roles, turn.plan
    missing = roles.laboratory & turn.options.attainable & (turn.counts == 0)
    had = int(np.count_nonzero(turn.counts[roles.laboratory & turn.options.attainable]))
    due = plan.researches_at + plan.tier_gap * max(had - 1, 0) * (turn.riches < 3)
    if turn.now < due or turn.pressed:
        return
    for result, moult in turn.options.moults.items():
        # A building that turns into a better one.
        if turn.stats.building[result] and (missing[result] or turn.riches > 2) and order_moult(turn, moult):
            return
    taste = np.array([turn.memory.taste.get(name, 0) for name in roles.names])
    if (kind := choose_building(turn, missing, roles.price * (1 - taste))) is not None:
        build(turn, kind, turn.home + turn.scatter(5))


def research(turn: Turn) -> None:
    roles, upgrades = turn.roles, turn.view.rules.upgrades
    if turn.now < turn.plan.researches_at or turn.pressed:
        return
    worth, best = turn.counts * roles.price, None
    for name in turn.options.upgrades:
        upgrade, index = upgrades[name], list(upgrades).index(name)
        maker = free_maker(turn, turn.stats.researches[:, index])
        if maker is None or turn.waiting(name):
            continue
        mines = upgrade.gathering * upgrade.capacity > 1
        gaining = float(
            dots(worth * (roles.upgraded[index] & (mines | ~roles.miner)), 1 + MINING_WEIGHT * roles.miner)
        )
        appeal = gaining * (1 + turn.memory.taste.get(name, 0)) / max(upgrade.cost, 1)
        if appeal > (0 if turn.riches > 2 else PAYBACK) and (best is None or appeal > best[0]):
            if research_refusal(turn.view, turn.seat.player, name):
                turn.postpone(name, 60)
            else:
                best = appeal, maker, name, upgrade.cost
    if best and turn.set_aside(best[3]):
        enqueue(turn, best[1], best[2])

"""Raises the price of a harvester or a drop-off, when a raid has left it none, and too few credits."""

import numpy as np

from game.ai.turn import Turn
from game.sim.commands import Cancel, Sell
from game.sim.economy.sites import sale_price


def raise_credits(turn: Turn) -> None:
    """Give up one thing a turn, the cheapest loss first: a site, a queued item, then a spare building."""
    roles, seen, player = turn.roles, turn.seen, turn.seat.player
    role = roles.drop_off if turn.counts[roles.miner].any() else roles.miner
    if (
        turn.counts[role].any()
        or not (wanted := role & turn.options.makeable).any()
        or not len(turn.crystals)
    ):
        return
    lacking = turn.stats.cost[wanted].min() - turn.credits
    needed = turn.stats.makes[:, wanted].any(axis=1) | turn.stats.vital
    sites = turn.buildings[seen.progress[turn.buildings] < 1]
    spare = sorted(turn.of(~needed, turn.finished).tolist(), key=lambda row: turn.stats.cost[turn.kind[row]])
    queue = turn.view.production
    items = np.flatnonzero(queue.player == player)
    worth = sum(sale_price(turn.stats, seen, row) for row in [*sites, *spare]) + queue.price[items].sum()
    if not 0 < lacking <= worth:
        return
    if len(sites) or len(items):
        turn.give(Cancel(player, int(seen.id[sites[0]] if len(sites) else queue.building[items[-1]])))
    else:
        turn.give(Sell(player, int(seen.id[spare[0]])))

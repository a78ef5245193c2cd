"""Sends builders to what is unfinished or damaged."""

import numpy as np

from game.ai.sites import free_builders
from game.ai.turn import Turn, gaps
from game.sim.commands import Repair
from game.sim.state.entities import Order

REPAIR_BELOW = 0.7
SAFE_METRES = 12
WORKSHOP_METRES = 30
"""How far a builder goes to mend a vehicle."""


def repair(turn: Turn) -> None:
    """One builder a turn, to something that nobody works on and no enemy stands by."""
    seen, stats = turn.seen, turn.stats
    repairers = turn.unengaged(turn.of(stats.repairs))
    sites = turn.buildings[seen.progress[turn.buildings] < 1]
    wanting = sites[~stats.grows[turn.kind[sites]] | seen.blueprint[sites]]
    if len(repairers):
        vehicles = turn.idle(turn.of(turn.roles.size > 1.5, turn.soldiers))
        hurt = np.concatenate([turn.finished, vehicles])
        hurt = hurt[turn.health_left(hurt) < REPAIR_BELOW]
        near = gaps(turn.at[hurt], turn.at[repairers]) < WORKSHOP_METRES
        wanting = np.concatenate([wanting, hurt[near | stats.building[turn.kind[hurt]]]])
    if not len(wanting):
        return
    # Sites that wait in a builder's queue are tended too.
    building = turn.doing(Order.BUILD, turn.own)
    tended = {*seen.order_target[building].tolist(), *turn.view.queued_orders.target.tolist()}
    for row in wanting[gaps(turn.at[wanting], turn.at[turn.threats]) > SAFE_METRES].tolist():
        target = int(seen.id[row])
        if target in tended or turn.waiting(f"mend {target}"):
            continue
        builders = repairers if seen.progress[row] >= 1 else free_builders(turn, turn.kind[row])
        # Most of them stay at the crystal, however much there is to mend.
        if len(builders) > 4 * len(building) * (seen.progress[row] >= 1):
            turn.postpone(f"mend {target}", 12)
            turn.order(Repair, [turn.nearest(builders, turn.at[row])], target)
            return

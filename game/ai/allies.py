"""Notices where an ally's army is attacking. Allies see one another's orders."""

import numpy as np

from game.ai.turn import DANGER_RANGE, Turn, gaps
from game.geometry.arrays import Floats
from game.sim.state.entities import Order

AN_ARMY = 10
"""Fewer are a raid or a scout."""


def allied_target(turn: Turn) -> Floats | None:
    """The enemy building that most of an ally's attack is bound for."""
    seen, allied = turn.seen, turn.allied.copy()
    allied[turn.seat.player] = False
    if not allied.any() or not len(bases := turn.of(turn.stats.building, turn.enemies)):
        return None
    rows = turn.of(turn.roles.fighter, np.flatnonzero(allied[seen.player]))
    rows = np.concatenate([turn.doing(Order.ATTACK_MOVE, rows), turn.doing(Order.ATTACK, rows)])
    rows = rows[gaps(seen.order_goal[rows], turn.at[bases]) < DANGER_RANGE]
    if turn.roles.size[turn.kind[rows]].sum() < AN_ARMY:
        return None
    goal = np.sort(seen.order_goal[rows], axis=0)[len(rows) // 2]
    return np.asarray(turn.at[bases[gaps(turn.at[bases], goal[None]).argmin()]])

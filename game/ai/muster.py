"""Draws the reserve up in ranks across the road to the enemy, with the short ranges in front."""

import numpy as np

from game.ai.scouting import enemy_direction
from game.ai.turn import Turn, away, place, towards
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.commands import AttackMove

MUSTER_METRES = 22
SPACING = 0.9
"""Metres between neighbours, edge to edge."""
WIDEST = 14
"""Metres from the middle of a rank to its end."""


def muster(turn: Turn, reserve: Ints) -> None:
    """Newcomers wait behind the ranks, until those are next drawn up."""
    memory = turn.memory
    if not len(turn.idle(reserve)) or not len(turn.buildings) or turn.waiting("muster"):
        return
    turn.postpone("muster", 6)
    middle, forward = muster_point(turn)
    sides = 2 * turn.stats.radius[turn.kind[reserve]] + SPACING
    half = min(float(np.sqrt((sides * sides).sum())), WIDEST)
    strays = turn.idle(reserve[away(turn.at[reserve], middle) > half + 10])
    if turn.waiting("ranks") or (len(reserve) == memory.mustered and not len(strays)):
        turn.order(AttackMove, strays, place(middle - forward * (2 + half / 2)))
        return
    turn.postpone("ranks", 25)
    memory.mustered = len(reserve)
    _form_ranks(turn, reserve, middle, forward, half)


def muster_point(turn: Turn) -> tuple[Floats, Floats]:
    """On the road to the enemy, as far out as the middle of its outposts; and the way that the road leads."""
    land, enemy = turn.land, enemy_direction(turn)
    if land.drive(enemy) == np.inf:
        return turn.home, towards(turn.home, enemy, 1) - turn.home
    outposts = land.drive(turn.at[turn.of(turn.roles.drop_off | turn.roles.factory, turn.buildings)])
    reach = float(outposts[outposts < np.inf].max(initial=0))
    metres = min(max(MUSTER_METRES, 0.8 * reach), float(land.drive(enemy)) / 3)
    road = land.road(enemy)
    middle, ahead = road[land.drive(road).searchsorted([metres, metres + 8]).clip(max=len(road) - 1)]
    return middle, towards(middle, ahead, 1) - middle


def on_mustering_ground(turn: Turn, sites: Floats, radius: float) -> Mask:
    """Which buildings could come to stand among the ranks, as those move out or to another road."""
    enemy = enemy_direction(turn)
    ahead = away(sites, enemy) < away(turn.home, enemy) - radius
    return ahead & (turn.land.drive(sites) > MUSTER_METRES - radius)


def _form_ranks(turn: Turn, reserve: Ints, middle: Floats, forward: Floats, half: float) -> None:
    across = np.array([-forward[1], forward[0]])
    left, right = (turn.land.open_run(middle, side * across, half) for side in (-1, 1))
    kinds = turn.kind[reserve]
    reach = np.where(turn.roles.fighter[kinds], turn.stats.range[kinds], 12)
    ranked = reserve[np.lexsort((kinds, reach))]
    sides = 2 * turn.stats.radius[turn.kind[ranked]] + SPACING
    if left + right < 4 or len(reserve) < 3:
        turn.order(AttackMove, reserve, place(middle))
        return
    ranks = (sides.cumsum() - sides / 2) // max(left + right, sides.sum() / 6)
    for rank in np.unique(ranks).tolist():
        rows, widths = ranked[ranks == rank], sides[ranks == rank]
        share = min(float(widths.sum()) / (left + right), 1)
        ends = place(middle - across * left * share), place(middle + across * right * share)
        turn.order(AttackMove, rows, place(middle), False, ends)
        middle = middle - forward * (float(widths.max()) + 0.4)

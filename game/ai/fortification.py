"""Guards each mine with turrets: against the ground, and against aircraft and cloaks once it fears them."""

import numpy as np

from game.ai.construction import build, choose_building
from game.ai.intelligence import enemy_army
from game.ai.scouting import enemy_direction
from game.ai.sites import free_builders
from game.ai.turn import MINING_RANGE, Turn, gaps, place, towards
from game.geometry.arrays import Floats, Ints, Mask
from game.geometry.exact import lengths
from game.sim.commands import Build

WALL_LENGTH = 3
COVER = 15
"""The metres within which a turret counts as a mine's."""


def fortify(turn: Turn) -> None:
    roles, stats, plan = turn.roles, turn.stats, turn.plan
    if turn.waiting("turret site") or len(turn.threats):
        return
    mines = turn.close_to(turn.of(roles.drop_off, turn.finished), turn.worked, MINING_RANGE - 4)
    guns = roles.turret & stats.hits_ground
    aircraft = enemy_army(turn)[stats.flies & stats.hits_ground].sum() / roles.unit_price
    for role, wanted, ahead in (
        (stats.building & stats.detects, 3 * turn.memory.fears_cloaks, 3),
        (roles.turret & stats.hits_air, min(np.ceil(aircraft / 6), 2 * plan.turrets + 1), 1),
        (guns, plan.turrets * (turn.now > plan.fortifies_at or turn.pressed), 9),
    ):
        if turn.counts[role].sum() < wanted and len(mines) and _guard_a_mine(turn, role, mines, ahead):
            return
    turrets = turn.of(guns, turn.buildings)
    bare = turrets[gaps(turn.at[turrets], turn.at[turn.of(roles.wall)]) > 3]
    if len(bare) and not turn.waiting("wall"):
        _shield(turn, turn.at[bare[-1]])


def _guard_a_mine(turn: Turn, role: Mask, mines: Ints, ahead: float) -> bool:
    """The one with the fewest, and of those the farthest from home. Returns whether it is seeing to that."""
    turrets = turn.at[turn.of(role, turn.buildings)]
    cover = (lengths(turn.at[mines, None] - turrets) < COVER).sum(axis=1)
    kind = choose_building(turn, role, -turn.roles.price)
    if kind is None or cover.min() >= max(turn.plan.turrets // 2, 1):
        return False
    mine = turn.at[mines[np.lexsort((-turn.land.drive(turn.at[mines]), cover))[0]]]
    if build(turn, kind, towards(mine, enemy_direction(turn), ahead), within=8):
        turn.postpone("turret site", 25)
    return True


def _shield(turn: Turn, turret: Floats) -> None:
    """A short wall before a turret."""
    wall = choose_building(turn, turn.roles.wall)
    if wall is None or turn.credits < WALL_LENGTH * turn.stats.cost[wall]:
        return
    turn.postpone("wall", 60)
    turn.set_aside(WALL_LENGTH * turn.stats.cost[wall])
    outward = enemy_direction(turn) - turret
    ahead = np.sign(outward) * np.eye(2)[np.abs(outward).argmax()]
    builder = [turn.nearest(free_builders(turn, wall), turret)]
    queued = False
    for step in np.arange(WALL_LENGTH) - WALL_LENGTH // 2:
        site = place(turret + 1.5 * ahead + step * ahead[::-1])
        queued |= turn.order(Build, builder, turn.roles.names[wall], site, queued)

"""Puts a drop-off at the nearest free field, when its own are crowded or running out."""

import numpy as np

from game.ai.construction import build, choose_building, within_roots
from game.ai.turn import DANGER_RANGE, MINING_RANGE, Turn, gaps
from game.ai.workers import MINERS_A_CRYSTAL
from game.geometry.arrays import Floats
from game.geometry.exact import lengths

LOW_CRYSTAL = 220
"""Credits left for each harvester: a minute or two of mining."""
BESIDE = 7
"""Metres from the middle of a field."""


def expand(turn: Turn) -> None:
    if turn.waiting("expand") or (field := _wanted_field(turn)) is None:
        return
    roles, stats = turn.roles, turn.stats
    short = float(lengths(within_roots(turn, field) - field)) - BESIDE
    kind = choose_building(turn, roles.drop_off & ~(stats.built_near & (short > 0)))
    root = choose_building(turn, stats.built_near & (stats.build_radius > 0)) if short > 0 else None
    if root is not None and (
        kind is None
        or (1 + np.ceil(short / stats.build_radius[root])) * roles.price[root] < roles.price[kind]
    ):
        # A chain of buildings, each within the radius of the last, is the cheaper way there.
        if build(turn, root, field, within=6):
            turn.postpone("expand", stats.build_seconds[root] + 4)
        return
    # When home is mined out, the new field becomes a second home.
    settled = choose_building(turn, roles.drop_off & stats.vital)
    mined_out = len(turn.near(turn.crystals, turn.home, MINING_RANGE)) <= 3
    if settled is not None and mined_out and turn.riches > 0.5 and turn.counts[settled] < 2:
        kind = settled
    if kind is not None and build(turn, kind, field, within=9):
        turn.postpone("expand", 30)


def _wanted_field(turn: Turn) -> Floats | None:
    roles, plan, crystals = turn.roles, turn.plan, turn.crystals
    claimed = gaps(turn.at[crystals], turn.at[turn.of(roles.drop_off, turn.buildings)]) < MINING_RANGE - 3
    running_out = turn.seen.cargo[crystals[claimed]].astype(float).sum() < LOW_CRYSTAL * plan.workers
    miners = min(turn.counts[roles.miner].sum() + 4, plan.workers)
    crowded = turn.now > plan.expands_at and miners > MINERS_A_CRYSTAL * claimed.sum() - 2
    if not (running_out or (crowded and not turn.pressed)):
        return None
    others = np.flatnonzero(roles.drop_off[turn.kind] & (turn.seen.player != turn.seat.player))
    free = crystals[~claimed & (gaps(turn.at[crystals], turn.at[others]) > DANGER_RANGE)]
    # A stray crystal at the far end of a field that it has is no new field.
    free = free[gaps(turn.at[free], turn.at[crystals[claimed]]) > 5]
    if not len(free):
        return None
    nearest = turn.at[free[turn.land.drive(turn.at[free]).argmin()]]
    return np.asarray(turn.at[turn.near(free, nearest, 12)].mean(axis=0))

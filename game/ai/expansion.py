"""Puts a drop-off at the nearest free field when it needs one, and adds headquarters."""

import numpy as np

from game.ai.construction import build, choose_building
from game.ai.fields import claimed_crystals, next_field
from game.ai.sites import growing_roots, within_roots
from game.ai.turn import MINING_RANGE, Turn
from game.ai.workers import MINERS_A_CRYSTAL
from game.geometry.exact import lengths

LOW_CRYSTAL = 380
"""Credits left for each harvester: two or three minutes of mining."""
BESIDE = 7
"""Metres from the middle of a field."""


def add_headquarters(turn: Turn) -> None:
    """At the next field, once it has found one."""
    roles = turn.roles
    role = roles.drop_off & turn.stats.makes[:, roles.miner].any(axis=1)
    lacking = turn.plan.workers - turn.counts[roles.miner].sum()
    if not 0 < turn.counts[role].sum() < turn.plan.headquarters or 2 * lacking < turn.plan.workers:
        return
    field = None if turn.pressed else next_field(turn)
    if field is not None and (kind := choose_building(turn, role)) is not None:
        build(turn, kind, field, within=12)


def expand(turn: Turn) -> None:
    if turn.waiting("outpost site") or not _needs_a_field(turn) or (field := next_field(turn)) is None:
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
        if not len(turn.near(growing_roots(turn), field, short + BESIDE + stats.build_radius[root] / 2)):
            build(turn, root, field, within=10)
        return
    # When home is mined out, the new field becomes a second home.
    settled = choose_building(turn, roles.drop_off & stats.vital)
    mined_out = len(turn.near(turn.crystals, turn.home, MINING_RANGE)) <= 3
    if settled is not None and mined_out and turn.riches > 0.5 and turn.counts[settled] < 2:
        kind = settled
    if kind is not None and build(turn, kind, field, within=9):
        turn.postpone("outpost site", 30)


def _needs_a_field(turn: Turn) -> bool:
    plan, crystals = turn.plan, claimed_crystals(turn)
    miners = min(turn.counts[turn.roles.miner].sum() + 4, plan.workers)
    running_out = turn.seen.cargo[crystals].astype(float).sum() < LOW_CRYSTAL * miners
    crowded = turn.now > plan.expands_at and miners > MINERS_A_CRYSTAL * len(crystals) - 2
    return bool(running_out or (crowded and not turn.pressed))

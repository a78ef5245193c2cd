"""Decides what its army should be made of."""

import numpy as np

from game.ai.intelligence import enemy_army
from game.ai.turn import Turn
from game.geometry.arrays import Floats, Ints, Mask
from game.geometry.exact import dots, exp, log

TASTE = 0.5
BASE_SHARE = 0.15
"""Of the army, kept for knocking down buildings whatever the enemy has."""
CASTER_SHARE = 0.06
LIKES_RANGE, LARGE_ARMY = 0.5, 50
"""In a large army, and above all in a pass, few of the short ranges get to strike."""
NOVELTY = 0.6
"""Its leaning towards a kind of which it has none."""


def draw_taste(turn: Turn) -> None:
    if not turn.memory.taste:
        names = [*turn.roles.names, *turn.view.rules.upgrades]
        leanings = turn.chance.uniform(-TASTE, TASTE, len(names)).round(3).tolist()
        turn.memory.taste = dict(zip(names, leanings, strict=True))


def on_offer(turn: Turn) -> Mask:
    """The kinds that it can train, and those that they can moult into."""
    offered = turn.options.makeable.copy()
    for moult in turn.options.moults.values():
        offered[moult.result] |= offered[moult.source]
    return offered


def wanted_mix(turn: Turn) -> Floats:
    """The share of its army's worth that each kind should have. Each enemy kind gets its share of answers."""
    roles, stats, offered = turn.roles, turn.stats, on_offer(turn)
    mix, kinds = np.zeros(len(offered)), np.flatnonzero(roles.fighter & offered)
    if not len(kinds):
        return mix
    enemy = enemy_army(turn)
    enemy_kinds = np.flatnonzero(enemy)
    # A glimpse of a few units says little, so it counts for little.
    unknown = BASE_SHARE * enemy.sum() + 3 * roles.unit_price
    shares = np.append(enemy[enemy_kinds], unknown) / (enemy.sum() + unknown)
    edges = np.column_stack([roles.edge[np.ix_(kinds, enemy_kinds)], np.zeros(len(kinds))])
    hits = np.column_stack([roles.hits[np.ix_(kinds, enemy_kinds)], stats.hits_ground[kinds]])
    # An answer to one kind must also survive the others.
    appeal = turn.plan.countering * (0.7 * edges + 1.3 * dots(edges, shares)[:, None])
    weights = exp(appeal + _leanings(turn, kinds)[:, None]) * hits
    mix[kinds] = dots(weights / np.maximum(weights.sum(axis=0), 1e-9), shares)
    if not mix.any():
        mix[kinds] = 1
    mix /= mix.sum()
    if (casters := roles.caster & offered).any():
        mix[casters] = CASTER_SHARE / casters.sum()
    return mix


def wanted_specialist(turn: Turn) -> int | None:
    """A detector or a transport that the army lacks."""
    roles, offered = turn.roles, turn.options.makeable
    army = float(dots(turn.counts * roles.fighter, roles.size))
    raiding = turn.plan.raid_gap < np.inf and army > 20
    detectors = 2 if turn.memory.fears_cloaks else int(army > 30)
    for role, wanted in ((roles.detector, detectors), (roles.transport & turn.stats.flies, int(raiding))):
        if turn.counts[role].sum() < wanted and len(kinds := np.flatnonzero(role & offered)):
            return int(kinds[roles.price[kinds].argmin()])
    return None


def _leanings(turn: Turn, kinds: Ints) -> Floats:
    taste = np.array([turn.memory.taste.get(turn.roles.names[kind], 0) for kind in kinds.tolist()])
    speeds = log(turn.stats.speed[kinds])
    crowd = min(float(dots(turn.counts * turn.roles.fighter, turn.roles.size)) / LARGE_ARMY, 1)
    reach = LIKES_RANGE * crowd * log(turn.stats.range[kinds].clip(1, 10))
    return np.asarray(
        taste + 2 * turn.plan.likes_speed * speeds + reach + NOVELTY * (turn.counts[kinds] == 0)
    )

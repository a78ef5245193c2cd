"""Works out what the enemy has, from what it sees now and has seen before."""

import numpy as np

from game.ai.turn import DANGER_RANGE, Turn
from game.geometry.arrays import Floats

FADING = 0.0075
"""The share that it forgets, each second, of the enemy army that it has seen."""
HINT = 1.5
"""The `unit_price`s of what an enemy factory makes that it expects, before it has seen any."""
CALM_SECONDS = 12


def enemy_army(turn: Turn) -> Floats:
    """The worth of each kind."""
    army = np.zeros(len(turn.roles.names))
    for name, worth in turn.memory.enemy_army.items():
        if name in turn.view.rules.kinds:
            army[turn.view.rules.index(name)] = worth
    return army


def note_enemy_army(turn: Turn) -> None:
    roles, memory, stats = turn.roles, turn.memory, turn.stats
    kept = 1 - FADING * turn.plan.round_seconds
    in_view = np.bincount(
        turn.kind[turn.armed_enemies], roles.worth[turn.kind[turn.armed_enemies]], len(roles.names)
    )
    standing = np.unique(turn.kind[turn.of(roles.factory, turn.enemies)])
    offers = stats.makes[standing] & roles.fighter
    hinted = (offers / np.maximum(offers.sum(axis=1, keepdims=True), 1)).sum(axis=0) * HINT * roles.unit_price
    army = np.maximum(np.maximum(in_view, hinted), enemy_army(turn) * kept)
    memory.enemy_army = {roles.names[kind]: round(float(army[kind]), 2) for kind in np.flatnonzero(army > 1)}

    kills = int(turn.view.players.kills[turn.seat.player])
    fighters = army * roles.fighter
    usual_price = fighters.sum() / max((fighters / roles.price).sum(), 1)
    left = memory.enemy_strength * kept - max(kills - memory.kills, 0) * usual_price
    memory.enemy_strength, memory.kills = float(max(left, in_view[roles.fighter].sum())), kills


def watch_for_cloaks(turn: Turn) -> None:
    """It has seen a cloaked enemy, or is being hurt by nothing that it can see."""
    memory, seen, stats = turn.memory, turn.seen, turn.stats
    if memory.fears_cloaks:
        return
    lasting = turn.own[(seen.progress[turn.own] >= 1) & (stats.regeneration[turn.kind[turn.own]] >= 0)]
    missing = seen.max_health[lasting].astype(float) - seen.health[lasting]
    if len(turn.close_to(turn.armed_enemies, turn.own, DANGER_RANGE + 6)):
        turn.postpone("calm", CALM_SECONDS)
    haunted = missing.sum() > memory.wounds + 20 and not turn.waiting("calm")
    memory.wounds = float(max(missing.sum(), 0))
    memory.fears_cloaks = bool(haunted or seen.cloaked[turn.of(stats.drives, turn.armed_enemies)].any())

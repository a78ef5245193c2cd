"""The situations that several rows share."""

import math

import numpy as np

from game.testing import Playtest

SPACING = 1.5
GAP = 10
MARGIN = 10
VEHICLES = (["buggy", "tank", "buggy", "tank", "artillery"],) * 2
BOTH_FACTIONS = (
    ["buggy", "tank", "skimmer", "tank", "artillery", "flak", "mender", "kestrel", "buggy", "lancer"],
    ["skitter", "spitter", "ramhorn", "skitter", "lobber", "darter", "weaver", "spitter", "shade", "manta"],
)
"""A fifth fly. Auras, autocasts, statuses, shields, cloaks and detectors are all at work."""
UNDYING = {kind: {"health": 1e6} for kinds in BOTH_FACTIONS for kind in kinds}


def block(count, corner=(0, 0)):
    across = math.ceil(math.sqrt(count))
    return np.column_stack(np.divmod(np.arange(count), across)) * SPACING + corner


def facing_blocks(count):
    """Two blocks of points, and a map that holds them."""
    west = block(count // 2, (MARGIN, MARGIN))
    across = np.array([np.ptp(west[:, 0]) + GAP, 0])
    east = west + across
    return west, east, tuple(int(side) for side in east.max(axis=0) + MARGIN)


def battle(count, armies=VEHICLES, **options):
    """Two mixed armies, ordered through each other. Nobody dies, so that the count holds."""
    west, east, size = facing_blocks(count)
    game = Playtest(size=size, **{"rules": UNDYING} | options)
    for player, own, other in ((1, west, east), (2, east, west)):
        kinds = np.resize(armies[player - 1], len(own))
        army = [
            unit
            for kind in dict.fromkeys(armies[player - 1])
            for unit in game.spawn_many(kind, own[kinds == kind], player, facing=180 * (player - 1))
        ]
        game.attack_move(army, other.mean(axis=0))
    return game

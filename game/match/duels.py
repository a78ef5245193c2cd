"""Plays equal-cost fights between two kinds on open ground."""

import math
from dataclasses import dataclass, replace

import numpy as np

from game.content.levels.level import Player
from game.content.levels.scenario import Scenario
from game.content.levels.terrain import Terrain
from game.sim.commands import AttackMove, Spawn
from game.sim.commands.execution import execute, refusal
from game.sim.lifecycle import populate
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.tick import advance

BUDGET = 1800
MAX_COUNT = 200
MIN_WORTH = 5
"""What a kind with no price counts as."""
LIMIT_TICKS = 180 * TICKS_PER_SECOND
ORDER_TICKS = 2 * TICKS_PER_SECOND
"""Idle units are sent after what is left this often."""
GAP = 26.0
"""Metres between the front ranks."""
SIZE = 256


@dataclass(frozen=True)
class Duel:
    kinds: tuple[str, str]
    counts: tuple[int, int]
    winner: str | None
    """None if neither can harm the other, both died, or time ran out."""
    left: tuple[float, float]
    """The share of each side's worth, by its health, that is left."""
    seconds: float


def arena(scenario: Scenario) -> Scenario:
    """The same rules on flat, empty ground, with no fog. Each side has a detector's sight of the other."""
    terrain = Terrain(np.zeros((SIZE + 1, SIZE + 1), np.float32), np.zeros((SIZE, SIZE), np.uint8))
    changes = {"fog": False, "victory": "none", "players": [Player(control="none")] * 2}
    level = scenario.level.model_copy(update=changes | {"entities": [], "triggers": [], "regions": []})
    kinds = {name: kind.model_copy(update={"cloaked": False}) for name, kind in scenario.rules.kinds.items()}
    # Stats are cached by the layers that the rules came from.
    rules = replace(scenario.rules, kinds=kinds, layers=scenario.rules.layers[:1] + scenario.rules.layers)
    return replace(scenario, level=level, terrain=terrain, rules=rules)


def play_duel(arena: Scenario, first: str, second: str, budget: float = BUDGET) -> Duel:
    """Both attack-move. They use the abilities that they would by themselves, and have no upgrades."""
    world, kinds = populate(arena, 0), [arena.rules.index(name) for name in (first, second)]
    worths = np.maximum(world.stats.worth[kinds], MIN_WORTH).tolist()
    counts = equal_counts(worths[0], worths[1], budget)
    for player, (name, count) in enumerate(zip((first, second), counts, strict=True), 1):
        execute(
            world,
            Spawn(player, name, _block(arena.rules.kinds[name].extent, count, player), 180 * (player - 1)),
        )
    versus = world.stats.versus
    while (versus[kinds[0], kinds[1]] or versus[kinds[1], kinds[0]]) and world.tick < LIMIT_TICKS:
        if world.tick % ORDER_TICKS == 0:
            _send_idle_units(world)
        advance(world)
        if not (_left(world, 1) and _left(world, 2)) and not len(world.shots):
            break
    one, other = (_left(world, player) / count for player, count in enumerate(counts, 1))
    winner = None if bool(one) == bool(other) else first if one else second
    return Duel(
        (first, second), counts, winner, (round(one, 3), round(other, 3)), world.tick / TICKS_PER_SECOND
    )


def equal_counts(worth: float, other_worth: float, budget: float) -> tuple[int, int]:
    """The dearer kind spends the budget, and the other as nearly the same as it can."""
    dear, cheap = max(worth, other_worth), min(worth, other_worth)
    few = max(round(min(budget, MAX_COUNT * cheap) / dear), 1)
    many = min(round(few * dear / cheap), MAX_COUNT)
    return (few, many) if worth >= other_worth else (many, few)


def _block(extent: float, count: int, player: int) -> tuple[tuple[float, float], ...]:
    """Three times as wide as it is deep."""
    step, files = 2 * extent + 0.6, math.ceil(math.sqrt(3 * count))
    ranks, places = np.divmod(np.arange(count), files)
    east = (GAP / 2 + extent + ranks * step) * (-1 if player == 1 else 1)
    points = np.stack([east, (places - (min(files, count) - 1) / 2) * step], axis=1) + SIZE / 2
    return tuple(map(tuple, points.clip(extent, SIZE - extent).tolist()))


def _send_idle_units(world: World) -> None:
    entities = world.entities
    for player in (1, 2):
        idle, enemies = (entities.player == player) & (entities.order == 0), entities.player == 3 - player
        if idle.any() and enemies.any():
            order = AttackMove(
                player, tuple(entities.id[idle].tolist()), tuple(entities.position[enemies][0].tolist())
            )
            if refusal(world, order) is None:
                execute(world, order)


def _left(world: World, player: int) -> float:
    """How many whole ones its health adds up to. What they have spawned doesn't count."""
    entities = world.entities
    own = (entities.player == player) & (entities.generation == 0)
    return float((entities.health[own] / entities.max_health[own]).sum())

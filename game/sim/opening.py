"""The world as a match begins: populated, with gatherers sent to mine and patrols set off."""

import numpy as np

from game.content.levels.level import StartingPlacement
from game.content.levels.scenario import Scenario
from game.content.levels.veterans import VeteranPlacement
from game.geometry.exact import lengths
from game.sim.commands import Gather
from game.sim.commands.execution import execute, refusal
from game.sim.lifecycle import populate
from game.sim.missions.occurrences import begin_watching
from game.sim.orders.patrol import State
from game.sim.orders.queue import give
from game.sim.schema import onto_map
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import Order
from game.sim.state.time import FOREVER
from game.sim.state.world import World


def opening_world(scenario: Scenario, seed: int) -> World:
    """Gatherers that a level places by hand stay idle, as do those whose side knows of no resource."""
    world, level = populate(scenario, seed), scenario.level
    entities, stats = world.entities, world.stats
    starting = np.arange(len(entities)) >= len(entities) - sum(
        isinstance(each, StartingPlacement) for each in level.entities
    )
    resources = np.flatnonzero(stats.resource[entities.kind])
    for player in range(1, len(level.players) + 1):
        rows = np.flatnonzero(starting & (entities.player == player) & stats.gathers[entities.kind])
        if len(rows):
            distances = lengths(entities.position[resources] - entities.position[rows[0]])
            targets = entities.id[resources[np.argsort(distances, kind="stable")]].tolist()
            orders = (Gather(player, entities.id[rows].tolist(), target) for target in targets)
            if order := next((each for each in orders if refusal(world, each) is None), None):
                execute(world, order)
    placed = (each for each in level.entities if each.player <= len(level.players))
    for row, each in enumerate(placed):
        for stop in [*each.patrol, entities.position[row].tolist()] if each.patrol else ():
            give(world, np.array([row]), Order.PATROL, onto_map(world, stop), True, state=State.LOOPING)
        if isinstance(each, VeteranPlacement):
            _promote(world, row, each.rank)
    begin_watching(world)
    return world


def _promote(world: World, row: int, rank: int) -> None:
    """Of a new entity, which has no status yet."""
    entities, stats, earned = world.entities, world.stats, (world.entities.kind[row], rank - 1)
    entities.rank[row], entities.experience[row] = rank, stats.rank_experience[earned]
    entities.statuses[row, 0], entities.status_ends[row, 0] = stats.rank_statuses[earned], FOREVER
    entities.statuses_changed[row] = True
    refresh_stats(world)

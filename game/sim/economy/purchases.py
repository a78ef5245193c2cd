"""Whether a player can have a kind or an upgrade: its requirements, its price and its supply."""

import math
from typing import Protocol

import numpy as np

from game.compiled import kernel
from game.content.levels.level import MAX_ENTITIES
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Records
from game.sim.state.entities import Appearance, Production
from game.sim.state.players import Players
from game.sim.state.stats import Stats
from game.sim.state.world import World


class Holdings(Protocol):
    """A `World`, or a player's `Observation` of one."""

    @property
    def rules(self) -> Rules: ...
    @property
    def stats(self) -> Stats: ...
    @property
    def entities(self) -> Appearance: ...
    @property
    def production(self) -> Production: ...
    @property
    def players(self) -> Players: ...


def purchase_refusal(world: Holdings, player: int, name: str) -> str | None:
    """Why a player can't buy a kind or an upgrade, wherever it is to be made."""
    entities, product = world.entities, world.rules.product(name)
    if product.requires:
        owned = entities.kind[(entities.player == player) & (entities.progress >= 1)]
        for needed in world.stats.unmet_requirements(product, owned):
            return f"Requires a finished {world.rules.kinds[needed].title.lower()}."
    if (short := product.cost - world.players.credits[player]) > 0:
        return f"Not enough credits: {math.ceil(short)} more needed."
    if len(entities) + len(world.production) >= MAX_ENTITIES and (
        np.count_nonzero(entities.player == player) + np.count_nonzero(world.production.player == player)
        >= MAX_ENTITIES
    ):
        return f"A player can have at most {MAX_ENTITIES:,} units and buildings."
    return None


def supply(world: World, player: int) -> tuple[int, int, int]:
    """The supply that a player's units use, what their queues will use, and their cap."""
    return _supply(world.entities.records, world.production.records, world.stats.records, player)


@kernel
def _supply(entities: Records, production: Records, kinds: Records, player: int) -> tuple[int, int, int]:
    used = queued = cap = 0
    for entity in entities:
        if entity.player == player:
            used += 0 if entity.free_of_supply else kinds[entity.kind].supply
            cap += kinds[entity.kind].supply_given if entity.progress >= 1 else 0
    for item in production:
        if item.player == player and item.kind >= 0:
            queued += kinds[item.kind].supply
    return used, queued, cap

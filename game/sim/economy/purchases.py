"""Whether a player can have a kind or an upgrade: its requirements, its price and its supply."""

import math
from typing import Protocol

import numpy as np

from game.compiled import entry_kernel
from game.content.levels.level import MAX_ENTITIES
from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.content.rules.technology import Upgrade
from game.sim.state.entities import Appearance, EntityRecords, Production, ProductionRecords
from game.sim.state.players import Players
from game.sim.state.stats import Stats, StatsRecords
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
    def upgrades_of(self, player: int) -> frozenset[str]: ...
    def forbidden_to(self, player: int) -> frozenset[str]: ...


def requirement_refusal(world: Holdings, player: int, product: Kind | Upgrade | Ability) -> str | None:
    """What it `requires` that the player lacks, or else the credits; or that a trigger forbids it."""
    entities, rules = world.entities, world.rules
    for name in world.forbidden_to(player):
        if any(product is table.get(name) for table in (rules.kinds, rules.upgrades, rules.abilities)):
            return f"{product.title} is not available in this mission."
    if product.requires:
        owned = entities.kind[(entities.player == player) & (entities.progress >= 1)]
        for needed in world.stats.unmet_requirements(product, owned, world.upgrades_of(player)):
            title = rules.product(needed).title
            return f"Requires a finished {title.lower()}." if needed in rules.kinds else f"Requires {title}."
    if (short := product.cost - world.players.credits[player]) > 0:
        return f"Not enough credits: {math.ceil(short)} more needed."
    return None


def research_refusal(world: Holdings, player: int, name: str) -> str | None:
    """Why an upgrade is not to be had at any price: the player has it, or one that it excludes."""
    queue, upgrades, names = world.production, world.rules.upgrades, list(world.rules.upgrades)
    done = world.upgrades_of(player)
    begun = {names[each] for each in queue.upgrade[(queue.player == player) & (queue.upgrade >= 0)]}
    if name in done | begun:
        return f"{upgrades[name].title} is already {'' if name in done else 'being '}researched."
    for other in sorted(done | begun):
        if other in upgrades[name].excludes or name in upgrades[other].excludes:
            return f"You chose {upgrades[other].title} instead."
    return None


def purchase_refusal(world: Holdings, player: int, name: str) -> str | None:
    """Why a player can't buy a kind or an upgrade, wherever it is to be made."""
    entities = world.entities
    if name in world.rules.upgrades and (reason := research_refusal(world, player, name)):
        return reason
    if reason := requirement_refusal(world, player, world.rules.product(name)):
        return reason
    if len(entities) + len(world.production) >= MAX_ENTITIES and (
        np.count_nonzero(entities.player == player) + np.count_nonzero(world.production.player == player)
        >= MAX_ENTITIES
    ):
        return f"A player can have at most {MAX_ENTITIES:,} units and buildings."
    return None


def lacks_supply(world: World, player: int, kind: int) -> bool:
    """Whether one more batch of a kind in the queues would take a player past their cap."""
    if not (needed := world.stats.supply[kind] * world.stats.batch[kind]):
        return False
    used, queued, cap = supply(world, player)
    return bool(used + queued + needed > cap)


def supply(world: World, player: int) -> tuple[int, int, int]:
    """The supply that a player's units use, what their queues will use, and their cap."""
    return _count_supply(world.entities.records, world.production.records, world.stats.records, player)


@entry_kernel
def _count_supply(
    entities: EntityRecords, production: ProductionRecords, kinds: StatsRecords, player: int
) -> tuple[int, int, int]:
    used = queued = cap = 0
    for entity in entities:
        if entity.player == player:
            used += 0 if entity.free_of_supply else kinds[entity.kind].supply
            cap += kinds[entity.kind].supply_given if entity.progress >= 1 else 0
    for item in production:
        if item.player == player and item.kind >= 0 and not item.unpaid:
            queued += kinds[item.kind].supply * kinds[item.kind].batch
    return used, queued, cap

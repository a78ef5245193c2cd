"""What one player can know. The view, the HUD, sound and computer players read nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Annotated, Any

import numpy as np

from game.compiled import entry_kernel
from game.content.files.documents import Document
from game.content.files.sources import CachedSource, MemorySource
from game.content.levels.scenario import Scenario
from game.content.levels.seats import seen_by_others
from game.content.rules.ruleset import Rules, RulesFile, RulesLayer
from game.content.rules.values import MAX_ABILITIES
from game.geometry.arrays import Bytes, Flags, Ints, Mask, Record, Records
from game.sim.economy.purchases import supply
from game.sim.missions.directives import Direction, direction_of
from game.sim.missions.messages import Speech, messages_of
from game.sim.missions.objectives import Objective, objectives_of
from game.sim.state.entities import (
    Appearance,
    EntityRecords,
    Equipment,
    Instructions,
    Production,
    QueuedOrders,
    Rallies,
    ShotRecords,
    Shots,
)
from game.sim.state.events import Events, TickEvents
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT, MemoryRecords, SideGrid
from game.sim.state.players import PlayerRecords, Players
from game.sim.state.stats import Stats
from game.sim.state.table import column
from game.sim.state.world import World
from game.sim.vision.knowledge import copy_appearance

__all__ = ["EVERYONE", "Objective", "Observation", "Sight", "Sightings", "observe"]

EVERYONE = 0
"""Observe as this player to see through all fog, as a spectator does."""


class Sight(IntEnum):
    UNEXPLORED = 0
    REMEMBERED = 1
    VISIBLE = 2


class Sightings(Equipment, Instructions, Appearance):
    """The entities that a side sees, oldest first, and then those that it remembers.

    The `Instructions` and `Equipment` columns are blank for other sides.
    """

    remembered = column(np.bool_)
    """It is out of sight, and shown as it was last seen."""
    ready_tick = column(np.int32)
    """When the weapon that it last fired is, or was, reloaded. Blank for other sides."""


SightingRecords = Annotated[Records, Sightings.record_type]
_NO_PASSENGERS, _NO_ORDERS, _NO_RALLIES = Sightings(), QueuedOrders(), Rallies()
_NO_PRODUCTION, _NO_SHOTS = Production(), Shots()


@dataclass(frozen=True, eq=False)
class Observation:
    """A copy: later ticks don't change it."""

    player: int
    tick: int
    scenario: Scenario
    """Under fog, its level has no script or regions, and of the entities only props and the side's own.
    Other sides have no `start`, though `start_places` lists all of the map's."""
    stats: Stats
    entities: Sightings
    passengers: Sightings
    """The side's units that are in transports. They are not among the `entities`."""
    names: Mapping[int, str]
    """By id, for the entities that the level named."""
    queued_orders: QueuedOrders
    rallies: Rallies
    production: Production
    shots: Shots
    events: Sequence[Events]
    """Those of the last tick."""
    sight: Ints | None
    """uint8, each cell's `Sight`; None without fog. The same array for as long as nothing changes."""
    players: Players
    """Teams and outcomes. Other sides' credits are blank, as are their kills and losses until it is over."""
    supply_used: int
    """With that of the units still in queues."""
    supply_cap: int
    upgrades: frozenset[str]
    objectives: tuple[Objective, ...]
    messages: tuple[Speech, ...]
    """The latest that triggers have sent, oldest first."""
    direction: Direction
    """The light, music, countdowns, counters and bans that triggers have set."""
    over: bool

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def credits(self) -> float:
        return float(self.players.credits[self.player])

    def upgrades_of(self, player: int) -> frozenset[str]:
        """Only the observer's own are known."""
        return self.upgrades if player == self.player else frozenset()

    def forbidden_to(self, player: int) -> frozenset[str]:
        """The kinds, upgrades and abilities that triggers keep from the observer."""
        return self.direction.forbidden if player == self.player else frozenset()

    def stats_at(self, row: int) -> Record:
        """The stats of one of the `entities`, with its statuses and the upgrades that are known."""
        entities, stats = self.entities, self.stats
        upgraded = stats.upgraded(self.upgrades_of(entities.player[row]))
        return stats.with_statuses(upgraded, entities.kind[row], entities.statuses[row])[0]


def observe(world: World, player: int) -> Observation:
    """Learners call this thousands of times a second, so an empty table costs nothing."""
    entities, production, over = world.entities, world.production, world.clock.over.item()
    standings, friends = world.players.copy(), np.empty(len(world.players), bool)
    own_side = _blank_other_sides(standings.records, player, over, friends)
    side, fogged = own_side or ALL_SIDES, player != EVERYONE and len(world.fog) > 0
    sightings, passengers, names = _sightings(world, own_side, friends)
    orders, rallies, shots = _NO_ORDERS, _NO_RALLIES, _NO_SHOTS
    if len(queue := world.queued_orders):
        orders = queue.take(friends[entities.player[entities.rows_of(queue.unit)]].nonzero()[0])
        orders.group[:] = 0
    if len(points := world.rallies):
        rallies = points.take(friends[entities.player[entities.rows_of(points.building)]].nonzero()[0])
    if len(world.shots):
        shots = world.shots.copy()
        if (count := _keep_seen(shots.records, side)) < len(shots):
            shots.head(count)
    used, queued, cap = supply(world, player)
    return Observation(
        player=player,
        tick=world.tick,
        scenario=_known_scenario(world, side, friends) if fogged else world.scenario,
        stats=world.stats,
        entities=sightings,
        passengers=passengers,
        names=names,
        queued_orders=orders,
        rallies=rallies,
        production=production.take(friends[production.player].nonzero()[0])
        if len(production)
        else _NO_PRODUCTION,
        shots=shots,
        events=_Witnessed(world.recent, player, side),
        sight=world.derived(_SightGrids).of(world, side) if fogged else None,
        players=standings,
        supply_used=used + queued,
        supply_cap=cap,
        upgrades=world.upgrades_of(player),
        objectives=objectives_of(world, player),
        messages=messages_of(world, player),
        direction=direction_of(world, player),
        over=over,
    )


@entry_kernel
def _blank_other_sides(standings: PlayerRecords, player: int, over: bool, friends: Flags) -> int:
    """Fill in whose secrets the player knows, and return its side."""
    side = standings[player].side
    for number, other in enumerate(standings):
        friends[number] = player == EVERYONE or other.side == side
        if not friends[number]:
            other.credits = other.earned = other.entities_made = 0
            other.kills, other.losses = other.kills * over, other.losses * over
    return int(side)


@entry_kernel
def _keep_seen(shots: ShotRecords, side: int) -> int:
    """Move those that a side sees to the front, and return how many they are."""
    count = 0
    for shot in shots:
        shot.seen_by &= side
        if shot.seen_by:
            shots[count] = shot
            count += 1
    return count


def _sightings(world: World, side: int, friends: Mask) -> tuple[Sightings, Sightings, dict[int, str]]:
    """The entities, the passengers, and the names that the level gave to any of them."""
    entities, memories, placements = (
        world.entities.records,
        world.memories.records,
        world.scenario.level.entities,
    )
    room = len(entities) + len(memories)
    sightings, passengers, named = Sightings(room), _NO_PASSENGERS, np.empty((room, 2), np.int64)
    count, names, carried = _fill_sightings(sightings.records, entities, memories, side, friends, named)
    if count < room:
        sightings.head(count)
    if carried:
        passengers = sightings.take(sightings.carrier.nonzero()[0])
        sightings.drop(sightings.carrier > 0)
    bearers = ((entity, placements[index]) for entity, index in named[:names].tolist())
    return sightings, passengers, {entity: str(it.name) for entity, it in bearers if not it.hide_name}


@entry_kernel
def _fill_sightings(
    sightings: SightingRecords,
    entities: EntityRecords,
    memories: MemoryRecords,
    side: int,
    friends: Flags,
    named: Annotated[Ints, np.int64, 2],
) -> tuple[int, int, bool]:
    """With `side` 0, nothing is hidden. `named` gets (id, name) for the named ones.

    Returns how many there are, how many are named, and whether any is a passenger.
    """
    count, names, carried = 0, 0, False
    for entity in entities:
        if side == 0 or entity.seen_by & side:
            seen = sightings[count]
            copy_appearance(seen, entity)
            if friends[entity.player]:
                seen.stance, seen.order, seen.order_target = entity.stance, entity.order, entity.order_target
                seen.order_goal, seen.order_ability, seen.serial = (
                    entity.order_goal,
                    entity.order_ability,
                    entity.serial,
                )
                seen.repeats, seen.carrier, seen.seats_used = (
                    entity.repeats,
                    entity.carrier,
                    entity.seats_used,
                )
                seen.windup_end, seen.autocast_off = entity.windup_end, entity.autocast_off
                seen.ready_tick, carried = entity.ready_tick, carried or entity.carrier != 0
                for slot in range(MAX_ABILITIES):
                    seen.ability_ready[slot] = entity.ability_ready[slot]
            named[names, 0], named[names, 1] = entity.id, entity.name
            count, names = count + 1, names + (entity.name >= 0)
    for memory in memories:
        if memory.held_by & side:
            copy_appearance(sightings[count], memory)
            sightings[count].remembered, named[names, 0], named[names, 1] = True, memory.id, memory.name
            count, names = count + 1, names + (memory.name >= 0)
    return count, names, carried


def _known_scenarios(_: World) -> dict[int, Scenario]:
    return {}


def _known_scenario(world: World, side: int, friends: Mask) -> Scenario:
    """The level as a side knows it under fog: the map and its own forces, and nothing of the script."""
    scenarios, level, kinds = world.derived(_known_scenarios), world.scenario.level, world.rules.kinds
    if side not in scenarios:
        own = set(friends.nonzero()[0].tolist())
        players = [
            seat if number in own else seen_by_others(level, world.rules, number)
            for number, seat in enumerate(level.players, 1)
        ]
        entities = [
            each
            for each in level.entities
            if each.player in own or (not each.player and kinds[each.kind].category == "prop")
        ]
        overrides = world.scenario.overrides
        scenarios[side] = replace(
            world.scenario,
            level=level.model_copy(
                update={
                    "players": players,
                    "entities": entities,
                    "triggers": [],
                    "regions": [],
                    "variables": {},
                }
            ),
            rules=replace(world.rules, layers=tuple(map(_without_its_level, world.rules.layers))),
            overrides=overrides.model_copy(
                update={"players": overrides.players and players, "variables": {}, "veterans": []}
            ),
            document=Document(world.scenario.document.label, "", {}),
            folder=CachedSource(MemorySource({})),
        )
    return scenarios[side]


def _without_its_level(layer: RulesLayer) -> RulesLayer:
    """A level that has rules of its own is itself one of the rules' files."""
    if not layer.in_level:
        return layer
    rules = RulesFile.model_validate({"format": 1, **layer.rules.sections()})
    return replace(layer, document=Document(layer.document.label, "", {}), rules=rules)


class _Witnessed(Sequence[Events]):
    """The events that a player saw. Few bots read them, so they are picked out when they are first read."""

    def __init__(self, events: TickEvents, player: int, side: int) -> None:
        self._events, self._player, self._side = events, player, side

    @cached_property
    def _seen(self) -> tuple[Events, ...]:
        if self._player == EVERYONE:
            return tuple(self._events)
        found = []
        for each in self._events:
            seen = each.player == self._player if each.seen_by is None else each.seen_by & self._side
            if len(rows := seen.nonzero()[0]):
                found.append(each.take(rows))
        return tuple(found)

    def __len__(self) -> int:
        return len(self._seen)

    def __getitem__(self, index: Any) -> Any:
        return self._seen[index]

    def __eq__(self, other: object) -> bool:
        return self._seen == other

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._seen,)


class _SightGrids:
    def __init__(self, _: World) -> None:
        self._latest: dict[int, tuple[int, Ints]] = {}

    def of(self, world: World, side: int) -> Ints:
        update = int(world.clock.sight_updates[0])
        made_at, grid = self._latest.get(side, (-1, None))
        if grid is None or made_at != update:
            fresh = np.empty(world.fog_grid.shape, np.uint8)
            if _fill_sight(world.fog_grid, side, fresh, fresh if grid is None else grid) or grid is None:
                grid = fresh
            self._latest[side] = update, grid
        return grid


@entry_kernel
def _fill_sight(fog: SideGrid, side: int, sight: Bytes, last: Bytes) -> bool:
    """Returns whether it differs from the `last`."""
    seen, explored, changes = np.uint16(side), np.uint16(side << EXPLORED_SHIFT), np.uint8(0)
    for line in range(np.uint64(len(fog))):
        for x in range(np.uint64(fog.shape[1])):
            sight[line, x] = (fog[line, x] & explored != 0) + (fog[line, x] & seen != 0)
            changes = np.uint8(changes | sight[line, x] ^ last[line, x])
    return bool(changes)

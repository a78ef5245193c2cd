"""Whether a world from a file is safe to run. Kernels don't check their indices, so this must.

It asks less than `sim/invariants.py` does, because a file that the game wrote must never be refused.
"""

from collections.abc import Iterator

import numpy as np

from game.content.levels.expressions import MAX_VALUE
from game.content.levels.level import MAX_PLAYERS
from game.content.levels.trigger_actions import Message, SetObjective, Wait
from game.content.rules.kinds import MAX_RANKS, MAX_SEATS
from game.content.rules.values import MAX_ABILITIES, MAX_WEAPONS
from game.geometry.arrays import Array
from game.match.storage.records import DamagedError
from game.sim.missions.script import Script
from game.sim.navigation.lattice import width_of
from game.sim.state.entities import Order
from game.sim.state.fog import ALL_SIDES
from game.sim.state.motion import MAX_GROUP_WAYPOINTS, MAX_WAYPOINTS, NO_SPEED_LIMIT
from game.sim.state.world import World

MARGIN = 8192
"""Metres outside the map at which a point may lie, such as where a slow shell expects its target."""
MAX_COUNTER = 2**30
"""Ticks and counts are kept in 32 bits, and go on rising."""


def check_world(world: World) -> None:
    ranges = column_ranges(world)
    for name, array in world.arrays().items():
        low, high = ranges.get(name) or ranges.get(name.partition(".")[2]) or (-np.inf, np.inf)
        if array.size and not low <= array.min() <= array.max() <= high:
            raise DamagedError(f"{name} is out of range")
    for name, sound in _relations(world):
        if not np.all(sound):
            raise DamagedError(f"{name} doesn't fit the rest")


def column_ranges(world: World) -> dict[str, tuple[float, float]]:
    """The lowest and highest values, for a column of one table or of any."""
    rules, level, script = world.rules, world.scenario.level, world.derived(Script)
    angles = "heading", "turret", "detour"
    ticks = (
        "wait_until",
        "ready_tick",
        "fired_tick",
        "arrival_tick",
        "first_tick",
        "hit_tick",
        "chase_tick",
        "detour_tick",
        "hurt_tick",
        "weapon_ready",
        "ability_ready",
        "status_ends",
        "windup_end",
        "ends_tick",
    )
    counters = "tick", "serial", "entities_made", "groups_formed", "price", "kills", "losses"
    on_map = -MARGIN, max(world.terrain.size) + MARGIN
    declared = {
        f"{table}.{name}": (0, max(column.choices)) if column.choices else on_map
        for table, rows in world.tables().items()
        for name, column in rows.columns.items()
        if column.choices or (column.is_point and name != "velocity")
    }
    return {
        **declared,
        **dict.fromkeys(angles, (-1e9, 1e9)),
        **dict.fromkeys(ticks, (-MAX_COUNTER, 2**31 - 1)),
        **dict.fromkeys(counters, (0, MAX_COUNTER)),
        "route": on_map,
        **dict.fromkeys(("side", "seen_by", "held_by", "exposed_to", "detected_by"), (0, ALL_SIDES)),
        **dict.fromkeys(("cargo", "loosened", "credits", "earned", "damage"), (-1, 1e30)),
        **dict.fromkeys(("max_health", "shield", "max_shield", "experience"), (0, 1e30)),
        **dict.fromkeys(("order_ability", "ability"), (0, MAX_ABILITIES - 1)),
        "slot": (0, MAX_WEAPONS + MAX_ABILITIES - 1),
        "statuses": (-1, len(rules.statuses) - 1),
        "rank": (0, MAX_RANKS),
        "seats_used": (0, MAX_SEATS),
        "hurt_by_player": (0, len(level.players)),
        "health": (-1e30, 1e30),
        "velocity": (-1000, 1000),
        "reach": (-MARGIN, 1e6),
        "radius": (0, 4096),
        "progress": (0, 1.001),
        "kind": (0, len(rules.kinds) - 1),
        "production.kind": (-1, len(rules.kinds) - 1),
        "upgrade": (0, len(rules.upgrades) - 1),
        "production.upgrade": (-1, len(rules.upgrades) - 1),
        "player": (0, len(level.players)),
        "team": (0, 2 * MAX_PLAYERS),
        "name": (-1, len(level.entities) - 1),
        "waypoints": (0, MAX_WAYPOINTS),
        "group_members.group": (0, len(script.groups) - 1),
        "id": (1, 2**31 - 1),
        "points": (0, MAX_GROUP_WAYPOINTS + 1),
        "width": (1, max(width_of(radius) for radius in [0.5, *world.stats.radius[world.stats.mobile]])),
        "speed_limit": (0, NO_SPEED_LIMIT),
        **dict.fromkeys(("sight_updates", "draws", "messages", "message_log.serial"), (0, 2**62)),
        **dict.fromkeys(("value", "values"), (-MAX_VALUE, MAX_VALUE)),
        **dict.fromkeys(("action", "directives.set_by"), (0, len(script.actions) - 1)),
        "subject": (0, 2**31 - 1),
        "watch": (0, len(script.watches) - 1),
    }


def _relations(world: World) -> Iterator[tuple[str, Array | bool]]:
    entities, production, objectives = world.entities, world.production, world.objectives
    for name, table in (("entities", entities), ("births", world.births), ("groups", world.groups)):
        yield f"{name}.id", len(np.unique(table.id)) == len(table)
    yield "entities.id", np.isin(entities.id, world.births.id)
    yield "groups.id", world.groups.id <= world.clock.groups_formed[0]
    stats, queue = world.stats, world.queued_orders
    mobile = stats.mobile[entities.kind]
    yield "entities.blueprint", ~(entities.blueprint & mobile)
    yield "entities.landmark", ~entities.landmark | world.stats.prop[entities.kind]
    yield "entities.position", (entities.position >= 0) & (entities.position <= world.terrain.size)
    yield (
        "memories.position",
        (world.memories.position >= 0) & (world.memories.position <= world.terrain.size),
    )
    yield "memories.player", world.memories.held_by & world.players.side[world.memories.player] == 0
    yield "entities.driving", ~entities.driving | mobile
    yield "queued_orders.unit", np.isin(world.queued_orders.unit, entities.id)
    yield "entities.has_queue", entities.has_queue == np.isin(entities.id, world.queued_orders.unit)
    yield "production.building", np.isin(production.building, entities.id)
    yield "production.kind", (production.kind < 0) != (production.upgrade < 0)
    yield "rallies.building", np.isin(world.rallies.building, entities.id)
    yield (
        "entities.carrier",
        (entities.carrier == 0) | (mobile & np.isin(entities.carrier, entities.id[entities.carrier == 0])),
    )
    yield "shots.slot", stats.has_payload(world.shots.kind, world.shots.slot)
    using, queued = entities.order == Order.USE, queue.order == Order.USE
    yield (
        "entities.order_ability",
        stats.has_payload(entities.kind[using], MAX_WEAPONS + entities.order_ability[using]),
    )
    users = entities.kind[entities.rows_of(queue.unit[queued])]
    yield "queued_orders.ability", stats.has_payload(users, MAX_WEAPONS + queue.ability[queued])
    for kinds, orders in (
        (entities.kind, entities.order),
        (entities.kind[entities.rows_of(queue.unit)], queue.order),
    ):
        yield "order", stats.armed[kinds[np.isin(orders, (Order.ATTACK, Order.ATTACK_GROUND))]]
    yield "entities.target", stats.armed[entities.kind[entities.target != 0]]
    yield "fog.cell", bool(len(world.fog)) == world.scenario.level.fog
    setters, waits, messages = (
        [number for number, each in enumerate(world.derived(Script).actions) if isinstance(each, sort)]
        for sort in (SetObjective, Wait, Message)
    )
    yield "waits.action", np.isin(world.waits.action, waits)
    yield "message_log.action", np.isin(world.message_log.action, messages)
    yield "objectives.set_by", np.isin([objectives.set_by, objectives.worded_by], setters)
    yield "objectives.marked_by", np.isin(objectives.marked_by, [-1, *setters])

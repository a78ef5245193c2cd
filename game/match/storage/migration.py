"""Brings the world of a format 1 save or replay up to the present format."""

from collections.abc import Mapping

import numpy as np

from game.content.levels.level import MAX_PLAYERS
from game.content.levels.trigger_actions import SpawnGroup
from game.geometry.arrays import Array
from game.match.storage.records import DamagedError
from game.sim.missions.script import Script
from game.sim.orders.system import ORDERS
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import Order
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.world import World

OLD_MAX_PLAYERS = 4
MAX_BIRTHS = 10**7
RENAMED = {
    "entities.stage": "entities.order_state",
    "entities.tries": "entities.failed_drives",
    "entities.legs": "entities.waypoints",
    "entities.backing": "entities.reversing",
    "recruits.entity": "group_members.entity",
    "recruits.group": "group_members.group",
}
STATES = {Order.NONE: (0, 0, 1, 2, 1), Order.ATTACK_MOVE: (0, 1, 2, 1, 3), Order.PATROL: (0, 0, 0, 1, 0)}
"""The state for each of the five stages that all orders once shared, where the numbers differ."""


def format_1_columns(blank: Mapping[str, Array]) -> dict[str, Array]:
    """The columns of a blank world, with the names and types that format 1 gave them."""
    history = np.zeros((0, OLD_MAX_PLAYERS + 1), np.float32)
    return {
        **{name: array for name, array in blank.items() if name not in RENAMED.values()},
        **{old: blank[new] for old, new in RENAMED.items()},
        "clock.next_id": np.ones(1, np.int64),
        "fog.cell": blank["fog.cell"].astype(np.uint8),
        **{f"entities.{name}": np.zeros(0, bool) for name in ("has_rally", "rally_gathers")},
        "entities.rally": np.zeros((0, 2)),
        "entities.hub": np.zeros(0, np.int32),
        "history.army": history,
        "history.earned": history,
    }


def convert_columns(stored: Mapping[str, Array]) -> dict[str, Array]:
    """Rename and widen them. Their values are yet to be checked."""
    arrays = {RENAMED.get(name, name): array for name, array in stored.items() if name != "entities.hub"}
    next_id = int(arrays.pop("clock.next_id", [1])[0])
    if not 0 < next_id <= MAX_BIRTHS:
        raise DamagedError("clock.next_id is out of range")
    arrays["births.id"] = np.arange(1, next_id, dtype=np.int32)
    if {"entities.id", "entities.rally", "entities.has_rally", "entities.rally_gathers"} <= arrays.keys():
        rallied, mining = arrays.pop("entities.has_rally"), arrays.pop("entities.rally_gathers")
        arrays["rallies.building"], arrays["rallies.goal"] = (
            arrays["entities.id"][rallied],
            arrays.pop("entities.rally")[rallied],
        )
        arrays["rallies.order"] = np.where(mining[rallied], Order.GATHER, Order.MOVE).astype(np.uint8)
    if "fog.cell" in arrays:
        explored, seen = np.divmod(arrays["fog.cell"].astype(np.uint16), 1 << OLD_MAX_PLAYERS)
        arrays["fog.cell"] = explored << EXPLORED_SHIFT | seen
    for name in arrays.keys() & {"history.army", "history.earned"}:
        arrays[name] = np.pad(arrays[name], [(0, 0), (0, MAX_PLAYERS - OLD_MAX_PLAYERS)])
    return arrays


def fill_in_new_columns(world: World) -> None:
    """For a world that has been checked."""
    entities, memories, queue, rules = world.entities, world.memories, world.production, world.rules
    entities.serial[:], world.players.entities_made[:] = entities.id, len(world.births)
    for table in (entities, memories):
        table.landmark[:] = world.stats.prop[table.kind] & (table.player == 0)
    entities.blueprint[:] = entities.progress == 0
    entities.seen_by[entities.blueprint] = world.players.side[entities.player[entities.blueprint]]
    memories.drop(memories.progress == 0)
    costs = [rules.product(name).cost for name in (*rules.kinds, *rules.upgrades)]
    numbers = np.where(queue.kind >= 0, queue.kind, len(rules.kinds) + queue.upgrade)
    queue.price[:] = np.take(costs, numbers)
    entities.weapon_ready[:, 0], world.shots.radius[:] = (
        entities.ready_tick,
        world.stats.splash[world.shots.kind],
    )
    memories.max_health[:] = world.stats.health[memories.kind]
    refresh_stats(world)
    _fill_in_orders(world)
    _fill_in_groups(world)


def _fill_in_orders(world: World) -> None:
    entities, queue = world.entities, world.queued_orders
    for order, states in STATES.items():
        rows = entities.order == order
        entities.order_state[rows] = np.take(states, entities.order_state[rows], mode="clip")
    entities.engagement[:] = np.take([each.engagement for each in ORDERS.values()], entities.order)
    entities.order_origin[:] = entities.post
    moved_on = (entities.order != Order.GUARD) & (
        (entities.order != Order.NONE) | (entities.order_state == 0)
    )
    entities.post[moved_on] = entities.position[moved_on]
    owners = entities.rows_of(queue.unit)
    looping = (entities.order[owners] == Order.PATROL) & (queue.order == Order.PATROL)
    queue.state[looping] = entities.order_state[owners[looping]]


def _fill_in_groups(world: World) -> None:
    """A group whose members had all died kept no row."""
    script, triggers = Script(world), world.scenario.level.triggers
    for index in np.flatnonzero(world.triggers.first_tick >= 0).tolist():
        for action in triggers[index].do:
            if isinstance(action, SpawnGroup) and action.group is not None:
                world.group_members.add(1, group=script.groups[action.group])

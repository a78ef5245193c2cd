"""Changes an entity's kind or its owner. It keeps its id."""

import numpy as np

from game.geometry.arrays import Ints, Mask, Records
from game.sim.lifecycle import cancel_items, forget_rallies, occupy_ground, start_cooldowns
from game.sim.orders.queue import finish_each, give
from game.sim.placement import place_as
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import Order
from game.sim.state.events import EventType
from game.sim.state.motion import Plan
from game.sim.state.world import World
from game.sim.transports import empty_out
from game.sim.vision.fog import mark_entities

ROLES = ("mobile", "armed", "gathers", "works", "boards", "carries", "bombards", "medium", "radius")
"""An entity whose new kind differs in any of these may be unable to go on with its orders."""


def change_kinds_and_owners(world: World, outcomes: Records) -> None:
    world.events.collect(world.entities)
    alive = world.entities.health > 0
    for row in np.flatnonzero(alive & (outcomes["new_kind"] > 0)).tolist():
        become(world, row, int(outcomes["new_kind"][row]) - 1)
    owners = outcomes["new_owner"] * alive
    for owner in np.unique(owners[owners > 0]).tolist():
        capture(world, np.flatnonzero(owners == owner), owner - 1)


def become(world: World, row: int, kind: int) -> None:
    """Nothing happens to a site or a passenger, or where the new kind has no room."""
    entities, stats, rows, old = world.entities, world.stats, np.array([row]), int(world.entities.kind[row])
    if (
        kind == old
        or entities.progress[row] < 1
        or entities.carrier[row]
        or (place := place_as(world, row, kind)) is None
    ):
        return
    if entities.seats_used[row] > stats.seats[kind]:
        empty_out(world, row)
    if any(stats.records[role][old] != stats.records[role][kind] for role in ROLES):
        give(world, rows, Order.NONE, (0, 0))
        entities.velocity[row] = entities.group[row] = 0
    else:
        drop_orders(
            world,
            (entities.id == entities.id[row]) & (entities.order == Order.USE),
            (world.queued_orders.unit == entities.id[row]) & (world.queued_orders.order == Order.USE),
        )
    _keep_what_it_can_make(world, row, kind)
    cooldowns = dict(zip(stats.abilities[old], entities.ability_ready[row].tolist(), strict=False))
    entities.kind[row], entities.position[row], entities.post[row] = kind, place, place
    entities.plan[row], entities.target[row], entities.autocast_off[row] = Plan.NONE, 0, 0
    entities.rank[row] = min(entities.rank[row], stats.ranks[kind])
    if not (stats.gathers[old] and stats.gathers[kind]):
        entities.cargo[row] = stats.amount[kind]
    start_cooldowns(world, rows)
    for slot, name in enumerate(stats.abilities[kind]):
        entities.ability_ready[row, slot] = cooldowns.get(name, entities.ability_ready[row, slot])
    if world.rules.kind_at(kind).neutral:
        capture(world, rows, 0)
    refresh_stats(world)
    occupy_ground(world, rows)
    mark_entities(world)
    world.events.report(EventType.TRANSFORMED, entities, rows)


def capture(world: World, rows: Ints, player: int) -> None:
    """Give entities to a player, or to nobody. Orders that were about them end."""
    entities, queue, memories, side = (
        world.entities,
        world.queued_orders,
        world.memories,
        world.players.side[player],
    )
    for row in rows[entities.seats_used[rows] > 0].tolist():
        empty_out(world, row)
    ids = entities.id[rows]
    world.events.report(EventType.SEIZED, entities, rows)
    cancel_items(world, np.isin(world.production.building, ids))
    forget_rallies(world, np.isin(entities.id, ids))
    give(world, rows, Order.NONE, (0, 0))
    drop_orders(
        world,
        np.isin(entities.order_target, ids) & (entities.order != Order.NONE),
        np.isin(queue.target, ids),
    )
    for references in (entities.target, entities.attacker, entities.obstacle):
        references[np.isin(references, ids)] = 0
    memories.held_by[np.isin(memories.id, ids)] &= ~side
    entities.player[rows], entities.repeats[rows], entities.exposed_to[rows] = player, False, 0
    entities.serial[rows] = world.players.entities_made[player] + 1 + np.arange(len(rows))
    world.players.entities_made[player] += len(rows)
    entities.seen_by[rows] |= side
    world.entity_changes += 1
    refresh_stats(world)
    world.events.report(EventType.CAPTURED, entities, rows)
    mark_entities(world)


def drop_orders(world: World, current: Mask, queued: Mask) -> None:
    """Masks of the entities whose orders end, and of the queued orders that go."""
    entities, queue = world.entities, world.queued_orders
    finish_each(world, current.nonzero()[0])
    if queued.any():
        queue.drop(queued)
        entities.has_queue[:] = np.isin(entities.id, queue.unit)


def _keep_what_it_can_make(world: World, row: int, kind: int) -> None:
    stats, queue, building = world.stats, world.production, world.entities.id[row]
    able = np.concatenate([stats.makes[kind], stats.researches[kind]]) & stats.building[kind]
    items = np.where(queue.kind >= 0, queue.kind, len(stats.records) + queue.upgrade)
    cancel_items(world, (queue.building == building) & ~able[items])
    if not stats.trains[kind]:
        world.rallies.drop(world.rallies.building == building)

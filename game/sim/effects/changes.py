"""Changes an entity's kind or its owner. It keeps its id."""

import numpy as np

from game.geometry.arrays import Ints, Mask, Records
from game.sim.lifecycle import cancel_items, forget_rallies, occupy_ground, start_cooldowns
from game.sim.orders.queue import finish_each, give
from game.sim.orders.system import ORDERS
from game.sim.placement import place_as
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import Order
from game.sim.state.events import EventType
from game.sim.state.motion import Plan
from game.sim.state.stats import Stats
from game.sim.state.world import World
from game.sim.transports import empty_out
from game.sim.vision.fog import mark_entities


def change_kinds_and_owners(world: World, outcomes: Records) -> None:
    alive = world.entities.health > 0
    if len(rows := np.flatnonzero(alive & (outcomes["new_kind"] > 0))):
        entities, kinds = world.entities, outcomes["new_kind"][rows] - 1
        become(world, rows, kinds)
        failed = rows[entities.kind[rows] != kinds]
        np.add.at(world.players.credits, entities.player[failed], outcomes["price"][failed])
    owners = outcomes["new_owner"] * alive
    for owner in np.unique(owners[owners > 0]).tolist():
        if not world.players.defeated[owner - 1]:
            capture(world, np.flatnonzero(owners == owner), owner - 1)


def become(world: World, rows: Ints, kinds: Ints) -> None:
    """Each its own new kind. Nothing happens to a site or a passenger, or where that has no room."""
    entities, stats = world.entities, world.stats
    able = (kinds != entities.kind[rows]) & (entities.progress[rows] >= 1) & (entities.carrier[rows] == 0)
    places, fit = place_as(world, rows[able], kinds[able])
    rows, kinds, places = rows[able][fit], kinds[able][fit], places[fit]
    if not len(rows):
        return
    empty_out(world, rows[entities.seats_used[rows] > stats.seats[kinds]])
    entities.position[rows] = entities.post[rows] = places
    olds = entities.kind[rows]
    for old, kind in sorted(set(zip(olds.tolist(), kinds.tolist(), strict=True))):
        _change_kind(world, rows[(olds == old) & (kinds == kind)], old, kind)
    entities.drop_off[np.isin(entities.drop_off, entities.id[rows])] = 0
    if len(unowned := rows[~(stats.mobile | stats.building)[kinds]]):
        capture(world, unowned, 0)
    refresh_stats(world)
    occupy_ground(world, rows)
    mark_entities(world)
    world.events.report(EventType.TRANSFORMED, entities, rows)


def _change_kind(world: World, rows: Ints, old: int, kind: int) -> None:
    entities, stats = world.entities, world.stats
    slots = [
        stats.abilities[kind].index(it) if it in stats.abilities[kind] else -1 for it in stats.abilities[old]
    ]
    _keep_what_it_can_do(world, rows, old, kind, slots)
    _keep_what_it_can_make(world, rows, kind)
    ready, turned_off = entities.ability_ready[rows], entities.autocast_off[rows]
    entities.kind[rows], entities.plan[rows], entities.target[rows] = kind, Plan.NONE, 0
    entities.rank[rows], entities.autocast_off[rows] = np.minimum(entities.rank[rows], stats.ranks[kind]), 0
    if not (stats.gathers[old] and stats.gathers[kind]):
        entities.cargo[rows] = stats.amount[kind]
    start_cooldowns(world, rows)
    for was, slot in enumerate(slots):
        if slot >= 0:
            entities.ability_ready[rows, slot] = ready[:, was]
            entities.autocast_off[rows] |= (turned_off >> was & 1) << slot


def _keep_what_it_can_do(world: World, rows: Ints, old: int, kind: int, slots: list[int]) -> None:
    """`slots` has the new slot of each of the old kind's abilities, or -1."""
    entities, queue, stats = world.entities, world.queued_orders, world.stats
    able, waiting = _orders_for(stats, kind), np.flatnonzero(np.isin(queue.unit, entities.id[rows]))
    current, queued = np.zeros(len(entities), bool), np.zeros(len(queue), bool)
    for lost, chosen, orders, abilities in (
        (current, rows, entities.order, entities.order_ability),
        (queued, waiting, queue.order, queue.ability),
    ):
        uses = chosen[orders[chosen] == Order.USE]
        moved = np.array(slots, int)[abilities[uses]]
        lost[chosen] = ~able[orders[chosen]]
        lost[uses], abilities[uses] = moved < 0, moved.clip(0)
    current[rows] |= stats.mobile[old] != stats.mobile[kind]
    if any(each[old] != each[kind] for each in (stats.mobile, stats.medium, stats.radius)):
        entities.velocity[rows] = entities.group[rows] = queue.group[waiting] = 0
    drop_orders(world, current, queued)


def _orders_for(stats: Stats, kind: int) -> Mask:
    """By `Order`: those that a kind can be given."""
    return np.array([any(it.able_kinds(stats)[kind] for it in each.commands) for each in ORDERS.values()])


def capture(world: World, rows: Ints, player: int) -> None:
    """Give entities to a player, or to nobody. Orders about them end, for the sides that see it."""
    entities, queue, memories, side = (
        world.entities,
        world.queued_orders,
        world.memories,
        world.players.side[player],
    )
    empty_out(world, rows[entities.seats_used[rows] > 0])
    ids = entities.id[rows]
    world.events.report(EventType.SEIZED, entities, rows)
    cancel_items(world, np.isin(world.production.building, ids))
    forget_rallies(world, np.isin(entities.id, ids))
    give(world, rows, Order.NONE, (0, 0))
    # The last item is for row -1: no target.
    witnesses, sides = np.zeros(len(entities) + 1, np.uint8), world.players.side[entities.player]
    witnesses[rows] = entities.seen_by[rows] | side

    def witnessed(targets: Ints, by: Ints) -> Mask:
        return np.asarray(witnesses[entities.rows_of(targets)] & by > 0)

    drop_orders(
        world,
        witnessed(entities.order_target, sides) & (entities.order != Order.NONE),
        witnessed(queue.target, sides[entities.rows_of(queue.unit)]),
    )
    for references in (entities.target, entities.attacker, entities.obstacle, entities.drop_off):
        references[witnessed(references, sides)] = 0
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


def _keep_what_it_can_make(world: World, rows: Ints, kind: int) -> None:
    stats, queue, buildings = world.stats, world.production, world.entities.id[rows]
    able = np.concatenate([stats.makes[kind], stats.researches[kind]]) & stats.building[kind]
    items = np.where(queue.kind >= 0, queue.kind, len(stats.records) + queue.upgrade)
    cancel_items(world, np.isin(queue.building, buildings) & ~able[items])
    if not stats.trains[kind]:
        world.rallies.drop(np.isin(world.rallies.building, buildings))

"""Buildings work through their queues, within the supply cap, and send what they make to the rally point."""

import math
from collections import Counter

import numpy as np

from game.compiled import entry_kernel
from game.geometry.exact import bearing
from game.sim.economy.purchases import lacks_supply, purchase_refusal, supply
from game.sim.economy.work import RETRY_TICKS, advanced
from game.sim.lifecycle import spawn
from game.sim.movement.exits import find_exit
from game.sim.rallies import first_rally, send_to_rally
from game.sim.state.effective_stats import refresh_stats, stats_of
from game.sim.state.events import EventType
from game.sim.state.ids import row_of
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.tables import Tables

REMINDER_TICKS = 15 * TICKS_PER_SECOND
DELIVERIES_A_TICK, ALMOST_DONE = 8, 1 - 1e-7
"""For each player. The rest are put back to a progress from which they finish on the next tick."""


def item_called(world: World, name: str) -> tuple[int, int]:
    """The kind and the upgrade of a queue's row, of which one is -1."""
    rules = world.rules
    return (rules.index(name), -1) if name in rules.kinds else (-1, list(rules.upgrades).index(name))


def start_item(world: World, player: int, building: int, name: str) -> None:
    kind, upgrade = item_called(world, name)
    price = world.rules.product(name).cost
    world.players.credits[player] -= price
    world.production.add(1, building=building, player=player, kind=kind, upgrade=upgrade, price=price)


def deliver_listed(world: World, tables: Tables, count: int) -> None:
    queue, delivered, served = world.production, [], Counter[int]()
    for item in tables.listed[:count].tolist():
        player = int(queue.player[item])
        if served[player] == DELIVERIES_A_TICK and queue.progress[item] >= 1:
            queue.progress[item] = ALMOST_DONE
        elif _deliver(world, item):
            delivered.append(item)
            served[player] += 1
    dropped = np.zeros(len(queue), bool)
    dropped[delivered] = True
    queue.drop(dropped)


def _deliver(world: World, item: int) -> bool:
    entities, stats, queue = world.entities, world.stats, world.production
    rows = entities.rows_of(queue.building[item : item + 1])
    row, player, kind = int(rows[0]), int(queue.player[item]), int(queue.kind[item])
    if kind < 0:
        world.research.add(1, player=player, upgrade=queue.upgrade[item])
        refresh_stats(world)
        name = list(world.rules.upgrades)[queue.upgrade[item]]
        world.events.report(EventType.RESEARCHED, entities, rows, name)
        return True
    if queue.unpaid[item]:
        if not (
            purchase_refusal(world, player, world.rules.names[kind]) or lacks_supply(world, player, kind)
        ):
            queue.unpaid[item], queue.price[item] = False, stats.cost[kind]
            world.players.credits[player] -= stats.cost[kind]
        return False
    used, _, cap = supply(world, player)
    if stats.supply[kind] and used + stats.supply[kind] * stats.batch[kind] > cap:
        if world.tick % REMINDER_TICKS == 0 or not queue.held_up[item]:
            world.events.report(EventType.SUPPLY_BLOCKED, entities, rows)
        queue.held_up[item] = True
        return False
    for _ in range(stats.batch[kind]):
        if (place := find_exit(world, row, kind, first_rally(world, row))) is None:
            return False
        east, north = place - entities.position[row]
        made = spawn(world, kind, player, place[None], math.degrees(bearing(east, north)))
        world.events.report(EventType.TRAINED, entities, made)
        send_to_rally(world, int(made[0]), row)
    if entities.repeats[row]:
        queue.add(1, building=entities.id[row], player=player, kind=kind, unpaid=True)
    return True


@entry_kernel
def work_on_queues(tables: Tables) -> int:
    """Advance the first item of each building, and list those to deliver or pay for. Those retry rarely."""
    busy = np.zeros(len(tables.entities), np.bool_)
    count = 0
    for row, item in enumerate(tables.production):
        building = row_of(tables.id_index, item.building)
        if busy[building]:
            continue
        busy[building], waiting = True, item.progress >= 1 or item.unpaid
        maker = stats_of(tables.stats, tables.entities[building])
        needed = (
            tables.stats[item.kind].build_seconds if item.kind >= 0 else tables.upgrade_seconds[item.upgrade]
        )
        if not (waiting or maker.stunned):
            item.progress = advanced(np.float64(item.progress), needed / maker.work_factor)
        if tables.tick % RETRY_TICKS == 0 if waiting else item.progress >= 1:
            tables.listed[count] = row
            count += 1
    return count

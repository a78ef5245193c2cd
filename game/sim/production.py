"""Buildings work through their queues, within the supply cap, and send what they make to the rally point."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Records
from game.geometry.exact import bearing
from game.sim.economy.purchases import supply
from game.sim.economy.work import RETRY_TICKS, advanced
from game.sim.lifecycle import spawn
from game.sim.movement.agents import ELBOW_ROOM
from game.sim.movement.exits import find_exit
from game.sim.movement.occupancy import Search, free_spots, parking_units
from game.sim.navigation.grid import known_grid
from game.sim.orders.queue import give
from game.sim.state.entities import Order
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World

MAX_RALLY_SPREAD = 32.0
REMINDER_TICKS = 15 * TICKS_PER_SECOND


def item_called(world: World, name: str) -> tuple[int, int]:
    """The kind and the upgrade of a queue's row, of which one is -1."""
    rules = world.rules
    return (rules.index(name), -1) if name in rules.kinds else (-1, list(rules.upgrades).index(name))


def start_item(world: World, player: int, building: int, name: str) -> None:
    kind, upgrade = item_called(world, name)
    price = world.rules.product(name).cost
    world.players.credits[player] -= price
    world.production.add(1, building=building, player=player, kind=kind, upgrade=upgrade, price=price)


def produce(world: World) -> None:
    queue = world.production
    if not len(queue):
        return
    seconds = world.derived(_item_seconds)
    ready = _work(world.tick, seconds, queue.records)
    if len(ready):
        delivered = np.zeros(len(queue), bool)
        delivered[ready] = [_deliver(world, item) for item in ready.tolist()]
        queue.drop(delivered)


def _item_seconds(world: World) -> Floats:
    """Each kind's, and then each upgrade's from the end."""
    upgrades = [upgrade.build_seconds for upgrade in world.rules.upgrades.values()]
    return np.array([*world.stats.build_seconds, *reversed(upgrades)], float)


def _deliver(world: World, item: int) -> bool:
    entities, stats, queue = world.entities, world.stats, world.production
    rows = entities.rows_of(queue.building[item : item + 1])
    row, player, kind = int(rows[0]), int(queue.player[item]), int(queue.kind[item])
    if kind < 0:
        world.research.add(1, player=player, upgrade=queue.upgrade[item])
        name = list(world.rules.upgrades)[queue.upgrade[item]]
        world.events.report(EventType.RESEARCHED, entities, rows, name)
        return True
    used, _, cap = supply(world, player)
    if stats.supply[kind] and used + stats.supply[kind] > cap:
        if world.tick % REMINDER_TICKS == 0 or not queue.held_up[item]:
            world.events.report(EventType.SUPPLY_BLOCKED, entities, rows)
        queue.held_up[item] = True
        return False
    place = find_exit(world, row, stats.radius[kind])
    if place is None:
        return False
    east, north = place - entities.position[row]
    made = spawn(world, kind, player, place[None], math.degrees(bearing(east, north)))
    world.events.report(EventType.TRAINED, entities, made)
    if entities.has_rally[row]:
        _send_to_rally(world, made, row)
    return True


def _send_to_rally(world: World, unit: Ints, building: int) -> None:
    """To mine there, or else to a place of its own among those that have gone before."""
    entities, kind = world.entities, world.entities.kind[unit[0]]
    player, rally = entities.player[building], entities.rally[building]
    if entities.rally_gathers[building] and world.stats.gathers[kind]:
        give(world, unit, Order.GATHER, rally)
        return
    search = Search(world.stats.radius[kind], spacing=ELBOW_ROOM, within=MAX_RALLY_SPREAD)
    others = parking_units(world, player)[:-1]  # It is the newest itself.
    spots = free_spots(known_grid(world, player), others, rally, search)
    give(world, unit, Order.MOVE, spots[0] if len(spots) else rally)


@kernel
def _work(tick: int, seconds: Floats, queue: Records) -> Ints:
    """Advance the first item of each building, and return those to deliver. One that waits retries rarely."""
    ready, busy = np.empty(len(queue), np.int64), np.empty(len(queue), np.int64)
    count = buildings = 0
    for row, item in enumerate(queue):
        earlier = 0
        while earlier < buildings and busy[earlier] != item.building:
            earlier += 1
        if earlier < buildings:
            continue
        busy[buildings] = item.building
        buildings += 1
        waiting = item.progress >= 1
        needed = seconds[item.kind] if item.kind >= 0 else seconds[-1 - item.upgrade]
        item.progress = advanced(np.float64(item.progress), needed)
        if item.progress >= 1 and (not waiting or tick % RETRY_TICKS == 0):
            ready[count] = row
            count += 1
    return ready[:count]

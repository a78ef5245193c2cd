"""Buildings work through their queues, within the supply cap, and send what they make to the rally point."""

import math

import numpy as np

from game.compiled import kernel
from game.content.kinds import Kind, Upgrade
from game.geometry.arrays import Floats, Ints, Mask
from game.geometry.exact import bearing
from game.sim.events import Happening
from game.sim.exits import find_exit
from game.sim.lifecycle import spawn
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.systems.orders import give
from game.sim.systems.working import RETRY_TICKS, advanced

REMINDER_TICKS = 15 * TICKS_PER_SECOND


def item_called(world: World, name: str) -> tuple[int, int]:
    """The kind and the upgrade of a queue's row, of which one is -1."""
    rules = world.rules
    return (rules.index(name), -1) if name in rules.kinds else (-1, list(rules.upgrades).index(name))


def item_spec(world: World, kind: int, upgrade: int) -> Kind | Upgrade:
    return world.rules.kind_at(kind) if kind >= 0 else list(world.rules.upgrades.values())[upgrade]


def enqueue(world: World, player: int, building: int, name: str) -> None:
    kind, upgrade = item_called(world, name)
    world.players.credits[player] -= item_spec(world, kind, upgrade).cost
    world.production.add(1, building=building, player=player, kind=kind, upgrade=upgrade)


def refund_item(world: World, building: int, index: int) -> None:
    queue = world.production
    item = np.flatnonzero(queue.building == building)[index]
    world.players.credits[queue.player[item]] += item_spec(world, queue.kind[item], queue.upgrade[item]).cost
    queue.drop(np.arange(len(queue)) == item)


def supply(world: World, player: int) -> tuple[int, int, int]:
    """The supply that a player's units use, what their queues will use, and their cap."""
    e, stats, queue = world.entities, world.stats, world.production
    return _supply(
        player, stats.supply, stats.supply_given, e.kind, e.player, e.progress, e.free_of_supply,
        queue.kind, queue.player,
    )  # fmt: skip


def produce(world: World) -> None:
    queue = world.production
    if not len(queue):
        return
    seconds = world.derived(_item_seconds)
    ready = _work(world.tick, seconds, queue.building, queue.kind, queue.upgrade, queue.progress)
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
        world.events.report(Happening.RESEARCHED, entities, rows, name)
        return True
    used, _, cap = supply(world, player)
    if stats.supply[kind] and used + stats.supply[kind] > cap:
        if world.tick % REMINDER_TICKS == 0 or not queue.held_up[item]:
            world.events.report(Happening.SUPPLY_BLOCKED, entities, rows)
        queue.held_up[item] = True
        return False
    towards = entities.rally[row] if entities.has_rally[row] else np.divide(world.terrain.size, 2)
    place = find_exit(world, row, stats.radius[kind], towards)
    if place is None:
        return False
    east, north = place - entities.position[row]
    made = spawn(world, kind, player, place[None], math.degrees(bearing(east, north)))
    world.events.report(Happening.TRAINED, entities, made)
    if entities.has_rally[row]:
        mines = entities.rally_gathers[row] and stats.gathers[kind]
        give(world, made, Order.GATHER if mines else Order.MOVE, entities.rally[row])
    return True


@kernel
def _work(tick: int, seconds: Floats, building: Ints, kind: Ints, upgrade: Ints, progress: Floats) -> Ints:
    """Advance the first item of each building, and return those to deliver. One that waits retries rarely."""
    ready, busy = np.empty(len(building), np.int64), np.empty(len(building), np.int64)
    count = buildings = 0
    for item in range(len(building)):
        earlier = 0
        while earlier < buildings and busy[earlier] != building[item]:
            earlier += 1
        if earlier < buildings:
            continue
        busy[buildings] = building[item]
        buildings += 1
        waiting = progress[item] >= 1
        needed = seconds[kind[item]] if kind[item] >= 0 else seconds[-1 - upgrade[item]]
        progress[item] = advanced(np.float64(progress[item]), needed)
        if progress[item] >= 1 and (not waiting or tick % RETRY_TICKS == 0):
            ready[count] = item
            count += 1
    return ready[:count]


@kernel
def _supply(
    owner: int, uses: Ints, gives: Ints, kind: Ints, player: Ints, progress: Floats, free: Mask,
    queued_kind: Ints, queued_player: Ints,
) -> tuple[int, int, int]:  # fmt: skip
    used = queued = cap = 0
    for row in range(len(kind)):
        if player[row] == owner:
            used += 0 if free[row] else uses[kind[row]]
            cap += gives[kind[row]] if progress[row] >= 1 else 0
    for item in range(len(queued_kind)):
        if queued_player[item] == owner and queued_kind[item] >= 0:
            queued += uses[queued_kind[item]]
    return used, queued, cap

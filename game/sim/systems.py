"""A system is one step of a tick: a kernel, and the Python that finishes what the kernel leaves to it."""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np

from game.compiled import Struct, entry_kernel
from game.compiled.addresses import call_at
from game.geometry.arrays import Records
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of

ANY_ORDERS = -1
CALL = np.dtype([("orders", np.int64), ("every", np.int64), ("kernel", np.int64), ("scratch", np.int64, 2)])
"""A `System` with addresses. One that is not needed has no `orders`."""


class System(NamedTuple):
    kernel: Any = None
    """An entry kernel, of the `Tables` and then the `scratch`. It returns 0 or None if it leaves nothing."""
    then: Callable[..., object] | None = None
    """It gets the world; and after a kernel, also the tables, what that returned, and the scratch."""
    scratch: tuple[Callable[[Tables], Struct], ...] = ()
    """At most two, for `Tables.scratch`."""
    when: Callable[[World], object] | None = None
    """It must read nothing that a kernel changes."""
    every: int = 1
    """It runs on the ticks that are multiples of this."""
    orders: int = ANY_ORDERS
    """It runs only if one of these bits is in `Tables.orders`."""


def run_ticks(world: World, systems: tuple[System, ...], count: int) -> None:
    """Stops early if the match ends. `world.recent` gets the last tick's events."""
    while count > 1:
        tables = tables_of(world)
        start, schedule = tables.tick, tables.scratch(_Schedule)
        schedule.plan(world, tables, systems)
        stopped_at, left = _run_kernels(tables, schedule, count)
        if tables.tick > start + 1:
            world.events.forget_earlier_ticks()
        world.clock.tick[0], count = tables.tick, count - (tables.tick - start)
        _finish_tick(world, tables, systems[stopped_at:], left)
        if world.clock.over.item():
            return
    if count:
        world.clock.tick[0] += 1
        _finish_tick(world, tables_of(world), systems, 0)


def _finish_tick(world: World, tables: Tables, systems: tuple[System, ...], left: int) -> None:
    """If the first system's kernel has been run, `left` is what it returned."""
    tick, outdated = tables.tick, False
    for kernel, then, scratch, when, every, orders in systems:
        if not left and (not orders & tables.orders or tick % every or (when and not when(world))):
            continue
        given: tuple[object, ...] = ()
        if kernel:
            if outdated:
                tables.update(world)
            room, outdated = [*map(tables.scratch, scratch)] if scratch else (), False
            if not (left := left or kernel(tables, *room)):
                continue
            given = tables, left, *room
        assert then
        tables.hand_back(world)
        then(world, *given)
        left, outdated = 0, True
    tables.hand_back(world)
    world.recent = world.events.end_tick()


class _Schedule(Struct):
    """The systems, for a kernel to call."""

    calls: Annotated[Records, CALL]

    def __init__(self, _: Tables) -> None:
        super().__init__()
        self._conditions: list[Callable[[World], object]] = []
        self._met: list[bool] | None = None

    def plan(self, world: World, tables: Tables, systems: tuple[System, ...]) -> None:
        self._conditions = self._conditions or [*{system.when: 0 for system in systems if system.when}]
        if (met := [bool(when(world)) for when in self._conditions]) != self._met:
            self._met, self.calls = met, np.zeros(len(systems), CALL)
            for number in (at for at, system in enumerate(systems) if not system.when or system.when(world)):
                kernel, _, scratch, _, every, orders = systems[number]
                addresses = [*(ctypes.addressof(tables.scratch(each)) for each in scratch), 0, 0]
                self.calls[number] = orders, every, kernel.address if kernel else 0, addresses[:2]


@entry_kernel
def _run_kernels(tables: Tables, schedule: _Schedule, ticks: int) -> tuple[int, int]:
    """Run ticks until Python is needed, which in a small fight is seldom.

    Returns the system that it stopped at, and what its kernel returned.
    """
    for each in range(ticks):
        if tables.flying + tables.volley > len(tables.shots):
            break
        if each:
            tables.reports.count = tables.reports.types = 0
        tables.tick += 1
        for number, call in enumerate(schedule.calls):
            if call.orders & tables.orders and tables.tick % call.every == 0:
                if not call.kernel:
                    return number, 0
                left = call_at(call.kernel, tables.address, call.scratch[0], call.scratch[1])
                if left:
                    return number, left
    return len(schedule.calls), 0

"""How a kernel asks for what only Python can do: drives, halts and events."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats
from game.sim.events import Happening
from game.sim.movement.driving import drive_to, halt
from game.sim.state.world import World

HALT, DRIVE = -2, -1
MOST_PER_ENTITY = 4


class Outbox:
    """Each row is (what, entity's row, x, y, reach). The first holds only how many follow it."""

    def __init__(self, world: World) -> None:
        self._world, self._rows = world, np.zeros((1, 5))

    def open(self) -> Floats:
        needed = MOST_PER_ENTITY * len(self._world.entities) + 1
        if len(self._rows) < needed:
            self._rows = np.zeros((2 * needed, 5))
        return self._rows

    def deliver(self) -> None:
        """Halts come before drives."""
        count = int(self._rows[0, 0])
        if not count:
            return
        self._rows[0, 0] = 0
        world, items = self._world, self._rows[1 : count + 1]
        whats = sorted(set(items[:, 0].tolist()))
        for what in whats:
            chosen = items if len(whats) == 1 else items.compress(items[:, 0] == what, axis=0)
            rows = chosen[:, 1].astype(int)
            if what == HALT:
                halt(world, rows)
            elif what == DRIVE:
                drive_to(world, rows, chosen[:, 2:4].copy(), chosen[:, 4].copy())
            else:
                world.events.report(Happening(int(what)), world.entities, rows)


@kernel
def note(outbox: Floats, what: int, row: int) -> int:
    """`what` is HALT, or the value of a `Happening`."""
    at = int(outbox[0, 0]) + 1
    outbox[0, 0], outbox[at, 0], outbox[at, 1] = at, what, row
    return at


@kernel
def ask_drive(outbox: Floats, row: int, points: Floats, point: int, reach: float) -> None:
    at = note(outbox, DRIVE, row)
    outbox[at, 2], outbox[at, 3], outbox[at, 4] = points[point, 0], points[point, 1], reach

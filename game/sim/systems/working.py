"""What mining, building and production have in common."""

from game.compiled import kernel
from game.geometry.arrays import Floats
from game.sim.state.world import TICK_SECONDS
from game.sim.systems.outbox import ask_drive

ARM = 0.8
"""How far from its own edge a unit can start work. It goes on until it is pushed twice as far."""
CROWDED_OUT = 4.0
"""A unit that stops within this many metres of its work is waiting its turn, and doesn't give up."""
MOST_TRIES = 4
RETRY_TICKS = 10
REPORT_TICKS = 10
"""Work in progress is reported this often."""


@kernel
def drive_to_work(outbox: Floats, row: int, points: Floats, point: int, both_radii: float) -> None:
    ask_drive(outbox, row, points, point, both_radii + 0.6 * ARM)


@kernel
def advanced(progress: float, seconds: float) -> float:
    """The progress after one more tick of work that takes `seconds`. Rounding never adds a tick."""
    step = TICK_SECONDS / seconds
    return 1.0 if progress + 1.5 * step > 1 else progress + step

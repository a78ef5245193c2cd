"""What mining, building and production have in common."""

from game.compiled import kernel
from game.geometry.arrays import Record
from game.sim.movement.driving import drive_to
from game.sim.state.world import TICK_SECONDS

WORK_REACH = 0.8
"""How far from its own edge a unit can start work. It goes on until it is pushed twice as far."""
CROWDED_OUT = 4.0
"""A unit that stops within this many metres of its work is waiting its turn, and doesn't give up."""
MAX_FAILED_DRIVES = 4
RETRY_TICKS = 10
REPORT_TICKS = 10
"""Work in progress is reported this often."""


@kernel
def drive_to_work(unit: Record, at: Record, both_radii: float) -> None:
    drive_to(unit, at.x, at.y, both_radii + 0.6 * WORK_REACH)


@kernel
def advanced(progress: float, seconds: float) -> float:
    """The progress after one more tick of work that takes `seconds`. Rounding never adds a tick."""
    step = TICK_SECONDS / seconds
    return 1.0 if progress + 1.5 * step > 1 else progress + step

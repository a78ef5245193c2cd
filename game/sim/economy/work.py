"""What mining, building and production have in common."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Record
from game.sim.health import change_health
from game.sim.movement.driving import drive_to
from game.sim.state.effective_stats import stats_of
from game.sim.state.events import EventType, report
from game.sim.state.world import TICK_SECONDS
from game.sim.tables import Tables

WORK_REACH = 0.8
"""How far from its own edge a unit can start work. It goes on until it is pushed twice as far."""
CROWDED_OUT = 4.0
"""A unit that stops within this many metres of its work is waiting its turn, and doesn't give up."""
MAX_FAILED_DRIVES = 4
RETRY_TICKS = 10
SITE_HEALTH = 0.1
"""The share of its health that a building starts with. The rest comes as it is built."""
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


@kernel
def build_up(tables: Tables, site: Record, rate: float) -> None:
    """One tick of a builder's work on a site, or of its own growth."""
    before, full = np.float64(site.progress), np.float64(site.max_health)
    site.progress = advanced(before, stats_of(tables.stats, site).build_seconds / rate)
    change_health(site, full * (1 - SITE_HEALTH) * (site.progress - before))
    if site.progress >= 1:
        report(tables.reports, EventType.CONSTRUCTED.value, site, 0)
        site.shield = site.max_shield
        # Rounding must not leave a scratch on a building that nobody hit.
        if site.health > 0.999 * full:
            change_health(site, full)

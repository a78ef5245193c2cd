"""Bases with no room to build."""

from collections.abc import Iterator

from game.checks.layout import LevelLayout
from game.content.problems import Problem, Severity
from game.sim.economy.sites import buildable
from game.sim.navigation.reach import passable

BASE_RADIUS = 24
"""Metres of driving from the start."""
MIN_SITES = 3


def check_building_space(layout: LevelLayout) -> Iterator[Problem]:
    stats = layout.stats
    sizes = layout.kinds(stats.building & stats.makes.any(axis=0) & ~stats.vital)
    bases = [start for start in layout.starts.values() if start.kind.vital]
    if not sizes or not bases:
        return
    largest = max(sizes, key=lambda name: sizes[name].footprint)
    side, free = layout.rules.kinds[largest].cells_across, buildable(layout.terrain) & (layout.occupant < 0)
    builders = layout.kinds(stats.makes[:, layout.rules.index(largest)] & stats.mobile).values()
    builder = min(builders, key=lambda kind: kind.radius, default=layout.smallest_unit)
    for base in bases:
        near = base.cells(margin=BASE_RADIUS)
        distances = layout.distances(base, builder)
        sites = passable(~free[near], side / 2) & (distances[near] <= BASE_RADIUS)
        if (area := int(sites.sum())) < MIN_SITES * side**2:
            builds = (
                layout.level.victory != "triggers" and layout.level.players[base.player - 1].control != "none"
            )
            severity: Severity = "error" if builds and not area else "warning"
            cause = (
                f"player {base.player} has {'little' if area else 'no'} room to build within {BASE_RADIUS} m."
            )
            fix = f"Clear or flatten ground near this {base.name}: a {largest} needs {side} x {side} cells."
            yield layout.problem(base, cause, fix, severity)

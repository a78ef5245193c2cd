"""Keeps a group that expects a fight together: each unit's speed holds its place in the ranks."""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Record, Records
from game.geometry.exact import length
from game.sim.state.effective_stats import stats_of
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.motion import NO_SPEED_LIMIT, Groups, Plan
from game.sim.tables import Tables

PACE_TICKS = 4
CATCHING_UP = 0.5
"""The metres a second that a unit adds for each metre that it is behind."""
MIN_SHARE = 0.5
"""One that is ahead slows to no less than this share of the group's pace, so that it blocks no gap."""


@entry_kernel
def keep_pace(tables: Tables, groups: Annotated[Records, Groups.record_type], group_index: IdIndex) -> None:
    """Set the speed limits, such that all have as far to go as the slowest. A fight lifts them."""
    units = tables.units
    slowest, fighting = np.zeros(len(groups)), np.zeros(len(groups), np.bool_)
    total_left, slow_units = np.zeros(len(groups)), np.zeros(len(groups))
    members, left = np.empty(len(units), np.int64), np.empty(len(units))
    for each, row in enumerate(units):
        unit = tables.entities[row]
        group, speed = row_of(group_index, unit.group), stats_of(tables.stats, unit).speed
        members[each], unit.speed_limit = -1, NO_SPEED_LIMIT
        if group < 0 or not groups[group].paced or speed == 0:
            continue
        fighting[group] |= unit.target != 0
        if unit.driving and not fighting[group]:
            members[each], left[each] = group, _metres_left(unit)
            if slowest[group] == 0 or speed < slowest[group]:
                slowest[group], total_left[group], slow_units[group] = speed, 0.0, 0.0
            if speed == slowest[group]:
                total_left[group] += left[each]
                slow_units[group] += 1
    for each in range(len(members)):
        group = members[each]
        if group >= 0 and not fighting[group]:
            behind = left[each] - total_left[group] / slow_units[group]
            limit = max(slowest[group] + CATCHING_UP * behind, MIN_SHARE * slowest[group])
            tables.entities[units[each]].speed_limit = min(limit, NO_SPEED_LIMIT)


@kernel
def _metres_left(unit: Record) -> float:
    x, y, metres = unit.position.x, unit.position.y, 0.0
    for leg in range(0 if unit.plan == Plan.NONE else int(unit.waypoints), 0, -1):
        metres += length(unit.route[leg - 1, 0] - x, unit.route[leg - 1, 1] - y)
        x, y = unit.route[leg - 1, 0], unit.route[leg - 1, 1]
    return float(metres + length(unit.goal.x - x, unit.goal.y - y))

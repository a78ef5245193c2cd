"""Attack-move: drive to a place, fight on the way, and shoot through the buildings that shut it out."""

import math
from enum import IntEnum

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Record, Rows
from game.geometry.exact import lengths
from game.sim.census import census_of
from game.sim.combat.breaching import STOPPED_SHORT, find_breach, rounding_unseen_walls, shut_in_regions
from game.sim.combat.targeting import advance_post, engage
from game.sim.movement.driving import drive_each, drive_to
from game.sim.navigation.grid import NavGrid, navigation_of
from game.sim.orders.base import GroundOrder, OrderType
from game.sim.orders.queue import finish
from game.sim.shapes import distance
from game.sim.state.entities import Engagement, EntityRecords, Order, Stance
from game.sim.state.ids import row_of
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having, rows_having, tables_of
from game.sim.vision.sight import sides_seeing

REVIEW_TICKS = 10
SAME_GOAL = 16.0
"""Units of a kind whose goals are this near to one another break in at one place."""
FAR_SHORT = 12.0
MAX_SEARCHES = 2
"""Of one review. The units that are left over wait for the next."""
MAX_FAILED_DRIVES = 40
"""After so many drives that don't get it a shot at its obstacle, a unit gives up."""


class AttackMove(GroundOrder):
    """Drive to `goal`, fighting whatever is met on the way."""

    order, ranked = Order.ATTACK_MOVE, True
    title, description = "Attack-move", "Go to a place, and fight whatever is met."

    def tolerance(self, world: World, goal: Floats) -> float:
        return math.inf if world.terrain.blocked[int(goal[1]), int(goal[0])] else STOPPED_SHORT


class State(IntEnum):
    SETTING_OFF = 0
    """The next review finds out whether it has a way to its goal."""
    ADVANCING = 1
    FIGHTING = 2
    """It has stopped short, in a fight."""
    BLOCKED = 3
    """It has stopped short, and waits for the next review to say why."""


def _review_listed(world: World, tables: Tables, count: int) -> None:
    for grid, units in navigation_of(world).split(world, tables.listed[:count]):
        _review(world, grid, units)


def _walls_under_fog(world: World) -> bool:
    return bool(len(world.fog) and census_of(world).kinds_owned[:, world.stats.in_lines].any())


def _break_walls_in_sight(world: World) -> None:
    tables = tables_of(world)
    for _, units in navigation_of(world).split(world, rows_having(tables, Order.ATTACK_MOVE)):
        units = rounding_unseen_walls(world, tables, units)
        _break_in_by_kind(world, units, np.zeros(len(units), int), in_sight=True)


@entry_kernel
def _push_on(tables: Tables) -> int:
    """Lists the rows to review: those that have just set off, are blocked, or have lost their obstacle."""
    count = 0
    for row in tables.by_order[having(tables, Order.ATTACK_MOVE)]:
        unit = tables.entities[row]
        engage(tables, unit)
        advance_post(tables, unit)
        if not unit.driving:
            if not unit.obstacle and distance(unit.position, unit.order_goal) <= STOPPED_SHORT:
                if not unit.target and (unit.has_queue or not unit.easing):
                    finish(unit)
                    continue
            elif unit.target or unit.supporting:
                unit.order_state = State.FIGHTING
            elif unit.order_state == State.FIGHTING and not unit.obstacle:
                # Whoever it has fought may have been what stopped it.
                unit.order_state = State.SETTING_OFF
                drive_to(unit, unit.order_goal.x, unit.order_goal.y, 0.0)
            else:
                unit.order_state = State.BLOCKED
        if tables.tick % REVIEW_TICKS == 0 and (
            (unit.order_state == State.SETTING_OFF and unit.driving)
            or (unit.order_state == State.BLOCKED and not unit.target)
            or _has_lost_its_obstacle(tables, unit)
        ):
            tables.listed[count] = row
            count += 1
    # With no buildings, seen or remembered, nobody is shut in.
    if len(tables.fog) == 0 and len(tables.actors) == len(tables.units):
        _carry_on(tables.entities, tables.listed[:count])
        return 0
    return count


@kernel
def _has_lost_its_obstacle(tables: Tables, unit: Record) -> bool:
    """One that falls out of sight is missed only when the unit gets there."""
    if not unit.obstacle or row_of(tables.id_index, unit.obstacle) >= 0:
        return False
    return not unit.driving or sides_seeing(tables.fog, unit.goal, 0) & tables.players[unit.player].side != 0


def _review(world: World, grid: NavGrid, rows: Ints) -> None:
    units = world.entities
    able = world.stats.hits_ground[units.kind[rows]] & (units.stance[rows] != Stance.HOLD_FIRE)
    regions = shut_in_regions(world, grid, rows) * (able & (units.failed_drives[rows] < MAX_FAILED_DRIVES))
    _carry_on(world.entities.records, rows[regions == 0])
    _break_in_by_kind(world, rows[regions > 0], regions[regions > 0], in_sight=False)


def _break_in_by_kind(world: World, rows: Ints, regions: Ints, in_sight: bool) -> None:
    units = world.entities
    for _ in range(MAX_SEARCHES):
        if not len(rows):
            return
        first = rows[0]
        alike = (regions == regions[0]) & (units.kind[rows] == units.kind[first])
        alike &= units.player[rows] == units.player[first]
        alike &= lengths(units.order_goal[rows] - units.order_goal[first]) <= SAME_GOAL
        _break_in(world, rows[alike], in_sight)
        rows, regions = rows[~alike], regions[~alike]


def _break_in(world: World, rows: Ints, in_sight: bool) -> None:
    if (breach := find_breach(world, int(rows[0]), in_sight)) is None:
        _carry_on(world.entities.records, rows)
        return
    units, (obstacle, firing_place) = world.entities, breach
    units.failed_drives[rows] = np.where(units.obstacle[rows] == obstacle, units.failed_drives[rows] + 1, 0)
    units.obstacle[rows], units.order_state[rows] = obstacle, State.ADVANCING
    drive_each(world, rows, firing_place)


@entry_kernel
def _carry_on(entities: EntityRecords, rows: Rows) -> None:
    """Nothing is in their way that shooting would remove. Those that have stopped get one more try."""
    for row in rows:
        unit = entities[row]
        # Friends may have opened the way just after it stopped.
        far = distance(unit.position, unit.order_goal) > FAR_SHORT
        retrying = far and not unit.driving and unit.failed_drives == 0
        if retrying or unit.obstacle:
            drive_to(unit, unit.order_goal.x, unit.order_goal.y, 0.0)
        unit.failed_drives += retrying
        unit.obstacle, unit.order_state = 0, State.ADVANCING
        if not unit.driving:
            finish(unit)


SYSTEMS = (
    System(_push_on, _review_listed),
    System(then=_break_walls_in_sight, when=_walls_under_fog, every=REVIEW_TICKS),
)
TYPE = OrderType((AttackMove,), SYSTEMS, State, drives=True, engagement=Engagement.IN_SIGHT)

"""Turns routes into velocities that vehicles can manage, and moves the units by them."""

import math

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Array, Ints, Records
from game.geometry.exact import bearing, direction, wrapped
from game.sim.movement.agents import Mode
from game.sim.movement.crowd import Crowd
from game.sim.movement.groups import is_bound_for_its_place
from game.sim.navigation.clearance import can_drive, clearance_under
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.motion import MAX_WAYPOINTS, Plan, Tactic
from game.sim.state.world import TICK_SECONDS
from game.sim.tables import Tables, layer_of

BRAKING = 0.7
"""The share of its acceleration that a unit counts on for stopping."""
ROLLING_ON = 0.6
"""The share of its speed that it keeps at a goal that has another order queued behind it."""
REVERSE = 0.5
CRAWL = 2.6
"""The speed from which a unit can stop dead, so that nothing creeps on once a drive is over."""
WIDEST_LANE = 0.7
"""How far outside a bend a hemmed-in unit aims, as a share of its distance from the bend."""
CROWDING_STEP = 0.05
PROGRESS = 0.15
"""Metres gained that show a unit not to be stalled."""
IN_TRAFFIC, AMONG_MATES = 0.15, 4.0
"""The rates at which patience runs out behind units that are driving too, and inside its own formation."""
INSISTS_AFTER, NEARLY_THERE = 2.0, 6.0
"""On open ground, a unit insists on getting by after these seconds, unless it is this near its goal."""
SETTLING_TICKS = 60
TURN_TAKING = 1.0
"""Each time that it has stalled this much more, the right of way flips: the other may be unable to back."""
DETOUR_GROWTH, DETOUR_DECAY = 0.5, 0.2
"""As shares of the turn rate."""
SLIGHTEST_DETOUR, WIDEST_DETOUR = 0.001, 2.4
"""In radians. The slightest only remembers which way round the unit chose to go."""


@kernel
def gather_agents(tables: Tables, rows: Ints, agents: Array) -> None:
    """Fill in each agent, with the velocity that it would like if it were alone."""
    for slot in range(len(rows)):
        row, agent = np.uint32(rows[slot]), agents[slot]
        unit = tables.entities[row]
        own, route = stats_of(tables.stats, unit), unit.route
        clearance = tables.clearances[layer_of(tables, unit)]
        agent.x, agent.y, agent.radius = unit.position.x, unit.position.y, own.radius
        agent.row, agent.id, agent.layer = row, unit.id, tables.layers[0, own.medium]
        agent.team, agent.mass = tables.players[unit.player].team, own.mass
        agent.vx, agent.vy, agent.stalled = unit.velocity.x, unit.velocity.y, unit.stalled
        agent.way_x = agent.way_y = agent.pace = agent.ahead = 0.0
        agent.swerve = agent.drift_x = agent.drift_y = 0.0
        agent.meets_parked = agent.meets_firm = agent.meets_traffic = False
        agent.meets_mate = agent.crowded = agent.turning = agent.touching = False
        agent.insists, agent.confined = (
            False,
            clearance_under(clearance, agent.x, agent.y) <= agent.radius + 2,
        )
        agent.has_right_of_way = unit.has_right_of_way
        agent.backed, agent.backing = unit.reversing, max(unit.reversing - 1, 0)
        agent.group = unit.group + (1 << 32) if is_bound_for_its_place(unit) else unit.id
        agent.seniority = (1 << 62) - agent.group if int(agent.stalled / TURN_TAKING) % 2 else agent.group
        tactic, legs, top = unit.tactic, min(int(unit.waypoints), MAX_WAYPOINTS), own.speed
        if tactic == Tactic.STAND or top == 0:
            agent.mode = Mode.ANCHORED
        elif tactic != Tactic.CHASE and not unit.driving:
            agent.mode = Mode.ANCHORED if unit.order == Order.HOLD else Mode.RESTING
        else:
            agent.mode = Mode.DRIVING
        agent.settling, agent.easing = unit.settling, False
        agent.parked = agent.mode == Mode.RESTING and unit.order != Order.GATHER and unit.order != Order.BUILD
        if tactic != Tactic.CHASE:
            top = min(top, unit.speed_limit)
        if agent.mode != Mode.DRIVING or legs == 0 or unit.plan == Plan.NONE:
            continue

        east, north = route[legs - 1, 0] - agent.x, route[legs - 1, 1] - agent.y
        agent.ahead = ahead = span = max(math.sqrt(east * east + north * north), 1e-9)
        if agent.stalled > INSISTS_AFTER or unit.detour != 0:
            far = agent.stalled > INSISTS_AFTER and (legs > 1 or ahead > NEARLY_THERE)
            agent.insists = far or agent.confined
        braking = 2 * BRAKING * own.acceleration
        exit_speed = ROLLING_ON * top if unit.has_queue else 0.0
        if legs > 1:
            on_x = route[legs - 2, 0] - route[legs - 1, 0]
            on_y = route[legs - 2, 1] - route[legs - 1, 1]
            onward = max(math.sqrt(on_x * on_x + on_y * on_y), 1e-9)
            straightness = max((east * on_x + north * on_y) / (ahead * onward), 0.3)
            exit_speed = min(top * straightness, math.sqrt(braking * onward))
            if unit.crowding > 0:
                side = math.copysign(1.0, north * on_x - east * on_y) / ahead
                out_x, out_y, widest = -north * side, east * side, WIDEST_LANE * (ahead + 1)
                lane = unit.crowding * _lane(clearance, agent.x + east, agent.y + north, out_x, out_y, widest)
                east, north, span = east + out_x * lane, north + out_y * lane, math.sqrt(ahead**2 + lane**2)
        agent.way_x, agent.way_y = east / span, north / span
        agent.pace = min(
            top, min(math.sqrt(braking * ahead + exit_speed**2), ahead / TICK_SECONDS + exit_speed)
        )


@kernel
def _lane(clearance: Ints, x: float, y: float, out_x: float, out_y: float, widest: float) -> float:
    """How far out from a bend a crowd may spread: up to the middle of the passage."""
    lane, most = 0.0, clearance_under(clearance, x, y)
    while lane < widest:
        here = clearance_under(clearance, x + out_x * (lane + 1), y + out_y * (lane + 1))
        if here < most:
            return lane
        lane, most = lane + max(here // 3, 1), here
    return widest


@kernel
def turn_and_accelerate(entities: Records, stats: Records, agents: Array) -> None:
    for agent in agents:
        unit = entities[np.uint32(agent.row)]
        own = stats_of(stats, unit)
        speed = min(agent.pace, own.speed)
        want_x, want_y = agent.way_x * speed, agent.way_y * speed
        if speed > 0:
            swerve = min(max(agent.swerve, -1.0), 1.0) if abs(unit.detour) < 0.2 else unit.detour
            if swerve != 0 and agent.mode == Mode.DRIVING:
                cosine, sine = direction(swerve)
                want_x, want_y = want_x * cosine - want_y * sine, want_x * sine + want_y * cosine
                agent.way_x, agent.way_y = want_x / speed, want_y / speed
            gear = -REVERSE if agent.backing else 1.0
            # The nose follows the way that the unit really goes, too, so that it doesn't seem to skid.
            turn = wrapped(bearing(want_x + agent.vx * gear, want_y + agent.vy * gear) - unit.heading)
            if agent.mode != Mode.DRIVING:
                # One that only makes way may do so in reverse.
                turn = wrapped(2 * turn) / 2
            most = own.turn_rate * TICK_SECONDS
            turned = min(max(turn, -most), most)
            unit.heading = wrapped(unit.heading + turned)
            if turned != turn and agent.mode == Mode.DRIVING:
                agent.turning = not (agent.meets_parked or agent.meets_traffic)
                gear *= max(1 - (turn - turned) ** 2, 0.0)
            want_x, want_y = want_x * gear, want_y * gear
        change_x, change_y = want_x - agent.vx, want_y - agent.vy
        change, most = math.sqrt(change_x**2 + change_y**2), own.acceleration * TICK_SECONDS
        if speed == 0:
            most = max(most, CRAWL)
        if change <= most:
            agent.vx, agent.vy = want_x, want_y
        else:
            agent.vx, agent.vy = agent.vx + change_x * most / change, agent.vy + change_y * most / change


@entry_kernel
def advance_agents(tables: Tables, crowd: Crowd) -> None:
    """Move the units, and note how each is getting on."""
    for agent in crowd.agents[: crowd.agent_count]:
        unit, clearance = tables.entities[np.uint32(agent.row)], tables.clearances[agent.layer]
        x, y = agent.x + agent.drift_x, agent.y + agent.drift_y
        x, y = x + agent.vx * TICK_SECONDS, y + agent.vy * TICK_SECONDS
        # However hard a crowd presses, no centre enters rock or slips between two corners of it.
        stride = abs(x - agent.x) + abs(y - agent.y)
        near_rock = stride > 0 and clearance_under(clearance, agent.x, agent.y) <= stride + 1
        if near_rock and not can_drive(clearance, agent.x, agent.y, x, y, 1e-6):
            x, y, agent.vx, agent.vy = agent.x, agent.y, 0.0, 0.0
        unit.position.x, unit.position.y = x, y
        unit.velocity.x, unit.velocity.y = agent.vx, agent.vy
        unit.reversing, unit.easing = agent.backing, agent.easing
        unit.settling = SETTLING_TICKS if stride > 0 and not agent.easing else max(agent.settling - 1, 0)
        if agent.ahead == 0:
            unit.stalled = unit.detour = unit.crowding = 0
            continue
        crowding = unit.crowding + (CROWDING_STEP if agent.crowded else -CROWDING_STEP)
        unit.crowding = min(max(crowding, 0.0), 1.0)

        if unit.closest < 0 or agent.ahead > unit.closest + 4:
            unit.closest = agent.ahead
        if agent.ahead < unit.closest - PROGRESS:
            unit.closest, unit.stalled = agent.ahead, 0
        elif agent.meets_mate and unit.waypoints == 1:
            unit.stalled += AMONG_MATES * TICK_SECONDS
        elif agent.backing or (agent.meets_traffic and not agent.meets_parked):
            unit.stalled += IN_TRAFFIC * TICK_SECONDS
        else:
            unit.stalled += TICK_SECONDS * (IN_TRAFFIC if agent.turning else 1.0)

        detour, turn = float(unit.detour), stats_of(tables.stats, unit).turn_rate * TICK_SECONDS
        held_up = agent.vx * agent.way_x + agent.vy * agent.way_y < 0.25 * agent.pace
        far = unit.waypoints > 1 or unit.tactic == Tactic.CHASE or agent.ahead > 2 * agent.radius + 1
        if agent.meets_firm and held_up and far:
            side = math.copysign(1.0, detour if detour != 0 else agent.swerve)
            wider = abs(detour) + DETOUR_GROWTH * min(turn, 0.3)
            unit.detour = side * wider if wider < WIDEST_DETOUR else -side * SLIGHTEST_DETOUR
        elif abs(detour) < 2 * SLIGHTEST_DETOUR and unit.stalled == 0 and agent.swerve == 0:
            unit.detour = 0
        elif detour != 0:
            narrower = abs(detour) - DETOUR_DECAY * min(turn, 0.3)
            unit.detour = math.copysign(max(narrower, SLIGHTEST_DETOUR), detour)

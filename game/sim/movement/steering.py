"""Turns routes into velocities that vehicles can manage, and moves the units by them."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.exact import bearing, direction, wrapped
from game.sim.movement.clearance import can_drive, room_under
from game.sim.movement.crowd import ACCELERATION, MASS, RADIUS, SPEED, TURN_RATE, Mode, Units
from game.sim.state.entities import Order
from game.sim.state.motion import MOST_LEGS, Plan, Tactic
from game.sim.state.world import TICK_SECONDS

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
TURN_TAKING = 1.0
"""Each time that it has stalled this much more, the right of way flips: the other may be unable to back."""
DETOUR_GROWTH, DETOUR_DECAY = 0.5, 0.2
"""As shares of the turn rate."""
SLIGHTEST_DETOUR, WIDEST_DETOUR = 0.001, 2.4
"""In radians. The slightest only remembers which way round the unit chose to go."""


@kernel
def gather_agents(units: Units, builds: Floats, teams: Ints, room: Ints, rows: Ints, agents: Array) -> None:
    """Fill in each agent, with the velocity that it would like if it were alone."""
    route = units.route
    for slot in range(len(rows)):
        row, agent = np.uint32(rows[slot]), agents[slot]
        kind = np.uint32(units.kind[row])
        agent.x, agent.y, agent.radius = units.position[row, 0], units.position[row, 1], builds[kind, RADIUS]
        agent.row, agent.team, agent.mass = row, teams[units.player[row]], builds[kind, MASS]
        agent.vx, agent.vy, agent.stalled = units.velocity[row, 0], units.velocity[row, 1], units.stalled[row]
        agent.way_x = agent.way_y = agent.pace = agent.ahead = 0.0
        agent.swerve = agent.drift_x = agent.drift_y = 0.0
        agent.meets_parked = agent.meets_firm = agent.meets_traffic = False
        agent.meets_mate = agent.crowded = agent.turning = agent.touching = False
        agent.insists, agent.confined = False, room_under(room, agent.x, agent.y) <= agent.radius + 2
        agent.backed, agent.backing = units.backing[row], max(units.backing[row] - 1, 0)
        agent.party = units.party[row] if units.place[row, 0] == units.goal[row, 0] else units.id[row]
        agent.seniority = (1 << 62) - agent.party if int(agent.stalled / TURN_TAKING) % 2 else agent.party
        tactic, legs, top = units.tactic[row], min(int(units.legs[row]), MOST_LEGS), builds[kind, SPEED]
        if tactic == Tactic.STAND or top == 0:
            agent.mode = Mode.ANCHORED
        elif tactic != Tactic.CHASE and not units.driving[row]:
            agent.mode = Mode.ANCHORED if units.order[row] == Order.HOLD else Mode.RESTING
        else:
            agent.mode = Mode.DRIVING
        if agent.mode != Mode.DRIVING or legs == 0 or units.plan[row] == Plan.NONE:
            continue

        east, north = route[row, legs - 1, 0] - agent.x, route[row, legs - 1, 1] - agent.y
        agent.ahead = ahead = span = max(math.sqrt(east * east + north * north), 1e-9)
        if agent.stalled > INSISTS_AFTER or units.detour[row] != 0:
            far = agent.stalled > INSISTS_AFTER and (legs > 1 or ahead > NEARLY_THERE)
            agent.insists = far or agent.confined
        braking = 2 * BRAKING * builds[kind, ACCELERATION]
        exit_speed = ROLLING_ON * top if units.has_queue[row] else 0.0
        if legs > 1:
            on_x = route[row, legs - 2, 0] - route[row, legs - 1, 0]
            on_y = route[row, legs - 2, 1] - route[row, legs - 1, 1]
            onward = max(math.sqrt(on_x * on_x + on_y * on_y), 1e-9)
            straightness = max((east * on_x + north * on_y) / (ahead * onward), 0.3)
            exit_speed = min(top * straightness, math.sqrt(braking * onward))
            if units.crowding[row] > 0:
                side = math.copysign(1.0, north * on_x - east * on_y) / ahead
                out_x, out_y, widest = -north * side, east * side, WIDEST_LANE * (ahead + 1)
                lane = units.crowding[row] * _lane(
                    room, agent.x + east, agent.y + north, out_x, out_y, widest
                )
                east, north, span = east + out_x * lane, north + out_y * lane, math.sqrt(ahead**2 + lane**2)
        agent.way_x, agent.way_y = east / span, north / span
        agent.pace = min(
            top, min(math.sqrt(braking * ahead + exit_speed**2), ahead / TICK_SECONDS + exit_speed)
        )


@kernel
def _lane(room: Ints, x: float, y: float, out_x: float, out_y: float, widest: float) -> float:
    """How far out from a bend a crowd may spread: up to the middle of the passage."""
    lane, most = 0.0, room_under(room, x, y)
    while lane < widest:
        here = room_under(room, x + out_x * (lane + 1), y + out_y * (lane + 1))
        if here < most:
            return lane
        lane, most = lane + max(here // 3, 1), here
    return widest


@kernel
def turn_and_accelerate(kinds: Ints, heading: Floats, detour: Floats, builds: Floats, agents: Array) -> None:
    for agent in agents:
        row, kind = np.uint32(agent.row), kinds[agent.row]
        speed = min(agent.pace, builds[kind, SPEED])
        want_x, want_y = agent.way_x * speed, agent.way_y * speed
        if speed > 0:
            swerve = min(max(agent.swerve, -1.0), 1.0) if abs(detour[row]) < 0.2 else detour[row]
            if swerve != 0 and agent.mode == Mode.DRIVING:
                cosine, sine = direction(swerve)
                want_x, want_y = want_x * cosine - want_y * sine, want_x * sine + want_y * cosine
                agent.way_x, agent.way_y = want_x / speed, want_y / speed
            gear = -REVERSE if agent.backing else 1.0
            # The nose follows the way that the unit really goes, too, so that it doesn't seem to skid.
            turn = wrapped(bearing(want_x + agent.vx * gear, want_y + agent.vy * gear) - heading[row])
            if agent.mode != Mode.DRIVING:
                # One that only makes way may do so in reverse.
                turn = wrapped(2 * turn) / 2
            most = builds[kind, TURN_RATE] * TICK_SECONDS
            turned = min(max(turn, -most), most)
            heading[row] = wrapped(heading[row] + turned)
            if turned != turn and agent.mode == Mode.DRIVING:
                agent.turning = not (agent.meets_parked or agent.meets_traffic)
                gear *= max(1 - (turn - turned) ** 2, 0.0)
            want_x, want_y = want_x * gear, want_y * gear
        change_x, change_y = want_x - agent.vx, want_y - agent.vy
        change, most = math.sqrt(change_x**2 + change_y**2), builds[kind, ACCELERATION] * TICK_SECONDS
        if speed == 0:
            most = max(most, CRAWL)
        if change <= most:
            agent.vx, agent.vy = want_x, want_y
        else:
            agent.vx, agent.vy = agent.vx + change_x * most / change, agent.vy + change_y * most / change


@kernel
def advance_agents(
    agents: Array, builds: Floats, room: Ints, kind: Ints, legs: Ints, position: Floats, velocity: Floats,
    backing: Ints, closest: Floats, stalled: Floats, detours: Floats, crowdings: Floats,
) -> None:  # fmt: skip
    """Move the units, and note how each is getting on."""
    for agent in agents:
        row = np.uint32(agent.row)
        x, y = agent.x + agent.drift_x, agent.y + agent.drift_y
        x, y = x + agent.vx * TICK_SECONDS, y + agent.vy * TICK_SECONDS
        # However hard a crowd presses, no centre enters rock or slips between two corners of it.
        stride = abs(x - agent.x) + abs(y - agent.y)
        near_rock = stride > 0 and room_under(room, agent.x, agent.y) <= stride + 1
        if near_rock and not can_drive(room, agent.x, agent.y, x, y, 1e-6):
            x, y, agent.vx, agent.vy = agent.x, agent.y, 0.0, 0.0
        position[row, 0], position[row, 1] = x, y
        velocity[row, 0], velocity[row, 1] = agent.vx, agent.vy
        backing[row] = agent.backing
        if agent.ahead == 0:
            stalled[row] = detours[row] = crowdings[row] = 0
            continue
        crowding = crowdings[row] + (CROWDING_STEP if agent.crowded else -CROWDING_STEP)
        crowdings[row] = min(max(crowding, 0.0), 1.0)

        if closest[row] < 0 or agent.ahead > closest[row] + 4:
            closest[row] = agent.ahead
        if agent.ahead < closest[row] - PROGRESS:
            closest[row], stalled[row] = agent.ahead, 0
        elif agent.meets_mate and legs[row] == 1:
            stalled[row] += AMONG_MATES * TICK_SECONDS
        elif agent.backing or (agent.meets_traffic and not agent.meets_parked):
            stalled[row] += IN_TRAFFIC * TICK_SECONDS
        else:
            stalled[row] += TICK_SECONDS * (IN_TRAFFIC if agent.turning else 1.0)

        detour, turn = float(detours[row]), builds[kind[row], TURN_RATE] * TICK_SECONDS
        held_up = agent.vx * agent.way_x + agent.vy * agent.way_y < 0.25 * agent.pace
        if agent.meets_firm and held_up and (legs[row] > 1 or agent.ahead > 2 * agent.radius + 1):
            side = math.copysign(1.0, detour if detour != 0 else agent.swerve)
            wider = abs(detour) + DETOUR_GROWTH * min(turn, 0.3)
            detours[row] = side * wider if wider < WIDEST_DETOUR else -side * SLIGHTEST_DETOUR
        elif abs(detour) < 2 * SLIGHTEST_DETOUR and stalled[row] == 0 and agent.swerve == 0:
            detours[row] = 0
        elif detour != 0:
            narrower = abs(detour) - DETOUR_DECAY * min(turn, 0.3)
            detours[row] = math.copysign(max(narrower, SLIGHTEST_DETOUR), detour)

"""Turns routes into velocities that vehicles can manage, and moves the units by them."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.sim.movement.clearance import can_drive, room_under
from game.sim.movement.crowd import ACCELERATION, MASS, RADIUS, SPEED, TURN_RATE, Mode, Units
from game.sim.state.entities import Order
from game.sim.state.motion import MOST_LEGS, Plan, Tactic
from game.sim.state.world import TICK_SECONDS

BRAKING = 0.7
"""The share of its acceleration that a unit counts on for stopping."""
PROGRESS = 0.15
"""Metres gained that show a unit not to be stalled."""
PATIENCE, PATIENCE_PER_METRE, MOST_PATIENCE = 0.8, 0.7, 20.0
"""The seconds for which a stalled unit keeps trying grow with the distance that it has left."""
QUEUEING = 0.2
"""The rate at which patience runs out behind units that are driving too."""
WIDEST_LANE = 0.7
CROWDING_GROWTH, CROWDING_DECAY = 0.05, 0.05
DETOUR_GROWTH, DETOUR_DECAY, WIDEST_DETOUR = 0.2, 0.06, 2.2


@kernel
def gather_agents(units: Units, builds: Floats, teams: Ints, room: Ints, rows: Ints, agents: Array) -> None:
    """Fill in each agent, with the velocity that it would like if it were alone."""
    for slot in range(len(rows)):
        row, agent = rows[slot], agents[slot]
        kind = units.kind[row]
        agent.x, agent.y, agent.radius = units.position[row, 0], units.position[row, 1], builds[kind, RADIUS]
        agent.mode, agent.touching = Mode.FIXTURE, False
        if agent.radius == 0:
            continue
        agent.row, agent.team, agent.mass = row, teams[units.player[row]], builds[kind, MASS]
        agent.vx, agent.vy, agent.stalled = units.velocity[row, 0], units.velocity[row, 1], units.stalled[row]
        agent.want_x = agent.want_y = agent.ahead = agent.swerve = agent.drift_x = agent.drift_y = 0.0
        agent.meets_parked = agent.meets_firm = agent.meets_traffic = agent.meets_mate = agent.crowded = False
        agent.seniority = units.party[row] if units.place[row, 0] == units.goal[row, 0] else units.id[row]
        tactic, legs = units.tactic[row], min(int(units.legs[row]), MOST_LEGS)
        if tactic == Tactic.STAND or builds[kind, SPEED] == 0:
            agent.mode = Mode.ANCHORED
        elif tactic != Tactic.CHASE and not units.driving[row]:
            agent.mode = Mode.ANCHORED if units.order[row] == Order.HOLD else Mode.RESTING
        else:
            agent.mode = Mode.DRIVING
            if legs > 0 and units.plan[row] != Plan.NONE:
                east, north = units.route[row, legs - 1, 0] - agent.x, units.route[row, legs - 1, 1] - agent.y
                agent.ahead = ahead = max(math.sqrt(east * east + north * north), 1e-9)
                braking, exit_speed = 2 * BRAKING * builds[kind, ACCELERATION], 0.0
                if legs > 1:
                    on_x = units.route[row, legs - 2, 0] - units.route[row, legs - 1, 0]
                    on_y = units.route[row, legs - 2, 1] - units.route[row, legs - 1, 1]
                    onward = max(math.sqrt(on_x * on_x + on_y * on_y), 1e-9)
                    straightness = max((east * on_x + north * on_y) / (ahead * onward), 0.3)
                    exit_speed = min(builds[kind, SPEED] * straightness, math.sqrt(braking * onward))
                speed = min(builds[kind, SPEED], math.sqrt(braking * ahead + exit_speed**2))
                speed = min(speed, ahead / TICK_SECONDS + exit_speed)
                agent.want_x, agent.want_y = east / ahead * speed, north / ahead * speed
                if legs > 1 and units.crowding[row] > 0:
                    side = math.copysign(1.0, north * on_x - east * on_y) / ahead
                    out_x, out_y = -north * side, east * side
                    lane = _lane(
                        room, agent.x + east, agent.y + north, out_x, out_y, WIDEST_LANE * (ahead + 1)
                    )
                    lane *= units.crowding[row]
                    east, north, scale = (
                        east + out_x * lane,
                        north + out_y * lane,
                        speed / math.hypot(ahead, lane),
                    )
                    agent.want_x, agent.want_y = east * scale, north * scale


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
def _turn_between(heading: float, bearing: float) -> float:
    return bearing - heading - math.tau * math.floor((bearing - heading) / math.tau + 0.5)


@kernel
def turn_and_accelerate(units: Units, builds: Floats, agents: Array) -> None:
    for agent in agents:
        if agent.mode == Mode.FIXTURE:
            continue
        row, want_x, want_y = agent.row, agent.want_x, agent.want_y
        kind, speed = units.kind[row], math.sqrt(want_x * want_x + want_y * want_y)
        if speed > 0:
            swerve = min(max(agent.swerve, -1.0), 1.0) if units.detour[row] == 0 else units.detour[row]
            if swerve != 0 and agent.mode == Mode.DRIVING:
                cosine, sine = math.cos(swerve), math.sin(swerve)
                want_x, want_y = want_x * cosine - want_y * sine, want_x * sine + want_y * cosine
                agent.want_x, agent.want_y = want_x, want_y
            # The nose follows the way that the unit really goes, too, so that it doesn't seem to skid.
            turn = _turn_between(units.heading[row], math.atan2(want_y + agent.vy, want_x + agent.vx))
            if agent.mode != Mode.DRIVING:
                # One that only makes way may do so in reverse.
                turn = _turn_between(0.0, 2 * turn) / 2
            most = builds[kind, TURN_RATE] * TICK_SECONDS
            turned = min(max(turn, -most), most)
            units.heading[row] = _turn_between(0.0, units.heading[row] + turned)
            if turned != turn and agent.mode == Mode.DRIVING:
                throttle = max(1 - (turn - turned) ** 2, 0.0)
                want_x, want_y = want_x * throttle, want_y * throttle
        change_x, change_y = want_x - agent.vx, want_y - agent.vy
        change, most = math.sqrt(change_x**2 + change_y**2), builds[kind, ACCELERATION] * TICK_SECONDS
        if speed == 0:
            most *= 2
        if change <= most:
            agent.vx, agent.vy = want_x, want_y
        else:
            agent.vx, agent.vy = agent.vx + change_x * most / change, agent.vy + change_y * most / change


@kernel
def advance_agents(units: Units, builds: Floats, room: Ints, agents: Array) -> None:
    """Move the units, and end the drive of those that have stopped getting anywhere."""
    for agent in agents:
        if agent.mode == Mode.FIXTURE:
            continue
        row = agent.row
        x, y = agent.x + agent.drift_x, agent.y + agent.drift_y
        x, y = x + agent.vx * TICK_SECONDS, y + agent.vy * TICK_SECONDS
        # However hard a crowd presses, no centre enters rock or slips between two corners of it.
        stride = abs(x - agent.x) + abs(y - agent.y)
        near_rock = stride > 0 and room_under(room, agent.x, agent.y) <= stride + 1
        if near_rock and not can_drive(room, agent.x, agent.y, x, y, 1e-6):
            x, y, agent.vx, agent.vy = agent.x, agent.y, 0.0, 0.0
        units.position[row, 0], units.position[row, 1] = x, y
        units.velocity[row, 0], units.velocity[row, 1] = agent.vx, agent.vy
        if agent.ahead == 0:
            units.stalled[row] = units.detour[row] = units.crowding[row] = 0
            continue
        crowding = units.crowding[row] + (CROWDING_GROWTH if agent.crowded else -CROWDING_DECAY)
        units.crowding[row] = min(max(crowding, 0.0), 1.0)

        if units.closest[row] < 0 or agent.ahead > units.closest[row] + 4:
            units.closest[row] = agent.ahead
        if agent.ahead < units.closest[row] - PROGRESS:
            units.closest[row], units.stalled[row] = agent.ahead, 0
        elif agent.meets_mate and units.legs[row] == 1:
            units.stalled[row] += 4 * TICK_SECONDS
        elif agent.meets_traffic and not agent.meets_parked:
            units.stalled[row] += QUEUEING * TICK_SECONDS
        elif (
            agent.meets_parked or agent.vx != 0 or agent.vy != 0 or room_under(room, x, y) <= agent.radius + 1
        ):
            units.stalled[row] += TICK_SECONDS
        left = agent.ahead if units.legs[row] == 1 else np.inf
        if units.stalled[row] > min(PATIENCE + PATIENCE_PER_METRE * left, MOST_PATIENCE):
            units.driving[row] &= units.tactic[row] == Tactic.CHASE
            units.stalled[row] = 0

        detour = float(units.detour[row])
        made_good = agent.vx * agent.want_x + agent.vy * agent.want_y
        held_up = made_good < 0.3 * (agent.want_x**2 + agent.want_y**2)
        if agent.meets_firm and held_up and left > 2 * agent.radius + 1:
            side = math.copysign(1.0, detour if detour != 0 else agent.swerve)
            detour = side * (abs(detour) + DETOUR_GROWTH)
            units.detour[row] = detour if abs(detour) < WIDEST_DETOUR else -side * DETOUR_GROWTH
        elif detour != 0:
            units.detour[row] = math.copysign(max(abs(detour) - DETOUR_DECAY, 0.0), detour)

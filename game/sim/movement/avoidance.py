"""Settles who gives way to whom."""

import math

from game.compiled import kernel
from game.geometry.arrays import Array
from game.sim.movement.agents import MIN_ROOM, Agent, Mode
from game.sim.movement.pairs import FORESIGHT

COURTESY = 4.0
"""How much more a driver brakes than it pushes one that stands, until it has been stalled for a while."""
NUDGE, SQUEEZED = 1.5, 0.065
"""How far a unit shares its braking with the one in front: not at all at SQUEEZED metres of overlap."""
MUCH_HEAVIER = 1.5
"""Such a friend makes way only for a unit that insists."""
DODGE, BLOCKED_AFTER = 2.0, 0.5
"""How sharply to swerve from an oncoming unit, and how stalled to be before going round an enemy."""
ASIDE_SPEED = 2.5
EASING, EASING_SPEED = 6.0, 0.3
"""Parked friends ease apart at so many metres a second for each that they lack, and this many more."""
BACKS_AFTER, BACKING_TICKS = 0.12, 14
"""A unit reverses for a senior that is this stalled. Those behind it reverse too, each for a tick less."""


@kernel
def settle_right_of_way(agents: Array, pairs: Array) -> None:
    for pair in pairs:
        first, second = agents[pair.first], agents[pair.second]
        at_second, pair.second_gives = _meet(first, second, pair.nx, pair.ny, pair.gap)
        at_first, pair.first_gives = _meet(second, first, -pair.nx, -pair.ny, pair.gap)
        if first.mode == Mode.DRIVING and second.mode == Mode.DRIVING:
            # Whoever runs into the other does most of the braking, so little pressure builds up in a queue.
            nudge = NUDGE * max(min(1 + pair.gap / SQUEEZED, 1.0), 0.02)
            blame, other_blame = (at_second + nudge) ** 2 * second.mass, (at_first + nudge) ** 2 * first.mass
            opposed = first.way_x * second.way_x + first.way_y * second.way_y < 0
            narrow = first.confined or second.confined
            if opposed and narrow and first.team == second.team and first.seniority != second.seniority:
                blame *= 0.03 if first.seniority < second.seniority else 1 / 0.03
        else:
            blame = second.mass * (COURTESY / (1 + 10 * first.stalled) if first.mode == Mode.DRIVING else 1.0)
            other_blame = first.mass * (
                COURTESY / (1 + 10 * second.stalled) if second.mode == Mode.DRIVING else 1.0
            )
        pair.share = blame / (blame + other_blame)


@kernel
def _meet(agent: Agent, other: Agent, nx: float, ny: float, gap: float) -> tuple[float, bool]:
    """What one unit makes of another in the direction (nx, ny).

    Returns how squarely it is driving at the other, and whether it may push the other back.
    """
    friends = agent.team == other.team
    insists = agent.has_right_of_way | (agent.insists & (agent.ahead > agent.radius + 2 * other.radius))
    pushes = friends & (other.mode != Mode.ANCHORED) & (insists | (other.mass <= MUCH_HEAVIER * agent.mass))
    if agent.ahead == 0:
        return 0.0, pushes
    way_x, way_y, both = agent.way_x, agent.way_y, agent.radius + other.radius
    squarely, leftwards = way_x * nx + way_y * ny, way_x * ny - way_y * nx
    agreement, driving = other.way_x * way_x + other.way_y * way_y, other.mode == Mode.DRIVING
    in_way = (squarely > 0) & (abs(leftwards) * (gap + both) < both + 0.05) & (gap < agent.ahead)
    agent.crowded |= driving & (agreement > 0) & (gap < 0.1) & (squarely > -0.2)
    agent.meets_traffic |= driving & in_way
    if (other.backed > 1) & in_way & friends & (agreement > 0):
        agent.backing = max(agent.backing, other.backed - 1)
    if (not in_way) | (driving & (agreement >= 0)):
        return max(squarely, 0.0), pushes

    urgency = squarely * min(1 - gap / FORESIGHT, 1.0)
    if driving:
        # Each dodges to the side it is on already, so streams sort into lanes. Dead ahead, both go right.
        agent.swerve += (DODGE if leftwards < -0.03 else -DODGE) * urgency
        agent.meets_firm |= not friends and agent.stalled > BLOCKED_AFTER
        if (
            friends
            and other.confined
            and other.seniority < agent.seniority
            and (other.stalled > BACKS_AFTER or agent.backed > 0)
        ):
            agent.backing = BACKING_TICKS
        return squarely, pushes
    agent.meets_parked = True
    agent.meets_mate |= other.group == agent.group
    agent.meets_firm |= not pushes
    side = -math.copysign(1.0, leftwards)
    if agent.ahead > gap + both:
        agent.swerve += side * (0.3 if pushes else 0.8) * urgency
    if pushes and other.mode == Mode.RESTING:
        # When stepping aside isn't enough, as in a passage or a tight row, it backs away too.
        away = min(2.0 * agent.stalled, 1.5)
        aside_x, aside_y = way_y * side + nx * away, -way_x * side + ny * away
        length = math.sqrt(aside_x**2 + aside_y**2)
        other.way_x, other.way_y, other.pace = aside_x / length, aside_y / length, ASIDE_SPEED
    return squarely, pushes


@kernel
def make_room(agents: Array, pairs: Array) -> None:
    """Ease apart the friends that have just parked too near to each other. It spreads to those they push."""
    for pair in pairs:
        first, second = agents[pair.first], agents[pair.second]
        if first.parked & second.parked and pair.gap < MIN_ROOM and first.team == second.team:
            settling = max(first.settling, second.settling)
            if settling > 0:
                speed = EASING * min(MIN_ROOM - pair.gap, MIN_ROOM) + EASING_SPEED
                first.vx, first.vy = first.vx - speed * pair.nx, first.vy - speed * pair.ny
                second.vx, second.vy = second.vx + speed * pair.nx, second.vy + speed * pair.ny
                first.settling = second.settling = settling
                first.easing = second.easing = True

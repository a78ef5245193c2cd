"""Takes from each velocity whatever would carry it into a neighbour or into rock, before they touch."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Record
from game.sim.movement.pairs import NEAR
from game.sim.state.world import TICK_SECONDS

HEADWAY = 0.1
"""Two units close at no more than their gap in this many seconds."""
PASSES, PASSES_OVER_ALL = 6, 2
"""After the first few, only the pairs that are pressed together need more."""
SNUG, RELIEF = 0.03, 0.3
"""Units that overlap by more than SNUG metres ease apart, at this share of the rate that they close at."""
NEGLIGIBLE, ZERO = np.float32(0.002), np.float32(0)
UNLIMITED = 1e6

LIMIT = np.dtype(
    [
        *((name, np.uint32) for name in ("first", "second")),
        # After those of a `PAIR`: how fast they may close, and how hard each may be pushed back.
        *((name, np.float32) for name in ("nx", "ny", "share", "closing", "first_give", "second_give")),
    ]
)


@kernel
def limit_closing(agents: Array, pairs: Array, walls: Array, limits: Array, tick: int) -> None:
    """`limits` is scratch space."""
    velocities, count = np.empty((len(agents), 2), np.float32), len(pairs)
    for slot, agent in enumerate(agents):
        velocities[slot, 0], velocities[slot, 1] = agent.vx, agent.vy
    _schedule(len(agents), pairs, limits)
    for sweep in range(PASSES):
        if sweep == PASSES_OVER_ALL:
            count = 0
            for limit in limits[: len(pairs)]:
                limits[np.uint32(count)] = limit
                count += limit.closing < NEAR / HEADWAY
        # Sweeping both ways in turn favours no side of the map.
        index, step = (count - 1, -1) if (sweep + tick) % 2 else (0, 1)
        largest = ZERO
        for _ in range(count):
            largest = max(largest, _keep_to(limits[np.uint32(index)], velocities))
            index += step
        for wall in walls:
            vx, vy = velocities[wall.agent, 0], velocities[wall.agent, 1]
            excess = np.float32(vx * wall.nx + vy * wall.ny - max(wall.gap + 0.005, 0.0) / TICK_SECONDS)
            if excess > NEGLIGIBLE:
                velocities[wall.agent, 0], velocities[wall.agent, 1] = (
                    vx - excess * wall.nx,
                    vy - excess * wall.ny,
                )
                largest = excess
        if largest == 0:
            break
    for slot, agent in enumerate(agents):
        agent.vx, agent.vy = velocities[slot, 0], velocities[slot, 1]


@kernel
def _schedule(agents: int, pairs: Array, limits: Array) -> None:
    """Fill `limits` in an order that gives the same result as that of the pairs, and twice as fast.

    A pair's round is one after the last that holds either of its agents. The pairs of a round share no agent,
    so the processor can work on several at once.
    """
    latest, rounds = np.zeros(agents, np.uint32), np.empty(len(pairs), np.uint32)
    starts, last = np.zeros(len(pairs) + 2, np.uint32), np.uint32(0)
    for index, pair in enumerate(pairs):
        its_round = np.uint32(max(latest[pair.first], latest[pair.second]) + 1)
        rounds[index] = latest[pair.first] = latest[pair.second] = its_round
        starts[np.uint32(its_round + 1)] += 1
        last = max(last, its_round)
    for each in range(last):
        starts[each + 1] += starts[each]
    for index, pair in enumerate(pairs):
        limit = limits[starts[rounds[index]]]
        starts[rounds[index]] += 1
        limit.first, limit.second, limit.nx, limit.ny = pair.first, pair.second, pair.nx, pair.ny
        limit.share, limit.closing = (
            pair.share,
            max(pair.gap, min(pair.gap + SNUG, 0.0) * RELIEF) * (1 / HEADWAY),
        )
        limit.first_give, limit.second_give = UNLIMITED * pair.first_gives, UNLIMITED * pair.second_gives


@kernel
def _keep_to(limit: Record, velocities: Floats) -> np.float32:
    """Returns the speed that it took away. It has no branch, since none here could be predicted."""
    first, second, nx, ny = velocities[limit.first], velocities[limit.second], limit.nx, limit.ny
    first_x, first_y, second_x, second_y = first[0], first[1], second[0], second[1]
    forward, backward = first_x * nx + first_y * ny, -(second_x * nx + second_y * ny)
    excess = forward + backward - limit.closing
    excess = max(min(excess, (excess - NEGLIGIBLE) * np.float32(UNLIMITED)), ZERO)
    most, other_most = min(max(forward, limit.first_give), excess), max(backward, limit.second_give)
    taken = min(max(excess * limit.share, excess - other_most), most)
    given = min(excess - taken, other_most)
    first[0], first[1] = first_x - taken * nx, first_y - taken * ny
    second[0], second[1] = second_x + given * nx, second_y + given * ny
    return np.float32(excess)

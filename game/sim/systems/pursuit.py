"""How the orders that name a foe to attack, or a friend to guard, move a unit."""

import math

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.geometry.exact import direction
from game.sim.shapes import apart, copy_point, gap_between
from game.sim.state.entities import Order, Stage
from game.sim.state.motion import Tactic
from game.sim.state.rows import row_of
from game.sim.systems.outbox import HALT, ask_drive, note
from game.sim.systems.sight import sides_seeing
from game.sim.systems.targeting import MARGIN, can_charge

LONGEST_CHARGE = 10.0
ESCORT_GAP = 3.0
MOST_TRIES = 3
WAYS_OUT = 8
"""The directions that a cornered unit tries, to get its target outside its minimum range."""


@kernel
def pursue(
    records: Array, sides: Ints, blocked: Mask, fog: Ints, outbox: Floats,
    ids: Ints, kind: Ints, player: Ints, position: Floats, seen_by: Ints, driving: Mask, order: Ints,
    order_target: Ints, order_goal: Floats, stage: Ints, tries: Ints, post: Floats, tactic: Ints,
    chase_point: Floats,
) -> None:  # fmt: skip
    for row in range(len(ids)):
        if order[row] != Order.ATTACK and order[row] != Order.GUARD:
            continue
        own, other = records[kind[row]], row_of(ids, order_target[row])
        seen = other >= 0 and seen_by[other] & sides[player[row]] != 0
        gap = extent = 0.0
        if seen:
            copy_point(order_goal, row, position, other)
            gap, extent = gap_between(position, row, other, records[kind[other]]), records[kind[other]].radius
        done = False

        if order[row] == Order.GUARD:
            done = not seen
            if tactic[row] != Tactic.NONE:
                stage[row] = Stage.START
            elif seen and (stage[row] == Stage.START or apart(post, row, order_goal, row) > ESCORT_GAP / 2):
                stage[row] = Stage.APPROACH
                copy_point(post, row, order_goal, row)
                if gap > ESCORT_GAP + own.radius:
                    ask_drive(outbox, row, post, row, extent + ESCORT_GAP + own.radius)
        elif not own.mobile:
            done = not seen or not own.min_range <= gap <= own.range
        elif not seen:
            tactic[row] = Tactic.NONE
            watched = sides_seeing(fog, order_goal[row, 0], order_goal[row, 1], 0) & sides[player[row]]
            if stage[row] == Stage.SEARCH:
                done = not driving[row]
            elif other < 0 and (watched or stage[row] != Stage.START):
                done = True
            else:
                stage[row] = Stage.SEARCH
                ask_drive(outbox, row, order_goal, row, ESCORT_GAP)
        else:
            slack = MARGIN if tactic[row] == Tactic.CHASE else 0.0
            tactic[row] = Tactic.NONE
            too_near = own.min_range > 0 and gap < own.min_range + slack
            cornered = too_near and (
                stage[row] == Stage.RETURN
                or not can_charge(blocked, position, row, other, -MARGIN, own.radius)
            )
            if cornered:
                if stage[row] != Stage.RETURN or not driving[row]:
                    stage[row], tries[row] = Stage.RETURN, tries[row] + 1
                    done = tries[row] > WAYS_OUT
                    if not done:
                        angle, metres = math.tau * 3 * tries[row] / WAYS_OUT, 1.5 * extent + own.min_range + 2
                        cosine, sine = direction(angle)
                        post[row, 0] = position[other, 0] + metres * cosine
                        post[row, 1] = position[other, 1] + metres * sine
                        ask_drive(outbox, row, post, row, 0.0)
            elif too_near:
                tactic[row] = Tactic.CHASE
                scale = own.range / max(apart(position, row, position, other), 1e-6)
                for axis in range(2):
                    away = position[row, axis] - position[other, axis]
                    chase_point[row, axis] = position[other, axis] + away * scale
            elif gap <= own.range - slack:
                tactic[row] = Tactic.STAND
            elif gap < own.range + LONGEST_CHARGE and can_charge(
                blocked, position, row, other, max(gap - own.range, 0.01), own.radius
            ):
                tactic[row] = Tactic.CHASE
                copy_point(chase_point, row, position, other)
            if tactic[row] != Tactic.NONE:
                tries[row] = 0
                if stage[row] != Stage.APPROACH:
                    stage[row] = Stage.WORK
            elif not cornered:
                stale = stage[row] != Stage.APPROACH or apart(post, row, position, other) > max(2.0, gap / 4)
                if stale or not driving[row]:
                    tries[row] = 0 if stale else tries[row] + 1
                    done = tries[row] >= MOST_TRIES
                    if not done:
                        stage[row] = Stage.APPROACH
                        copy_point(post, row, position, other)
                        ask_drive(outbox, row, post, row, extent + own.range - MARGIN)
        if done:
            order[row], stage[row], tactic[row] = Order.NONE, Stage.START, Tactic.NONE
            note(outbox, HALT, row)

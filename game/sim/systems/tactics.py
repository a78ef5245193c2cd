"""How a fight that it picks for itself moves a unit: standing to fire, closing in, and going back."""

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.sim.shapes import apart, copy_point, gap_between
from game.sim.state.entities import Order, Stage, Stance
from game.sim.state.motion import Tactic
from game.sim.state.rows import row_of
from game.sim.systems.breaching import STOPPED_SHORT
from game.sim.systems.outbox import HALT, ask_drive, note
from game.sim.systems.targeting import LEASH, MARGIN


@kernel
def hold_or_chase(
    records: Array, sides: Ints, aimed: Ints, outbox: Floats, movers: Ints,
    ids: Ints, kind: Ints, player: Ints, position: Floats, seen_by: Ints, driving: Mask, stance: Ints,
    order: Ints, order_goal: Floats, stage: Ints, post: Floats, obstacle: Ints, attacker: Ints,
    tactic: Ints, chase_point: Floats,
) -> None:  # fmt: skip
    for row in movers:
        own, now, foe = records[kind[row]], order[row], aimed[row]
        if now == Order.ATTACK:
            attacker[row] = 0
            continue
        slack = MARGIN if tactic[row] == Tactic.CHASE else 0.0
        hit_by, attacker[row] = attacker[row], 0
        tactic[row] = Tactic.STAND if now == Order.HOLD else Tactic.NONE
        if now == Order.MOVE or now == Order.HOLD or now == Order.GATHER or now == Order.BUILD:
            continue
        if now == Order.ATTACK_MOVE and not driving[row]:
            if not obstacle[row] and apart(position, row, order_goal, row) <= STOPPED_SHORT:
                if foe < 0:
                    order[row], stage[row] = Order.NONE, Stage.START
                    continue
            elif foe >= 0:
                stage[row] = Stage.WORK
            elif stage[row] == Stage.WORK and not obstacle[row]:
                # Whoever it has fought may have been what stopped it.
                stage[row] = Stage.START
                ask_drive(outbox, row, order_goal, row, 0.0)
            else:
                stage[row] = Stage.SEARCH
        idle = now == Order.NONE
        if idle and stage[row] == Stage.START:
            copy_point(post, row, position, row)
        if foe >= 0:
            if gap_between(position, row, foe, records[kind[foe]]) <= own.range - slack:
                tactic[row] = Tactic.STAND
            else:
                tactic[row] = Tactic.CHASE
                copy_point(chase_point, row, position, foe)
                if idle:
                    stage[row] = Stage.WORK
        elif idle and own.armed:
            foe = row_of(ids, hit_by) if hit_by and stance[row] != Stance.HOLD_FIRE else -1
            if foe >= 0 and not seen_by[foe] & sides[player[row]]:
                # The hit gives the attacker away when sight is next worked out.
                attacker[row], foe = hit_by, -1
            if foe >= 0 and stage[row] != Stage.SEARCH:
                # Shelled from beyond its sight, or from behind something.
                theirs = records[kind[foe]]
                leashed = stance[row] == Stance.DEFEND and apart(post, row, position, foe) > 2 * LEASH
                if gap_between(position, row, foe, theirs) > own.range and not leashed:
                    stage[row] = Stage.SEARCH
                    ask_drive(outbox, row, position, foe, theirs.radius + own.range - MARGIN)
            elif stage[row] == Stage.WORK or (stage[row] == Stage.SEARCH and not driving[row]):
                if stance[row] == Stance.ATTACK:
                    stage[row] = Stage.START
                    note(outbox, HALT, row)
                else:
                    stage[row] = Stage.RETURN
                    ask_drive(outbox, row, post, row, own.radius)
            elif stage[row] == Stage.RETURN and not driving[row]:
                stage[row] = Stage.START

"""Sends a few quick units after the enemy's harvesters: in a transport, or else round the side."""

import numpy as np

from game.ai.army import members, split_army
from game.ai.memory import Detachment
from game.ai.muster import muster_point
from game.ai.turn import MINING_RANGE, Turn, away, gaps, place
from game.geometry.arrays import Floats, Ints
from game.sim.commands import Attack, AttackMove, Board, Move, Unload
from game.sim.state.entities import Order

BOARDING_SECONDS = 20
RAID_SECONDS = 80
FLEE_BELOW = 0.8


def launch_raid(turn: Turn) -> None:
    plan, memory, stats = turn.plan, turn.memory, turn.stats
    if memory.raid or plan.raid_gap == np.inf or turn.now < plan.first_raid_at or turn.waiting("raid"):
        return
    if len(turn.threats) or turn.pressed or (goal := _softest_mine(turn)) is None:
        return
    able = turn.of(turn.roles.fighter & stats.hits_ground & (stats.min_range == 0), split_army(turn).reserve)
    able = able[np.argsort(-stats.speed[turn.kind[able]], kind="stable")]
    carriers = turn.of(
        turn.roles.transport & stats.flies, turn.own[turn.orders[turn.own] != Order.GUARD.value]
    )
    riders = turn.of(stats.boards, able)
    if len(carriers) and len(riders) > 1:
        # The seats go to those that are worth the most for the room that they take.
        value = turn.roles.price[turn.kind[riders]] / stats.seats_taken[turn.kind[riders]].clip(1)
        riders = riders[np.argsort(-np.minimum(value, 2 * turn.roles.unit_price), kind="stable")]
        riders = riders[stats.seats_taken[turn.kind[riders]] <= stats.seats[turn.kind[carriers[0]]] // 2]
        party = riders[stats.seats_taken[turn.kind[riders]].cumsum() <= stats.seats[turn.kind[carriers[0]]]]
        carrier = int(turn.seen.id[carriers[0]])
        if turn.order(Board, party, carrier):
            turn.order(Move, carriers[:1], place(turn.middle(party)))
            ids, until = turn.seen.id[party].tolist(), turn.now + BOARDING_SECONDS
            memory.raid = Detachment(
                members=ids, goal=place(goal), until=until, carrier=carrier, under_way=False
            )
    elif len(able):
        quick = able[stats.speed[turn.kind[able]] >= 0.75 * stats.speed[turn.kind[able[0]]]]
        sizes = turn.roles.size[turn.kind[quick]].cumsum()
        if sizes[-1] >= 0.6 * plan.raiders:
            party = quick[: sizes.searchsorted(plan.raiders) + 1]
            turn.order(Move, party, _way_round(turn, goal, flying=bool(stats.flies[turn.kind[party]].all())))
            turn.order(Move, party, place(goal), True)
            ids = turn.seen.id[party].tolist()
            memory.raid = Detachment(members=ids, goal=place(goal), until=turn.now + RAID_SECONDS)


def lead_raid(turn: Turn) -> None:
    if (raid := turn.memory.raid) is None:
        return
    party, carrier = members(turn, raid.members), members(turn, [raid.carrier])
    if len(carrier) and _carry(turn, raid, party, carrier):
        return
    if not len(party) or not raid.under_way:
        _end(turn, party)
        return
    middle = turn.middle(party)
    guards = turn.near(turn.armed_enemies, middle, 13)
    guards = guards[turn.roles.hits[turn.kind[guards]][:, turn.kind[party]].any(axis=1)]
    stranded = turn.land.drive(middle) == np.inf and not turn.stats.flies[turn.kind[party]].any()
    if turn.now > raid.until or (len(guards) and turn.odds(party, guards) < FLEE_BELOW and not stranded):
        _end(turn, party)
    elif len(prey := turn.near(turn.of(turn.roles.miner, turn.enemies), middle, 14)):
        target = int(turn.seen.id[prey[(away(turn.at[prey], middle) + 6 * turn.health_left(prey)).argmin()]])
        turn.order(Attack, party[turn.orders[party] != Order.ATTACK.value], target)
    elif len(idle := turn.idle(party)):
        others = turn.of(turn.stats.building, turn.enemies)
        if away(middle, raid.goal) < 8 and len(others):
            raid.goal = place(turn.at[others[away(turn.at[others], middle).argmin()]])
        turn.order(AttackMove, idle, raid.goal)


def _carry(turn: Turn, raid: Detachment, waiting: Ints, carrier: Ints) -> bool:
    """Returns whether the transport still has its part to play."""
    loaded = turn.seen.seats_used[carrier[0]] > 0
    if not raid.under_way:
        if len(waiting) and turn.now < raid.until:
            return True
        if loaded:
            left_behind = turn.seen.id[waiting].tolist()
            raid.members = [each for each in raid.members if each not in left_behind]
            raid.under_way, raid.until = True, turn.now + RAID_SECONDS
            turn.order(Move, carrier, _way_round(turn, np.array(raid.goal), flying=True))
            turn.order(Unload, carrier, raid.goal, True)
        return bool(loaded)
    if not loaded:
        raid.carrier = 0
        turn.order(Move, carrier, place(turn.home))
    elif len(turn.idle(carrier)):
        turn.order(Unload, carrier, place(np.array(raid.goal) + turn.scatter(4)))
    elif turn.health_left(carrier)[0] < 0.5 and turn.land.drive(turn.at[carrier[0]]) < np.inf:
        turn.order(Unload, carrier)
    return bool(loaded)


def _end(turn: Turn, party: Ints) -> None:
    turn.order(Move, party, place(muster_point(turn)[0]))
    turn.memory.raid = None
    turn.postpone("raid", min(turn.plan.raid_gap / 2, 600))


def _softest_mine(turn: Turn) -> Floats | None:
    """The enemy's crystal with the fewest guards that it knows of."""
    depots = turn.of(turn.roles.drop_off, turn.enemies)
    crystals = turn.close_to(np.flatnonzero(turn.stats.resource[turn.kind]), depots, MINING_RANGE - 3)
    places = turn.at[crystals if len(crystals) else depots]
    if not len(places):
        return None
    safety = np.minimum(gaps(places, turn.at[turn.armed_enemies]), 20) + turn.chance.uniform(
        0, 6, len(places)
    )
    spot = places[safety.argmax()]
    return np.asarray((spot + turn.at[depots[away(turn.at[depots], spot).argmin()]]) / 2)


def _way_round(turn: Turn, goal: Floats, flying: bool) -> tuple[float, float]:
    """A place on the way to the goal that is off the straight road, where the enemy's army will be."""
    east, north = goal - turn.home
    side = turn.home + 0.65 * (goal - turn.home) + np.array([-north, east]) * turn.chance.choice([-0.3, 0.3])
    if flying:
        return place(side.clip(2, np.maximum(turn.land.size - 2, 2)))
    lookouts = turn.land.lookouts
    beyond = np.maximum(turn.land.drive(lookouts) - 0.8 * min(float(turn.land.drive(goal)), 1e6), 0)
    return place(lookouts[(away(lookouts, side) + 3 * beyond).argmin()])

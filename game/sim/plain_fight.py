"""Runs many ticks in one kernel, for a world that holds only armed units in plain sight, as a drill does.

A small tick's cost is nearly all in its calls from Python. This calls the same kernels in the same order as
`tick.py`, leaves out the systems that such a world never needs, and keeps no events. It comes back to Python
only for routes, contacts and the match's end. A test holds the two to the same state on every tick.
"""

import math
from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask, Records
from game.sim.census import census_of, take_census
from game.sim.combat.detours import find_detours
from game.sim.combat.entity_grid import sort_by_owner
from game.sim.combat.targeting import choose_targets
from game.sim.combat.weapons import fire
from game.sim.effects.deaths import count_the_dead
from game.sim.effects.landing import land
from game.sim.effects.outcomes import OUTCOME, apply_outcomes
from game.sim.effects.upkeep import pass_time
from game.sim.movement.contacts import resolve_contacts
from game.sim.movement.groups import TICKS_BETWEEN_SWEEPS, TICKS_BETWEEN_TRADES
from game.sim.movement.pace import PACE_TICKS
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents
from game.sim.movement.system import Scratch, new_scratch, steer
from game.sim.navigation.grid import navigation_of
from game.sim.orders import attack, attack_move, hold, move, none
from game.sim.orders.system import ORDERS, STARTS, rows_by_order, start_new
from game.sim.state.effective_stats import effective_stats
from game.sim.state.entities import Order
from game.sim.state.ids import index_ids
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of
from game.sim.tick import advance
from game.sim.victory import judge, without_vitals

ORDER_COUNT = len(ORDERS)
SPARE_VOLLEYS = 4
GROUP_TICKS = math.gcd(PACE_TICKS, TICKS_BETWEEN_TRADES, TICKS_BETWEEN_SWEEPS)


class Stage(IntEnum):
    """Where in a tick the kernel stops for Python, and then goes on from."""

    BETWEEN = 0
    ROUTES = 1
    CONTACTS = 2
    DETOURS = 3
    JUDGING = 4
    OTHER_ORDERS = 5
    """Between two ticks, with an order that only an ordinary tick can run."""


Fixed = tuple[Records, Floats, Ints, Ints, Ints, Ints, Ints, Floats, Records, Records, Floats, Ints]
Changing = tuple[Records, Records, Records, Records, Records]


def is_plain(world: World) -> bool:
    """If so, it stays so, whatever its players do."""
    rules, stats, present = world.rules, world.stats, np.unique(world.entities.kind)
    kinds = [rules.kind_at(kind) for kind in present.tolist()]
    return not (
        len(world.fog)
        or len(world.triggers)
        or (stats.gathers | stats.works | stats.carries | stats.flies | stats.cloaked)[present].any()
        or not (stats.mobile | stats.prop)[present].all()
        or any(kind.abilities or kind.ranks or any(it.effects for it in kind.arsenal) for kind in kinds)
    )


class PlainFight:
    """For a world that `is_plain`."""

    def __init__(self, world: World) -> None:
        tables, stats, count = tables_of(world), world.stats, len(world.entities)
        self._world, self._scratch = world, new_scratch(count)
        self._volley = count * stats.most_payloads
        self._fixed: Fixed = (
            tables.payloads,
            tables.multiples,
            tables.fog,
            tables.clearances,
            tables.layers,
            tables.reports,
            navigation_of(world).layouts,
            world.terrain.heights,
            stats.effects,
            stats.statuses,
            stats.rank_experience,
            stats.rank_statuses,
        )

    def __reduce__(self) -> tuple[type["PlainFight"], tuple[World]]:
        """A copy must look at the arrays of its own world."""
        return PlainFight, (self._world,)

    def advance(self, ticks: int) -> None:
        """As so many calls of `advance`, but it stops when the match is over."""
        world, stage = self._world, 0
        last = world.tick + ticks
        while (tick := world.tick) < last and not world.clock.over.item():
            # Groups are seen to only on some ticks.
            until = min(last, tick - tick % GROUP_TICKS + GROUP_TICKS - 1) if len(world.groups) else last
            if tick == until or len(world.queued_orders):
                advance(world)
                continue
            while stage := self._run_from(stage, until):
                pass
        world.recent = ()
        world.events.clear()

    def _run_from(self, stage: int, last: int) -> int:
        """Run the kernel, and do what it stopped for. Returns the stage to go on from, if it is in a tick."""
        world, scratch = self._world, self._scratch
        entities, shots = world.entities, world.shots
        flying, count = len(shots), len(entities)
        spare = shots.with_room_for(SPARE_VOLLEYS * self._volley)
        changing = (
            entities.records,
            spare,
            world.players.records,
            world.clock.records,
            effective_stats(world).records,
        )
        stage, left, still_flying, rows, pairs, walls = _run(
            self._fixed, changing, (*scratch,), stage, last, flying, self._volley
        )
        if still_flying != flying:
            shots.head(still_flying)
        if left < count:
            entities.head(left)
            world.entity_changes += 1
        if not stage:
            return stage
        if stage == Stage.ROUTES:
            plan_routes(world, tables_of(world), scratch.rows[:rows])
        elif stage == Stage.CONTACTS:
            agents = scratch.agents[: len(census_of(world).units)]
            resolve_contacts(world, agents, scratch.pairs[:pairs], scratch.walls[:walls], scratch.rows[:rows])
        elif stage == Stage.DETOURS:
            find_detours(world, tables_of(world), scratch.rows[:rows])
        else:
            (judge if stage == Stage.JUDGING else advance)(world)
            return Stage.BETWEEN.value
        return stage


@kernel
def _run(
    fixed: Fixed,
    changing: Changing,
    room: tuple[Records, Records, Records, Ints],
    stage: int,
    last: int,
    flying: int,
    volley: int,
) -> tuple[int, int, int, int, int, int]:
    """Returns the `Stage`, and the numbers of entities, shots, and scratch rows, pairs and walls."""
    (
        payloads,
        multiples,
        fog,
        clearances,
        layers,
        reports,
        layouts,
        heights,
        effects,
        statuses,
        experience,
        ranks,
    ) = fixed
    entities, shots, players, clock, stats = changing
    scratch, kinds = Scratch(*room), stats[: multiples.shape[1]]
    census, index = take_census(entities, kinds, len(players)), _index_of(entities)
    for row in census.units[: len(census.units) if stage == Stage.BETWEEN else 0]:
        if entities[row].order > Order.HOLD:
            return Stage.OTHER_ORDERS.value, len(entities), flying, 0, 0, 0
    while stage != Stage.BETWEEN or (clock[0].tick < last and flying + volley <= len(shots)):
        clock[0].tick += stage == Stage.BETWEEN
        units = census.units
        tables = Tables(
            clock[0].tick,
            entities,
            index,
            census.actors,
            stats,
            payloads,
            multiples,
            players,
            fog,
            clearances,
            layers,
            reports,
        )
        if stage < Stage.ROUTES:
            start_new(entities, stats, STARTS)
            asking = review_routes(tables, units, layouts, scratch.rows)
            if asking:
                return Stage.ROUTES.value, len(entities), flying, asking, 0, 0
        if stage < Stage.CONTACTS and len(units):
            pairs, walls, touching = steer(tables, units, scratch)
            if touching:
                return Stage.CONTACTS.value, len(entities), flying, touching, pairs, walls
        if stage < Stage.DETOURS:
            advance_agents(entities, stats, clearances, scratch.agents[: len(units)])
        grid = sort_by_owner(tables)
        if stage < Stage.DETOURS:
            blocked = choose_targets(tables, shots[:flying], grid)
            for place, row in enumerate(blocked):
                scratch.rows[place] = row
            if len(blocked):
                return Stage.DETOURS.value, len(entities), flying, len(blocked), 0, 0
        stage = Stage.BETWEEN.value
        starts, rows = rows_by_order(tables, ORDER_COUNT)
        none.step(tables, rows[starts[Order.NONE.value] : starts[Order.MOVE.value]])
        move.step(tables, rows[starts[Order.MOVE.value] : starts[Order.ATTACK_MOVE.value]])
        due = attack_move.push_on(tables, rows[starts[Order.ATTACK_MOVE.value] : starts[Order.ATTACK.value]])
        attack_move.carry_on(tables.entities, due)  # With no buildings, nobody is shut in.
        attack.step(tables, rows[starts[Order.ATTACK.value] : starts[Order.HOLD.value]])
        hold.step(tables, rows[starts[Order.HOLD.value] : starts[Order.HOLD.value + 1]])
        flying += fire(tables, grid, shots[flying:])
        if flying:
            outcomes = np.zeros(len(entities), OUTCOME)
            flying = _drop(shots, land(tables, shots[:flying], grid, heights, effects, statuses, outcomes)[0])
            apply_outcomes(tables, outcomes)
        deaths, reports[0, 0] = pass_time(tables, statuses)[1], 0
        if deaths:
            dead = np.empty(len(entities), np.bool_)
            for row, entity in enumerate(entities):
                dead[row] = entity.health <= 0
            count_the_dead(tables, dead, statuses, experience, ranks, shots)
            entities, reports[0, 0] = entities[: _drop(entities, dead)], 0
            census, index = take_census(entities, kinds, len(players)), _index_of(entities)
        if clock[0].contested and without_vitals(entities, kinds, players)[1]:
            return Stage.JUDGING.value, len(entities), flying, 0, 0, 0
    return Stage.BETWEEN.value, len(entities), flying, 0, 0, 0


@kernel
def _index_of(entities: Records) -> Ints:
    ids = np.empty(len(entities), np.int32)
    for row, entity in enumerate(entities):
        ids[row] = entity.id
    return index_ids(ids)


@kernel
def _drop(records: Records, dropped: Mask) -> int:
    """Move the rows that stay to the front, and return how many they are."""
    kept = 0
    for row in range(len(dropped)):
        if not dropped[row]:
            if kept < row:
                records[kept] = records[row]
            kept += 1
    return kept

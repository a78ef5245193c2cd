"""Chooses a building for a purpose, and keeps up the essentials, the supply and the factories."""

import numpy as np

from game.ai.composition import wanted_mix
from game.ai.fields import next_field
from game.ai.scouting import enemy_direction
from game.ai.sites import SEARCH_METRES, build_near, free_builders, growing_roots
from game.ai.turn import Turn, towards
from game.geometry.arrays import Floats, Mask
from game.geometry.exact import dots

MAX_SITES = 2
"""The buildings that it seeks room for on one turn, which keeps turns short."""


def replace_essentials(turn: Turn) -> None:
    """Something vital, somewhere to unload, and a first factory."""
    roles = turn.roles
    for role in (turn.stats.vital & roles.drop_off, roles.drop_off, roles.factory):
        if not turn.counts[role].any() and (kind := choose_building(turn, role)) is not None:
            if turn.credits < turn.stats.cost[kind] and not turn.counts[roles.drop_off].any():
                # With nowhere to unload, saving up would take for ever.
                continue
            build(turn, kind, _yard(turn))
            return


def raise_supply(turn: Turn) -> None:
    roles, stats = turn.roles, turn.stats
    coming = int(stats.supply_given[turn.kind[turn.buildings]].sum())
    headroom = 2 + 3 * int(turn.counts[roles.factory].sum())
    if coming < turn.plan.supply and coming - turn.supply_used < headroom:
        price_a_place = roles.price / np.maximum(stats.supply_given, 1)
        if (kind := choose_building(turn, roles.supplier, price_a_place)) is not None:
            build(turn, kind, _supply_site(turn, kind))


def _supply_site(turn: Turn, kind: int) -> Floats:
    """One that lets others be built around it goes towards the next field, or else to the outskirts."""
    if not turn.stats.build_radius[kind]:
        return np.asarray(turn.home + turn.scatter(5))
    field = None if len(growing_roots(turn)) else next_field(turn)
    return np.asarray(turn.home + turn.scatter(12)) if field is None else field


def add_factory(turn: Turn) -> None:
    """With what the others leave unspent: the sort that has the most to make."""
    roles, plan = turn.roles, turn.plan
    factories = turn.of(roles.factory, turn.buildings)
    allowed = min(1 + turn.now // plan.factory_gap, plan.factories)
    settled = (turn.seen.progress[factories] < 1).sum() <= turn.riches // (2.5 * plan.idle_credits)
    if turn.riches > plan.idle_credits and settled and len(factories) < allowed:
        demand = dots(roles.breeds, wanted_mix(turn) * turn.stats.build_seconds / roles.price)
        kind = choose_building(turn, roles.factory & (demand > 0), -demand / (turn.counts + 0.5))
        if kind is not None:
            build(turn, kind, _yard(turn))


def _yard(turn: Turn) -> Floats:
    return np.asarray(towards(turn.home, enemy_direction(turn), 8) + turn.scatter(3))


def choose_building(turn: Turn, role: Mask, prices: Floats | None = None) -> int | None:
    """The cheapest kind that it can build for a role or, failing that, one that such a kind requires."""
    roles, rules, options = turn.roles, turn.view.rules, turn.options
    costs = (roles.price if prices is None else prices).tolist()
    kinds: list[int] = sorted(np.flatnonzero(role & options.attainable).tolist(), key=costs.__getitem__)
    rooted = turn.stats.build_radius[turn.kind[turn.finished]].any()
    for kind in kinds:
        if not options.makeable[kind]:
            lacking = turn.stats.unmet_requirements(rules.kind_at(kind), turn.counts.nonzero()[0])
            kinds += [rules.index(it) for it in lacking if it in rules.kinds and rules.index(it) not in kinds]
            continue
        placeable = turn.stats.building[kind] and (rooted or not turn.stats.built_near[kind])
        if placeable and not turn.waiting(roles.names[kind]) and len(free_builders(turn, kind)):
            return kind
    return None


def build(turn: Turn, kind: int, wish: Floats, within: int = SEARCH_METRES) -> bool:
    """Save up for a building, and start it when it can pay."""
    if not turn.set_aside(turn.stats.cost[kind]) or turn.sites_sought >= MAX_SITES:
        return False
    turn.sites_sought += 1
    started = build_near(turn, kind, wish, within)
    if started:
        turn.counts[kind] += 1
    else:
        turn.postpone(turn.roles.names[kind], 5)
    return started

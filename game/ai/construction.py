"""Decides what to build next, and about where."""

import numpy as np

from game.ai.scouting import enemy_direction
from game.ai.sites import build_near, free_builders
from game.ai.turn import DANGER_RANGE, MINING_RANGE, Turn, gaps
from game.ai.workers import MINERS_A_CRYSTAL
from game.geometry.arrays import Floats, Mask
from game.geometry.exact import lengths
from game.sim.commands import Build

LOW_CRYSTAL = 220
"""Credits left for each harvester: a minute or two of mining."""
RICH = 350
"""Unspent credits that call for another factory."""
WALL_LENGTH = 3
SEARCH_METRES = 24


def replace_essentials(turn: Turn) -> None:
    """Something vital, somewhere to unload, and a first factory."""
    roles = turn.roles
    for role in (turn.stats.vital & roles.drop_off, roles.drop_off, roles.factory):
        if not turn.counts[role].any() and (kind := _cheapest(turn, role)) is not None:
            _build(turn, kind, _yard(turn))
            return


def raise_supply(turn: Turn) -> None:
    roles = turn.roles
    coming = int(turn.stats.supply_given[turn.kind[turn.buildings]].sum())
    headroom = 2 + 3 * int(turn.counts[roles.factory].sum())
    if coming < turn.level.supply and coming - turn.supply_used < headroom:
        price_a_place = roles.price / np.maximum(turn.stats.supply_given, 1)
        if (kind := _cheapest(turn, roles.supplier, price_a_place)) is not None:
            _build(turn, kind, turn.home + turn.scatter(5))


def expand(turn: Turn) -> None:
    """A drop-off at the nearest free field, when its own are crowded or running out."""
    roles, level, crystals = turn.roles, turn.level, turn.crystals
    drop_offs = turn.of(roles.drop_off, turn.buildings)
    claimed = gaps(turn.at[crystals], turn.at[drop_offs]) < MINING_RANGE
    running_out = turn.seen.cargo[crystals[claimed]].sum() < LOW_CRYSTAL * level.workers
    miners = min(turn.counts[roles.miner].sum() + 4, level.workers)
    crowded = turn.now > level.expands_at and miners > MINERS_A_CRYSTAL * claimed.sum() - 2
    if not (running_out or crowded) or turn.waiting("expand"):
        return
    others = np.flatnonzero(roles.drop_off[turn.kind] & (turn.seen.player != turn.seat.player))
    free = crystals[~claimed & (gaps(turn.at[crystals], turn.at[others]) > DANGER_RANGE)]
    if not len(free):
        return
    field = turn.at[turn.near(free, turn.at[free[turn.land.drive(turn.at[free]).argmin()]], 12)]
    # When home is mined out, the new field becomes a second home.
    moving_house = not len(turn.near(crystals, turn.home, MINING_RANGE)[3:]) and turn.credits > RICH / 2
    settled = _cheapest(turn, roles.drop_off & turn.stats.vital)
    kind = _cheapest(turn, roles.drop_off)
    if settled is not None and moving_house and turn.counts[settled] < 2:
        kind = settled
    if kind is not None and _build(turn, kind, field.mean(axis=0), within=9):
        turn.postpone("expand", 30)


def build_laboratory(turn: Turn) -> None:
    """The buildings that unlock fighters and upgrades, one of each."""
    roles = turn.roles
    if turn.now > turn.level.researches_at and not len(turn.threats):
        missing = roles.laboratory & (turn.counts == 0)
        if (kind := _cheapest(turn, missing)) is not None:
            _build(turn, kind, turn.home + turn.scatter(5))


def add_factory(turn: Turn) -> None:
    """With what the others leave unspent."""
    factories = turn.of(turn.roles.factory, turn.buildings)
    allowed = min(1 + turn.now // turn.level.factory_gap, turn.level.factories)
    settled = (turn.seen.progress[factories] < 1).sum() <= turn.credits // (3 * RICH)
    if turn.credits > RICH and settled and len(factories) < allowed:
        kind = _cheapest(turn, turn.roles.factory, turn.counts + turn.roles.price / 1e6)
        if kind is not None:
            _build(turn, kind, _yard(turn))


def fortify(turn: Turn) -> None:
    """A turret on the enemy's side of each mine, with a short wall before it."""
    roles, level = turn.roles, turn.level
    turrets = turn.of(roles.turret, turn.buildings)
    if turn.now < 0.7 * level.first_wave_at or len(turn.threats):
        return
    if not turn.waiting("wall") and turn.counts[roles.wall].sum() < WALL_LENGTH * len(turrets):
        _shield(turn, turn.at[turrets[-1]])
    if len(turrets) >= level.turrets or turn.waiting("fortify"):
        return
    if (kind := _cheapest(turn, roles.turret, -roles.price)) is None:
        return
    mines = turn.of(roles.drop_off, turn.finished)
    mines = mines[gaps(turn.at[mines], turn.at[turn.worked]) < MINING_RANGE]
    bare = mines[gaps(turn.at[mines], turn.at[turrets]) > DANGER_RANGE]
    if not len(bare) or _build(turn, kind, _towards_enemy(turn, turn.at[bare[0]], 9), within=8):
        turn.postpone("fortify", 40)


def _shield(turn: Turn, turret: Floats) -> None:
    wall = _cheapest(turn, turn.roles.wall)
    if wall is None or turn.credits < WALL_LENGTH * turn.stats.cost[wall]:
        return
    turn.postpone("wall", 90)
    turn.set_aside(WALL_LENGTH * turn.stats.cost[wall])
    outward = enemy_direction(turn) - turret
    ahead = np.sign(outward) * np.eye(2)[np.abs(outward).argmax()]
    builder = [turn.nearest(free_builders(turn, wall), turret)]
    queued = False
    for step in np.arange(WALL_LENGTH) - WALL_LENGTH // 2:
        x, y = turret + 1.5 * ahead + step * ahead[::-1]
        queued |= turn.order(Build, builder, turn.roles.names[wall], (float(x), float(y)), queued)


def _yard(turn: Turn) -> Floats:
    return np.asarray(_towards_enemy(turn, turn.home, 8) + turn.scatter(3))


def _towards_enemy(turn: Turn, point: Floats, metres: float) -> Floats:
    outward = enemy_direction(turn) - point
    return np.asarray(point + outward * metres / max(float(lengths(outward)), metres))


def _cheapest(turn: Turn, role: Mask, prices: Floats | None = None) -> int | None:
    """The kind to build for a role, or failing that, a building that one of them requires."""
    roles, prices = turn.roles, turn.roles.price if prices is None else prices
    kinds = sorted(np.flatnonzero(role).tolist(), key=lambda kind: float(prices[kind]))
    rules = turn.view.rules
    for kind in kinds:
        if not turn.makeable[kind]:
            lacking = map(
                rules.index, turn.stats.unmet_requirements(rules.kind_at(kind), turn.counts.nonzero()[0])
            )
            kinds += [need for need in lacking if need not in kinds]
        ready = turn.makeable[kind] and turn.stats.building[kind] and not turn.waiting(roles.names[kind])
        if ready and len(free_builders(turn, kind)):
            return int(kind)
    return None


def _build(turn: Turn, kind: int, wish: Floats, within: int = SEARCH_METRES) -> bool:
    """Save up for a building, and start it when it can pay. One building a turn keeps turns short."""
    if not turn.set_aside(turn.stats.cost[kind]) or turn.waiting("build"):
        return False
    turn.postpone("build", 0.1)
    started = build_near(turn, kind, wish, within)
    if not started:
        turn.postpone(turn.roles.names[kind], 5)
    return started

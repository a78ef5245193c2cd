"""Turns turrets and fires them, then lands the shots. A shot lands even if its shooter has died."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask, Record, Records
from game.geometry.exact import bearing, wrapped
from game.geometry.heightfield import ground_at
from game.sim.combat.enemy_grid import EnemyGrid, enemies_near
from game.sim.health import change_health
from game.sim.lifecycle import destroy
from game.sim.shapes import distance, gap_between, gap_to
from game.sim.state.effective_stats import stats_of
from game.sim.state.events import Events, EventType
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.state.world import TICK_SECONDS, TICKS_PER_SECOND, World
from game.sim.tables import Tables
from game.sim.vision.sight import sides_seeing

ON_TARGET = math.radians(4)
FULL_ADVANTAGE = 2.0
"""The metres of height at which high ground counts in full."""
RIM_SHARE = 0.4
"""The share of a blast's damage that is left at its rim."""
DIRECT_HIT = 0.3
"""How far a shot with no blast may land from a target's edge, and still hit."""


def fire_weapons(world: World, tables: Tables) -> None:
    if len(rows := _aim_and_fire(tables)):
        world.events.report(EventType.FIRED, world.entities, rows)
        world.shots.add(len(rows))
        _launch(tables, rows, world.shots.records[-len(rows) :])


def land_shots(world: World, tables: Tables, grid: EnemyGrid) -> None:
    """All of a tick's hits count before the dead are cleared away, so two equals destroy each other."""
    entities, shots = world.entities, world.shots
    landed, damaged, deaths = _land(tables, shots.records, grid, world.terrain.heights)
    if len(rows := landed.nonzero()[0]):
        landings = Events.blank(EventType.LANDED, len(rows))
        assert landings.seen_by is not None
        _describe_landings(
            shots.records, rows, landings.kind, landings.player, landings.position, landings.seen_by
        )
        world.events.append(landings)
        shots.drop(landed)
    world.events.report(EventType.DAMAGED, entities, damaged)
    if deaths:
        destroy(world, entities.health <= 0)


@kernel
def _aim_and_fire(tables: Tables) -> Ints:
    """Returns the rows that fire."""
    rows, count = np.empty(len(tables.actors), np.int64), 0
    for row in tables.actors:
        entity = tables.entities[row]
        own, found = stats_of(tables.stats, entity), row_of(tables.id_index, entity.target)
        if found < 0 and (entity.turret == 0 or not own.mobile):
            continue
        target, wanted = tables.entities[found], 0.0
        if found >= 0:
            east, north = target.position.x - entity.position.x, target.position.y - entity.position.y
            wanted = bearing(east, north) - entity.heading
        error, most = wrapped(wanted - entity.turret), own.turret_rate * TICK_SECONDS
        entity.turret = wrapped(wanted if abs(error) <= most else entity.turret + math.copysign(most, error))
        if found < 0 or tables.tick < entity.ready_tick or abs(error) > most + ON_TARGET:
            continue
        moving = entity.tactic == Tactic.CHASE or (entity.tactic == Tactic.NONE and entity.driving)
        gap = gap_between(entity, target, stats_of(tables.stats, target))
        if not own.min_range <= gap <= own.range or (moving and not own.fires_moving):
            continue
        entity.ready_tick = tables.tick + max(1, int(own.reload * TICKS_PER_SECOND + 0.5))
        rows[count] = row
        count += 1
    return rows[:count]


@kernel
def _launch(tables: Tables, rows: Ints, shots: Records) -> None:
    """Fill in a shot for each of `rows`."""
    for index, shot in enumerate(shots):
        shooter = tables.entities[rows[index]]
        own, target = (
            stats_of(tables.stats, shooter),
            tables.entities[row_of(tables.id_index, shooter.target)],
        )
        seconds = distance(shooter.position, target.position) / own.shot_speed
        flight = max(1, int(seconds * TICKS_PER_SECOND + 0.5))
        lead = 0.0 if own.homing else flight * TICK_SECONDS
        shot.origin.x, shot.origin.y = shooter.position.x, shooter.position.y
        shot.aim.x = target.position.x + target.velocity.x * lead
        shot.aim.y = target.position.y + target.velocity.y * lead
        shot.kind, shot.player, shot.shooter, shot.target = (
            shooter.kind,
            shooter.player,
            shooter.id,
            target.id,
        )
        shot.fired_tick, shot.arrival_tick, shot.damage = tables.tick, tables.tick + flight, own.damage
        # A shot shows where both of its ends are.
        shot.seen_by = shooter.seen_by & target.seen_by


@kernel
def _land(tables: Tables, shots: Records, grid: EnemyGrid, heights: Floats) -> tuple[Mask, Ints, bool]:
    """Which shots landed, the rows that they damaged, and whether anything has no health left."""
    entities, landed = tables.entities, np.zeros(len(shots), np.bool_)
    # Summed apart from the health, and more finely, so that the order of the hits makes no difference.
    harm = np.zeros(len(entities))
    for index, shot in enumerate(shots):
        landed[index] = shot.arrival_tick <= tables.tick
        if stats_of(tables.stats, shot).homing:
            target = row_of(tables.id_index, shot.target)
            if target >= 0 and entities[target].seen_by & tables.players[shot.player].side:
                shot.aim.x, shot.aim.y = entities[target].position.x, entities[target].position.y
        if landed[index]:
            _explode(tables, shot, grid, heights, harm)

    damaged, count, deaths = np.empty(len(entities), np.int64), 0, False
    for row, entity in enumerate(entities):
        if harm[row] > 0:
            change_health(entity, stats_of(tables.stats, entity), -harm[row])
            damaged[count] = row
            count += 1
        deaths |= entity.health <= 0
    return landed, damaged[:count], deaths


@kernel
def _describe_landings(
    shots: Records, rows: Ints, kinds: Ints, players: Ints, points: Floats, seen_by: Ints
) -> None:
    for item, row in enumerate(rows):
        shot = shots[row]
        kinds[item], players[item], seen_by[item] = shot.kind, shot.player, shot.seen_by
        points[item, 0], points[item, 1] = shot.aim.x, shot.aim.y


@kernel
def _explode(tables: Tables, shot: Record, grid: EnemyGrid, heights: Floats, harm: Floats) -> None:
    """Add a shot's damage to `harm`, for its target and for the enemies in its blast."""
    entities, weapon = tables.entities, stats_of(tables.stats, shot)
    target, shooter = row_of(tables.id_index, shot.target), row_of(tables.id_index, shot.shooter)
    x, y, count = np.float64(shot.aim.x), np.float64(shot.aim.y), 0
    shot.seen_by = sides_seeing(tables.fog, shot.aim, 0)
    if weapon.splash > 0:
        count = enemies_near(grid, tables.players, tables.players[shot.player].side, x, y, weapon.splash)
    if target >= 0 and (weapon.splash == 0 or entities[target].player == 0):
        grid.found[count] = target
        count += 1
    level = ground_at(heights, np.float64(shot.origin.x), np.float64(shot.origin.y))[0]
    radius = max(weapon.splash, DIRECT_HIT)
    for row in grid.found[:count]:
        victim = entities[row]
        theirs, at = stats_of(tables.stats, victim), victim.position
        gap = 0.0 if row == target and weapon.homing else gap_to(at.x - x, at.y - y, theirs)
        if gap > radius or not (theirs.mobile or theirs.building):
            continue
        drop = min(max((level - ground_at(heights, at.x, at.y)[0]) / FULL_ADVANTAGE, -1.0), 1.0)
        share = (1 - (1 - RIM_SHARE) * gap / radius) * (1 + weapon.high_ground * drop)
        harm[row] += shot.damage * (share * (tables.versus[shot.kind, victim.kind] / theirs.toughness))
        victim.attacker, victim.hit_tick = shot.shooter, tables.tick
        if shooter >= 0:
            entities[shooter].exposed_to |= tables.players[victim.player].side

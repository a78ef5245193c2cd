"""Building sites. Each begins as a blueprint, and takes its ground only when a builder gets there."""

import numpy as np

from game.compiled import entry_kernel
from game.content.levels.terrain import Terrain
from game.geometry.arrays import Floats, Ints, Mask, Place
from game.geometry.exact import lengths
from game.sim.census import census_of
from game.sim.economy.purchases import Holdings
from game.sim.economy.work import SITE_HEALTH
from game.sim.health import set_health
from game.sim.lifecycle import occupy_ground, remove, spawn
from game.sim.movement.exits import shut_in
from game.sim.movement.occupancy import standing_rows
from game.sim.navigation.clearance import clearance_at
from game.sim.navigation.grid import TRUE_LAYER
from game.sim.shapes import cells_of, first_cell, on_map, overlapping, snap
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Appearance
from game.sim.state.events import EventType
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.motion import Medium
from game.sim.state.stats import Stats
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.fog import SIGHT_TICKS
from game.sim.vision.knowledge import allied, known_near

MAX_SITE_SLOPE = 0.36397023426620234
"""The rise per metre of 20 degrees."""
RESALE = 0.5
"""The share of its price that a finished building sells for."""


def buildable(terrain: Terrain) -> Mask:
    """The cells whose ground can bear a building."""
    return np.asarray(~terrain.blocked & (terrain.slopes <= MAX_SITE_SLOPE))


def site_refusal(world: World, player: int, kind: int, at: Place) -> str | None:
    """Why a blueprint can't be laid there, by what the player knows."""
    terrain, stats = world.terrain, world.stats
    centre, half = snap(stats.footprint[kind], np.array(at, float)), stats.radius[kind]
    if not on_map(terrain.size, centre, half):
        return "It would stand off the map."
    cells = cells_of(centre, stats.footprint[kind])
    if len(world.fog) and not (world.fog_grid[cells] >> EXPLORED_SHIFT & world.players.side[player]).all():
        return "That ground is unexplored."
    if terrain.water[cells].any():
        return "It can't stand in water."
    if (terrain.slopes[cells] > MAX_SITE_SLOPE).any():
        return "The ground is too steep."
    if terrain.blocked[cells].any():
        return "Rock is in the way."
    if stats.built_near[kind] and not within_build_radius(world, player, centre[None])[0]:
        return "It must stand nearer to your other buildings."
    kinds, owners, positions = known_near(world, player, centre, half + stats.radius.max())
    # Friendly units are moved aside, and aircraft are in nobody's way.
    obstacles = overlapping(centre, half, positions, stats.radius[kinds])
    obstacles &= ~(stats.mobile[kinds] & allied(world, player, owners)) & ~stats.flies[kinds]
    if obstacles.any():
        return f"{world.rules.kind_at(kinds[obstacles.argmax()]).title} is in the way."
    return shut_in_refusal(world, centre[None], half, player)


def within_build_radius(world: Holdings, player: int, centres: Floats) -> Mask:
    """The points at which a player may put a `built_near` building."""
    entities, radii = world.entities, world.stats.build_radius[world.entities.kind]
    rows = np.flatnonzero((entities.player == player) & (radii > 0) & (entities.progress >= 1))
    return np.asarray((lengths(centres[:, None] - entities.position[rows]) <= radii[rows]).any(axis=1))


def shut_in_refusal(world: World, centres: Floats, half: float, player: int = 0) -> str | None:
    squares = np.column_stack([centres, np.full(len(centres), half)])
    if (
        row := shut_in(world, squares, standing_rows(world, Medium.GROUND, player), player).max(initial=-1)
    ) >= 0:
        return f"{world.rules.kind_at(world.entities.kind[row]).title} has no room to move out of the way."
    return None


def lay_out(world: World, player: int, kind: int, at: Place) -> int:
    """Pay for a building, and return the row of its blueprint."""
    world.players.credits[player] -= world.stats.cost[kind]
    rows = spawn(world, kind, player, np.array([at], float), blueprint=True)
    set_health(world, rows, world.entities.max_health[rows].astype(float) * SITE_HEALTH)
    return int(rows[0])


def sale_price(stats: Stats, entities: Appearance, row: int) -> int:
    """A site refunds its price, and a finished building half of that: each less the share that is damaged."""
    kind, progress = entities.kind[row], float(entities.progress[row])
    unharmed = float(entities.max_health[row]) * (SITE_HEALTH + (1 - SITE_HEALTH) * progress)
    # Health is rounded as it rises, which is no damage.
    share = 1.0 if entities.health[row] > 0.999 * unharmed else entities.health[row] / unharmed
    return int(stats.cost[kind] * share * (RESALE if progress >= 1 else 1))


def sell(world: World, rows: Ints) -> None:
    entities = world.entities
    for row in rows.tolist():
        world.players.credits[entities.player[row]] += sale_price(world.stats, entities, row)
    world.events.report(EventType.REFUNDED, entities, rows)
    remove(world, np.isin(entities.id, entities.id[rows]))


def break_ground(world: World, tables: Tables, rows: Ints) -> None:
    """Start the blueprints that builders have reached, where nothing is in the way."""
    for row in np.unique(rows).tolist():
        if _is_blocked(tables, row, TRUE_LAYER):
            world.entities.ground_taken[row] = True
        elif _units_can_make_way(world, row):
            occupy_ground(world, np.array([row]))


@entry_kernel
def find_blocked_blueprints(tables: Tables) -> int:
    """Lists those whose ground has turned out to be taken."""
    count = 0
    for row in tables.actors:
        site = tables.entities[row]
        if site.blueprint:
            tables.listed[count], known = row, tables.layers[site.player, 0]
            count += site.ground_taken or (tables.tick % SIGHT_TICKS == 0 and _is_blocked(tables, row, known))
    return count


def refund_listed(world: World, tables: Tables, count: int) -> None:
    sell(world, tables.listed[:count].copy())


def _units_can_make_way(world: World, row: int) -> bool:
    entities, units = world.entities, census_of(world).surface_units
    centre, half = entities.position[row], world.stats.radius[entities.kind[row]]
    on_it = units[
        overlapping(centre, half, entities.position[units], world.stats.radius[entities.kind[units]])
    ]
    friendly = allied(world, entities.player[row], entities.player[on_it]).all()
    return bool(friendly) and not shut_in_refusal(world, centre[None], half)


@entry_kernel
def _is_blocked(tables: Tables, row: int, layer: int) -> bool:
    """Whether a blueprint covers a cell that is blocked on some layer."""
    site, blocked = tables.entities[row], False
    side = stats_of(tables.stats, site).footprint
    west, south = first_cell(site.position.x, side), first_cell(site.position.y, side)
    for y in range(south, south + side):
        for x in range(west, west + side):
            blocked |= clearance_at(tables.clearances[layer], x, y) == 0
    return blocked

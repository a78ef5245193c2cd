"""Where a building may stand. The reasons that are given follow only from what the player knows."""

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Mask, Place, Point
from game.sim.health import set_health
from game.sim.lifecycle import remove, spawn
from game.sim.movement.exits import shut_in
from game.sim.shapes import cells_of, on_map, overlapping, snap
from game.sim.state.events import EventType
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.world import World
from game.sim.vision.fog import SIGHT_TICKS
from game.sim.vision.knowledge import allied, known_near

MAX_SITE_SLOPE = 0.36397023426620234
"""The rise per metre of 20 degrees."""
SITE_HEALTH = 0.1
"""The share of its health that a building starts with. The rest comes as it is built."""


def buildable(terrain: Terrain) -> Mask:
    """The cells whose ground can bear a building."""
    return np.asarray(~terrain.blocked & (terrain.slopes <= MAX_SITE_SLOPE))


def site_centre(world: World, kind: int, at: Point) -> Place:
    x, y = snap(world.stats.footprint[kind], np.array(at, float)).tolist()
    return x, y


def site_refusal(world: World, player: int, kind: int, at: Place) -> str | None:
    terrain, stats = world.terrain, world.stats
    centre, half = site_centre(world, kind, at), stats.radius[kind]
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
    kinds, owners, positions = known_near(world, player, centre, half + stats.radius.max())
    # Friendly units are moved aside.
    obstacles = overlapping(centre, half, positions, stats.radius[kinds])
    obstacles &= ~(stats.mobile[kinds] & allied(world, player, owners))
    if obstacles.any():
        return f"{world.rules.kind_at(kinds[obstacles.argmax()]).title} is in the way."
    return shut_in_refusal(world, centre, half)


def shut_in_refusal(world: World, centre: Point, half: float) -> str | None:
    if (row := shut_in(world, centre, half)) is not None:
        return f"{world.rules.kind_at(world.entities.kind[row]).title} has no room to move out of the way."
    return None


def lay_out(world: World, player: int, kind: int, at: Place) -> int:
    """Pay for a building, and return the row of its site."""
    entities = world.entities
    world.players.credits[player] -= world.stats.cost[kind]
    row = int(spawn(world, kind, player, np.array([at], float))[0])
    entities.progress[row], entities.unsurveyed[row] = 0, len(world.fog) > 0
    set_health(world, np.array([row]), entities.health[row] * SITE_HEALTH)
    return row


def refund_site(world: World, row: int) -> None:
    entities = world.entities
    world.players.credits[entities.player[row]] += world.stats.cost[entities.kind[row]]
    world.events.report(EventType.REFUNDED, entities, np.array([row]))
    remove(world, entities.id == entities.id[row])


def survey_sites(world: World) -> None:
    """Refund each site that proves, now that its owner sees it or works on it, to be on something older."""
    entities, stats = world.entities, world.stats
    if world.tick % SIGHT_TICKS:
        return
    for site in entities.id[entities.unsurveyed].tolist():
        row = int(entities.rows_of(site))
        kind, centre, side = (
            entities.kind[row],
            entities.position[row],
            world.players.side[entities.player[row]],
        )
        seen = world.fog_grid[cells_of(centre, stats.footprint[kind])] & side
        if entities.progress[row] == 0 and not seen.any():
            continue
        older = entities.kind[:row]
        taken = overlapping(centre, stats.radius[kind], entities.position[:row], stats.radius[older])
        taken &= ~stats.mobile[older]
        if entities.progress[row] > 0 or seen.all():
            entities.unsurveyed[row] = False
        else:
            taken &= entities.seen_by[:row] & side > 0
        if taken.any():
            refund_site(world, row)

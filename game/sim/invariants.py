"""What must hold between any two ticks, whatever commands were given."""

import numpy as np

from game.geometry.arrays import Mask
from game.sim.navigation.grid import true_grid
from game.sim.state.effective_stats import effective_stats
from game.sim.state.entities import Order, Stance
from game.sim.state.world import World


def broken_invariant(world: World) -> str | None:
    """A sentence about the first thing that is wrong, or None."""
    for name, array in world.arrays().items():
        if array.dtype.kind == "f" and array.size and not np.isfinite(array).all():
            return f"{name} is not finite in row {np.argwhere(~np.isfinite(array))[0, 0]}."
    return _broken_entity(world) or _broken_reference(world)


def _broken_entity(world: World) -> str | None:
    entities, stats = world.entities, world.stats
    kinds, ids = entities.kind, entities.id
    if len(np.unique(ids[ids > 0])) < len(ids):
        return "An entity has no id of its own."
    mobile, (width, height) = stats.mobile[kinds], world.terrain.size
    x, y = entities.position.T
    off_map = (x < 0) | (y < 0) | (x >= width) | (y >= height)
    cells = np.where(off_map, 0, y.astype(int) * width + x.astype(int))
    blocked = np.zeros(len(ids), bool)
    for medium in np.unique(stats.medium[kinds]).tolist():
        blocked |= (true_grid(world, medium).clearance.take(cells) == 0) & (stats.medium[kinds] == medium)
    own, aboard = effective_stats(world).records[entities.stats_row], entities.living_rows(entities.carrier)
    seats = np.bincount(aboard, stats.seats_taken[kinds[entities.rows_of(entities.carrier) >= 0]], len(ids))
    faults: dict[str, Mask] = {
        "is off the map": off_map & mobile,
        "is in rock, water or a building": mobile & blocked & (entities.carrier == 0),
        "has health outside its range": (entities.health < 0) | (entities.health > own["health"] * 1.0001),
        "has a shield outside its range": (entities.shield < 0) | (entities.shield > own["shield"] * 1.0001),
        "is in a transport that is gone": (entities.carrier > 0) & (entities.rows_of(entities.carrier) < 0),
        "has miscounted its passengers": entities.seats_used != seats,
        "has progress outside 0 to 1": (entities.progress < 0) | (entities.progress > 1),
        "holds less than nothing": entities.cargo < 0,
        "carries too much": stats.gathers[kinds] & (entities.cargo > own["capacity"] + 0.01),
        "has no such order or stance": (entities.order >= len(Order)) | (entities.stance >= len(Stance)),
        "is a blueprint, but is under way": entities.blueprint & (entities.progress > 0),
        "is driving, but is not a unit": entities.driving & ~mobile,
    }
    for fault, rows in faults.items():
        if rows.any():
            row = rows.argmax()
            return f"{world.rules.names[kinds[row]]} {ids[row]} at ({x[row]:.2f}, {y[row]:.2f}) {fault}."
    return None


def _broken_reference(world: World) -> str | None:
    entities, queue, production = world.entities, world.queued_orders, world.production
    if (world.players.credits < 0).any():
        return f"Player {world.players.credits.argmin()} has negative credits."
    if (len(queue) or entities.has_queue.any()) and not np.array_equal(
        np.unique(queue.unit), np.sort(entities.id[entities.has_queue])
    ):
        return "The queued orders don't match the units that have them."
    if len(production) and (entities.rows_of(production.building) < 0).any():
        return "A building that is gone still has a queue."
    if (world.shots.arrival_tick <= world.tick).any():
        return "A shot is still in the air after its time."
    if world.players.won.any() and not world.clock.over[0]:
        return "Someone has won a match that is not over."
    return None

"""Draws an entity's bars: health and shield, what it is busy with, its rank and its statuses."""

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Floats, Ints
from game.render.canvas import Canvas, Figure
from game.sim.observation import Observation
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.graphics.effect_symbols import status_icon
from game.ui.player.entities import shown_statuses
from game.ui.widgets import theme

BAR_RADII = 2.2
MIN_BAR_PIXELS = 8
MIN_BADGED_PIXELS = 14
"""A shorter bar has no room for ranks and statuses."""
HEALTH_COLOURS = np.array(theme.HEALTH_BY_THIRDS, np.uint8)
BAR_BACKGROUND = theme.faded(theme.DARK, 0.85)


def draw_bars(
    canvas: Canvas, seen: Observation, rows: Ints, pixels: Floats, radii: Floats, scale: float
) -> None:
    """`pixels` are the middles of the health bars, and `radii` the entities' own, in pixels."""
    if not len(rows):
        return
    entities, halves = seen.entities, np.empty((len(rows), 2))
    halves[:, 0] = np.maximum(BAR_RADII * radii, MIN_BAR_PIXELS * max(scale, 1)) / 2
    halves[:, 1] = np.clip(halves[:, 0] / 9, 1, 2.5 * scale)
    health, progress = (entities.health[rows] / entities.max_health[rows]).clip(0, 1), entities.progress[rows]
    thirds = (3 * health_of_built_part(health, progress)).astype(int)
    _bars(canvas, pixels, halves, health, HEALTH_COLOURS.take(thirds, axis=0))

    def add(chosen: Ints, level: int, shares: Floats, colour: ArrayLike) -> None:
        if len(chosen):
            places = pixels[chosen] + (2 * halves[chosen] + 1.5) * (0, level)
            _bars(canvas, places, halves[chosen], shares.clip(0, 1), colour)

    shielded = np.flatnonzero(entities.max_shield[rows])
    add(shielded, 1, entities.shield[rows[shielded]] / entities.max_shield[rows[shielded]], theme.SHIELD)
    unfinished = np.flatnonzero(progress < 1)
    add(unfinished, -1, progress[unfinished], theme.ACCENT)
    winding = np.flatnonzero(winding_up(seen)[rows])
    add(winding, -1, np.array([windup_share(seen, row) for row in rows[winding].tolist()]), theme.WARNING)
    laden = np.setdiff1d(np.flatnonzero(entities.seats_used[rows]), winding)
    add(
        laden, -1, entities.seats_used[rows[laden]] / seen.stats.seats[entities.kind[rows[laden]]], theme.TEXT
    )
    badged = (entities.statuses[rows, 0] >= 0) & (2 * halves[:, 0] >= MIN_BADGED_PIXELS * scale)
    _badges(canvas, seen, rows[badged], pixels[badged], halves[badged, 0], scale)


def winding_up(seen: Observation) -> Ints:
    return np.asarray((seen.entities.windup_end > seen.tick) & (seen.entities.order == Order.USE))


def windup_share(seen: Observation, row: int) -> float:
    entities = seen.entities
    ability = seen.rules.abilities[seen.stats.abilities[entities.kind[row]][entities.order_ability[row]]]
    return 1 - int(entities.windup_end[row] - seen.tick) / max(ability.windup * TICKS_PER_SECOND, 1)


def health_of_built_part(health: Floats, progress: Floats) -> Floats:
    """Health as a share of what has been built so far, so that a new site does not look damaged."""
    return np.asarray(np.minimum(health / np.maximum(progress, 1e-3), 1))


def _badges(
    canvas: Canvas, seen: Observation, rows: Ints, pixels: Floats, halves: Floats, scale: float
) -> None:
    """A chevron for each rank to the left of the bar, and a dot for each status to its right."""
    if not len(rows):
        return
    owners, ranks = (np.arange(seen.entities.rank[rows].max()) < seen.entities.rank[rows, None]).nonzero()
    places = pixels[owners] + np.column_stack([-halves[owners] - 6 * scale, (4 * ranks - 1) * scale])
    for grown, colour in ((1.5, BAR_BACKGROUND), (0, theme.WARNING)):
        canvas.figures(places, np.add((2.6, 3.8), grown) * scale, colour, np.pi / 2, figure=Figure.ARROW)
    statuses = shown_statuses(seen, rows)
    owners, slots = (statuses >= 0).nonzero()
    order = (statuses >= 0).cumsum(axis=1)[owners, slots]
    places = pixels[owners] + np.outer(halves[owners] + (7 * order - 1) * scale, (1, 0))
    specs, (kinds, each) = (
        list(seen.rules.statuses.values()),
        np.unique(statuses[owners, slots], return_inverse=True),
    )
    colours = np.array([status_icon(specs[index]).colour for index in kinds.tolist()]).reshape(-1, 4)
    canvas.figures(places, 4 * scale, BAR_BACKGROUND, radii=4 * scale)
    canvas.figures(places, 2.8 * scale, colours[each], radii=2.8 * scale)


def _bars(canvas: Canvas, centres: Floats, halves: Floats, shares: Floats, colours: ArrayLike) -> None:
    canvas.figures(centres, halves + 1, BAR_BACKGROUND, radii=1.5)
    filled, middles = halves.copy(), centres.copy()
    filled[:, 0] *= shares
    middles[:, 0] -= halves[:, 0] - filled[:, 0]
    canvas.figures(middles, filled, colours)

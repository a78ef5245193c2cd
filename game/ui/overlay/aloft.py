"""Rings round aircraft, at the height at which they are drawn."""

import numpy as np

from game.geometry.arrays import Ints
from game.render.scene import Scene
from game.ui.player.context import PlayerContext
from game.ui.player.entities import ring_radii
from game.ui.player.relations import relation_colours

MAX_RINGS = 200
_TURN = np.linspace(0, 2 * np.pi, 21)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN), 0 * _TURN])


def draw_rings_aloft(scene: Scene, context: PlayerContext, rows: Ints, opacity: int) -> None:
    """For those of the rows that fly. A faint line ties each to the ground beneath it."""
    seen, canvas, scale = context.seen, context.app.graphics.canvas, max(context.app.scale, 1)
    rows = rows[seen.stats.flies[seen.entities.kind[rows]]]
    if not 0 < len(rows) <= MAX_RINGS:
        return
    feet, colours = scene.instances["position"][rows].astype(float), relation_colours(seen, rows)
    ground = feet - np.outer(scene.instances["altitude"][rows], (0, 0, 1))
    points = np.hstack(
        [feet[:, None] + ring_radii(seen, rows)[:, None, None] * CIRCLE, feet[:, None], ground[:, None]]
    )
    pixels, depth = scene.lens.project(points)
    ahead = (depth > 0).all(axis=1)
    pixels, colours = pixels[ahead], colours[ahead]
    colours[:, 3] = opacity
    starts, ends = pixels[:, :-3].reshape(-1, 2), pixels[:, 1:-2].reshape(-1, 2)
    canvas.lines(starts, ends, colours.repeat(len(CIRCLE) - 1, axis=0), 1.8 * scale)
    colours[:, 3] = opacity // 3
    canvas.lines(pixels[:, -2], pixels[:, -1], colours, scale)

"""Health bars and names. They are placed from the frame's own instances and lens, so they never trail."""

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask
from game.render.canvas import Colour, Rect
from game.render.scene import Scene
from game.ui.control.work_orders import sites_without_builder
from game.ui.overlay.bars import draw_bars, winding_up
from game.ui.player.context import PlayerContext
from game.ui.player.entities import name_of
from game.ui.player.screen_points import centres_of, rows_in_view
from game.ui.widgets import theme
from game.ui.widgets.text import shorten, text_width

FEW_BARS = 32
"""So many always show. Past that, each square of `CROWD_PIXELS` keeps only its worst hurt."""
CROWD_PIXELS = 72
MAX_BARS = 200
MAX_NAMES = 24
NAME_METRES = 0.55
NAME_BACKGROUND = theme.faded(theme.DARK, 0.65)


class Labels:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._drawn: tuple[Ints, Floats] = np.zeros(0, int), np.zeros((0, 2))

    @property
    def places(self) -> dict[int, tuple[float, float]]:
        """The middle of each bar in the last frame, by id; for a name alone, where its bar would be."""
        return {
            entity: (x, y) for entity, (x, y) in zip(*(each.tolist() for each in self._drawn), strict=True)
        }

    def draw(self, scene: Scene, selected: Ints, lit: Ints, icon_radii: Floats, detailed: bool) -> None:
        """Label those rows and all that is named; if `detailed`, the damaged and unfinished too."""
        context, entities, stats = self._context, self._context.seen.entities, self._context.seen.stats
        health = entities.health / entities.max_health
        barred = (health < 1) | (entities.progress < 1) | (entities.shield < entities.max_shield)
        barred = (barred | winding_up(context.seen)) & ~entities.remembered & detailed
        barred &= (icon_radii == 0) | stats.building.take(entities.kind)
        for rows in (selected, lit):
            barred[rows] |= (len(rows) <= FEW_BARS) & ((icon_radii[rows] == 0) | (len(rows) == 1))
            barred[rows] |= health[rows] < 1
        barred &= (stats.mobile | stats.building).take(entities.kind) & ~entities.blueprint
        named = np.zeros(len(entities), bool)
        named[entities.rows_of(list(context.seen.names))] = True
        named[lit] |= detailed and len(lit) == 1
        unattended = sites_without_builder(context.seen).tolist() if detailed and context.playing else []
        unattended = [row for row in unattended if not context.rules.kind_at(entities.kind[row]).in_lines]
        named[unattended] = True
        rows = rows_in_view(scene, (barred | named).nonzero()[0])
        self._drawn = rows[:0], self._drawn[1][:0]
        if not len(rows):
            return
        if len(rows) > FEW_BARS:
            side = CROWD_PIXELS * context.app.scale * context.camera.span / scene.lens.size[1]
            rows = rows[_thinned(entities.position[rows] / side, health[rows], named[rows])]
        kinds, tops = entities.kind[rows], scene.instances["position"].take(rows, axis=0).astype(float)
        tops[:, 2] += context.heights.take(kinds)
        pixels, depth = scene.lens.project(tops)
        per_metre = scene.lens.pixels_per_metre / np.maximum(depth, 0.5)
        radii = stats.radius.take(kinds) * per_metre
        # From above, a model's outline reaches a radius past its top; from the side, hardly at all.
        pixels[:, 1] += radii * 0.8 * scene.lens.view[2, 2] ** 2 + 5 * context.app.scale
        if (iconic := icon_radii[rows] > 0).any():
            middles = scene.lens.project(centres_of(scene.instances.take(rows[iconic]), context.heights))[0]
            radii[iconic] = 0.7 * icon_radii[rows[iconic]]
            pixels[iconic] = middles + np.outer(icon_radii[rows[iconic]] + 2 * context.app.scale, (0, 1))
        self._drawn = entities.id[rows], pixels
        bars = np.flatnonzero(barred[rows])
        draw_bars(
            context.app.graphics.canvas,
            context.seen,
            rows[bars],
            pixels[bars],
            radii[bars],
            context.app.scale,
        )
        for index in named[rows].nonzero()[0][:MAX_NAMES].tolist():
            row = rows[index]
            name = (
                ("Needs a builder", theme.WARNING)
                if row in unattended
                else (name_of(context.seen, row), theme.TEXT)
            )
            self._draw_name(*name, pixels[index, 0], pixels[index, 1], per_metre[index])

    def _draw_name(self, name: str, colour: Colour, x: float, y: float, per_metre: float) -> None:
        app = self._context.app
        size = round(min(max(NAME_METRES * per_metre, 10 * app.scale), 22 * app.scale))
        name = shorten(name, size, True, 14 * size)
        y += 0.7 * size + 4 * app.scale
        width = text_width(name, size, True) + 0.7 * size
        app.graphics.canvas.box(
            Rect(x - width / 2, y - 0.7 * size, width, 1.4 * size), NAME_BACKGROUND, 0.25 * size
        )
        app.graphics.canvas.text(name, x, y, size, colour, True, "centre")


def _thinned(squares: Floats, health: Floats, named: Mask) -> Ints:
    """Which to keep: the named, then the worst hurt of each square, then others while they are few."""
    by_need = np.lexsort((health, ~named))
    leads = named[by_need]
    leads[np.unique(squares[by_need].astype(int) @ (1, 1 << 16), return_index=True)[1]] = True
    count = min(max(leads.sum(), FEW_BARS), MAX_BARS)
    return np.sort(by_need[np.argsort(~leads, kind="stable")[:count]])

"""Draws, moves and resizes the named rectangles that triggers use."""

import numpy as np

from game.content.levels.level import Region
from game.content.levels.symmetry import DECIMALS
from game.editor.document.draft import Draft
from game.editor.document.map_edits import with_new_regions, with_region
from game.editor.tools.tool import Tool, ToolOverlay
from game.geometry.arrays import Floats, Point
from game.ui.input.events import PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
GRIP_PIXELS = 10
FINEST = 0.5


class RegionTool(Tool):
    """Draws a new region, or drags one by its inside or a corner."""

    title = "Region"
    hint = "Drag to draw a region, to move one, or to pull a corner. Shift draws inside another."

    def begin(self, press: PointerDown) -> None:
        context = self.context
        self._fixed_corner: Floats | None = None
        if context.region and not press.modifiers:
            distances = np.hypot(*(self._corner_pixels(context.region) - (press.x, press.y)).T)
            if distances.min() < GRIP_PIXELS * press.scale:
                self._fixed_corner = _corners(context.region)[distances.argmin() - 2]
                self._held: Region | None = context.region
                return
        around = None if press.modifiers else region_at(context.draft, self.start)
        context.select_region(len(context.draft.regions) if around is None else around)
        self._held = context.region

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        context = self.context
        start, place = (context.snapped(each[:2], FINEST) for each in (self.start, self.place))
        assert context.region_index is not None
        if self._held is None:
            flat = (start == place).any()
            drawn = self.before if flat else with_new_regions(self.before, start, place, context.symmetry)
            context.preview("Draw region", drawn)
            return
        at, size = np.clip(self._held.at + place - start, 0, self.before.size), np.array(self._held.size)
        if self._fixed_corner is not None:
            at, size = (self._fixed_corner + place) / 2, np.maximum(abs(self._fixed_corner - place), FINEST)
        changes = {"at": at.round(DECIMALS).tolist(), "size": size.round(DECIMALS).tolist()}
        changed = self._held.model_copy(update=changes)
        context.preview(
            "Change region", with_region(self.before, context.region_index, changed, context.symmetry)
        )

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        if self.context.region:
            pixels = self._corner_pixels(self.context.region)
            overlay.paint_labels()
            overlay.canvas.figures(pixels, 6 * overlay.scale, theme.DARK, radii=2)
            overlay.canvas.figures(pixels, 4.5 * overlay.scale, theme.WARNING, radii=1)

    def _corner_pixels(self, region: Region) -> Floats:
        return self.context.camera.lens.project(self.context.on_ground(_corners(region)))[0]


def region_at(draft: Draft, point: Point) -> int | None:
    """The index of the smallest region around a point."""
    around = [
        (region.size[0] * region.size[1], index)
        for index, region in enumerate(draft.regions)
        if region and (2 * np.abs(np.subtract(point[:2], region.at)) <= region.size).all()
    ]
    return min(around)[1] if around else None


def _corners(region: Region) -> Floats:
    return np.asarray(region.at + CORNERS * region.size / 2)

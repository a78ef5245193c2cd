"""Draws, moves and resizes the named rectangles that triggers use."""

import numpy as np

from game.content.level import Region
from game.editor.draft import DECIMALS
from game.editor.map_edits import with_new_regions, with_region
from game.editor.tools.tool import Marks, Tool
from game.geometry.arrays import Floats
from game.ui.input.events import PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
GRIP_PIXELS = 10
FINEST = 0.5


class Regions(Tool):
    title = "Region"
    hint = "Drag to draw a region, to move one, or to pull a corner. Shift draws inside another."

    def begin(self, press: PointerDown) -> None:
        bench = self.bench
        self._fixed_corner: Floats | None = None
        if bench.region and not press.modifiers:
            distances = np.hypot(*(self._corner_pixels(bench.region) - (press.x, press.y)).T)
            if distances.min() < GRIP_PIXELS * press.scale:
                self._fixed_corner = _corners(bench.region)[distances.argmin() - 2]
                self._held: Region | None = bench.region
                return
        around = [
            (region.size[0] * region.size[1], index)
            for index, region in enumerate(bench.draft.regions)
            if region and (2 * np.abs(self.start[:2] - region.at) <= region.size).all()
        ]
        bench.select_region(min(around)[1] if around and not press.modifiers else len(bench.draft.regions))
        self._held = bench.region

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        bench = self.bench
        start, place = (bench.snapped(each[:2], FINEST) for each in (self.start, self.place))
        assert bench.region_index is not None
        if self._held is None:
            flat = (start == place).any()
            drawn = self.before if flat else with_new_regions(self.before, start, place, bench.symmetry)
            bench.preview("Draw region", drawn)
            return
        at, size = np.clip(self._held.at + place - start, 0, self.before.size), np.array(self._held.size)
        if self._fixed_corner is not None:
            at, size = (self._fixed_corner + place) / 2, np.maximum(abs(self._fixed_corner - place), FINEST)
        changes = {"at": at.round(DECIMALS).tolist(), "size": size.round(DECIMALS).tolist()}
        changed = self._held.model_copy(update=changes)
        bench.preview("Change region", with_region(self.before, bench.region_index, changed, bench.symmetry))

    def mark(self, marks: Marks) -> None:
        if self.bench.region:
            pixels = self._corner_pixels(self.bench.region)
            marks.canvas.figures(pixels, 6 * marks.scale, theme.DARK, radii=2)
            marks.canvas.figures(pixels, 4.5 * marks.scale, theme.WARNING, radii=1)

    def _corner_pixels(self, region: Region) -> Floats:
        return self.bench.camera.lens.project(self.bench.on_ground(_corners(region)))[0]


def _corners(region: Region) -> Floats:
    return np.asarray(region.at + CORNERS * region.size / 2)

"""The brushes that shape and paint the ground."""

import math
from dataclasses import replace

import numpy as np

from game.content.levels import sculpting
from game.content.levels.terrain import MAX_SLOPE_DEGREES, Surface
from game.editor.document.draft import Draft
from game.editor.tools.tool import Tool, ToolOverlay
from game.geometry.arrays import Floats
from game.ui.graphics.decals import rings
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

DAB_SECONDS = 0.1
"""A click, or a sweep as long as the radius, works as much as holding still for this long."""
METRES_PER_SECOND = 10.0


class BrushTool(Tool):
    """A tool that works within a radius of the pointer for as long as the button is held."""

    options: tuple[str, ...] = ("radius", "strength")

    def begin(self, press: PointerDown) -> None:
        self._last = self.place
        self._apply_stroke(press.modifiers, DAB_SECONDS)

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        if math.dist(self._last, self.place) > self.context.options.radius:
            self._apply_stroke(gesture.press.modifiers, 0)

    def hold(self, gesture: Gesture, seconds: float) -> None:
        self.follow(gesture)
        self._apply_stroke(gesture.press.modifiers, min(seconds, 2 * DAB_SECONDS))

    def release(self, gesture: Gesture) -> None:
        self.hold(gesture, 0)

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        if (place := self.pointed_at(overlay)) is not None:
            centres, radius = self.context.symmetry.points(place)[:, 0], self.context.options.radius
            overlay.decals += [
                rings(centres, radius, theme.faded(theme.TEXT, 0.1), 0),
                rings(centres[:1], radius, theme.TEXT, 2.5 * overlay.scale),
                rings(centres[1:], radius, theme.WARNING, 2.5 * overlay.scale),
            ]

    def stroke(self, starts: Floats, ends: Floats, amount: float, modifiers: Modifiers) -> Draft:
        """The draft after a sweep along each line. `amount` is seconds at full strength."""
        raise NotImplementedError

    def _apply_stroke(self, modifiers: Modifiers, seconds: float) -> None:
        options, symmetry = self.context.options, self.context.symmetry
        seconds += DAB_SECONDS * min(math.dist(self._last, self.place) / options.radius, 1)
        if seconds:
            starts, ends = (symmetry.points(each[:2])[:, 0] for each in (self._last, self.place))
            self._last = self.place
            self.context.preview(self.title, self.stroke(starts, ends, seconds * options.strength, modifiers))


class SculptTool(BrushTool):
    """A brush that moves the ground towards some target heights."""

    core = 0.0
    """The share of the radius that gets the full strength."""

    def target_and_share(self, amount: float, modifiers: Modifiers) -> tuple[sculpting.TargetHeights, float]:
        """Where the ground should go, and how much of the way."""
        raise NotImplementedError

    def smoothing(self, amount: float) -> tuple[sculpting.TargetHeights, float]:
        return sculpting.blurred(self.context.options.radius), 30 * amount

    def stroke(self, starts: Floats, ends: Floats, amount: float, modifiers: Modifiers) -> Draft:
        draft, radius = self.context.draft, max(self.context.options.radius, 1)
        target, share = (
            self.smoothing(amount) if "shift" in modifiers else self.target_and_share(amount, modifiers)
        )
        heights = sculpting.sculpt(draft.heights, starts, ends, radius, target, min(share, 1), self.core)
        return replace(draft, heights=heights)


class RaiseTool(SculptTool):
    title, hint = "Raise", "Drag to raise the ground. Ctrl lowers it, and Shift smooths it."
    sign = 1

    def target_and_share(self, amount: float, modifiers: Modifiers) -> tuple[sculpting.TargetHeights, float]:
        return sculpting.lifted(
            self.sign * (-1 if "ctrl" in modifiers else 1) * METRES_PER_SECOND * amount
        ), 1


class LowerTool(RaiseTool):
    title = "Lower"
    hint = "Drag to lower the ground, as far as height 0. Ctrl raises it, and Shift smooths it."
    sign = -1


class SmoothTool(SculptTool):
    title, hint = "Smooth", "Drag to soften bumps and cliffs."
    core = 0.4

    def target_and_share(self, amount: float, modifiers: Modifiers) -> tuple[sculpting.TargetHeights, float]:
        return self.smoothing(amount)


class FlattenTool(SculptTool):
    title = "Flatten"
    hint = "Press on the height that you want, and drag it outwards. Its edges become cliffs."
    core = 0.75

    def target_and_share(self, amount: float, modifiers: Modifiers) -> tuple[sculpting.TargetHeights, float]:
        return sculpting.level(self.start[2]), 16 * amount


class PaintTool(BrushTool):
    title, hint = "Paint", "Drag to paint. Rock and water block the way. Ctrl wipes the paint off."
    options = ("radius", "surface")

    def stroke(self, starts: Floats, ends: Floats, amount: float, modifiers: Modifiers) -> Draft:
        draft, options = self.context.draft, self.context.options
        surface = Surface.NATURAL if "ctrl" in modifiers else options.surface
        return replace(draft, surfaces=sculpting.paint(draft.surfaces, starts, ends, options.radius, surface))


class RampTool(BrushTool):
    title, hint = "Ramp", "Drag from the foot of the ramp to its top."
    options = ("radius",)

    def begin(self, press: PointerDown) -> None:
        pass

    def hold(self, gesture: Gesture, seconds: float) -> None:
        pass

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        context, rise = self.context, (self.start[2], self.place[2])
        starts, ends = (context.symmetry.points(each[:2])[:, 0] for each in (self.start, self.place))
        heights = sculpting.ramp(self.before.heights, starts, ends, rise, context.options.radius)
        context.preview(self.title, replace(self.before, heights=heights))
        slope = math.degrees(math.atan2(abs(rise[1] - rise[0]), float(np.hypot(*(ends[0] - starts[0])))))
        steep = slope > MAX_SLOPE_DEGREES
        context.show_message(
            f"The ramp rises at {slope:.0f}°{', too steep to drive up' if steep else ''}.", steep
        )

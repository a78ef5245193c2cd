"""The brushes that shape and paint the ground."""

import math
from dataclasses import replace

import numpy as np

from game.content.terrain import MAX_SLOPE_DEGREES, Surface
from game.editor import brushes
from game.editor.draft import Draft
from game.editor.tools.tool import Marks, Tool
from game.geometry.arrays import Floats
from game.ui.graphics.decals import rings
from game.ui.input.events import Modifiers, PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

DAB_SECONDS = 0.1
"""A click, or a sweep as long as the radius, works as much as holding still for this long."""
METRES_PER_SECOND = 10.0


class Brush(Tool):
    options: tuple[str, ...] = ("radius", "strength")

    def begin(self, press: PointerDown) -> None:
        self._last = self.place
        self._work(press.modifiers, DAB_SECONDS)

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        if math.dist(self._last, self.place) > self.bench.options.radius:
            self._work(gesture.press.modifiers, 0)

    def hold(self, gesture: Gesture, seconds: float) -> None:
        self.follow(gesture)
        self._work(gesture.press.modifiers, min(seconds, 2 * DAB_SECONDS))

    def release(self, gesture: Gesture) -> None:
        self.hold(gesture, 0)

    def mark(self, marks: Marks) -> None:
        if (place := self.pointed_at(marks)) is not None:
            centres, radius = self.bench.symmetry.points(place)[:, 0], self.bench.options.radius
            marks.decals += [
                rings(centres, radius, theme.faded(theme.TEXT, 0.1), 0),
                rings(centres[:1], radius, theme.TEXT, 2.5 * marks.scale),
                rings(centres[1:], radius, theme.WARNING, 2.5 * marks.scale),
            ]

    def stroke(self, starts: Floats, ends: Floats, effort: float, modifiers: Modifiers) -> Draft:
        """The draft after a sweep along each line. `effort` is seconds at full strength."""
        raise NotImplementedError

    def _work(self, modifiers: Modifiers, seconds: float) -> None:
        options, symmetry = self.bench.options, self.bench.symmetry
        seconds += DAB_SECONDS * min(math.dist(self._last, self.place) / options.radius, 1)
        if seconds:
            starts, ends = (symmetry.points(each[:2])[:, 0] for each in (self._last, self.place))
            self._last = self.place
            self.bench.preview(self.title, self.stroke(starts, ends, seconds * options.strength, modifiers))


class Sculpt(Brush):
    core = 0.0
    """The share of the radius that gets the full strength."""

    def pull(self, effort: float, modifiers: Modifiers) -> tuple[brushes.Goal, float]:
        """Where the ground should go, and how much of the way."""
        raise NotImplementedError

    def smoothing(self, effort: float) -> tuple[brushes.Goal, float]:
        return brushes.blurred(self.bench.options.radius), 30 * effort

    def stroke(self, starts: Floats, ends: Floats, effort: float, modifiers: Modifiers) -> Draft:
        draft, radius = self.bench.draft, max(self.bench.options.radius, 1)
        goal, share = self.smoothing(effort) if "shift" in modifiers else self.pull(effort, modifiers)
        heights = brushes.sculpt(draft.heights, starts, ends, radius, goal, min(share, 1), self.core)
        return replace(draft, heights=heights)


class Raise(Sculpt):
    title, hint = "Raise", "Drag to raise the ground. Ctrl lowers it, and Shift smooths it."
    sign = 1

    def pull(self, effort: float, modifiers: Modifiers) -> tuple[brushes.Goal, float]:
        return brushes.lifted(self.sign * (-1 if "ctrl" in modifiers else 1) * METRES_PER_SECOND * effort), 1


class Lower(Raise):
    title = "Lower"
    hint = "Drag to lower the ground, as far as height 0. Ctrl raises it, and Shift smooths it."
    sign = -1


class Smooth(Sculpt):
    title, hint = "Smooth", "Drag to soften bumps and cliffs."
    core = 0.4

    def pull(self, effort: float, modifiers: Modifiers) -> tuple[brushes.Goal, float]:
        return self.smoothing(effort)


class Flatten(Sculpt):
    title = "Flatten"
    hint = "Press on the height that you want, and drag it outwards. Its edges become cliffs."
    core = 0.75

    def pull(self, effort: float, modifiers: Modifiers) -> tuple[brushes.Goal, float]:
        return brushes.level(self.start[2]), 16 * effort


class Paint(Brush):
    title, hint = "Paint", "Drag to paint. Rock and water block the way. Ctrl wipes the paint off."
    options = ("radius", "surface")

    def stroke(self, starts: Floats, ends: Floats, effort: float, modifiers: Modifiers) -> Draft:
        draft, options = self.bench.draft, self.bench.options
        surface = Surface.NATURAL if "ctrl" in modifiers else options.surface
        return replace(draft, surfaces=brushes.paint(draft.surfaces, starts, ends, options.radius, surface))


class Ramp(Brush):
    title, hint = "Ramp", "Drag from the foot of the ramp to its top."
    options = ("radius",)

    def begin(self, press: PointerDown) -> None:
        pass

    def hold(self, gesture: Gesture, seconds: float) -> None:
        pass

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)
        bench, rise = self.bench, (self.start[2], self.place[2])
        starts, ends = (bench.symmetry.points(each[:2])[:, 0] for each in (self.start, self.place))
        heights = brushes.ramp(self.before.heights, starts, ends, rise, bench.options.radius)
        bench.preview(self.title, replace(self.before, heights=heights))
        slope = math.degrees(math.atan2(abs(rise[1] - rise[0]), float(np.hypot(*(ends[0] - starts[0])))))
        steep = slope > MAX_SLOPE_DEGREES
        bench.say(f"The ramp rises at {slope:.0f}°{', too steep to drive up' if steep else ''}.", steep)

"""Tells clicks from drags, and selects by box. The game and the editor share it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask
from game.geometry.projection import Lens
from game.render.canvas import Canvas, Colour, Rect
from game.ui.input.events import Event, Modifiers, PointerDown, PointerMove, PointerUp
from game.ui.widgets import theme

DRAG_PIXELS = 5


@dataclass(eq=False)
class Gesture:
    """A click or a drag: one mouse button, from its press until its release."""

    press: PointerDown
    at: tuple[float, float]
    on_release: "Callable[[Gesture], object]"
    on_drag: "Callable[[Gesture], object] | None" = None
    dragged: bool = False
    """Whether the pointer has ever been past `DRAG_PIXELS` from the press."""
    may_drag: bool = True
    """If not, a drag abandons the gesture, because it is the camera's."""

    @property
    def box(self) -> Rect:
        return Rect.between((self.press.x, self.press.y), self.at)


class Gestures:
    """Follows one gesture at a time. Its owner calls `begin` on a press, and `handle` with every event."""

    def __init__(self) -> None:
        self.current: Gesture | None = None

    def begin(
        self,
        press: PointerDown,
        on_release: Callable[[Gesture], object],
        on_drag: Callable[[Gesture], object] | None = None,
    ) -> None:
        self.current = Gesture(press, (press.x, press.y), on_release, on_drag)

    def handle(self, event: Event) -> bool:
        """Whether the event belonged to the gesture under way. Another button's press abandons it."""
        gesture = self.current
        if gesture is None:
            return False
        match event:
            case PointerMove(x, y):
                self._follow(gesture, x, y)
            case PointerUp(x, y, _, button) if button == gesture.press.button:
                self._follow(gesture, x, y)
                if self.current:
                    self.current = None
                    gesture.on_release(gesture)
            case PointerDown(button=button):
                self.current = None
                # The same button again means that its release was lost, and this press is a new gesture.
                return button != gesture.press.button
            case _:
                return False
        return True

    def interrupt(self) -> None:
        self.current = None

    def _follow(self, gesture: Gesture, x: float, y: float) -> None:
        moved, gesture.at = gesture.at != (x, y), (x, y)
        press = gesture.press
        gesture.dragged |= math.dist((press.x, press.y), gesture.at) > DRAG_PIXELS * press.scale
        if gesture.dragged and not gesture.may_drag:
            self.current = None
        elif moved and gesture.dragged and gesture.on_drag:
            gesture.on_drag(gesture)


def in_box(lens: Lens, points: Floats, box: Rect, radii: Floats | float = 0.0) -> Mask:
    """Which of the (n, 3) `points` show inside `box`, or reach it with their `radii` in metres."""
    pixels, depth = lens.project(points)
    reach = radii * lens.pixels_per_metre / np.maximum(depth, 1e-9)
    outside = np.abs(pixels - box.centre) - (box.width / 2, box.height / 2)
    return np.asarray((depth > 0) & (outside.max(axis=-1) <= reach))


def combined(selected: Ints, picked: Ints, modifiers: Modifiers) -> Ints:
    """The ids selected after picking some, in rising order: Shift adds them, and Ctrl removes them."""
    if "ctrl" in modifiers:
        return np.setdiff1d(selected, picked)
    return np.union1d(selected, picked) if "shift" in modifiers else np.unique(picked)


def paint_box(canvas: Canvas, box: Rect, colour: Colour = theme.MARKER) -> None:
    canvas.box(box, theme.faded(colour, 0.12))
    theme.paint_frame(canvas, box, colour, 1)

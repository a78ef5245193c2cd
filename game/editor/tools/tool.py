"""The base of the mouse tools."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.editor.context import EditorContext, ground_along
from game.geometry.arrays import Array, Floats, Point
from game.geometry.projection import Lens
from game.render.canvas import Canvas, Colour, Figure, Rect
from game.render.passes.picking import Hit
from game.render.shaping import shape
from game.ui.input.events import PointerDown
from game.ui.input.gestures import Gesture
from game.ui.widgets import theme

LABEL_SIZE = 12


class MapLabel(NamedTuple):
    rect: Rect
    text: str
    colour: Colour


@dataclass(eq=False)
class ToolOverlay:
    """What a tool draws over one frame, such as rings and ghosts, and the pointer that it follows."""

    lens: Lens
    canvas: Canvas
    scale: float
    pointer: tuple[float, float] | None
    """None unless it is over the map's part of the window."""
    cursor: Hit
    gesture: Gesture | None
    decals: list[Array] = field(default_factory=list)
    ghosts: list[Array] = field(default_factory=list)
    hovered: int | None = None
    """The row of an entity to light up."""
    labels: list[MapLabel] = field(default_factory=list)
    """They wait for `paint_labels`, so that no line is drawn through one."""

    def label_width(self, text: str) -> float:
        return shape(text, round(LABEL_SIZE * self.scale)).width + LABEL_SIZE * self.scale

    def label(self, text: str, x: float, y: float, colour: Colour) -> None:
        text, pixels = text[:40], LABEL_SIZE * self.scale
        width = self.label_width(text)
        self.labels.append(MapLabel(Rect(x - width / 2, y - 0.8 * pixels, width, 1.6 * pixels), text, colour))

    def paint_labels(self) -> None:
        """Paint those that wait. A tool calls it before it draws a handle that a label must not hide."""
        pixels = LABEL_SIZE * self.scale
        for rect, text, colour in self.labels:
            self.canvas.box(rect, (*theme.PANEL[:3], 255), pixels / 3)
            self.canvas.text(text, *rect.centre, pixels, colour, align="centre")
        self.labels = []

    def arrow(self, start: Point, end: Point, colour: Colour) -> None:
        """Between two pixels, with a dark rim so that it shows on any ground. It stops at a label."""
        if covering := next((each.rect for each in self.labels if each.rect.contains(*end)), None):
            end = edge_towards(covering, start)
        half, length = 7 * self.scale, math.dist(start, end)
        if length < 2 * half:
            return
        along = np.subtract(end, start) / length
        head, angle = end - along * 1.5 * half, math.atan2(along[1], along[0])
        for rim, paint in ((self.scale, theme.faded(theme.DARK, 0.6)), (0, colour)):
            self.canvas.line(start, head, paint, 2 * self.scale + 2 * rim)
            size = half + 1.5 * rim, 0.7 * half + 1.5 * rim
            self.canvas.figures(head[None], size, paint, angle, figure=Figure.ARROW)


def edge_towards(rect: Rect, point: Point) -> Floats:
    """Where a line from its centre leaves a rectangle."""
    along = np.subtract(point, rect.centre)
    return np.asarray(rect.centre + along / max(*np.abs(2 * along) / (rect.width, rect.height), 1))


class Tool:
    """What the left button does on the map. It previews an edit until the release makes it an undo step."""

    title = hint = ""
    options: tuple[str, ...] = ()
    """The fields of `EditorOptions` that it uses."""

    def __init__(self, context: EditorContext) -> None:
        self.context = context
        self.before = context.draft
        """The draft at the press."""
        self.start = self.place = np.zeros(3)
        """The ground at the press, and where the pointer has been since."""
        self._terrain = context.terrain

    def describe(self) -> str:
        """For the status bar."""
        return self.hint

    def press(self, gesture: Gesture, hit: Hit) -> bool:
        """Whether a gesture begins. Setting `gesture.dragged` makes even the smallest move count."""
        if hit.ground is None:
            return False
        self.before, self._terrain = self.context.draft, self.context.terrain
        self.start = self.place = np.array(hit.ground)
        self.begin(gesture.press)
        return True

    def begin(self, press: PointerDown) -> None:
        pass

    def drag(self, gesture: Gesture) -> None:
        self.follow(gesture)

    def hold(self, gesture: Gesture, seconds: float) -> None:
        pass

    def release(self, gesture: Gesture) -> None:
        pass

    def draw_overlay(self, overlay: ToolOverlay) -> None:
        pass

    def follow(self, gesture: Gesture) -> None:
        """Move `place` over the ground as it was at the press, or a brush would climb its own hill."""
        place = ground_along(self.context.camera.lens.ray(*gesture.at), self._terrain, self.place[2])
        if place is not None:
            self.place = place.clip((0, 0, 0), (*self._terrain.size, np.inf))

    def pointed_at(self, overlay: ToolOverlay) -> Floats | None:
        if overlay.gesture:
            return self.place[:2]
        return np.array(overlay.cursor.ground[:2]) if overlay.cursor.ground else None

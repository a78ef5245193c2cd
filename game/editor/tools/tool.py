"""The base of the mouse tools."""

from dataclasses import dataclass, field

import numpy as np

from game.editor.context import EditorContext, ground_along
from game.geometry.arrays import Array, Floats
from game.geometry.projection import Lens
from game.render.canvas import Canvas
from game.render.passes.picking import Hit
from game.ui.input.events import PointerDown
from game.ui.input.gestures import Gesture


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


class Tool:
    """What the left button does on the map. It previews an edit until the release makes it an undo step."""

    title: str
    hint: str
    options: tuple[str, ...] = ()
    """The fields of `EditorOptions` that it uses."""

    def __init__(self, context: EditorContext) -> None:
        self.context = context
        self.before = context.draft
        """The draft at the press."""
        self.start = self.place = np.zeros(3)
        """The ground at the press, and where the pointer has been since."""
        self._terrain = context.terrain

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

"""What every tool has. A tool previews its edit from press to release, and the screen makes that one step."""

from dataclasses import dataclass, field

import numpy as np

from game.editor.workbench import Workbench, ground_along
from game.geometry.arrays import Array, Floats
from game.geometry.projection import Lens
from game.render.canvas import Canvas
from game.render.passes.picking import Hit
from game.ui.input.events import PointerDown
from game.ui.input.gestures import Gesture


@dataclass(eq=False)
class Marks:
    """What a tool adds to one picture."""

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
    title: str
    hint: str
    options: tuple[str, ...] = ()
    """The fields of `Options` that it uses."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.before = bench.draft
        """The draft at the press."""
        self.start = self.place = np.zeros(3)
        """The ground at the press, and where the pointer has been since."""
        self._terrain = bench.terrain

    def press(self, gesture: Gesture, hit: Hit) -> bool:
        """Whether a gesture begins. Setting `gesture.dragged` makes even the smallest move count."""
        if hit.ground is None:
            return False
        self.before, self._terrain = self.bench.draft, self.bench.terrain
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

    def mark(self, marks: Marks) -> None:
        pass

    def follow(self, gesture: Gesture) -> None:
        """Move `place` over the ground as it was at the press, or a brush would climb its own hill."""
        place = ground_along(self.bench.camera.lens.ray(*gesture.at), self._terrain, self.place[2])
        if place is not None:
            self.place = place.clip((0, 0, 0), (*self._terrain.size, np.inf))

    def pointed_at(self, marks: Marks) -> Floats | None:
        if marks.gesture:
            return self.place[:2]
        return np.array(marks.cursor.ground[:2]) if marks.cursor.ground else None

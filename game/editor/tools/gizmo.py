"""The handles that move and turn a selection. They keep their size on screen, and are picked by ray."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.geometry.arrays import Floats, Point
from game.geometry.projection import Lens
from game.geometry.rays import hit_cone, hit_cylinder, hit_plane, hit_sphere
from game.render.canvas import Canvas, Colour, Figure
from game.ui.widgets import theme
from game.view.camera import UP

Handle = Literal["free", "east", "north", "turn"]
AXES: dict[Handle, Floats] = {"east": np.array([1.0, 0, 0]), "north": np.array([0, 1.0, 0])}
COLOURS: dict[Handle, Colour] = {
    "free": theme.TEXT,
    "east": theme.BAD,
    "north": theme.GOOD,
    "turn": theme.ACCENT,
}
# In the units of widgets.
KNOB, GRIP, HEAD, RING, SHAFT, TIP = 9, 7, 10, 62, 84, 110


@dataclass(frozen=True, eq=False)
class Gizmo:
    """The arrows, knob and ring at the centre of the selection, as one camera sees them."""

    lens: Lens
    centre: Floats
    scale: float

    @property
    def unit(self) -> float:
        """The metres that one unit covers at the centre. It is negative behind the eye."""
        return self.scale * float(self.lens.project(self.centre)[1]) / self.lens.pixels_per_metre

    def handle_at(self, x: float, y: float) -> Handle | None:
        ray, unit, centre = self.lens.ray(x, y), self.unit, self.centre
        if unit <= 0:
            return None
        if hit_sphere(ray, centre, (KNOB + 2) * unit) is not None:
            return "free"
        for handle, axis in AXES.items():
            neck, tip = centre + axis * SHAFT * unit, centre + axis * TIP * unit
            if hit_cylinder(ray, centre, tip, GRIP * unit) or hit_cone(ray, neck, tip, HEAD * unit):
                return handle
        angle = self.angle_at(x, y)
        if angle is not None and math.dist(self._ring(np.radians([angle]))[0], (x, y)) <= GRIP * self.scale:
            return "turn"
        return None

    def angle_at(self, x: float, y: float) -> float | None:
        """The direction from the centre, in degrees, of what a pixel shows at the ring's level."""
        ray = self.lens.ray(x, y)
        if (distance := hit_plane(ray, self.centre, UP)) is None:
            return None
        east, north, _ = ray.at(distance) - self.centre
        return math.degrees(math.atan2(north, east))

    def metres_along(self, handle: Handle, pixel: Point) -> float:
        """How far out the point of an axis is that shows nearest to a pixel; infinite past the horizon."""
        axis = AXES[handle]
        (start, end), (near, far) = self.lens.project(self.centre + np.outer((0, self.unit), axis))
        share = float((pixel - start) @ (end - start) / ((end - start) @ (end - start)))
        # Equal steps on the screen are not equal in depth.
        divisor = float(share * near + (1 - share) * far)
        return self.unit * share * float(near) / divisor if divisor > 1e-9 else math.copysign(math.inf, share)

    def paint(self, canvas: Canvas, lit: Handle | None) -> None:
        if self.unit <= 0:
            return
        ring, middle = self._ring(np.linspace(0, math.tau, 65)), self.lens.project(self.centre)[0]
        # First a dark rim, so that it shows on any ground.
        for rim in (self.scale, 0):
            colours = {
                handle: theme.faded(theme.DARK, 0.7) if rim else theme.WARNING if handle == lit else colour
                for handle, colour in COLOURS.items()
            }
            canvas.lines(ring[:-1], ring[1:], colours["turn"], 2.5 * self.scale + 2 * rim)
            for handle, axis in AXES.items():
                tip = self.lens.project(self.centre + axis * TIP * self.unit)[0]
                angle, half = math.atan2(*(tip - middle)[::-1]), HEAD * self.scale
                head = tip - half * np.array([math.cos(angle), math.sin(angle)])
                canvas.line(middle, head, colours[handle], 3 * self.scale + 2 * rim)
                size = (half + 1.5 * rim, 0.75 * half + 1.5 * rim)
                canvas.figures(head[None], size, colours[handle], angle, figure=Figure.ARROW)
            canvas.circle(middle, (KNOB - 2) * self.scale + rim, colours["free"], 3 * self.scale + 2 * rim)

    def _ring(self, radians: Floats) -> Floats:
        around = np.column_stack([np.cos(radians), np.sin(radians), np.zeros(len(radians))])
        return self.lens.project(self.centre + around * RING * self.unit)[0]

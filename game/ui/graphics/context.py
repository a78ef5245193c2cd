"""The GL objects with which the screens of one window draw."""

from dataclasses import dataclass

from game.render.canvas import Canvas
from game.render.gl.objects import Target
from game.render.gl.programs import Programs


@dataclass(eq=False)
class GraphicsContext:
    target: Target
    programs: Programs
    canvas: Canvas

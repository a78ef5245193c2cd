"""Flat drawing over the scene, in pixels from the bottom left. What is drawn later lies on top."""

import math
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Floats, Point
from game.render.fonts import shape
from game.render.opengl import Buffer, Target, Texture, VertexArray, gl
from game.render.programs import Programs

Colour = tuple[int, int, int, int]
WHITE: Colour = (255, 255, 255, 255)

# `box` is the centre and half size; `style` is the angle, corner radius, outline width and `Figure`.
QUAD = np.dtype([(name, np.float32, 4) for name in ("box", "style", "colour", "uv")])


class Figure(IntEnum):
    BOX = 0
    ARROW = 1
    GLYPH = 2
    IMAGE = 3


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.top

    def inset(self, margin: float) -> "Rect":
        return Rect(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    @classmethod
    def between(cls, one: Point, other: Point) -> "Rect":
        return cls(
            min(one[0], other[0]), min(one[1], other[1]), abs(one[0] - other[0]), abs(one[1] - other[1])
        )


class Canvas:
    def __init__(self, programs: Programs) -> None:
        self._programs, self._array, self._buffer = programs, VertexArray(), Buffer()
        self._array.feed(self._buffer, QUAD, instanced=True)
        self._runs: list[tuple[int, list[float]]] = [(0, [])]

    def box(
        self, rect: Rect, colour: Colour, radius: float = 0, outline: float = 0, angle: float = 0
    ) -> None:
        """A rectangle with round corners; filled, unless `outline` gives a width."""
        half = rect.width / 2, rect.height / 2
        self._runs[-1][1].extend(
            (*rect.centre, *half, angle, radius, outline, Figure.BOX, *colour, 0, 0, 0, 0)
        )

    def circle(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self.box(
            Rect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius), colour, radius, outline
        )

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        self.lines(np.array([start]), np.array([end]), colour, width)

    def lines(self, starts: Floats, ends: Floats, colours: ArrayLike, width: float = 1) -> None:
        along = ends - starts
        halves = np.column_stack([np.hypot(*along.T) / 2, np.full(len(along), width / 2)])
        self.figures((starts + ends) / 2, halves, colours, np.arctan2(along[:, 1], along[:, 0]))

    def figures(
        self,
        centres: Floats,
        half_sizes: ArrayLike,
        colours: ArrayLike,
        angles: ArrayLike = 0,
        radii: ArrayLike = 0,
        outline: float = 0,
        figure: Figure = Figure.BOX,
    ) -> None:
        """Many boxes or arrows at once. An arrow points along its angle, which is in radians."""
        quads = np.zeros((len(centres), 16), np.float32)
        quads[:, :2], quads[:, 2:4], quads[:, 4], quads[:, 5] = centres, half_sizes, angles, radii
        quads[:, 6:8], quads[:, 8:12] = (outline, figure), colours
        self._runs[-1][1].extend(quads.ravel().tolist())

    def image(self, rect: Rect, texture: Texture, tint: Colour = WHITE, angle: float = 0) -> None:
        half = rect.width / 2, rect.height / 2
        self._run_for(texture.id.value).extend(
            (*rect.centre, *half, angle, 0, 0, Figure.IMAGE, *tint, 0, 0, 1, 1)
        )

    def text(
        self,
        text: str,
        x: float,
        y: float,
        pixels: float,
        colour: Colour = WHITE,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """One line, `pixels` high, with the middle of its capitals at `y`."""
        line = shape(text, round(pixels), bold)
        x = math.floor(x - line.width * {"left": 0, "centre": 0.5, "right": 1}[align] + 0.5)
        y = math.floor(y - 0.36 * pixels + 0.5)
        for glyph in line.glyphs:
            left, bottom, right, top = glyph.box
            box = x + (left + right) / 2, y + (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2
            self._run_for(glyph.texture).extend((*box, 0, 0, 0, Figure.GLYPH, *colour, *glyph.uv))

    def flush(self, target: Target) -> None:
        target.bind()
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        self._programs("canvas.vert", "canvas.frag").use(size=target.size)
        self._array.bind()
        for texture, numbers in self._runs:
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            self._buffer.fill(np.array(numbers, np.float32))
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(numbers) // 16)
        self._runs = [(0, [])]

    def release(self) -> None:
        self._array.release()
        self._buffer.release()

    def _run_for(self, texture: int) -> list[float]:
        if self._runs[-1][0] != texture:
            self._runs.append((texture, []))
        return self._runs[-1][1]

"""2D drawing over the scene, in pixels from the bottom left. What is drawn later lies on top."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Floats, Point, Size
from game.render.fonts import CAPITAL_HEIGHT
from game.render.gl.objects import Framebuffer, Quads, Target, Texture, gl
from game.render.gl.programs import Programs
from game.render.glyph_atlas import GlyphAtlas
from game.render.shaping import shape

Colour = tuple[int, int, int, int]
WHITE: Colour = (255, 255, 255, 255)

# `box` is the centre and half size; `style` is the angle, corner radius, outline width and `Figure`.
QUAD = np.dtype([(name, np.float32, 4) for name in ("box", "style", "colour", "uv")])
_pack_quad = struct.Struct("16f").pack
UNTEXTURED = 0
LARGE_BOX = 4000
"""In square pixels. A larger box is worth a draw call of its own, with a shader that looks nothing up."""


class Figure(IntEnum):
    """What shaders/canvas.frag draws in a quad."""

    BOX = 0
    ARROW = 1
    GLYPH = 2
    IMAGE = 3


class Rect(NamedTuple):
    """A rectangle in pixels, from its bottom left corner."""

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


@dataclass
class _Layer:
    """Quads to draw in order. Two layers are equal if they look the same."""

    panel: Rect | None = None
    """What it covers entirely, if it is a panel's."""
    runs: list[tuple[int, bytearray]] = field(default_factory=lambda: [(UNTEXTURED, bytearray())])
    """Each with its texture."""
    versions: list[object] = field(default_factory=list)
    """Of the textures and shaders that it is drawn with."""


class Canvas:
    """Collects boxes, lines, images and text, and draws them all at `flush`."""

    def __init__(self, programs: Programs) -> None:
        self._programs, self._quads = programs, Quads(QUAD)
        self._atlas = GlyphAtlas()
        # Most of a frame's text stands where it stood in the last.
        self._text_quads = lru_cache(maxsize=1024)(self._make_text_quads)
        self._layers: list[_Layer] = []
        self._panels: dict[Rect, tuple[_Layer, Framebuffer]] = {}
        self._start_layer()

    @contextmanager
    def panel(self, rect: Rect) -> Iterator[None]:
        """What is drawn within this hides all of `rect`, which is in whole pixels, and is cut off there.

        Its pixels are kept, and drawn again only when they would differ.
        """
        self._start_layer(rect)
        try:
            yield
        finally:
            self._start_layer()

    def box(
        self, rect: Rect, colour: Colour, radius: float = 0, outline: float = 0, angle: float = 0
    ) -> None:
        """A rectangle with round corners; filled, unless `outline` gives a width."""
        x, y, width, height = rect
        run = self._run_for(UNTEXTURED) if width * height > LARGE_BOX else self._runs[-1][1]
        box = x + width / 2, y + height / 2, width / 2, height / 2
        run += _pack_quad(*box, angle, radius, outline, Figure.BOX, *colour, 0, 0, 0, 0)

    def circle(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self.box(
            Rect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius), colour, radius, outline
        )

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        east, north = end[0] - start[0], end[1] - start[1]
        length = math.hypot(east, north)
        rect = Rect(start[0] + (east - length) / 2, start[1] + (north - width) / 2, length, width)
        self.box(rect, colour, angle=math.atan2(north, east))

    def lines(self, starts: Floats, ends: Floats, colours: ArrayLike, width: float = 1) -> None:
        along, halves = ends - starts, np.full((len(ends), 2), width / 2)
        halves[:, 0] = np.hypot(along[:, 0], along[:, 1]) / 2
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
        self._runs[-1][1].extend(quads.tobytes())

    def image(self, rect: Rect, texture: Texture, tint: Colour = WHITE, angle: float = 0) -> None:
        half = rect.width / 2, rect.height / 2
        self._layers[-1].versions.append(texture.version)
        self._run_for(texture.id.value).extend(
            _pack_quad(*rect.centre, *half, angle, 0, 0, Figure.IMAGE, *tint, 0, 0, 1, 1)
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
        width = shape(text, round(pixels), bold).width
        left = math.floor(x - width * {"left": 0, "centre": 0.5, "right": 1}[align] + 0.5)
        baseline = math.floor(y - CAPITAL_HEIGHT / 2 * pixels + 0.5)
        for texture, quads in self._text_quads(text, left, baseline, round(pixels), tuple(colour), bold):
            self._run_for(texture).extend(quads)

    def flush(self, target: Target) -> None:
        layers, self._layers = self._layers, []
        self._start_layer()
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        # These come first, since a software renderer finishes all that it has been sent before it copies.
        pictures = [self._picture_of(layer, target.size) for layer in layers]
        target.bind()
        for layer, picture in zip(layers, pictures, strict=True):
            if layer.panel and picture:
                picture.paste_into(target, int(layer.panel.x), int(layer.panel.y))
            elif not layer.panel:
                self._draw(layer, target.size)
        self._drop_panels(self._panels.keys() - {layer.panel for layer in layers})
        if self._atlas.overfull:
            self._drop_glyphs()

    def release(self) -> None:
        self._quads.release()
        self._drop_glyphs()

    def _start_layer(self, panel: Rect | None = None) -> None:
        self._layers.append(_Layer(panel))
        self._runs = self._layers[-1].runs

    def _picture_of(self, layer: _Layer, size: Size) -> Framebuffer | None:
        if not (rect := layer.panel) or min(rect.width, rect.height) < 1:
            return None
        layer.versions += size, self._programs("canvas.vert", "canvas.frag")
        old, picture = self._panels.get(rect, (None, None))
        picture = picture or Framebuffer((int(rect.width), int(rect.height)), depth=False)
        if layer != old:
            self._panels[rect] = layer, picture
            picture.bind()
            gl.glClearColor(0, 0, 0, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            gl.glViewport(-int(rect.x), -int(rect.y), *size)
            self._draw(layer, size)
        return picture

    def _draw(self, layer: _Layer, size: Size) -> None:
        if not (records := b"".join(quads for _, quads in layer.runs)):
            return
        plain, textured = (
            self._programs("canvas.vert", "canvas.frag", *each) for each in ((), ("TEXTURED",))
        )
        self._quads.fill(np.frombuffer(records, QUAD))
        first, current = 0, None
        for texture, quads in layer.runs:
            if count := len(quads) // QUAD.itemsize:
                if (program := plain if texture == UNTEXTURED else textured) is not current:
                    (current := program).use(size=size)
                gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
                self._quads.draw_range(first, count)
                first += count

    def _drop_panels(self, rects: set[Rect]) -> None:
        for rect in rects:
            self._panels.pop(rect)[1].release()

    def _drop_glyphs(self) -> None:
        self._atlas.clear()
        self._text_quads.cache_clear()
        self._drop_panels(set(self._panels))

    def _run_for(self, texture: int) -> bytearray:
        if self._runs[-1][0] != texture:
            self._runs.append((texture, bytearray()))
        return self._runs[-1][1]

    def _make_text_quads(
        self, text: str, x: int, y: int, pixels: int, colour: Colour, bold: bool
    ) -> list[tuple[int, bytes]]:
        """The quads for each of the atlas's textures, for a baseline that starts at (x, y)."""
        runs: dict[int, bytes] = {}
        for start, glyph in shape(text, pixels, bold).glyphs:
            texture, (left, bottom, width, height), uv = self._atlas[glyph]
            box = x + start + left + width / 2, y + bottom + height / 2, width / 2, height / 2
            runs[texture] = runs.get(texture, b"") + _pack_quad(*box, 0, 0, 0, Figure.GLYPH, *colour, *uv)
        return list(runs.items())

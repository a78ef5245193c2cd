"""Thin wrappers for GL objects. Every GL call in the game goes through the `gl` that is imported here."""

import ctypes
from collections.abc import Sequence
from itertools import count, islice
from typing import Any

import numpy as np
from PIL import Image
from pyglet import gl

from game.content.problems import UserError
from game.geometry.arrays import Array, Size

__all__ = [
    "Buffer",
    "DepthFramebuffer",
    "Framebuffer",
    "FramebufferError",
    "Handle",
    "Quads",
    "Target",
    "Texture",
    "TextureFramebuffer",
    "VertexArray",
    "begin_opaque",
    "blend",
    "blend_as_filter",
    "gl",
    "set_enabled",
]

_ATTRIBUTE_TYPES = {"float32": gl.GL_FLOAT, "uint8": gl.GL_UNSIGNED_BYTE, "uint32": gl.GL_UNSIGNED_INT}
_TEXTURE_FORMATS = {
    (3, "uint8"): (gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE),
    (3, "float32"): (gl.GL_RGBA32F, gl.GL_RGBA, gl.GL_FLOAT),
    (2, "uint8"): (gl.GL_R8, gl.GL_RED, gl.GL_UNSIGNED_BYTE),
    (2, "uint32"): (gl.GL_R32UI, gl.GL_RED_INTEGER, gl.GL_UNSIGNED_INT),
    (2, "float32"): (gl.GL_R32F, gl.GL_RED, gl.GL_FLOAT),
}

_versions = count()


def set_enabled(capability: int, on: bool) -> None:
    (gl.glEnable if on else gl.glDisable)(capability)


def blend(on: bool) -> None:
    """For shaders that multiply their colour by their alpha. With no alpha, they add light."""
    set_enabled(gl.GL_BLEND, on)
    if on:
        gl.glBlendFuncSeparate(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)


def blend_as_filter() -> None:
    """Multiply what is there by twice the shader's colour, so that a half leaves it alone."""
    gl.glEnable(gl.GL_BLEND)
    gl.glBlendFuncSeparate(gl.GL_DST_COLOR, gl.GL_SRC_COLOR, gl.GL_ZERO, gl.GL_ONE)


def begin_opaque() -> None:
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
    blend(False)


class Handle:
    """A GL object that is freed by `release`, since the garbage collector may run with no context."""

    family: str

    def __init__(self) -> None:
        self.id = gl.GLuint()
        getattr(gl, f"glGen{self.family}")(1, self.id)

    def release(self) -> None:
        getattr(gl, f"glDelete{self.family}")(1, self.id)
        self.id = gl.GLuint()


class Buffer(Handle):
    """A GL buffer object, filled from numpy arrays."""

    family = "Buffers"

    def __init__(self, target: int = gl.GL_ARRAY_BUFFER) -> None:
        super().__init__()
        self.target = target

    def bind(self) -> None:
        gl.glBindBuffer(self.target, self.id)

    def fill(self, array: Array, usage: int = gl.GL_STREAM_DRAW) -> None:
        array = np.ascontiguousarray(array)
        self.bind()
        gl.glBufferData(self.target, array.nbytes, array.ctypes.data, usage)

    def patch(self, offset: int, array: Array) -> None:
        array = np.ascontiguousarray(array)
        self.bind()
        gl.glBufferSubData(self.target, offset, array.nbytes, array.ctypes.data)


class VertexArray(Handle):
    """A GL vertex array object, whose attributes follow a numpy record type."""

    family = "VertexArrays"

    def bind(self) -> None:
        gl.glBindVertexArray(self.id)

    def feed(
        self, buffer: Buffer, layout: np.dtype[Any], first_location: int = 0, instanced: bool = False
    ) -> None:
        """Give each field of `layout` the next attribute location. Bytes arrive as 0 to 1."""
        self.bind()
        buffer.bind()
        assert layout.fields is not None
        for location, (field, offset, *_) in enumerate(layout.fields.values(), first_location):
            count, kind = field.shape[0] if field.shape else 1, _ATTRIBUTE_TYPES[field.base.name]
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribDivisor(location, instanced)
            if kind == gl.GL_UNSIGNED_INT:
                gl.glVertexAttribIPointer(location, count, kind, layout.itemsize, offset)
            else:
                gl.glVertexAttribPointer(location, count, kind, True, layout.itemsize, offset)


class Quads:
    """Draws a quad for each record of an array. The vertex shader places the corners.

    Each corner gets a copy of its record, since instances so small are slow to draw.
    """

    def __init__(self, layout: np.dtype[Any]) -> None:
        self._array, self._records, self._indices = (
            VertexArray(),
            Buffer(),
            Buffer(gl.GL_ELEMENT_ARRAY_BUFFER),
        )
        self._array.feed(self._records, layout)
        self._room = 0

    def fill(self, records: Array) -> None:
        self._array.bind()
        self._records.fill(records.repeat(4, axis=0))
        if len(records) > self._room:
            self._room = 2 * len(records)
            corners = 4 * np.arange(self._room)[:, None] + (0, 1, 2, 2, 1, 3)
            self._indices.fill(corners.astype(np.uint32), gl.GL_STATIC_DRAW)

    def draw_range(self, first: int, count: int) -> None:
        """Of those that it has just been filled with."""
        gl.glDrawElements(gl.GL_TRIANGLES, 6 * count, gl.GL_UNSIGNED_INT, 4 * 6 * first)

    def draw(self, records: Array) -> None:
        self.fill(records)
        self.draw_range(0, len(records))

    def release(self) -> None:
        for handle in (self._array, self._records, self._indices):
            handle.release()


class Texture(Handle):
    """A 2D texture, filled from numpy arrays."""

    family = "Textures"
    version: int
    """It is new whenever the pixels are, and no other texture has had it."""

    def __init__(self, pixels: Array, smooth: bool = True, mipmaps: bool = False) -> None:
        """`pixels` is (h, w, 4) or (h, w), of a type in `_TEXTURE_FORMATS`, bottom row first."""
        super().__init__()
        self.fill(pixels)
        sampling = gl.GL_LINEAR if smooth else gl.GL_NEAREST
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, sampling)
        gl.glTexParameteri(
            gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_NEAREST if mipmaps else sampling
        )
        for setting in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_CLAMP_TO_EDGE)
        if mipmaps:
            self._fill_smaller_levels(pixels)

    @classmethod
    def blank(cls, smooth: bool = True) -> "Texture":
        return cls(np.zeros((1, 1, 4), np.uint8), smooth)

    def bind(self, unit: int = 0) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)

    def fill(self, pixels: Array) -> None:
        pixels = np.ascontiguousarray(pixels)
        self.size = (pixels.shape[1], pixels.shape[0])
        storage, *layout = self._prepare(pixels)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, storage, *self.size, 0, *layout, pixels.ctypes.data)

    def patch(self, x: int, y: int, pixels: Array) -> None:
        pixels = np.ascontiguousarray(pixels)
        _, *layout = self._prepare(pixels)
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, *pixels.shape[1::-1], *layout, pixels.ctypes.data)

    def _fill_smaller_levels(self, pixels: Array) -> None:
        """Mesa's software renderer takes 80 ms over its first `glGenerateMipmap`."""
        storage, *layout = self._prepare(pixels)
        # Channel by channel, since Pillow would weigh colours by a fourth one.
        channels = Image.fromarray(pixels).split()
        for level in range(1, max(self.size).bit_length()):
            size = max(self.size[0] >> level, 1), max(self.size[1] >> level, 1)
            channels = tuple(each.resize(size, Image.Resampling.BOX) for each in channels)
            smaller = np.dstack([np.asarray(each) for each in channels])
            gl.glTexImage2D(gl.GL_TEXTURE_2D, level, storage, *size, 0, *layout, smaller.tobytes())

    def _prepare(self, pixels: Array) -> tuple[int, int, int]:
        self.version = next(_versions)
        self.bind()
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        return _TEXTURE_FORMATS[pixels.ndim, pixels.dtype.name]


class Renderbuffer(Handle):
    """The storage for one of a framebuffer's attachments."""

    family = "Renderbuffers"


class Target:
    """A render target. This base class is the window's own framebuffer."""

    id = gl.GLuint(0)

    def __init__(self, size: Size) -> None:
        self.size = size

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.id)
        gl.glViewport(0, 0, *self.size)

    def pixels(self) -> Array:
        """What has been drawn, as (h, w, 4) uint8, bottom row first."""
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8)
        self.bind()
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels

    def picture(self) -> Array:
        """What has been drawn, as (h, w, 3) uint8, top row first."""
        return self.pixels()[::-1, :, :3].copy()

    def release(self) -> None:
        """The window's framebuffer goes with the window."""


class FramebufferError(UserError):
    """The driver lacks the memory for a framebuffer, or can't draw into one of its kind."""


class Framebuffer(Handle, Target):
    """An offscreen target. It is bound when it is made."""

    family = "Framebuffers"

    def __init__(
        self, size: Size, colours: Sequence[int] = (gl.GL_RGBA8,), samples: int = 0, depth: bool = True
    ) -> None:
        """`colours` are the colour attachments' formats. Raises `FramebufferError`."""
        Handle.__init__(self)
        Target.__init__(self, size)
        self._attachments: list[Handle] = []
        self.bind()
        _take_errors()
        try:
            self._attach(colours, samples, depth)
            status = gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER)
            if status == gl.GL_FRAMEBUFFER_COMPLETE:
                # Some drivers find the memory only when it is first written to.
                gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
            codes = _take_errors() + ([] if status == gl.GL_FRAMEBUFFER_COMPLETE else [status])
            fault = ", ".join(f"GL code {code:#06x}" for code in codes)
        except gl.GLException as error:  # When pyglet checks every call, it takes the error first.
            fault = str(error)
        if fault:
            self.release()
            raise FramebufferError(
                f"The graphics driver can't draw a picture of {size[0]} x {size[1]} pixels ({fault}). "
                "Try a smaller one."
            )

    def _attach(self, colours: Sequence[int], samples: int, depth: bool) -> None:
        storages = {gl.GL_COLOR_ATTACHMENT0 + index: storage for index, storage in enumerate(colours)}
        gl.glDrawBuffers(len(storages), (ctypes.c_uint * len(storages))(*storages))
        if depth:
            storages[gl.GL_DEPTH_ATTACHMENT] = gl.GL_DEPTH_COMPONENT24
        for slot, storage in storages.items():
            self._attachments.append(buffer := Renderbuffer())
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer.id)
            gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, storage, *self.size)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, slot, gl.GL_RENDERBUFFER, buffer.id)

    def copy_to(self, target: Target, with_depths: bool = False) -> None:
        target.bind()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        sampling = gl.GL_NEAREST if self.size == target.size else gl.GL_LINEAR
        parts = gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT * with_depths
        gl.glBlitFramebuffer(0, 0, *self.size, 0, 0, *target.size, parts, sampling)
        target.bind()

    def paste_into(self, target: Target, x: int, y: int) -> None:
        target.bind()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        place = x, y, x + self.size[0], y + self.size[1]
        gl.glBlitFramebuffer(0, 0, *self.size, *place, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        target.bind()

    def release(self) -> None:
        for attachment in self._attachments:
            attachment.release()
        super().release()


class DepthFramebuffer(Framebuffer):
    """An offscreen target with no colour, whose depths a shader can read."""

    def __init__(self, size: Size) -> None:
        self.depths = Texture.blank()
        super().__init__(size, ())

    def _attach(self, colours: Sequence[int], samples: int, depth: bool) -> None:
        self._attachments.append(self.depths)
        self.depths.bind()
        layout = gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_DEPTH_COMPONENT24, *self.size, 0, *layout, None)
        gl.glFramebufferTexture2D(
            gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_TEXTURE_2D, self.depths.id, 0
        )
        gl.glDrawBuffer(gl.GL_NONE)
        gl.glReadBuffer(gl.GL_NONE)


class TextureFramebuffer(Framebuffer):
    """An offscreen target with no depth, whose colours a shader can read."""

    def __init__(self, size: Size) -> None:
        self.texture = Texture(np.zeros((size[1], size[0], 4), np.uint8))
        super().__init__(size)

    def _attach(self, colours: Sequence[int], samples: int, depth: bool) -> None:
        self._attachments.append(self.texture)
        gl.glFramebufferTexture2D(
            gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.texture.id, 0
        )


def _take_errors() -> list[int]:
    """Read and clear GL's error flags. A lost context may report its error for ever."""
    return list(islice(iter(gl.glGetError, gl.GL_NO_ERROR), 8))

"""Thin owners of GL objects. Every GL call in the game goes through the `gl` that is imported from here."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
from pyglet import gl

from game.geometry.arrays import Array, Size

__all__ = ["Buffer", "Framebuffer", "Texture", "VertexArray", "gl"]

_ATTRIBUTE_TYPES = {"float32": gl.GL_FLOAT, "uint8": gl.GL_UNSIGNED_BYTE, "uint32": gl.GL_UNSIGNED_INT}


class Handle:
    """A GL name, which lives until `release`. The garbage collector may run with no context current."""

    family: str

    def __init__(self) -> None:
        self.id = gl.GLuint()
        getattr(gl, f"glGen{self.family}")(1, self.id)

    def release(self) -> None:
        getattr(gl, f"glDelete{self.family}")(1, self.id)
        self.id = gl.GLuint()


class Buffer(Handle):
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


class Texture(Handle):
    family = "Textures"

    def __init__(self, pixels: Array, smooth: bool = True) -> None:
        """`pixels` is (h, w, 4) uint8, bottom row first."""
        super().__init__()
        self.bind()
        for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
        for setting in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_CLAMP_TO_EDGE)
        self.fill(pixels)

    def bind(self, unit: int = 0) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)

    def fill(self, pixels: Array) -> None:
        pixels = np.ascontiguousarray(pixels)
        self.size = (pixels.shape[1], pixels.shape[0])
        self.bind()
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D,
            0,
            gl.GL_RGBA8,
            *self.size,
            0,
            gl.GL_RGBA,
            gl.GL_UNSIGNED_BYTE,
            pixels.ctypes.data,
        )


class Renderbuffer(Handle):
    family = "Renderbuffers"

    def __init__(self, size: Size, storage: int, attachment: int, samples: int) -> None:
        super().__init__()
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self.id)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, storage, *size)
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, self.id)


class Target:
    """Somewhere to draw. This base is the window's own framebuffer."""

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


class Framebuffer(Handle, Target):
    family = "Framebuffers"

    def __init__(self, size: Size, colours: Sequence[int] = (gl.GL_RGBA8,), samples: int = 0) -> None:
        Handle.__init__(self)
        Target.__init__(self, size)
        self.bind()
        slots = [gl.GL_COLOR_ATTACHMENT0 + index for index in range(len(colours))]
        storages = zip([*colours, gl.GL_DEPTH_COMPONENT24], [*slots, gl.GL_DEPTH_ATTACHMENT], strict=True)
        self._attachments = [Renderbuffer(size, storage, slot, samples) for storage, slot in storages]
        gl.glDrawBuffers(len(slots), (ctypes.c_uint * len(slots))(*slots))

    def release(self) -> None:
        for attachment in self._attachments:
            attachment.release()
        super().release()

"""Bloom: the glow around lamps, crystal and fire. It also darkens the picture's corners a little."""

from game.geometry.arrays import Size
from game.render.gl.objects import (
    Framebuffer,
    FramebufferError,
    Target,
    TextureFramebuffer,
    VertexArray,
    blend,
    gl,
)
from game.render.gl.programs import Programs

ROWS = 180
"""The height at which it is blurred, so that it spreads as far in a window of any size."""


class Bloom:
    def __init__(self, size: Size) -> None:
        """Raises `FramebufferError`."""
        rows = min(ROWS, size[1])
        columns = max(size[0] * rows // size[1], 1)
        self._array, self._targets = VertexArray(), list[TextureFramebuffer]()
        try:
            for scale in (2, 1, 1):
                self._targets.append(TextureFramebuffer((columns * scale, rows * scale)))
        except FramebufferError:
            self.release()
            raise

    def add(self, programs: Programs, picture: Framebuffer, threshold: float) -> None:
        reduced, bright, blurred = self._targets
        across, up = 1 / bright.size[0], 1 / bright.size[1]
        picture.copy_to(reduced)
        self._array.bind()
        steps: tuple[tuple[TextureFramebuffer, Target, str, tuple[float, float]], ...] = (
            (reduced, bright, "BRIGHT", (across / 2, up / 2)),
            (bright, blurred, "BLUR", (across, 0.0)),
            (blurred, bright, "BLUR", (0.0, up)),
            (bright, picture, "OVERLAY", (0.0, 0.0)),
        )
        for source, target, step, stride in steps:
            target.bind()
            blend(target is picture)
            source.texture.bind()
            programs("screen.vert", "bloom.frag", step).use(
                picture=0, stride=stride, bloom_threshold=threshold
            )
            gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)

    def release(self) -> None:
        for handle in (self._array, *self._targets):
            handle.release()

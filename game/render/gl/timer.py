"""Times the GPU's work with timer queries, and never waits for an answer."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

from game.render.gl.objects import Handle, gl


class FrameTime(NamedTuple):
    """How long one frame took."""

    gpu: float
    """The seconds that the GPU spent on the timed part of a frame."""
    interval: float
    """The seconds since the frame before, with vsync, ticks and everything else."""


class Query(Handle):
    """A GL query object."""

    family = "Queries"


class GpuTimer:
    """Times a part of each frame. The results arrive a frame or two later."""

    def __init__(self) -> None:
        self._pending: deque[tuple[Query, float]] = deque()
        self._last_began = perf_counter()

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Time the GL calls inside. Use it once a frame."""
        query, now = Query(), perf_counter()
        self._pending.append((query, now - self._last_began))
        self._last_began = now
        gl.glBeginQuery(gl.GL_TIME_ELAPSED, query.id)
        try:
            yield
        finally:
            gl.glEndQuery(gl.GL_TIME_ELAPSED)

    def collect(self) -> list[FrameTime]:
        """The frames that the GPU has finished since the last call."""
        times = []
        while self._pending and _read(self._pending[0][0], gl.GL_QUERY_RESULT_AVAILABLE):
            query, interval = self._pending.popleft()
            times.append(FrameTime(_read(query, gl.GL_QUERY_RESULT) / 1e9, interval))
            query.release()
        return times

    def release(self) -> None:
        """Drop the frames that are not finished. The timer can still be used."""
        while self._pending:
            self._pending.pop()[0].release()


def _read(query: Query, name: int) -> int:
    value = gl.GLuint64()
    gl.glGetQueryObjectui64v(query.id, name, value)
    return int(value.value)

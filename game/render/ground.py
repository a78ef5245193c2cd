"""The terrain on the GPU, in square chunks that are culled, and uploaded again only when they change."""

import ctypes

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.terrain import Terrain
from game.geometry.arrays import Floats, Ints
from game.geometry.frustum import boxes_in_view
from game.render.opengl import Buffer, VertexArray, gl

CHUNK = 16
SIDE = CHUNK + 1
STEPS = (1, 2, 4, 8)
"""The levels of detail, as cells to a triangle's side."""


class Ground:
    def __init__(self) -> None:
        self._array, self._vertices, self._indices = (
            VertexArray(),
            Buffer(),
            Buffer(gl.GL_ELEMENT_ARRAY_BUFFER),
        )
        self._array.feed(self._vertices, np.dtype([("position", np.float32, 3)]))
        patterns = [_pattern(step) for step in STEPS]
        self._indices.fill(np.concatenate(patterns), gl.GL_STATIC_DRAW)
        starts = np.cumsum([0, *(pattern.nbytes for pattern in patterns)])
        self._patterns = {
            step: (len(patterns[level]), int(starts[level])) for level, step in enumerate(STEPS)
        }
        self._heights: Floats = np.zeros(0)
        self._chunks: Floats = np.zeros(0)

    def show(self, terrain: Terrain) -> None:
        if terrain.heights is self._heights:
            return
        chunks = _chunk_vertices(terrain.heights)
        if chunks.shape != self._chunks.shape:
            self._vertices.fill(chunks, gl.GL_STATIC_DRAW)
        else:
            for index in np.flatnonzero((chunks != self._chunks).any(axis=(1, 2))).tolist():
                self._vertices.patch(index * chunks[0].nbytes, chunks[index])
        self._heights, self._chunks = terrain.heights, chunks
        self._boxes = np.stack([chunks.min(axis=1), chunks.max(axis=1)], axis=1)

    def chunks_in(self, planes: Floats) -> Ints:
        return boxes_in_view(planes, self._boxes)

    def corner_of(self, chunk: int) -> Floats:
        return np.asarray(np.floor(self._boxes[chunk, 0]), float)

    def draw(self, chunks: Ints, step: int) -> None:
        indices, offset = self._patterns[step]
        count = len(chunks)
        self._array.bind()
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES,
            (ctypes.c_int * count)(*[indices] * count),
            gl.GL_UNSIGNED_SHORT,
            (ctypes.c_void_p * count)(*[offset] * count),
            count,
            (ctypes.c_int * count)(*(chunks * SIDE**2).tolist()),
        )

    def release(self) -> None:
        for handle in (self._array, self._vertices, self._indices):
            handle.release()


def _chunk_vertices(heights: Floats) -> Floats:
    """(chunks, SIDE * SIDE, 3). Chunks that overhang the map fold their spare vertices onto its edge."""
    y, x = (np.minimum(np.arange(-(-(size - 1) // CHUNK) * CHUNK + 1), size - 1) for size in heights.shape)
    grid = np.empty((len(y), len(x), 3), np.float32)
    grid[..., 0], grid[..., 1], grid[..., 2] = x, y[:, None], heights[y][:, x]
    return sliding_window_view(grid, (SIDE, SIDE, 3))[::CHUNK, ::CHUNK].reshape(-1, SIDE**2, 3)


def _pattern(step: int) -> Ints:
    starts = np.arange(0, CHUNK, step)
    south_west = (starts[:, None] * SIDE + starts).reshape(-1, 1)
    return np.asarray(south_west + step * np.array([0, 1, SIDE + 1, 0, SIDE + 1, SIDE]), np.uint16).ravel()

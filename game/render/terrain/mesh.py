"""The terrain's vertices and textures on the GPU. After an edit, only the changed chunks are rebuilt."""

import ctypes
from dataclasses import dataclass
from functools import cache

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Floats, Ints, Mask, Size
from game.geometry.frustum import boxes_in_view, side_planes
from game.geometry.projection import Lens
from game.render.biomes import Biome
from game.render.daylight import Daylight
from game.render.gl.objects import Buffer, Quads, Texture, VertexArray, gl
from game.render.terrain.chunks import CHUNK, LEVELS, SEAMS, SIDE, choose_detail, measure, triangles
from game.render.terrain.painting import BLUR_REACH, SHADOW_REACH, paint, sunshine, water_level_of
from game.render.terrain.skirt import PANEL, Skirt, visible_backdrop_tiles

POINT = np.dtype([("position", np.float32, 3)])
FEW_CHUNKS = 6
"""As in a pick, where building the lists for one call would cost more than a call each."""
NEAR_WATER = 50
"""In the shore's texture: a little over a metre inland."""
MAX_FINE_PAINT_CELLS = 512 * 512
"""Larger maps get one texel a metre, not two, to load as quickly."""


@dataclass(frozen=True, eq=False)
class TerrainView:
    """The terrain's visible chunks and their levels of detail, for one camera position."""

    lens: Lens
    tolerance: float
    chunks: Ints
    """Those in view."""
    patterns: Ints
    """Every chunk's level of detail and seams."""
    scales: Floats
    """Every chunk's pixels to a metre."""
    skirt: Skirt
    backdrop: Array
    """The tiles of the window in which the backdrop may show."""


@cache
def _patterns() -> tuple[Ints, Ints, Ints]:
    """The indices of every pattern, and each one's count and offset in bytes."""
    each = [triangles(level, seams) for level in range(LEVELS) for seams in range(SEAMS)]
    counts = np.array([len(pattern) for pattern in each], np.int32)
    return np.concatenate(each), counts, (2 * (np.cumsum(counts) - counts)).astype(np.intp)


class TerrainMesh:
    """The GL buffers and textures of a terrain, in square chunks."""

    def __init__(self) -> None:
        self.panels = Quads(PANEL)
        self._array, self._vertices = VertexArray(), Buffer()
        self._array.feed(self._vertices, POINT)
        self._indices = Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        self._indices.fill(_patterns()[0], gl.GL_STATIC_DRAW)
        self.paint, self.shore, self.heights = Texture.blank(smooth=False), Texture.blank(), Texture.blank()
        self._terrain: Terrain | None = None
        self._biome: Biome | None = None
        self._daylight: Daylight | None = None
        self._view: TerrainView | None = None

    def show(self, terrain: Terrain, biome: Biome, daylight: Daylight) -> None:
        """A new daylight costs one look-up for each texel, and no painting."""
        if self._terrain and self._daylight and daylight.elevation != self._daylight.elevation:
            self._texels[..., 3] = sunshine(daylight.elevation).take(self._relief)
            self.paint.fill(self._texels)
        old, repaint = self._terrain, biome is not self._biome
        self._biome, self._daylight = biome, daylight
        if terrain is old and not repaint:
            return
        if old is None or repaint or old.size != terrain.size or old.water_level != terrain.water_level:
            self._allocate(terrain)
            stale = np.ones(self._shape, bool)
        else:
            reaches = (-SHADOW_REACH, BLUR_REACH), (-BLUR_REACH, SHADOW_REACH)
            stale = self.chunks_changed(old.heights, terrain.heights, *reaches)
            stale |= self.chunks_changed(old.surfaces, terrain.surfaces, *reaches)
        for row in np.flatnonzero(stale.any(axis=1)).tolist():
            ends = np.flatnonzero(np.diff(stale[row], prepend=False, append=False))
            for first, end in ends.reshape(-1, 2).tolist():
                self._rebuild(terrain, row, first, end)
        self._terrain, self._view = terrain, None

    def view(self, lens: Lens, tolerance: float) -> TerrainView:
        """What `lens` sees. It is the same object for as long as nothing changes."""
        assert self._terrain
        if self._view is None or self._view.lens is not lens or self._view.tolerance != tolerance:
            patterns, scales = choose_detail(
                self.boxes, self._errors, self._shape[1], lens.matrix, lens.pixels_per_metre, tolerance
            )
            old = self._view
            skirt = (
                old.skirt
                if old and np.array_equal(old.patterns, patterns)
                else Skirt(self._terrain, patterns)
            )
            chunks = self.chunks_in(side_planes(lens.matrix))
            self._view = TerrainView(
                lens, tolerance, chunks, patterns, scales, skirt, visible_backdrop_tiles(self._terrain, lens)
            )
        return self._view

    def chunks_in(self, planes: Floats) -> Ints:
        return boxes_in_view(planes, self.boxes)

    def chunks_changed(self, before: Array, after: Array, easts: Size, norths: Size) -> Mask:
        """The grid of chunks, true within so many cells of a difference between two grids of the map."""
        changed = np.zeros(self._shape, bool)
        if before is not after:
            y, x = np.divmod(np.flatnonzero(before != after), after.shape[1])
            rows = np.add.outer(norths, y).clip(0, self._shape[0] * CHUNK - 1) // CHUNK
            columns = np.add.outer(easts, x).clip(0, self._shape[1] * CHUNK - 1) // CHUNK
            changed[rows[:, None], columns] = True
        return changed

    def draw(self, chunks: Ints, view: TerrainView | None = None) -> None:
        """Draw chunks at the detail of `view`, or in full."""
        _, counts, offsets = _patterns()
        self._array.bind()
        if len(chunks) <= FEW_CHUNKS:
            for chunk in chunks.tolist():
                pattern = view.patterns[chunk] if view else 0
                count, offset = int(counts[pattern]), int(offsets[pattern])
                gl.glDrawElementsBaseVertex(
                    gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_SHORT, offset, chunk * SIDE**2
                )
            return
        patterns, count = view.patterns[chunks] if view else np.zeros_like(chunks), len(chunks)
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES,
            (ctypes.c_int * count).from_buffer(counts[patterns].data),
            gl.GL_UNSIGNED_SHORT,
            (ctypes.c_void_p * count).from_buffer(offsets[patterns].data),
            count,
            (ctypes.c_int * count).from_buffer(self._first_vertices[chunks].data),
        )

    def release(self) -> None:
        for handle in (
            self._array,
            self._vertices,
            self._indices,
            self.panels,
            self.paint,
            self.shore,
            self.heights,
        ):
            handle.release()

    def _allocate(self, terrain: Terrain) -> None:
        width, depth = terrain.size
        rows, columns = self._shape = -(-depth // CHUNK), -(-width // CHUNK)
        self._density = 2 if width * depth <= MAX_FINE_PAINT_CELLS else 1
        self.boxes = np.zeros((rows * columns, 2, 3), np.float32)
        self.wet = np.zeros(rows * columns, bool)
        self._errors = np.zeros((rows * columns, LEVELS), np.float32)
        self._first_vertices = np.arange(rows * columns, dtype=np.int32) * SIDE**2
        self._vertices.fill(np.zeros((rows * columns, SIDE**2), POINT), gl.GL_STATIC_DRAW)
        self._relief = np.zeros((depth * self._density, width * self._density), np.uint16)
        self._texels = np.zeros((*self._relief.shape, 4), np.uint8)
        self.paint.fill(self._texels)
        self.shore.fill(np.zeros(self.paint.size[::-1], np.uint8))
        self.heights.fill(terrain.heights)

    def _rebuild(self, terrain: Terrain, row: int, first: int, end: int) -> None:
        run = slice(row * self._shape[1] + first, row * self._shape[1] + end)
        west, south = first * CHUNK, row * CHUNK
        east, north = min(end * CHUNK, terrain.size[0]), min(south + CHUNK, terrain.size[1])
        level = water_level_of(terrain)
        vertices = measure(terrain.heights, level, west, south, self.boxes[run], self._errors[run])
        self._vertices.patch(run.start * vertices[0].nbytes, vertices)
        self.heights.patch(west, south, terrain.heights[south : north + 1, west : east + 1])
        assert self._biome and self._daylight
        painting = paint(terrain, self._biome, (west, south, east, north), self._density)
        texels, relief, shore = painting.colours, painting.relief, painting.shore
        texels[..., 3] = sunshine(self._daylight.elevation).take(relief)
        x, y = west * self._density, south * self._density
        window = np.s_[y : north * self._density, x : east * self._density]
        self._texels[window], self._relief[window] = texels, relief
        self.paint.patch(x, y, texels)
        self.shore.patch(x, y, shore)
        shores = shore.max(axis=0)
        self.wet[run] = (
            np.maximum.reduceat(shores, np.arange(0, len(shores), CHUNK * self._density)) > NEAR_WATER
        )

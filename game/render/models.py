"""Meshes on the GPU, drawn by instancing, each instance at the level of detail that its size calls for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.compiled import kernel
from game.content.models.mesh import DETAIL_GRIDS, VERTEX, Mesh
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes, spheres_in_view
from game.geometry.projection import Lens
from game.render.gl.objects import Buffer, Texture, VertexArray, gl, set_enabled
from game.render.gl.programs import Program
from game.render.quality import Preset
from game.render.scene import FOGGED, INSTANCE, UNBUILT

LEVELS = len(DETAIL_GRIDS) + 1
SHADOW_MARGIN = 1.5
"""A model this many times its reach from the view may cast a shadow into it."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Instances in view, sorted by key: the model's index times `LEVELS`, plus the level of detail."""

    instances: Array
    keys: Ints
    spheres: Floats
    """Rows of x, y, z and radius."""

    def within(self, planes: Floats) -> "Batch":
        """For drawing only: it keeps no spheres."""
        rows = spheres_in_view(planes, self.spheres)
        return Batch(self.instances.take(rows), self.keys[rows], self.spheres[:, :0])

    def take(self, rows: Ints) -> "Batch":
        """`rows` must rise."""
        return Batch(self.instances.take(rows), self.keys[rows], self.spheres.take(rows, axis=1))

    @cached_property
    def runs(self) -> list[tuple[int, Array]]:
        """Each key that is in use, with its instances."""
        runs, start = [], 0
        for key, count in enumerate(np.bincount(self.keys).tolist()):
            if count:
                runs.append((key, self.instances[start : start + count]))
                start += count
        return runs


class Models:
    """A set of meshes in shared GL buffers, with their levels of detail and textures."""

    def __init__(self, meshes: Sequence[Mesh], closed: bool = False) -> None:
        """`closed` promises that no mesh's inside can be seen."""
        self.meshes, self._closed = meshes, [closed or _is_watertight(mesh) for mesh in meshes]
        self._extents = np.array([(mesh.reach, mesh.height) for mesh in meshes], np.float32)
        levels = [level.ravel() for mesh in meshes for level in mesh.levels]
        self._sizes = np.array([len(level) for level in levels])
        self._ranges = list(
            zip(self._sizes.tolist(), (4 * (self._sizes.cumsum() - self._sizes)).tolist(), strict=True)
        )
        self._textures = {
            index: Texture(mesh.texture, mipmaps=True)
            for index, mesh in enumerate(meshes)
            if mesh.texture is not None
        }
        self._array, self._vertices, self._instances = VertexArray(), Buffer(), Buffer()
        self._array.feed(self._vertices, VERTEX)
        self._array.feed(self._instances, INSTANCE, len(VERTEX.descr), instanced=True)
        # Triangles share what corners they can, which spares the vertex shader a third of its work.
        corners, indices = np.unique(np.concatenate(levels).view(f"V{VERTEX.itemsize}"), return_inverse=True)
        self._vertices.fill(corners, gl.GL_STATIC_DRAW)
        self._indices = Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        self._indices.fill(indices.astype(np.uint32), gl.GL_STATIC_DRAW)

    def batch(self, instances: Array, lens: Lens, preset: Preset, seen: Array) -> Batch:
        """`seen` is how clear each cell corner is of fog."""
        clusters_per_metre = lens.pixels_per_metre / preset.pixels_per_cluster
        return Batch(
            *_cull_and_sort(
                instances,
                self._extents,
                self._sizes,
                side_planes(lens.matrix),
                lens.matrix,
                clusters_per_metre,
                3 * preset.triangles,
                seen,
            )
        )

    def draw(self, batch: Batch, shader: Program | Callable[..., Program], coarser: int = 0) -> None:
        """`shader` may pick a program by the defines that a run needs; `coarser` drops detail levels."""
        self._array.bind()
        for key, instances in batch.runs:
            model, level = divmod(key, LEVELS)
            level, mesh = min(level + coarser, LEVELS - 1), self.meshes[model]
            program = (
                shader if isinstance(shader, Program) else shader(*self._bind_material(model, instances))
            )
            program.use(form=(*mesh.pivot, mesh.height))
            # Close up, a downloaded model's open or inside-out faces must show.
            set_enabled(gl.GL_CULL_FACE, level > 0 or self._closed[model])
            self._instances.fill(instances)
            count, offset = self._ranges[model * LEVELS + level]
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset, len(instances))
        gl.glDisable(gl.GL_CULL_FACE)

    def release(self) -> None:
        for handle in (self._array, self._vertices, self._indices, self._instances, *self._textures.values()):
            handle.release()

    def _bind_material(self, model: int, instances: Array) -> list[str]:
        defines = ["UNBUILT"] if instances["state"][:, UNBUILT].any() else []
        if model in self._textures:
            self._textures[model].bind()
            defines.append("TEXTURED")
        return defines


def _is_watertight(mesh: Mesh) -> bool:
    """Whether it faces outwards and has no holes: each edge is then walked once each way."""
    corners = mesh.levels[0]["position"].astype(float)
    marks = np.round(corners * 1e4).astype(np.int64) @ (1, 1 << 20, 1 << 40)
    onward = np.roll(marks, -1, axis=1)
    forwards, backwards = (
        np.sort(a * 1_000_003 + b, axis=None) for a, b in ((marks, onward), (onward, marks))
    )
    return np.array_equal(forwards, backwards) and bool(np.linalg.det(corners).sum() > 0)


@kernel
def _cull_and_sort(
    instances: Array,
    extents: Floats,
    sizes: Ints,
    planes: Floats,
    matrix: Floats,
    clusters_per_metre: float,
    max_vertices: int,
    seen: Array,
) -> tuple[Array, Ints, Floats]:
    spheres = np.empty((4, len(instances)), np.float32)
    for row in range(len(instances)):
        instance = instances[row]
        stretch = max(instance["stretch"][0], instance["stretch"][1], instance["stretch"][2])
        for axis in range(3):
            spheres[axis, row] = instance["position"][axis]
        spheres[3, row] = extents[instance["model"], 0] * (1 + stretch) * SHADOW_MARGIN
    rows = spheres_in_view(planes, spheres)

    keys = np.empty(len(rows), np.int64)
    for _ in range(12):
        starts, corners = np.zeros(len(sizes) + 1, np.int64), 0
        for index, row in enumerate(rows):
            depth = matrix[3, 3]
            for axis in range(3):
                depth += matrix[3, axis] * spheres[axis, row]
            clusters = 2 / SHADOW_MARGIN * spheres[3, row] * clusters_per_metre / max(depth, 1e-3)
            key = int(instances[row]["model"] * LEVELS)
            for grid in DETAIL_GRIDS:
                key += clusters < grid
            keys[index] = key
            starts[key + 1] += 1
            corners += sizes[key]
        if corners <= max_vertices:
            break
        clusters_per_metre *= 0.7

    for key in range(len(sizes)):
        starts[key + 1] += starts[key]
    ordered, ordered_keys = np.empty(len(rows), instances.dtype), np.empty(len(rows), np.int64)
    ordered_spheres = np.empty((4, len(rows)), np.float32)
    for index, row in enumerate(rows):
        place = starts[keys[index]]
        starts[keys[index]] += 1
        ordered[place], ordered_keys[place] = instances[row], keys[index]
        for axis in range(4):
            ordered_spheres[axis, place] = spheres[axis, row] / (SHADOW_MARGIN if axis == 3 else 1)
        x = min(max(int(spheres[0, row] + 0.5), 0), seen.shape[1] - 1)
        y = min(max(int(spheres[1, row] + 0.5), 0), seen.shape[0] - 1)
        # Whatever can be picked has been seen, so the fog's soft edge must not swallow it.
        ordered[place]["state"][FOGGED] = 255 - max(seen[y, x], 127 if instances[row]["id"] else 0)
    return ordered, ordered_keys, ordered_spheres

"""Meshes on the GPU, drawn by instancing, each instance at the level of detail that its size calls for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.content.mesh import DETAIL_GRIDS, VERTEX, Mesh
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes, spheres_in_view
from game.geometry.projection import Lens
from game.render.opengl import Buffer, Texture, VertexArray, gl
from game.render.programs import Program
from game.render.scene import INSTANCE

LEVELS = len(DETAIL_GRIDS) + 1
PIXELS_PER_CLUSTER = 3.0


@dataclass(frozen=True, eq=False)
class Batch:
    """Instances in view, sorted by key: the model's index times `LEVELS`, plus the level of detail."""

    instances: Array
    keys: Ints
    spheres: Floats

    def within(self, planes: Floats) -> "Batch":
        rows = spheres_in_view(planes, self.spheres)
        return Batch(self.instances.take(rows), self.keys[rows], self.spheres[rows])


class Models:
    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self.meshes = meshes
        self._reach = np.array([mesh.reach for mesh in meshes], np.float32)
        levels = [level.ravel() for mesh in meshes for level in mesh.levels]
        self._starts = np.cumsum([0, *map(len, levels)]).tolist()
        white = np.full((1, 1, 4), 255, np.uint8)
        self._textures = [Texture(white if mesh.texture is None else mesh.texture) for mesh in meshes]
        self._array, self._vertices, self._instances = VertexArray(), Buffer(), Buffer()
        self._vertices.fill(np.concatenate(levels), gl.GL_STATIC_DRAW)
        self._array.feed(self._vertices, VERTEX)
        self._array.feed(self._instances, INSTANCE, len(VERTEX.descr), instanced=True)

    def batch(self, instances: Array, lens: Lens) -> Batch:
        spheres = np.column_stack([instances["position"], self._reach[instances["model"]]])
        rows = spheres_in_view(side_planes(lens.matrix), spheres)
        depth = np.maximum(spheres[rows, :3] @ lens.matrix[3, :3] + lens.matrix[3, 3], 1e-3)
        clusters = 2 * spheres[rows, 3] * lens.pixels_per_metre / (depth * PIXELS_PER_CLUSTER)
        keys = instances["model"][rows] * LEVELS + (clusters[:, None] < DETAIL_GRIDS).sum(axis=1)
        order = np.argsort(keys, kind="stable")
        return Batch(instances.take(rows[order]), keys[order], spheres[rows[order]])

    def draw(self, batch: Batch, program: Program) -> None:
        self._array.bind()
        keys, starts, counts = (
            each.tolist() for each in np.unique(batch.keys, return_index=True, return_counts=True)
        )
        for key, start, count in zip(keys, starts, counts, strict=True):
            program.use(pivot=self.meshes[key // LEVELS].pivot)
            self._textures[key // LEVELS].bind()
            self._instances.fill(batch.instances[start : start + count])
            first, end = self._starts[key : key + 2]
            gl.glDrawArraysInstanced(gl.GL_TRIANGLES, first, end - first, count)

    def release(self) -> None:
        for handle in (self._array, self._vertices, self._instances, *self._textures):
            handle.release()

"""Meshes on the GPU, drawn by instancing, each instance at the level of detail that its size calls for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property

import numpy as np

from game.compiled import kernel
from game.content.models.mesh import BLENDED, CUTOFF, DETAIL_GRIDS, VERTEX, Mesh, Poses, unpack_skin
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes, spheres_in_view
from game.geometry.projection import Lens
from game.render.gl.objects import Buffer, Texture, VertexArray, gl
from game.render.gl.programs import Program, Uniforms
from game.render.quality import Preset
from game.render.scene import FOGGED, INSTANCE, UNBUILT

LEVELS = len(DETAIL_GRIDS) + 1
SHADOW_MARGIN = 1.5
"""A model this many times its reach from the view may cast a shadow into it."""
POSES_UNIT, POSES_WIDTH = 15, 2048
VERTEX_ATTRIBUTES = VERTEX[[name for name in VERTEX.names or () if name != "flags"]]
INSTANCE_ATTRIBUTES = INSTANCE[[name for name in INSTANCE.names or () if name != "model"]]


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


class Layer(Flag):
    """Which of a model's triangles to draw."""

    SOLID = auto()
    BLENDED = auto()
    ALL = SOLID | BLENDED


class _Model:
    """One mesh's textures, and the uniforms and defines that it is drawn with."""

    def __init__(self, mesh: Mesh) -> None:
        vertices = mesh.levels[0].ravel()
        clear = bool(vertices["traits"][:, CUTOFF].any() or (vertices["flags"] & BLENDED).any())
        self.defines = ["CLEAR"] * clear + ["TEXTURED"] * (mesh.texture is not None)
        self.textures: dict[int, Texture] = {}
        self.uniforms: Uniforms = {
            "form": (*mesh.pivot, mesh.height),
            "alpha_source": clear * (1 + (mesh.texture is not None)),
            "poses": POSES_UNIT,
            "influences": 0,
        }
        if mesh.texture is not None:
            self.textures[0] = Texture(mesh.texture, mipmaps=True)
        if mesh.poses:
            self.textures[POSES_UNIT] = Texture(_pose_texels(mesh.poses), smooth=False)
            self.uniforms["bone_count"] = len(mesh.poses.joints)
            self.uniforms["influences"] = int(unpack_skin(vertices)[1].any(axis=0).sum())


def _pose_texels(poses: Poses) -> Array:
    """As pose.glsl reads them. The last frame is there twice, since a frame is mixed with the next."""
    joints, turret = np.pad(poses.joints, ((0, 0), (0, 1))), np.pad(poses.turret, ((0, 0), (0, 0), (0, 1)))
    frames = np.concatenate([turret, poses.bones.reshape(len(turret), -1, 4)], axis=1)
    texels = np.concatenate([joints, frames.reshape(-1, 4), frames[-1]], dtype=np.float32)
    return np.pad(texels, ((0, -len(texels) % POSES_WIDTH), (0, 0))).reshape(-1, POSES_WIDTH, 4)


class Models:
    """A set of meshes in shared GL buffers, with their levels of detail, textures and poses."""

    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self.meshes, self._models = meshes, [_Model(mesh) for mesh in meshes]
        self._extents = np.array([(mesh.reach, mesh.moving_reach) for mesh in meshes], np.float32)
        layers = [
            level.compress((level["flags"][:, 0] & BLENDED) == blended, axis=0).ravel()
            for mesh in meshes
            for level in mesh.levels
            for blended in (0, BLENDED)
        ]
        self._starts: list[int] = np.cumsum([0, *map(len, layers)]).tolist()
        self._sizes = np.diff(self._starts[::2])
        self._array, self._vertices, self._instances = VertexArray(), Buffer(), Buffer()
        self._array.feed(self._vertices, VERTEX_ATTRIBUTES)
        self._array.feed(self._instances, INSTANCE_ATTRIBUTES, len(VERTEX.descr) - 1, instanced=True)
        # Triangles share what corners they can, which spares the vertex shader a third of its work.
        corners, indices = np.unique(np.concatenate(layers).view(f"V{VERTEX.itemsize}"), return_inverse=True)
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

    def draw(
        self,
        batch: Batch,
        shader: Program | Callable[..., Program],
        coarser: int = 0,
        layer: Layer = Layer.ALL,
    ) -> None:
        """`shader` may pick a program by the defines that a run needs; `coarser` drops detail levels."""
        self._array.bind()
        gl.glEnable(gl.GL_CULL_FACE)
        for key, instances in batch.runs:
            index, level = divmod(key, LEVELS)
            at = 2 * (index * LEVELS + min(level + coarser, LEVELS - 1))
            start, end = (
                self._starts[at + (layer is Layer.BLENDED)],
                self._starts[at + 2 - (layer is Layer.SOLID)],
            )
            if start == end:
                continue
            model = self._models[index]
            if isinstance(shader, Program):
                program = shader
            else:
                program = shader(*model.defines, *["UNBUILT"] * bool(instances["state"][:, UNBUILT].any()))
            for unit, texture in model.textures.items():
                texture.bind(unit)
            mixing = POSES_UNIT in model.textures and bool(instances["frames"][:, 2].any())
            program.use(**model.uniforms, clips_mixed=1 + mixing)
            self._instances.fill(instances)
            gl.glDrawElementsInstanced(
                gl.GL_TRIANGLES, end - start, gl.GL_UNSIGNED_INT, 4 * start, len(instances)
            )
        gl.glDisable(gl.GL_CULL_FACE)

    def release(self) -> None:
        textures = [texture for model in self._models for texture in model.textures.values()]
        for handle in (self._array, self._vertices, self._indices, self._instances, *textures):
            handle.release()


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
        spheres[3, row] = extents[instance["model"], 1] * (1 + stretch) * SHADOW_MARGIN
    rows = spheres_in_view(planes, spheres)

    keys = np.empty(len(rows), np.int64)
    for _ in range(12):
        starts, corners = np.zeros(len(sizes) + 1, np.int64), 0
        for index, row in enumerate(rows):
            depth = matrix[3, 3]
            for axis in range(3):
                depth += matrix[3, axis] * spheres[axis, row]
            reaches = extents[instances[row]["model"]]
            clusters = (
                2
                / SHADOW_MARGIN
                * spheres[3, row]
                * reaches[0]
                / reaches[1]
                * clusters_per_metre
                / max(depth, 1e-3)
            )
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

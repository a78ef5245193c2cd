"""Meshes on the GPU, drawn by instancing, each instance at the level of detail that its size calls for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property, partial

import numpy as np

from game.compiled import kernel
from game.content.models.mesh import (
    BLENDED,
    CUTOFF,
    DETAIL_GRIDS,
    TURRET,
    VERTEX,
    Mesh,
    Poses,
    flat_shaded,
    unpack_skin,
)
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes, spheres_in_view
from game.geometry.projection import Lens
from game.render import impostors
from game.render.gl.objects import Buffer, Texture, VertexArray, gl
from game.render.gl.programs import Program, Programs, Uniforms
from game.render.quality import Preset
from game.render.scene import FOGGED, INSTANCE, UNBUILT

LEVELS = len(DETAIL_GRIDS) + 1
IMPOSTOR, BODY = LEVELS, LEVELS + 1
SHAPES = LEVELS + 3
"""Each model has its levels of detail, its impostor's quads, and the two parts that those show."""
SHADOW_LEVEL = 3
"""The level of detail that casts an impostor's shadow."""
MAX_MAGNIFICATION = 1.5
"""With more pixels than this to a texel, an impostor is used only in place of a very coarse mesh."""
SHADOW_MARGIN = 1.5
"""A model this many times its reach from the view may cast a shadow into it."""
POSES_UNIT, POSES_WIDTH = 15, 2048
VERTEX_ATTRIBUTES = VERTEX[[name for name in VERTEX.names or () if name != "flags"]]
_DRAWN = {name: field for name, field in (INSTANCE.fields or {}).items() if name not in ("model", "altitude")}
# GL promises only 16 attributes, so the slope and the angles that follow it are fed as one.
del _DRAWN["angles"]
INSTANCE_ATTRIBUTES = np.dtype(
    {
        "names": list(_DRAWN),
        "formats": [(np.float32, 4) if name == "slope" else field[0] for name, field in _DRAWN.items()],
        "offsets": [field[1] for field in _DRAWN.values()],
        "itemsize": INSTANCE.itemsize,
    }
)

Shader = Program | Callable[..., Program]
"""A program, or what picks one by the defines that a model needs."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Instances in view, sorted by key: the model's index times `SHAPES`, plus the shape."""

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

    def for_shadows(self, per_metre: tuple[float, float, float]) -> "Batch":
        """With what flies moved by so much for each metre of its altitude."""
        if not (altitudes := self.instances["altitude"]).any():
            return self
        moved = self.instances.view(np.uint8).copy().view(INSTANCE)
        moved["position"] += altitudes[:, None] * np.array(per_metre, np.float32)
        return Batch(moved, self.keys, self.spheres)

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
    """One mesh's buffers and textures, and the uniforms and defines that it is drawn with."""

    def __init__(self, mesh: Mesh, instances: Buffer) -> None:
        self._upload(mesh, instances)
        vertices = mesh.levels[0].ravel()
        clear = bool(vertices["traits"][:, CUTOFF].any() or (vertices["flags"] & BLENDED).any())
        self.defines = (
            ["POSED" if mesh.poses else "STILL"]
            + ["CLEAR"] * clear
            + ["TEXTURED"] * (mesh.texture is not None)
        )
        self.textures: dict[int, Texture] = {}
        self.uniforms: Uniforms = {
            "form": (*mesh.pivot, mesh.height),
            "alpha_source": clear * (1 + (mesh.texture is not None)),
            "poses": POSES_UNIT,
            "influences": 0,
            "half_width": float(np.percentile(np.hypot(*mesh.points[:, :2].T), 85)) + 1e-3,
            "as_impostor": 0,
            "impostor_atlas": impostors.ATLAS_UNIT,
            "impostor_views": impostors.VIEWS_UNIT,
        }
        if mesh.texture is not None:
            self.textures[0] = Texture(mesh.texture, mipmaps=True)
        if mesh.poses:
            self.textures[POSES_UNIT] = Texture(_pose_texels(mesh.poses), smooth=False)
            self.uniforms["bone_count"] = len(mesh.poses.joints)
            self.uniforms["influences"] = int(unpack_skin(vertices)[1].any(axis=0).sum())

    def release(self) -> None:
        for handle in (self.array, self._vertices, self._indices, *self.textures.values()):
            handle.release()

    def _upload(self, mesh: Mesh, instances: Buffer) -> None:
        layers = [
            level.compress((level["flags"][:, 0] & BLENDED) == blended, axis=0).ravel()
            for level in _shapes(mesh)
            for blended in (0, BLENDED)
        ]
        self.starts: list[int] = np.cumsum([0, *map(len, layers)]).tolist()
        self.array, self._vertices = VertexArray(), Buffer()
        self.array.feed(self._vertices, VERTEX_ATTRIBUTES)
        self.array.feed(instances, INSTANCE_ATTRIBUTES, len(VERTEX.descr) - 1, instanced=True)
        # Triangles share what corners they can, which spares the vertex shader a third of its work.
        as_bytes = np.concatenate([layer.view(f"V{VERTEX.itemsize}") for layer in layers])
        corners, indices = np.unique(as_bytes, return_inverse=True)
        self._vertices.fill(corners, gl.GL_STATIC_DRAW)
        self._indices = Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        self._indices.fill(indices.astype(np.uint32), gl.GL_STATIC_DRAW)


def _pose_texels(poses: Poses) -> Array:
    """As pose.glsl reads them. The last frame is there twice, since a frame is mixed with the next."""
    joints, turret = np.pad(poses.joints, ((0, 0), (0, 1))), np.pad(poses.turret, ((0, 0), (0, 0), (0, 1)))
    frames = np.concatenate([turret, poses.bones.reshape(len(turret), -1, 4)], axis=1)
    texels = np.concatenate([joints, frames.reshape(-1, 4), frames[-1]], dtype=np.float32)
    return np.pad(texels, ((0, -len(texels) % POSES_WIDTH), (0, 0))).reshape(-1, POSES_WIDTH, 4)


def _shapes(mesh: Mesh) -> list[Array]:
    if not mesh.mobile:
        return [*mesh.levels, *[mesh.levels[0][:0]] * 3]
    parts = sorted(impostors.split_parts(mesh.levels[1]), key=lambda part: not len(part))
    white = np.zeros((), VERTEX)
    white["colour"] = 255
    quad = flat_shaded(
        np.array([[(0.0, 0, 0), (1, 0, 0), (1, 1, 0)], [(0, 0, 0), (1, 1, 0), (0, 1, 0)]]), white
    )
    quads = np.concatenate([quad for part in parts if len(part)])
    quads["traits"][2:, :, TURRET] = 255
    return [*mesh.levels, quads, *parts]


def _corner_counts(mesh: Mesh) -> list[int]:
    """Of each shape that a batch can choose. An impostor has a quad for the body, and one for a turret."""
    quads = 1 + bool((mesh.levels[1]["traits"][..., TURRET] > 127).any())
    return [*(3 * len(level) for level in mesh.levels), 6 * quads, 0, 0]


def _extents(mesh: Mesh) -> tuple[float, ...]:
    """Its reach at rest, alive and dying; its frames of death; and the width of its impostor, if any."""
    width = float(np.ptp(mesh.points, axis=0).max()) * mesh.mobile
    return mesh.reach, *mesh.moving_reaches, *mesh.death_frames, width


class Models:
    """A set of meshes, with their levels of detail, textures and poses. Each is uploaded when first drawn."""

    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self.meshes, self._models, self._instances = meshes, dict[int, _Model](), Buffer()
        self._extents = np.array([_extents(mesh) for mesh in meshes], np.float32)
        self._impostors: impostors.Impostors | None = None
        self._sizes = np.array([_corner_counts(mesh) for mesh in meshes], np.int64).ravel()

    def batch(
        self, instances: Array, lens: Lens, preset: Preset, seen: Array, programs: Programs | None = None
    ) -> Batch:
        """`seen` is how clear each cell corner is of fog.

        With `programs`, small units may become impostors. Drawing their pictures binds another framebuffer.
        """
        # An impostor's edge is not smoothed, so with antialiasing it is kept for when meshes cost too much.
        first_try = math.inf if programs is None else preset.samples > 0
        limits = np.array([lens.pixels_per_metre, preset.pixels_per_cluster, 3 * preset.triangles, first_try])
        planes = side_planes(lens.matrix)
        batch = Batch(
            *_cull_and_sort(instances, self._extents, self._sizes, planes, lens.matrix, limits, seen)
        )
        if programs and len(rows := np.flatnonzero(batch.keys % SHAPES == IMPOSTOR)):
            if not self._impostors:
                self._impostors = impostors.Impostors(self.meshes, partial(self._draw_part, programs))
            batch.instances["impostors"][rows] = self._impostors.slots_for(batch.instances.take(rows), lens)
        return batch

    def draw(
        self, batch: Batch, shader: Shader, coarser: int | None = None, layer: Layer = Layer.ALL
    ) -> None:
        """`coarser` is for shadows: it drops that many levels of detail, and puts meshes for impostors."""
        for key, instances in batch.runs:
            index, shape = divmod(key, SHAPES)
            if coarser is not None:
                shape = min(
                    (SHADOW_LEVEL if shape == IMPOSTOR else max(shape, coarser > 0)) + coarser, LEVELS - 1
                )
            self._draw_shape(index, shape, instances, shader, layer)

    def release(self) -> None:
        for model in self._models.values():
            model.release()
        self._instances.release()
        if self._impostors:
            self._impostors.release()

    def _draw_shape(self, index: int, shape: int, instances: Array, shader: Shader, layer: Layer) -> None:
        if index not in self._models:
            self._models[index] = _Model(self.meshes[index], self._instances)
        model = self._models[index]
        start = model.starts[2 * shape + (layer is Layer.BLENDED)]
        end = model.starts[2 * shape + 2 - (layer is Layer.SOLID)]
        if start == end:
            return
        if shape == IMPOSTOR and self._impostors:
            defines, textures = ["IMPOSTOR"], self._impostors.textures
            uniforms = model.uniforms | {"as_impostor": 1, "alpha_source": 3, "influences": 0}
        else:
            defines = model.defines + ["UNBUILT"] * bool(instances["state"][:, UNBUILT].any())
            textures = model.textures
            mixing = POSES_UNIT in textures and bool(instances["frames"][:, 2].any())
            uniforms = model.uniforms | {"clips_mixed": 1 + mixing}
        (shader if isinstance(shader, Program) else shader(*defines)).use(**uniforms)
        for unit, texture in textures.items():
            texture.bind(unit)
        model.array.bind()
        self._instances.fill(instances)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDrawElementsInstanced(
            gl.GL_TRIANGLES, end - start, gl.GL_UNSIGNED_INT, 4 * start, len(instances)
        )
        gl.glDisable(gl.GL_CULL_FACE)

    def _draw_part(self, programs: Programs, index: int, part: int, instances: Array) -> None:
        def baking(*defines: str) -> Program:
            program = programs("impostor_bake.vert", "impostor_bake.frag", *defines)
            program.use(cells_across=impostors.SHEET_ACROSS)
            return program

        self._draw_shape(index, BODY + part, instances, baking, Layer.ALL)


@kernel
def _cull_and_sort(
    instances: Array,
    extents: Floats,
    sizes: Ints,
    planes: Floats,
    matrix: Floats,
    limits: Floats,
    seen: Array,
) -> tuple[Array, Ints, Floats]:
    """It tries ever coarser detail until the vertices are few enough."""
    pixels_per_metre, pixels_per_cluster, max_vertices, first_try_with_impostors = limits
    spheres = np.empty((4, len(instances)), np.float32)
    sizes_in_metres = np.empty((len(instances), 3), np.float32)
    for row in range(len(instances)):
        instance = instances[row]
        stretch = max(instance["stretch"][0], instance["stretch"][1], instance["stretch"][2])
        for axis in range(3):
            spheres[axis, row] = instance["position"][axis]
        reach, living_reach, dying_reach, dies_from, dies_to, width = extents[instance["model"]]
        dying = dies_from <= instance["frames"][0] < dies_to
        sizes_in_metres[row, 2] = (dying_reach if dying else living_reach) * (1 + stretch)
        spheres[3, row] = sizes_in_metres[row, 2] * SHADOW_MARGIN + instance["altitude"]
        sizes_in_metres[row, 0] = 2 * reach * (1 + stretch)
        sizes_in_metres[row, 1] = 0 if dying else width
    rows = spheres_in_view(planes, spheres)

    keys = np.empty(len(rows), np.int64)
    for attempt in range(12):
        starts, corners = np.zeros(len(sizes) + 1, np.int64), 0
        for index, row in enumerate(rows):
            depth = matrix[3, 3]
            for axis in range(3):
                depth += matrix[3, axis] * spheres[axis, row]
            scale = pixels_per_metre / max(depth, 1e-3)
            diameter, impostor_width = scale * sizes_in_metres[row, 0], scale * sizes_in_metres[row, 1]
            level = 0
            for grid in DETAIL_GRIDS:
                level += diameter < grid * pixels_per_cluster
            if impostor_width > 0 and level > 1:
                # The coarser levels would lose a unit's outline.
                magnification = impostor_width / impostors.SIDE
                if attempt < first_try_with_impostors:
                    level = level if attempt else 1
                elif magnification < MAX_MAGNIFICATION * (2 if level > 2 else 1):
                    level = IMPOSTOR
                elif level == 2:
                    level = 1
            key = int(instances[row]["model"] * SHAPES) + level
            keys[index] = key
            starts[key + 1] += 1
            corners += sizes[key]
        if corners <= max_vertices:
            break
        pixels_per_cluster /= 0.7

    for key in range(len(sizes)):
        starts[key + 1] += starts[key]
    ordered, ordered_keys = np.empty(len(rows), instances.dtype), np.empty(len(rows), np.int64)
    ordered_spheres = np.empty((4, len(rows)), np.float32)
    for index, row in enumerate(rows):
        place = starts[keys[index]]
        starts[keys[index]] += 1
        ordered[place], ordered_keys[place] = instances[row], keys[index]
        for axis in range(4):
            ordered_spheres[axis, place] = spheres[axis, row] if axis < 3 else sizes_in_metres[row, 2]
        x = min(max(int(spheres[0, row] + 0.5), 0), seen.shape[1] - 1)
        y = min(max(int(spheres[1, row] + 0.5), 0), seen.shape[0] - 1)
        # Whatever can be picked has been seen, so the fog's soft edge must not swallow it.
        ordered[place]["state"][FOGGED] = 255 - max(seen[y, x], 127 if instances[row]["id"] else 0)
    return ordered, ordered_keys, ordered_spheres

"""Draws instances of models, in runs that share a mesh, a level of detail and a shader."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np

from game.content.models.mesh import BLENDED, Mesh
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.geometry.frustum import spheres_in_view
from game.geometry.projection import Lens
from game.render.gl.objects import Buffer, gl
from game.render.gl.programs import Program, ProgramPicker, Programs
from game.render.models.blending import Aspect, aspects_of
from game.render.models.buffers import Faces, ModelBuffers
from game.render.models.culling import (
    BODY,
    IMPOSTOR,
    IS_UNBUILT,
    LEVELS,
    MIXES_CLIPS,
    SHAPES,
    VARIANTS,
    cull,
    extents_of,
)
from game.render.models.impostors import SHEET_SIDE, Impostors
from game.render.quality import Preset

SHADOW_LEVEL = 3
"""The level of detail that casts an impostor's shadow."""
OVERHEAD = (0.0, 0.0, 1.0)

Shader = Program | ProgramPicker
"""A program for any model, or what picks one by the defines that a model needs."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Instances with the keys that culling gave them, and the radii that hold them."""

    models: "Models"
    instances: Array
    keys: Ints
    reaches: Floats

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def shapes(self) -> Ints:
        return self.keys // VARIANTS % SHAPES

    @cached_property
    def spheres(self) -> Floats:
        """Rows of x, y, z and radius."""
        spheres = np.empty((4, len(self)), np.float32)
        spheres[:3], spheres[3] = self.instances["position"].T, self.reaches
        return spheres

    def within(self, planes: Floats) -> "Batch":
        return self.take(spheres_in_view(planes, self.spheres)) if len(self) else self

    def take(self, rows: Ints) -> "Batch":
        return Batch(self.models, self.instances.take(rows), self.keys[rows], self.reaches[rows])

    def for_shadows(self, coarser: int, per_metre: tuple[float, float, float]) -> "Batch":
        """Meshes, so many levels coarser, with what flies moved by so much for each metre of altitude."""
        levels = np.where((shapes := self.shapes) == IMPOSTOR, SHADOW_LEVEL, np.maximum(shapes, coarser > 0))
        keys = (self.keys // VARIANTS - shapes + np.minimum(levels + coarser, LEVELS - 1)) * VARIANTS
        moved = replace(self, keys=keys).take(keys.argsort(kind="stable"))
        moved.instances["position"] += moved.instances["altitude"][:, None] * np.array(per_metre, np.float32)
        return moved

    def draw(self, shader: Shader, faces: Faces = Faces.ALL, only: Mask | None = None) -> None:
        """`only` chooses among the models."""
        if not len(self):
            return
        gl.glEnable(gl.GL_CULL_FACE)
        for key, instances in self._runs:
            if only is None or only[key // (SHAPES * VARIANTS)]:
                self.models.draw(key, instances, shader, faces)
        gl.glDisable(gl.GL_CULL_FACE)

    def draw_blended(self, shader: Shader, lens: Lens) -> None:
        """Only the blended faces, one instance at a time, from the back."""
        heights = self.models.blended_heights
        if np.isnan(heights).all():
            return
        heights = heights.take(self.instances["model"])
        rows = (~np.isnan(heights) & (self.shapes != IMPOSTOR)).nonzero()[0]
        depths = self.instances["position"][rows] @ lens.matrix[2, :3] + heights[rows] * lens.matrix[2, 2]
        ordered = self.take(rows[(-depths).argsort(kind="stable")])
        gl.glEnable(gl.GL_CULL_FACE)
        for row, aspect in enumerate(aspects_of(ordered.instances, lens)):
            self.models.draw(
                int(ordered.keys[row]), ordered.instances[row : row + 1], shader, Faces.BLENDED, aspect
            )
        gl.glDisable(gl.GL_CULL_FACE)

    @cached_property
    def _runs(self) -> list[tuple[int, Array]]:
        ends = [*((self.keys[1:] != self.keys[:-1]).nonzero()[0] + 1).tolist(), len(self)]
        return [
            (int(self.keys[start]), self.instances[start:end])
            for start, end in zip([0, *ends], ends, strict=False)
        ]


class Models:
    """A set of meshes. Each goes to the GPU when it is first drawn."""

    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self.meshes, self.extents = meshes, extents_of(meshes)
        self._buffers, self._instances = dict[int, ModelBuffers](), Buffer()
        self.impostors: Impostors | None = None

    @cached_property
    def blended_heights(self) -> Floats:
        """The mean height of each mesh's blended faces, or NaN if it has none."""
        blended = ((mesh, (mesh.levels[0]["flags"].ravel() & BLENDED) > 0) for mesh in self.meshes)
        return np.array([mesh.points[rows, 2].mean() if rows.any() else np.nan for mesh, rows in blended])

    def batches(
        self,
        instances: Array,
        lens: Lens,
        preset: Preset,
        seen: Array,
        to_sun: tuple[float, float, float] = OVERHEAD,
        programs: Programs | None = None,
    ) -> tuple[Batch, Batch]:
        """Those in the picture; and those whose shadows may be. `seen` is how clear each corner is of fog.

        With `programs`, small units may become impostors. Drawing their pictures binds another framebuffer.
        """
        if not len(instances):
            return (nothing := Batch(self, instances, np.zeros(0, int), np.zeros(0))), nothing
        rows, keys, reaches, count = cull(instances, self.extents, lens, preset, seen, to_sun, bool(programs))
        casters = Batch(self, instances.take(rows), keys, reaches)
        shown = Batch(self, casters.instances[:count], keys[:count], reaches[:count])
        if programs and len(rows := (shown.shapes == IMPOSTOR).nonzero()[0]):
            self.impostors = self.impostors or Impostors(self.meshes, partial(self._draw_parts, programs))
            shown.instances["impostors"][rows] = self.impostors.slots_for(shown.instances.take(rows), lens)
        return shown, casters

    def draw(
        self, key: int, instances: Array, shader: Shader, faces: Faces, aspect: Aspect | None = None
    ) -> None:
        index, shape = divmod(key // VARIANTS, SHAPES)
        if index not in self._buffers:
            self._buffers[index] = ModelBuffers(self.meshes[index], self._instances)
        model = self._buffers[index]
        if not model.indices_of(shape, faces)[1]:
            return
        defines, textures, uniforms = model.defines, model.textures, model.uniforms
        if shape == IMPOSTOR and self.impostors:
            defines, textures, uniforms = ("IMPOSTOR",), self.impostors.textures, model.impostor_uniforms
        if key & MIXES_CLIPS:
            defines += ("MIXED",)
        if key & IS_UNBUILT:
            defines += ("UNBUILT",)
        (shader if isinstance(shader, Program) else shader(*defines)).use(**uniforms)
        for unit, texture in textures.items():
            texture.bind(unit)
        self._instances.fill(instances)
        model.draw(shape, faces, len(instances), aspect)

    def release(self) -> None:
        for model in self._buffers.values():
            model.release()
        self._instances.release()
        if self.impostors:
            self.impostors.release()

    def _draw_parts(self, programs: Programs, models: Ints, parts: Ints, instances: Array) -> None:
        @cache
        def baking(*defines: str) -> Program:
            program = programs("impostor_bake.vert", "impostor_bake.frag", *defines)
            program.use(sheet_side=SHEET_SIDE)
            return program

        keys = (models * SHAPES + BODY + parts) * VARIANTS
        Batch(self, instances, keys, np.zeros(len(keys))).draw(baking)

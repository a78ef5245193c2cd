"""The opaque geometry of one picture. The colour pass and the ID pass both draw it from here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from game.geometry.arrays import Floats
from game.render.gl.objects import gl
from game.render.gl.programs import Program, Programs, Uniforms
from game.render.models import Batch, Models
from game.render.passes.outlines import Outlines, draw_outlines, find_outlines
from game.render.passes.role_icons import IconPass, icons_within
from game.render.scene import Scene, skirt_bottom_of
from game.render.terrain.mesh import TerrainMesh, TerrainView
from game.render.terrain.painting import water_level_of


@dataclass(frozen=True, eq=False)
class OpaqueGeometry:
    """A frame's terrain chunks and models, after culling and the choice of detail."""

    scene: Scene
    programs: Programs
    ground: TerrainMesh
    view: TerrainView
    batches: tuple[tuple[Models, Batch], ...]
    """The scene's instances, then the crags."""
    ghosts: Batch
    cloaked: Batch
    icons: IconPass

    @cached_property
    def placement(self) -> Uniforms:
        """All the uniforms that decide where a vertex goes."""
        return {
            "matrix": self.scene.lens.matrix.ravel().tolist(),
            "anchor": (0, 0, 0),
            "water_level": water_level_of(self.scene.terrain),
            "skirt_bottom": skirt_bottom_of(self.scene.terrain),
        }

    def draw_ids(self, planes: Floats, *defines: str) -> None:
        """Draw the ids of what lies within `planes`."""
        chunks = self.ground.chunks_in(planes)
        self.programs("ground.vert", "id.frag", *defines).use(**self.placement)
        self.ground.draw(chunks, self.view)
        if len(panels := self.view.skirt.panels_in(planes)):
            self.programs("skirt.vert", "id.frag", *defines).use(**self.placement)
            self.ground.panels.draw(panels)
        program = self.programs("model.vert", "id.frag", "ENTITIES", *defines)
        program.use(matrix=self.placement["matrix"])

        def draw(models: Models, batch: Batch) -> None:
            if len(batch.keys):
                models.draw(batch.within(planes), program)

        if len(picked := np.flatnonzero(self.ghosts.instances["id"])):
            gl.glDepthMask(False)
            draw(self.batches[0][0], self.ghosts.take(picked))
            gl.glDepthMask(True)
        self.draw_bodies(draw, lambda: program, planes)
        draw(self.batches[0][0], self.cloaked)
        if len(icons := self.scene.icons):
            icons = icons.take(icons_within(icons, self.scene.lens, planes))
            self.icons.draw(
                self.scene,
                icons,
                partial(self.programs, "icon.vert", "id.frag", "ENTITIES", "ICON", *defines),
            )

    def draw_bodies(
        self,
        draw: Callable[[Models, Batch], None],
        outline: Callable[[], Program],
        planes: Floats | None = None,
    ) -> None:
        """Draw every batch, and among them the outlines of hidden units, with the program `outline` gives."""
        (models, batch), *others = self.batches
        for each in others:
            draw(*each)
        if outlines := self._outlines:
            draw(models, outlines.cover)
            hidden = outlines.hidden if planes is None else outlines.hidden.within(planes)
            if len(hidden.keys):
                draw_outlines(models, hidden, self.scene.lens, outline())
            batch = outlines.units
        draw(models, batch)

    @cached_property
    def _outlines(self) -> Outlines | None:
        return find_outlines(self.scene, self.batches)

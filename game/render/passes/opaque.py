"""The opaque geometry of one picture. The colour pass and the ID pass both draw it from here."""

from dataclasses import dataclass
from functools import cached_property

from game.geometry.arrays import Floats
from game.render.gl.programs import Programs, Uniforms
from game.render.models import Batch, Models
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
        for models, batch in self.batches:
            if len(batch.keys):
                models.draw(batch.within(planes), program)

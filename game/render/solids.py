"""The opaque geometry of one picture. The colour pass and the ID pass both draw it from here."""

from dataclasses import dataclass

from game.geometry.arrays import Floats
from game.render.ground import Ground
from game.render.models import Batch, Models
from game.render.programs import Programs
from game.render.scene import Scene


@dataclass(frozen=True, eq=False)
class Solids:
    scene: Scene
    programs: Programs
    ground: Ground
    ground_step: int
    models: Models
    batch: Batch

    def draw(self, planes: Floats, ground_fragment: str, model_fragment: str) -> None:
        """Draw what lies within `planes`, with the given fragment shaders."""
        matrix = self.scene.lens.matrix
        self.programs("ground.vert", ground_fragment).use(matrix=matrix, anchor=(0, 0, 0))
        self.ground.draw(self.ground.chunks_in(planes), self.ground_step)
        program = self.programs("model.vert", model_fragment)
        program.use(matrix=matrix)
        self.models.draw(self.batch.within(planes), program)

"""Draws scenes, and answers picks for the one that was drawn last."""

from collections.abc import Sequence
from typing import Literal

from game.content.mesh import Mesh
from game.geometry.arrays import Array, Point
from game.geometry.frustum import side_planes
from game.geometry.projection import Lens
from game.render.ground import Ground
from game.render.models import Models
from game.render.opengl import Target, gl
from game.render.picking import Hit, Picker
from game.render.programs import Programs
from game.render.scene import Scene
from game.render.solids import Solids

Pass = Literal["colour", "position", "id"]


class Renderer:
    def __init__(self, programs: Programs, meshes: Sequence[Mesh], quality: str = "auto") -> None:
        self._programs, self._ground, self._models = programs, Ground(), Models(meshes)
        self.picker = Picker()
        self.quality = quality
        self.visible_pass: Pass = "colour"
        self.shown: Solids | None = None

    @property
    def meshes(self) -> Sequence[Mesh]:
        return self._models.meshes

    def set_meshes(self, meshes: Sequence[Mesh]) -> None:
        """Swap the models. Picks find nothing until the next picture is drawn."""
        self._models.release()
        self._models, self.shown = Models(meshes), None

    def draw_alone(self, instances: Array, lens: Lens) -> None:
        """Draw models into the bound target, with no ground."""
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_BLEND)
        program = self._programs("model.vert", "model.frag")
        program.use(matrix=lens.matrix)
        self._models.draw(self._models.batch(instances, lens), program)

    def draw(self, scene: Scene, target: Target, pointer: Point | None = None) -> None:
        """Fill `target`, and start the read under `pointer`."""
        self._ground.show(scene.terrain)
        batch = self._models.batch(scene.instances, scene.lens)
        self.shown = Solids(scene, self._programs, self._ground, 1, self._models, batch)
        if pointer is None:
            self.picker.forget()
        else:
            self.picker.ask(self.shown, *pointer)
        target.bind()
        gl.glClearColor(0.07, 0.09, 0.13, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_BLEND)
        self.shown.draw(side_planes(scene.lens.matrix), "ground.frag", "model.frag")

    @property
    def cursor(self) -> Hit:
        """What the newest finished read found under the pointer. It never waits for the GPU."""
        return self.picker.latest()

    def pick(self, x: float, y: float) -> Hit:
        """What the last picture shows at a pixel."""
        return self.picker.pick(self.shown, x, y) if self.shown else Hit()

    def release(self) -> None:
        for part in (self._ground, self._models, self.picker):
            part.release()

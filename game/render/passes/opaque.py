"""The opaque geometry of one picture. The colour pass and the ID pass both draw it from here."""

from dataclasses import dataclass
from functools import cached_property, partial

from game.geometry.arrays import Floats
from game.geometry.frustum import spheres_in_view
from game.render.gl.objects import gl
from game.render.gl.programs import Programs, Uniforms
from game.render.models.batches import Batch, Shader
from game.render.models.buffers import Faces
from game.render.passes.icons import IconPass, icon_spheres
from game.render.passes.outlines import draw_outlines, find_hidden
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
    bodies: Batch
    crags: Batch
    casters: tuple[Batch, Batch]
    """The bodies and the crags whose shadows may fall in the picture."""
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
        near = [each.within(planes) for each in (self.bodies, self.cloaked, self.ghosts)]
        hidden = self.hidden.within(planes)
        # Land has no id, so in a pick it matters only if it has something to hide.
        if defines or len(hidden) or any(map(len, near)):
            self._draw_land_ids(planes, defines)
            program, (bodies, cloaked, ghosts) = (
                self.programs("model.vert", "id.frag", "ENTITIES", *defines),
                near,
            )
            program.use(matrix=self.placement["matrix"])
            if len(ghosts):
                gl.glDepthMask(False)
                ghosts.take(ghosts.instances["id"].nonzero()[0]).draw(program)
                gl.glDepthMask(True)
            self.crags.within(planes).draw(program, Faces.SILHOUETTE)
            self.draw_bodies(bodies, hidden, program, program, Faces.SILHOUETTE)
            cloaked.draw(program)
        if len(self.scene.icons) and len(rows := spheres_in_view(planes, self._icon_spheres)):
            shader = partial(self.programs, "icon.vert", "id.frag", "ENTITIES", "ICON", *defines)
            self.icons.draw(self.scene, self.scene.icons.take(rows), shader)

    def draw_bodies(
        self, bodies: Batch, hidden: Batch, shader: Shader, outline: Shader, faces: Faces
    ) -> None:
        """Draw some or all of the bodies, and among them the outlines of those that are hidden."""
        if (units := self.scene.unit_models) is None or not len(hidden):
            return bodies.draw(shader, faces)
        # In this order a unit is outlined by no other unit, nor by itself.
        bodies.draw(shader, faces, ~units)
        draw_outlines(hidden, self.scene.lens, outline)
        return bodies.draw(shader, faces, units)

    @cached_property
    def hidden(self) -> Batch:
        return find_hidden(self.scene, self.bodies, self.crags)

    @cached_property
    def _icon_spheres(self) -> Floats:
        return icon_spheres(self.scene.icons, self.scene.lens)

    def _draw_land_ids(self, planes: Floats, defines: tuple[str, ...]) -> None:
        self.programs("ground.vert", "id.frag", *defines).use(**self.placement)
        self.ground.draw(self.ground.chunks_in(planes), self.view)
        if len(panels := self.view.skirt.panels_in(planes)):
            self.programs("skirt.vert", "id.frag", *defines).use(**self.placement)
            self.ground.panels.draw(panels)

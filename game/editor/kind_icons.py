"""The pictures of the kinds on the editor's buttons."""

from collections.abc import Sequence

from game.content.models.mesh import Mesh
from game.render.gl.objects import Texture
from game.render.icons import draw_icon
from game.render.renderer import Renderer
from game.view.palette import PALETTE

ICON_PIXELS = 80


class KindIcons:
    """A texture for each of a renderer's meshes."""

    def __init__(self) -> None:
        self.textures: list[Texture] = []
        self._meshes: Sequence[Mesh] = ()

    def draw(self, renderer: Renderer, meshes: Sequence[Mesh]) -> None:
        """Only those whose mesh has changed are drawn again."""
        old = dict(enumerate(self.textures))
        self.textures = [
            old.pop(kind)
            if kind in old and self._meshes[kind] is mesh
            else draw_icon(renderer, kind, PALETTE[1], ICON_PIXELS)
            for kind, mesh in enumerate(meshes)
        ]
        self._meshes = meshes
        for texture in old.values():
            texture.release()

    def release(self) -> None:
        for texture in self.textures:
            texture.release()

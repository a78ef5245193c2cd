"""The pictures of the kinds on the editor's buttons."""

from game.content.models.mesh import Mesh
from game.render.gl.objects import Texture
from game.render.portraits import draw_portrait
from game.render.renderer import Renderer
from game.view.palette import PALETTE

ICON_PIXELS = 80


class KindIcons:
    """A texture for each of a renderer's meshes, drawn when it is first shown."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._drawn: dict[int, tuple[Mesh, Texture]] = {}

    def of(self, kind: int) -> Texture:
        mesh = self._renderer.meshes[kind]
        if kind in self._drawn and self._drawn[kind][0] is not mesh:
            self._drawn.pop(kind)[1].release()
        if kind not in self._drawn:
            self._drawn[kind] = mesh, draw_portrait(self._renderer, kind, PALETTE[1], ICON_PIXELS)
        return self._drawn[kind][1]

    def release(self) -> None:
        for _, texture in self._drawn.values():
            texture.release()

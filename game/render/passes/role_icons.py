"""Draws a scene's icons: flat symbols that face the eye and lie over everything else."""

from collections.abc import Callable

import numpy as np

from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import spheres_in_view
from game.geometry.projection import Lens
from game.render.gl.objects import Quads, Texture, gl
from game.render.gl.programs import Program
from game.render.scene import DISC, ICON, Scene


def icons_within(icons: Array, lens: Lens, planes: Floats) -> Ints:
    """The rows of those that can be picked, and may reach within `planes`."""
    spheres = np.empty((4, len(icons)), np.float32)
    spheres[:3] = icons["position"].T
    depth = lens.matrix[3, :3] @ spheres[:3] + lens.matrix[3, 3]
    spheres[3] = icons["radius"] * depth / lens.pixels_per_metre
    rows = spheres_in_view(planes, spheres)
    return np.asarray(rows[icons["id"][rows] > 0])


class IconPass:
    def __init__(self) -> None:
        self._quads = Quads(ICON)
        self._sheet: tuple[Array, Texture] | None = None

    def draw(self, scene: Scene, icons: Array, shader: Callable[..., Program]) -> None:
        """`icons` are the scene's, or some of them. `shader` gives a program for some defines."""
        sheet = scene.icon_sheet
        assert sheet is not None
        if self._sheet is None or self._sheet[0] is not sheet:
            self._release_sheet()
            self._sheet = sheet, Texture(sheet, mipmaps=True)
        self._sheet[1].bind()
        gl.glDepthFunc(gl.GL_ALWAYS)
        discs = icons["symbol"] == DISC
        for chosen, defines in ((discs, ("DISC",)), (~discs, ())):
            if chosen.any():
                shader(*defines).use(
                    matrix=scene.lens.matrix,
                    window=scene.lens.size,
                    sheet=0,
                    symbols=sheet.shape[1] / len(sheet),
                )
                self._quads.draw(icons.take(np.flatnonzero(chosen)))
        gl.glDepthFunc(gl.GL_LEQUAL)

    def release(self) -> None:
        self._quads.release()
        self._release_sheet()

    def _release_sheet(self) -> None:
        if self._sheet:
            self._sheet[1].release()

"""Draws a scene's icons: flat symbols that face the eye and lie over everything else."""

import numpy as np

from game.geometry.arrays import Array, Floats
from game.geometry.projection import Lens
from game.render.gl.objects import Quads, Texture, gl
from game.render.gl.programs import ProgramPicker
from game.render.scene import DISC, ICON, Scene


def icon_spheres(icons: Array, lens: Lens) -> Floats:
    """Rows of x, y, z and the radius in metres. An icon that can't be picked is never in view."""
    spheres, depths = np.empty((4, len(icons)), np.float32), lens.matrix[3] / lens.pixels_per_metre
    spheres[:3] = icons["position"].T
    radii = icons["radius"] * (depths[:3].astype(np.float32) @ spheres[:3] + float(depths[3]))
    spheres[3] = np.where(icons["id"], radii, -np.inf)
    return spheres


class IconPass:
    def __init__(self) -> None:
        self._quads = Quads(ICON)
        self._sheet: tuple[Array, Texture] | None = None

    def draw(self, scene: Scene, icons: Array, shader: ProgramPicker) -> None:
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
            if len(rows := chosen.nonzero()[0]):
                shader(*defines).use(
                    matrix=scene.lens.matrix,
                    window=scene.lens.size,
                    sheet=0,
                    symbols=sheet.shape[1] / len(sheet),
                )
                self._quads.draw(icons.take(rows))
        gl.glDepthFunc(gl.GL_LEQUAL)

    def release(self) -> None:
        self._quads.release()
        self._release_sheet()

    def _release_sheet(self) -> None:
        if self._sheet:
            self._sheet[1].release()

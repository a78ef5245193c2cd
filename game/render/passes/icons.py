"""Draws a scene's icons: flat symbols that face the eye and lie over everything else."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.projection import Lens
from game.render.gl.objects import Quads, Texture, gl
from game.render.gl.programs import ProgramPicker
from game.render.scene import DISC, ICON, Scene


def icons_within(icons: Array, lens: Lens, planes: Floats) -> Array:
    """Those that can be picked, and may reach within `planes`."""
    rows = np.empty(len(icons), np.int64)
    return icons.take(rows[: _find_within(icons, lens.matrix, lens.pixels_per_metre, planes, rows)])


@kernel
def _find_within(icons: Array, matrix: Floats, pixels_per_metre: float, planes: Floats, rows: Ints) -> int:
    count, depths = 0, _row(matrix, 3)
    left, right, bottom, top = _row(planes, 0), _row(planes, 1), _row(planes, 2), _row(planes, 3)
    for row in range(len(icons)):
        icon = icons[row]
        if icon["id"]:
            point = icon["position"][0], icon["position"][1], icon["position"][2]
            least = icon["radius"] * _dot(depths, point) * (-1 / pixels_per_metre)
            # Hardly any lie between two opposite planes, so the processor guesses these branches right.
            if min(_dot(bottom, point), _dot(top, point)) < least:
                continue
            if min(_dot(left, point), _dot(right, point)) >= least:
                rows[count] = row
                count += 1
    return count


@kernel
def _row(matrix: Floats, row: int) -> tuple[float, ...]:
    return matrix[row, 0], matrix[row, 1], matrix[row, 2], matrix[row, 3]


@kernel
def _dot(plane: tuple[float, ...], point: tuple[float, ...]) -> float:
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3]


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

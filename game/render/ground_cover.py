"""The textures that lie over the ground's paint: its facets, the fog and the tint."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from game.compiled import kernel
from game.geometry.arrays import Array, Ints
from game.render.opengl import Texture
from game.render.scene import Scene

FACET_TEXELS, FACETS_ACROSS = 1024, 20
CLEAR_SKY = np.full((1, 1), 255, np.uint8)
NO_TINT = np.zeros((1, 1, 4), np.uint8)


class GroundCover:
    def __init__(self) -> None:
        self.facets = Texture(_facets(), smooth=False, repeat=True)
        self.fog, self.tint = Texture(CLEAR_SKY), Texture(NO_TINT, smooth=False)
        self.seen = CLEAR_SKY
        """How clear each cell corner is of fog, from 0 to 255."""
        self._sight: Ints | None = None
        self._tint: Array | None = None

    def show(self, scene: Scene) -> None:
        if scene.sight is not self._sight:
            self._sight, self.seen = scene.sight, CLEAR_SKY if scene.sight is None else _soften(scene.sight)
            self.fog.fill(self.seen)
        if scene.tint is not self._tint:
            self._tint = scene.tint
            self.tint.fill(NO_TINT if scene.tint is None else scene.tint)

    def release(self) -> None:
        for texture in (self.facets, self.fog, self.tint):
            texture.release()


@kernel
def _soften(sight: Ints) -> Array:
    """At each corner, the mean of the 4 x 4 cells around it."""
    rows, columns = sight.shape
    seen, sums = np.empty((rows + 1, columns + 1), np.uint8), np.empty(columns + 4, np.uint8)
    inner = sums[2:]
    for row in range(rows + 1):
        a, b = sight[max(row - 2, 0)], sight[max(row - 1, 0)]
        c, d = sight[min(row, rows - 1)], sight[min(row + 1, rows - 1)]
        for column in range(columns):
            inner[column] = a[column] + b[column] + c[column] + d[column]
        sums[0] = sums[1] = sums[2]
        sums[-1] = sums[-2] = sums[-3]
        for column in range(columns + 1):
            seen[row, column] = (
                sums[column] + sums[column + 1] + sums[column + 2] + sums[column + 3]
            ) * 255 >> 5
    return seen


@cache
def _facets() -> Array:
    """A tile of irregular triangles. Each texel holds the way to its triangle's middle, and two dice.

    The ground looks its paint up at that middle, which makes a coarse picture crisp at any zoom.
    """
    random, pitch = np.random.default_rng(7), FACET_TEXELS / FACETS_ACROSS
    jitter = random.uniform(-0.36, 0.36, (FACETS_ACROSS, FACETS_ACROSS, 2))
    dice = random.integers(0, 256, (FACETS_ACROSS, FACETS_ACROSS, 2, 2))
    image, records = Image.new("I", (FACET_TEXELS, FACET_TEXELS)), list[tuple[float, ...]]()
    pen, around = ImageDraw.Draw(image), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    for cell in np.mgrid[-1 : FACETS_ACROSS + 1, -1 : FACETS_ACROSS + 1].reshape(2, -1).T:
        x, y = ((cell + around) % FACETS_ACROSS).T
        a, b, c, d = ((cell + around + jitter[y, x]) * pitch).tolist()
        halves = (
            ((a, b, c), (a, c, d))
            if np.hypot(*np.subtract(a, c)) < np.hypot(*np.subtract(b, d))
            else ((a, b, d), (b, c, d))
        )
        for corners, throw in zip(halves, dice[y[0], x[0]], strict=True):
            pen.polygon([tuple(corner) for corner in corners], fill=len(records))
            records.append((*(sum(axis) / 3 for axis in zip(*corners, strict=True)), *throw))
    # Bytes wrap round, so taking away each texel's own place leaves the way from there, around 128.
    texels = (
        (np.array(records) + np.array([128, 128, 0, 0]))
        .astype(int)
        .astype(np.uint8)
        .take(np.asarray(image), axis=0)
    )
    places = np.arange(FACET_TEXELS).astype(np.uint8)
    texels[..., 0] -= places
    texels[..., 1] -= places[:, None]
    return texels

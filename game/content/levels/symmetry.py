"""The ways in which a map can repeat itself about its centre."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.content.levels.sculpting import smoothstep
from game.content.problems import UserError
from game.geometry.arrays import Array, Floats, Ints, Mask, Point, Size

DECIMALS = 3
"""Places that are worked out are rounded to millimetres, so that files stay readable."""
SEAM = 8.0
"""The metres over which the ground of one image blends into the next."""
SAME, HALF_TURN = ((1, 0), (0, 1)), ((-1, 0), (0, -1))
EAST_WEST, NORTH_SOUTH = ((-1, 0), (0, 1)), ((1, 0), (0, -1))
# Players 1, 2, 3 and 4 sit at the images in this order, so the first two are always opposite.
SYMMETRIES = {
    "None": (SAME,),
    "Half turn": (SAME, HALF_TURN),
    "Mirror east-west": (SAME, EAST_WEST),
    "Mirror north-south": (SAME, NORTH_SOUTH),
    "Mirror diagonal": (SAME, ((0, -1), (-1, 0))),
    "Mirror both ways": (SAME, HALF_TURN, EAST_WEST, NORTH_SOUTH),
    "Quarter turn": (SAME, HALF_TURN, ((0, -1), (1, 0)), ((0, 1), (-1, 0))),
    "Mirror eight ways": (
        *(SAME, HALF_TURN, EAST_WEST, NORTH_SOUTH),
        *(((0, -1), (1, 0)), ((0, 1), (-1, 0)), ((0, 1), (1, 0)), ((0, -1), (-1, 0))),
    ),
}
"""Those that carry cells onto cells, and so are exact."""
_SINE = 0.8660254037844386
LAYOUTS: dict[str, Sequence[object]] = {
    **SYMMETRIES,
    "Sixth turn": [
        ((way * cosine, -way * sine), (way * sine, way * cosine))
        for cosine, sine in ((1, 0), (0.5, _SINE), (-0.5, _SINE))
        for way in (1, -1)
    ],
}
"""With one that is true only to the nearest cell, and only within the circle that fits the map."""


@dataclass(frozen=True)
class Symmetry:
    """A way for a map to repeat, such as a half turn.

    It maps each place to `len(symmetry)` places, its images, of which the first is the place itself.
    """

    name: str
    size: Size

    @cached_property
    def matrices(self) -> Array:
        return np.array(LAYOUTS[self.name])

    @property
    def exact(self) -> bool:
        return self.name in SYMMETRIES

    def __len__(self) -> int:
        return len(self.matrices)

    @property
    def fits(self) -> bool:
        """Whether the map allows it: one that swaps east and north needs a square map."""
        return self.size[0] == self.size[1] or not self.matrices[:, 0, 1].any()

    def require_fit(self) -> None:
        if not self.fits:
            raise UserError(f"{self.name} needs a square map, and this is {self.size[0]} x {self.size[1]}.")

    def points(self, points: Point) -> Floats:
        """Every image of n points, as (images, n, 2)."""
        centre = np.divide(self.size, 2)
        offsets = np.reshape(points, (-1, 2)) - centre
        return np.asarray((offsets @ self.matrices.transpose(0, 2, 1) + centre).round(DECIMALS))

    def cell_points(self, point: Point, footprint: int) -> Floats:
        """Every image of a point, as (images, 2), each moved to where a footprint covers whole cells."""

        def snapped(points: Point) -> Floats:
            return np.asarray(np.floor(np.subtract(points, (footprint - 1) / 2)) + footprint / 2)

        return snapped(self.points(snapped(point))[:, 0])

    def on_map(self, points: Floats, margin: float) -> Mask:
        """Whether all the images of each point, wherever on its circle, are `margin` inside the map."""
        offsets, reach = abs(points - np.divide(self.size, 2)), np.divide(self.size, 2) - margin
        return np.asarray((offsets <= reach).all(axis=1) if self.exact else np.hypot(*offsets.T) <= reach[0])

    def facings(self, degrees: Floats) -> Floats:
        """Every image of n angles, as (images, n)."""
        east = np.degrees(np.arctan2(self.matrices[:, 1, :1], self.matrices[:, 0, :1]))
        handedness = np.linalg.det(self.matrices).round()[:, None]
        return np.asarray(((east + handedness * degrees) % 360).round(DECIMALS))

    def players(self, players: Ints, count: int) -> Ints:
        """The owner of each image of what `players` own, among `count` players, as (images, n)."""
        products = self.matrices[:, None] @ self.matrices
        seats = (products[:, :, None] == self.matrices).all(axis=(3, 4)).argmax(axis=2)
        group, seat = np.divmod(players - 1, len(self))
        images = np.where(players > 0, (group * len(self) + seats[:, seat]) % count + 1, 0)
        images[0] = players
        return images

    def grids(self, grid: Array) -> Array:
        """Every image of a grid of cells or corners, stacked."""
        images = []
        if not self.exact:
            return np.stack([_turned(grid, matrix) for matrix in self.matrices])
        for matrix in self.matrices:
            east, north = matrix.sum(axis=1)
            images.append((grid.T if matrix[0, 1] else grid)[::north, ::east])
        return np.stack(images)

    def depth_in_part(self, x: Floats, y: Floats, anchor: Point) -> Floats:
        """How many metres inside the anchor's half or quarter of the map points lie; negative outside."""
        # The nudge keeps the anchor off every axis, and the borders off the centres of cells.
        own, *others = self.points(np.add(anchor, (-0.137, -0.059)))[:, 0]
        depth_in_part: Floats = np.full(np.broadcast_shapes(x.shape, y.shape), float(sum(self.size)))
        for other in others:
            (east, north), middle = (own - other) / (np.hypot(*(own - other)) or 1), (own + other) / 2
            depth_in_part = np.minimum(depth_in_part, (x - middle[0]) * east + (y - middle[1]) * north)
        return depth_in_part

    def depth_in_part_grid(self, anchor: Point, corners: bool) -> Floats:
        """`depth_in_part` at every corner, or at the centre of every cell."""
        x, y = (np.arange(side + 1.0) if corners else np.arange(side) + 0.5 for side in self.size)
        return self.depth_in_part(x, y[:, None], anchor)

    def blended(self, corners: Floats, keep: Point) -> Floats:
        """A grid of corners, made symmetric from its part around `keep`."""
        weight = smoothstep(self.depth_in_part_grid(keep, corners=True) / SEAM + 0.5)
        total = np.maximum(self.grids(weight).sum(axis=0), 1e-6)
        return np.asarray(self.grids(corners * weight).sum(axis=0) / total, np.float32)


def _turned(grid: Array, matrix: Floats) -> Array:
    """A square grid, turned about its centre and interpolated. Its edges stand in for what lies beyond."""
    last = len(grid) - 1
    offsets = np.mgrid[: last + 1, : last + 1] - last / 2
    north, east = (np.tensordot(matrix, offsets, 1) + last / 2).clip(0, last - 1e-9)
    row, column = north.astype(int), east.astype(int)
    low, high = (
        grid[it, column] * (1 - east % 1) + grid[it, column + 1] * (east % 1) for it in (row, row + 1)
    )
    return np.asarray(low * (1 - north % 1) + high * (north % 1), grid.dtype)

"""Generates the levels of detail of any model: its largest pieces, simplified, and at last a block."""

import numpy as np

from game.content.models.mesh import DETAIL_GRIDS, GLOW, TEAM, TURRET, band, face_normals, flat_shaded
from game.geometry.arrays import Array, Floats, Ints, Mask

TRIANGLE_BUDGETS = (800, 200, 90, 40)
"""For each of the `DETAIL_GRIDS` but the last."""


def detail_levels(triangles: Array) -> tuple[Array, ...]:
    levels, pieces = [triangles], _pieces(triangles)
    for grid, budget in zip(DETAIL_GRIDS, TRIANGLE_BUDGETS, strict=False):
        reduced = _reduce(triangles, pieces, grid, budget) if len(levels[-1]) > budget else levels[-1]
        levels.append(reduced if 0 < len(reduced) < len(levels[-1]) else levels[-1])
    block = _block(triangles)
    return (*levels, block if len(block) < len(levels[-1]) else levels[-1])


def in_closed_pieces(triangles: Array) -> Mask:
    """Whether each is part of a piece that faces outwards and has no holes."""
    corners, pieces = triangles["position"].astype(float), _pieces(triangles)
    marks = np.round(corners * 1e4).astype(np.int64) @ (1, 1 << 20, 1 << 40)
    onward = np.roll(marks, -1, axis=1)
    # In a closed piece, every edge is also walked the other way.
    loose = ~np.isin(marks * 1_000_003 + onward, onward * 1_000_003 + marks).all(axis=1)
    closed = (np.bincount(pieces, loose) == 0) & (np.bincount(pieces, np.linalg.det(corners)) > 0)
    return np.asarray(closed[pieces])


def _pieces(triangles: Array) -> Ints:
    """Numbers each triangle by the connected piece that it belongs to."""
    points = triangles["position"].reshape(-1, 3)
    steps = ((points - points.min(axis=0)) / np.ptp(points, axis=0).max() * 8191).round().astype(np.int64)
    turning = triangles["traits"][..., TURRET].ravel() > 0
    corners = np.unique(steps @ (2, 2**14, 2**27) + turning, return_inverse=True)[1].reshape(-1, 3)
    roots = np.arange(corners.max() + 1)
    while (np.ptp(labels := roots[corners], axis=1) > 0).any():
        np.minimum.at(roots, labels.ravel(), labels.min(axis=1).repeat(3))
        roots = roots[roots[roots]]
    return np.unique(labels[:, 0], return_inverse=True)[1]


def _reduce(triangles: Array, pieces: Ints, grid: int, budget: int) -> Array:
    points, owners = triangles["position"].reshape(-1, 3), pieces.repeat(3)
    low, high = np.full((pieces.max() + 1, 3), np.inf), np.full((pieces.max() + 1, 3), -np.inf)
    np.minimum.at(low, owners, points)
    np.maximum.at(high, owners, points)
    extent = np.maximum(high - low, 1e-9)

    # Each piece has its own grid, of at least two boxes a side, so that none melts into another or goes flat.
    boxes = np.maximum((extent / np.ptp(points, axis=0).max() * grid * 0.6).round(), 2)[owners]
    box = np.minimum((points - low[owners]) / extent[owners] * boxes, boxes - 1).astype(np.int64)
    clusters = np.unique(box @ (1, grid, grid**2) + owners * grid**3, return_inverse=True)[1]
    sums = np.stack([np.bincount(clusters, points[:, axis]) for axis in range(3)], axis=1)
    centres, corners = sums / np.bincount(clusters)[:, None], clusters.reshape(-1, 3)

    kept = np.flatnonzero((corners != np.roll(corners, 1, axis=1)).all(axis=1))
    # Twins are those with the same corners the same way round: a sheet keeps both its faces.
    rotated = np.take_along_axis(corners, (corners.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    kept = kept[np.unique(rotated[kept], axis=0, return_index=True)[1]]
    reduced = flat_shaded(centres[corners[kept]], triangles[kept])
    seen = reduced["normal"][:, 0, 2] > -0.9  # The camera is never underneath.
    reduced, owners = reduced[seen], pieces[kept[seen]]

    # Long pieces make the outline, such as barrels and legs, though they have little area.
    worth = np.bincount(owners, _prominence(reduced), len(low)) + extent.max(axis=1) ** 2
    # The turret's main piece comes first: without it a tank is a bare hull.
    aiming = worth * (np.bincount(owners, reduced["traits"][:, 0, TURRET], len(low)) > 0)
    by_worth = np.lexsort((-worth, aiming < aiming.max()))
    affordable = np.cumsum(np.bincount(owners, minlength=len(low))[by_worth]) <= budget
    # A model of many like pieces would lose its shape; it goes over the budget instead.
    essential = np.cumsum(worth[by_worth]) - worth[by_worth] < 0.5 * worth.sum()
    reduced = reduced.compress(np.isin(owners, by_worth[affordable | essential]), axis=0)
    _keep_team_colour(reduced, triangles)
    return reduced


def _keep_team_colour(reduced: Array, full: Array) -> None:
    """If all of it was in small patches that are gone, the most prominent faces take its share instead."""
    painted = full["traits"][:, 0, TEAM] > 0
    if painted.any() and not reduced["traits"][..., TEAM].any():
        share, worth = np.average(painted, weights=_prominence(full) + 1e-12), _prominence(reduced)
        order = np.argsort(-worth)
        rows = order[np.cumsum(worth[order]) - worth[order] <= share * worth.sum()]
        reduced["traits"][rows, :, TEAM] = reduced["colour"][rows, :, :3] = 255


def _block(triangles: Array) -> Array:
    """Ten triangles in the model's main colour, which is the team's if it has any, and one for a gun.

    They are dark at the foot and pale at the brow, so that a packed crowd still reads as many things.
    """
    points, teams = triangles["position"].reshape(-1, 3), triangles["traits"][:, 0, TEAM]
    low, high = np.percentile(points, (4, 96), axis=0)
    like = triangles[np.argmax(_prominence(triangles) * (teams == teams.max()))][:1].copy()
    like["traits"][:, TURRET] = like["flags"] = 0
    square = np.array([(1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)]) * (high - low) / 2
    centre = (low + high) / 2 * (1, 1, 0)
    roof = centre + 0.5 * square + (0, 0, 0.65 * high[2])
    corners = np.concatenate([band(centre + 0.85 * square, roof), roof[[(0, 1, 2), (0, 2, 3)],]])
    block, foot = flat_shaded(corners, like), corners[..., 2] == 0
    block["colour"][foot, :3] //= 8 if teams.any() else 2
    block["traits"][~foot & (corners[..., 0] > centre[0]), TEAM] = 0.7 * teams.max()
    turning = triangles["position"][triangles["traits"][..., TURRET] > 0]
    if not len(turning):
        return block
    muzzle, breech = turning[turning[:, 0].argmax()], roof.mean(axis=0) * (1, 1, 1.05)
    width = (0, 0.12 * (high[1] - low[1]), 0)
    tip = (muzzle[0], breech[1], max(muzzle[2], breech[2]))
    barrel = flat_shaded(np.array([(breech - width, tip, breech + width)]), like)
    barrel["colour"][..., :3] //= 4
    barrel["traits"][..., TEAM], barrel["traits"][..., TURRET] = 0, 255
    return np.concatenate([block, barrel])


def _prominence(triangles: Array) -> Floats:
    """How much each triangle is noticed: by its area, more from above, and more if it is coloured or lit."""
    normals, traits = face_normals(triangles["position"]), triangles["traits"][:, 0] / 255
    area = np.linalg.norm(normals, axis=1) + normals[:, 2]
    return np.asarray(area * (1 + traits[:, TEAM] + 5 * traits[:, GLOW]))

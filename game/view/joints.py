"""Joins what is built in lines, such as walls, for both the game and the editor."""

import numpy as np

from game.geometry.arrays import Array, Ints
from game.render.scene import UNBUILT
from game.sim.state.stats import Stats

JOINT_WIDTH, JOINT_HEIGHT = 0.62, 0.78
"""Of the piece between two in a line, as shares of one of them."""
NEIGHBOURS = np.array([(1, 0), (0, 1), (1, 1), (-1, 1)])


def joints(instances: Array, stats: Stats) -> Array:
    """The pieces that join neighbours of a kind that is built in lines. A pick of one finds an end."""
    posts = instances.take(np.flatnonzero(stats.in_lines.take(instances["model"])))
    if len(posts) < 2:
        return posts[:0]
    sides = stats.footprint[posts["model"]]
    cells = np.floor(posts["position"][:, :2]).astype(np.int64)
    keys = (posts["model"].astype(np.int64) << 32) + cells @ (1, 1 << 16)
    order = np.argsort(keys)

    def find(steps: Ints) -> Ints:
        wanted = keys[:, None] + sides[:, None] * (steps @ (1, 1 << 16))
        rows = order[np.minimum(np.searchsorted(keys, wanted, sorter=order), len(keys) - 1)]
        return np.where(keys[rows] == wanted, rows, -1)

    others = find(NEIGHBOURS)
    # Two that are joined round a corner need no diagonal.
    others[:, 2:][(find(NEIGHBOURS[2:] * (1, 0)) >= 0) | (others[:, 1:2] >= 0)] = -1
    rows, ways = np.nonzero(others >= 0)
    pieces, ends = posts.take(rows), posts.take(others[rows, ways])
    along = ends["position"] - pieces["position"]
    lengths = np.hypot(along[:, 0], along[:, 1])
    pieces["position"] += along / 2
    pieces["angles"][:, 0] = np.arctan2(along[:, 1], along[:, 0])
    pieces["slope"] = along[:, :2] * (along[:, 2] / lengths**2)[:, None]
    pieces["stretch"][:, 0], pieces["stretch"][:, 1] = 1.25 * lengths / sides[rows] - 1, JOINT_WIDTH - 1
    pieces["stretch"][:, 2] = (1 + np.minimum(pieces["stretch"], ends["stretch"])[:, 2]) * JOINT_HEIGHT - 1
    pieces["state"][:, UNBUILT] = np.maximum(pieces["state"], ends["state"])[:, UNBUILT]
    return pieces

"""Finds the instances that show in a picture or cast a shadow into it, and chooses the detail of each.

The choice is a key. Instances with the same key are drawn in one call.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import numpy as np

from game.compiled import entry_kernel
from game.content.models.mesh import DETAIL_GRIDS, TURRET, Mesh
from game.geometry.arrays import Array, Bytes, Floats, Ints, Lines, Numbers, Rows
from game.geometry.frustum import side_planes
from game.geometry.projection import Lens
from game.render.scene import FOGGED, UNBUILT, Instances

if TYPE_CHECKING:  # It loads GL, and helpers compile the kernels here without it.
    from game.render.quality import Preset

LEVELS = len(DETAIL_GRIDS) + 1
IMPOSTOR, BODY = LEVELS, LEVELS + 1
SHAPES = LEVELS + 3
"""Each model has its levels of detail, its impostor's quads, and the two parts that those show."""
MIXES_CLIPS, IS_UNBUILT, VARIANTS = 1, 2, 4
"""The bits for what needs a costlier shader. A key is (model * SHAPES + shape) * VARIANTS + these."""
IMPOSTOR_SIDE = 50
"""In texels. shaders/impostor.glsl has it too."""
MAX_MAGNIFICATION = 1.5
"""With more pixels than this to a texel, an impostor is used only in place of a very coarse mesh."""
SHADOW_DROP = 1.0
"""The metres above or below a model's foot at which its shadow is still looked for."""
ROW_BITS = 32

EXTENTS = np.dtype(
    [
        ("reach", np.float32),
        (
            "bounds",
            np.float32,
            (2, 4),
        ),  # Alive and dying: its reach; and a cylinder's radius, bottom and top.
        ("death_frames", np.float32, 2),
        ("impostor_width", np.float32),  # 0 for a model that has none.
        ("triangles", np.int32, IMPOSTOR + 1),
    ]
)
Extents = Annotated[Array, EXTENTS]
LIMITS = np.dtype(
    [(name, float) for name in ("pixels_per_metre", "pixels_per_cluster", "triangles", "tries_as_meshes")]
)


def extents_of(meshes: Sequence[Mesh]) -> Array:
    extents = np.zeros(len(meshes), EXTENTS)
    for row, mesh in enumerate(meshes):
        living, dying = mesh.moving_reaches
        bounds = (living, *mesh.cylinder), (dying, dying, -dying, dying)
        width, quads = 0.0, 0
        if mesh.mobile:
            width = float(np.ptp(mesh.points, axis=0).max())
            quads = 1 + bool((mesh.levels[1]["traits"][..., TURRET] > 127).any())
        extents[row] = mesh.reach, bounds, mesh.death_frames, width, (*map(len, mesh.levels), 2 * quads)
    return extents


def cull(
    instances: Array,
    extents: Array,
    lens: Lens,
    preset: "Preset",
    seen: Array,
    to_sun: tuple[float, float, float],
    impostors: bool,
) -> tuple[Ints, Ints, Floats, int]:
    """The rows, keys and reaches of those that matter, and how many show; the rest only cast shadows.

    Both parts are sorted by key. It also sets how fogged each is, by how clear `seen` has the cells' corners.
    """
    # An impostor's edge is not smoothed, so with antialiasing it is kept for when meshes cost too much.
    tries = preset.samples > 0 if impostors else math.inf
    limits = np.array([(lens.pixels_per_metre, preset.pixels_per_cluster, preset.triangles, tries)], LIMITS)
    found, reaches = np.empty(len(instances), np.int64), np.empty(len(instances), np.float32)
    cast = np.array((-to_sun[0] / to_sun[2], -to_sun[1] / to_sun[2]))
    count, shown = _find(instances, extents, side_planes(lens.matrix), cast, seen, found, reaches)
    keyed = np.empty(count, np.int64)
    _choose_keys(instances, extents, lens.matrix, limits, found, keyed)
    keyed.sort()
    rows = keyed & (1 << ROW_BITS) - 1
    return rows, (keyed >> ROW_BITS) % (len(extents) * SHAPES * VARIANTS), reaches.take(rows), shown


@entry_kernel
def _find(
    instances: Instances,
    extents: Extents,
    planes: Lines,
    cast: Numbers,
    seen: Bytes,
    found: Rows,
    reaches: Annotated[Floats, np.float32],
) -> tuple[int, int]:
    """`found` gets twice each row, plus one if only its shadow shows. `cast` is a metre's shadow."""
    count = shown = 0
    for row in range(len(instances)):
        one = instances[row]
        own, x, y, z = extents[one["model"]], one["position"][0], one["position"][1], one["position"][2]
        bounds = own["bounds"][int(own["death_frames"][0] <= one["frames"][0] < own["death_frames"][1])]
        wider, taller = 1.0 + max(one["stretch"][0], one["stretch"][1]), 1.0 + one["stretch"][2]
        reach, radius, top = bounds[0] * max(wider, taller), bounds[1] * wider, bounds[3] * taller
        lean = reach * (abs(one["slope"][0]) + abs(one["slope"][1]))
        body = shadow = math.inf
        for side in range(4):
            east, north, up = planes[side, 0], planes[side, 1], planes[side, 2]
            foot = east * x + north * y + up * z + planes[side, 3] + lean
            foot += radius * math.sqrt(east * east + north * north)
            body = min(body, foot + up * (top if up > 0 else bounds[2] * taller))
            tip = max(top * (east * cast[0] + north * cast[1]), 0.0)
            shadow = min(shadow, foot + tip + abs(up) * SHADOW_DROP - up * one["altitude"])
        if max(body, shadow) >= 0:
            found[count], reaches[row] = 2 * row + (body < 0), reach
            count, shown = count + 1, shown + (body >= 0)
            column = min(max(int(x + 0.5), 0), seen.shape[1] - 1)
            clear = seen[min(max(int(y + 0.5), 0), seen.shape[0] - 1), column]
            # Whatever can be picked has been seen, so the fog's soft edge must not swallow it.
            one["state"][FOGGED] = 255 - max(clear, 127 if one["id"] else 0)
    return count, shown


@entry_kernel
def _choose_keys(
    instances: Instances,
    extents: Extents,
    matrix: Lines,
    limits: Annotated[Array, LIMITS],
    found: Rows,
    keyed: Rows,
) -> None:
    """It tries ever coarser detail until the triangles are few enough."""
    limit = limits[0]
    for attempt in range(12):
        pixels_per_cluster, triangles = limit["pixels_per_cluster"] / 0.7 ** float(attempt), 0
        for index in range(len(keyed)):
            row = found[index] >> 1
            one = instances[row]
            own, depth = extents[one["model"]], matrix[3, 3]
            for axis in range(3):
                depth += matrix[3, axis] * one["position"][axis]
            scale = limit["pixels_per_metre"] / max(depth, 1e-3)
            stretch = max(one["stretch"][0], one["stretch"][1], one["stretch"][2])
            level = 0
            for grid in DETAIL_GRIDS:
                level += 2 * scale * own["reach"] * (1 + stretch) < grid * pixels_per_cluster
            dying = own["death_frames"][0] <= one["frames"][0] < own["death_frames"][1]
            # The coarser levels would lose a unit's outline.
            if own["impostor_width"] > 0 and level > 1 and not dying:
                if attempt < limit["tries_as_meshes"]:
                    level = level if attempt else 1
                elif scale * own["impostor_width"] < IMPOSTOR_SIDE * MAX_MAGNIFICATION * (
                    2 if level > 2 else 1
                ):
                    level = IMPOSTOR
                elif level == 2:
                    level = 1
            variant = MIXES_CLIPS * (one["frames"][2] > 0) + IS_UNBUILT * (one["state"][UNBUILT] > 0)
            model = (found[index] & 1) * len(extents) + int(one["model"])
            key = (model * SHAPES + level) * VARIANTS + variant * (level != IMPOSTOR)
            keyed[index] = key << ROW_BITS | row
            triangles += own["triangles"][level]
        if triangles <= limit["triangles"]:
            break

"""Where a circle fits among blocked cells, and along which straight lines it can drive.

A cell's clearance is the number of king's moves to the nearest blocked cell or past the map's edge, so 0
means blocked. It lets every test here skip open ground.
"""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel, shared_kernel
from game.geometry.arrays import Ints, Mask
from game.sim.navigation.clusters import SIDE, ClusterMask, Clusters, pack

MAX_CLEARANCE = 12
Clearance = Annotated[Ints, np.uint8, 2]


def clearance_of(blocked: Mask) -> Ints:
    clearance, free = np.zeros(blocked.shape, np.uint8), pack(~blocked)
    measure_clearance(free, np.ones(free.shape, bool), clearance)
    return clearance


@kernel
def clearance_at(clearance: Ints, x: int, y: int) -> int:
    return int(clearance[y, x]) if 0 <= x < clearance.shape[1] and 0 <= y < clearance.shape[0] else 0


@kernel
def clearance_under(clearance: Ints, x: float, y: float) -> int:
    return clearance_at(clearance, math.floor(x), math.floor(y))


@entry_kernel
def measure_clearance(free: Clusters, stale: ClusterMask, clearance: Clearance) -> None:
    """Bring `clearance` up to date in the `stale` clusters, from the `free` cells of each."""
    high, across = stale.shape
    # Start each cell afresh, then sweep northwards, then southwards.
    for sweep in range(3):
        way = -1 if sweep == 2 else 1
        for band in range(1, high - 1):
            north, west, east = band if way > 0 else high - 1 - band, across, 0
            for cluster in range(1, across - 1):
                if stale[north, cluster]:
                    west, east = min(west, cluster), cluster
            for line in range(SIDE):
                y = (north - 1) * SIDE + (line if way > 0 else SIDE - 1 - line)
                for each in range(east + 1 - west if y < len(clearance) else 0):
                    cluster = west + each if way > 0 else east - each
                    if stale[north, cluster]:
                        cells = free[north, cluster] >> y % SIDE * SIDE
                        _sweep(clearance, (cluster - 1) * SIDE, y, cells, way if sweep else 0)


@inline_kernel
def _sweep(clearance: Ints, west: int, y: int, free: int, way: int) -> None:
    """Along one line of a cluster. With no `way`, set each cell as if nothing were near."""
    count = min(SIDE, clearance.shape[1] - west)
    x = west if way >= 0 else west + count - 1
    last = clearance_at(clearance, x - way, y)
    behind, beside = clearance_at(clearance, x - way, y - way), clearance_at(clearance, x, y - way)
    for cell in range(count):
        if way:
            ahead = clearance_at(clearance, x + way, y - way)
            last = min(min(min(min(behind, beside), ahead) + 1, clearance[y, x]), last + 1)
            clearance[y, x], behind, beside, x = last, beside, ahead, x + way
        else:
            clearance[y, x + cell] = MAX_CLEARANCE * (free >> cell & 1)


@kernel
def offset_from_cell(x: float, y: float, cell_x: int, cell_y: int) -> tuple[float, float]:
    """From the nearest point of a cell to (x, y)."""
    return x - min(max(x, cell_x), cell_x + 1.0), y - min(max(y, cell_y), cell_y + 1.0)


@kernel
def fits(clearance: Ints, x: float, y: float, radius: float) -> bool:
    return can_drive(clearance, x, y, x, y, radius)


@shared_kernel
def can_drive(clearance: Clearance, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
    """Whether a circle touches no blocked cell on the straight way between two points."""
    length = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
    along_x, along_y = ((to_x - x) / length, (to_y - y) / length) if length > 1e-9 else (1.0, 0.0)
    corridor = radius + (abs(along_x) + abs(along_y)) / 2
    done = 0.0
    while done <= length:
        here_x, here_y = x + along_x * done, y + along_y * done
        free = clearance_under(clearance, here_x, here_y) - 1.0
        if free < 0:
            return False
        if free - radius >= 1:
            done += free - radius
            continue
        stride = min(2.0, length - done)
        next_x, next_y = here_x + along_x * stride, here_y + along_y * stride
        west, east = math.floor(min(here_x, next_x) - radius), math.floor(max(here_x, next_x) + radius)
        south, north = math.floor(min(here_y, next_y) - radius), math.floor(max(here_y, next_y) + radius)
        for cell_y in range(south, north + 1):
            for cell_x in range(west, east + 1):
                if clearance_at(clearance, cell_x, cell_y):
                    continue
                centre_x, centre_y = cell_x + 0.5 - x, cell_y + 0.5 - y
                aside = centre_y * along_x - centre_x * along_y
                if abs(aside) >= corridor:
                    continue
                # The line passes closest to the cell abreast of the corner that points at it.
                corner_x = centre_x + math.copysign(0.5, aside * along_y)
                corner_y = centre_y - math.copysign(0.5, aside * along_x)
                abreast = min(max(corner_x * along_x + corner_y * along_y, 0.0), length)
                off_x, off_y = offset_from_cell(x + along_x * abreast, y + along_y * abreast, cell_x, cell_y)
                if off_x * off_x + off_y * off_y < radius * radius:
                    return False
        done += 2.0
    return True

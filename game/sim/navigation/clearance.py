"""Where a circle fits among blocked cells, and along which straight lines it can drive.

A cell's clearance is the number of king's moves to the nearest blocked cell or past the map's edge, so 0
means blocked. It lets every test here skip open ground.
"""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Mask

MAX_CLEARANCE = 12


def clearance_of(blocked: Mask) -> Ints:
    clearance = np.zeros(blocked.shape, np.uint8)
    measure_clearance(np.array(blocked, bool, order="C"), clearance, 0, 0, blocked.shape[1], blocked.shape[0])
    return clearance


@kernel
def clearance_at(clearance: Ints, x: int, y: int) -> int:
    return int(clearance[y, x]) if 0 <= x < clearance.shape[1] and 0 <= y < clearance.shape[0] else 0


@kernel
def clearance_under(clearance: Ints, x: float, y: float) -> int:
    return clearance_at(clearance, math.floor(x), math.floor(y))


@kernel
def measure_clearance(blocked: Mask, clearance: Ints, west: int, south: int, east: int, north: int) -> None:
    """Bring `clearance` up to date after a change to the blocked cells of a half-open rectangle."""
    west, east = max(west - MAX_CLEARANCE, 0), min(east + MAX_CLEARANCE, clearance.shape[1])
    south, north = max(south - MAX_CLEARANCE, 0), min(north + MAX_CLEARANCE, clearance.shape[0])
    for y in range(south, north):
        for x in range(west, east):
            clearance[y, x] = 0 if blocked[y, x] else MAX_CLEARANCE
    for way in range(-1, 2, 2):
        for line in range(north - south):
            y = south + line if way > 0 else north - 1 - line
            for column in range(east - west):
                x = west + column if way > 0 else east - 1 - column
                least = min(clearance_at(clearance, x - way, y), clearance_at(clearance, x, y - way))
                least = min(
                    least,
                    min(clearance_at(clearance, x - 1, y - way), clearance_at(clearance, x + 1, y - way)),
                )
                if least + 1 < clearance[y, x]:
                    clearance[y, x] = least + 1


@kernel
def offset_from_cell(x: float, y: float, cell_x: int, cell_y: int) -> tuple[float, float]:
    """From the nearest point of a cell to (x, y)."""
    return x - min(max(x, cell_x), cell_x + 1.0), y - min(max(y, cell_y), cell_y + 1.0)


@kernel
def fits(clearance: Ints, x: float, y: float, radius: float) -> bool:
    return can_drive(clearance, x, y, x, y, radius)


@kernel
def can_drive(clearance: Ints, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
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

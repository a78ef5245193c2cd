"""Draws the units and buildings into the minimap's picture."""

from game.compiled import entry_kernel
from game.geometry.arrays import Bytes, Lines, Pixels, Rows


@entry_kernel
def draw_dots(picture: Pixels, centres: Lines, sides: Rows, colours: Bytes) -> None:
    """Dark rims first and then the dots, so that a crowd is one shape."""
    height, width, _ = picture.shape
    for rim in (1, 0):
        for index in range(len(centres)):
            side = sides[index]
            if side == 0:
                continue
            left, low = int(centres[index, 0] - side / 2 + 0.5), int(centres[index, 1] - side / 2 + 0.5)
            for y in range(max(low - rim, 0), min(low + side + rim, height)):
                for x in range(max(left - rim, 0), min(left + side + rim, width)):
                    for channel in range(3):
                        picture[y, x, channel] = colours[index, channel] >> 2 * rim

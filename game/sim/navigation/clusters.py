"""A map as clusters of 8 x 8 cells. A set of a cluster's cells is one 64-bit number, south-west bit first.

A border of empty clusters runs all round, so that every cluster of the map has eight neighbours.
"""

from typing import Annotated

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Mask

SIDE = 8
_WEST_EDGE, _BUT_EAST_EDGE, _BUT_NORTH_EDGE = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F, 0x00FFFFFFFFFFFFFF
Clusters = Annotated[Ints, np.int64, 2]
ClusterMask = Annotated[Mask, np.bool_, 2]


def clusters_shape(lines: int, columns: int) -> tuple[int, int]:
    return -(-lines // SIDE) + 2, -(-columns // SIDE) + 2


def pack(cells: Mask) -> Ints:
    """A mask as clusters, indexed [y, x]."""
    high, across = clusters_shape(*cells.shape)
    lines = np.zeros((high * SIDE, across), np.uint8)
    lines[SIDE : SIDE + len(cells), 1:-1] = np.packbits(cells, axis=1, bitorder="little")
    return lines.reshape(high, SIDE, across).transpose(0, 2, 1).copy().view(np.int64)[..., 0]


@kernel
def clusters_across(columns: int) -> int:
    return (columns + 3 * SIDE - 1) // SIDE


@kernel
def count_of(cells: int) -> int:
    cells -= cells >> 1 & 0x5555555555555555
    cells = (cells & 0x3333333333333333) + (cells >> 2 & 0x3333333333333333)
    return (cells + (cells >> 4) & 0x0F0F0F0F0F0F0F0F) * _WEST_EDGE >> 56


@kernel
def shifted_west(cells: int, east: int) -> int:
    """By one cell, taking in the edge of the next cluster."""
    return cells >> 1 & _BUT_EAST_EDGE | (east & _WEST_EDGE) << 7


@kernel
def shifted_south(cells: int, north: int) -> int:
    return cells >> 8 & _BUT_NORTH_EDGE | north << 56


@kernel
def facing(cells: int, side: int) -> int:
    """The cells that some touch in the next cluster: to the east, north, west or south."""
    if side & 1:
        return cells >> 56 & 0xFF if side == 1 else cells << 56
    return cells >> 7 & _WEST_EDGE if side == 0 else (cells & _WEST_EDGE) << 7


@kernel
def first_piece(cells: int) -> int:
    """The cells that join up with the first."""
    piece, before = cells if cells == -1 else cells & -cells, 0
    while piece != before:
        before = piece
        piece |= shifted_west(piece, 0) | (piece & _BUT_EAST_EDGE) << 1
        piece &= cells
        piece = (piece | shifted_south(piece, 0) | piece << 8) & cells
    return piece

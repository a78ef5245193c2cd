"""Trigonometry, lengths and logarithms that give the same bits on every CPU and system.

IEEE 754 fixes the results of + - * / and sqrt, but not those of libm, BLAS or numpy's SIMD loops. So the
simulation and the computer player use these, which are built from the five alone. Each is right to 1e-9.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats

QUARTER_TURN = math.pi / 2
TAN_OF_EIGHTH = math.sqrt(2) - 1
LOG_OF_TWO = 0.6931471805599453


@entry_kernel
def length(east: float, north: float) -> float:
    return math.sqrt(east * east + north * north)


@kernel
def direction(angle: float) -> tuple[float, float]:
    """The cosine and the sine."""
    quarters = math.floor(angle * (1 / QUARTER_TURN) + 0.5)
    x = angle - quarters * QUARTER_TURN
    cosine = sine = 1.0
    for n in range(10, 0, -2):
        cosine = 1 - x * x * (1 / (n * (n - 1))) * cosine
        sine = 1 - x * x * (1 / (n * (n + 1))) * sine
    sine *= x
    if quarters & 1:
        cosine, sine = -sine, cosine
    return (-cosine, -sine) if quarters & 2 else (cosine, sine)


@entry_kernel
def bearing(east: float, north: float) -> float:
    """Radians anticlockwise from east, from -pi to pi; 0 for no direction."""
    short, long = min(abs(east), abs(north)), max(abs(east), abs(north))
    if long == 0:
        return 0.0
    # The series converges quickly up to a sixteenth of a turn, so the rest is measured from the diagonal.
    from_diagonal = short > TAN_OF_EIGHTH * long
    x = (short - long) / (short + long) if from_diagonal else short / long
    # Its two halves are summed side by side, which takes half as long.
    added, taken, square = 0.0, 0.0, x * x
    for n in range(17, 0, -4):
        added, taken = 1 / n + square * square * added, 1 / (n + 2) + square * square * taken
    angle = x * (added - square * taken) + from_diagonal * (QUARTER_TURN / 2)
    if abs(north) > abs(east):
        angle = QUARTER_TURN - angle
    if east < 0:
        angle = math.pi - angle
    return -angle if north < 0 else angle


@kernel
def wrapped(angle: float) -> float:
    """The same direction, from -pi to pi."""
    return angle - math.tau * math.floor(angle * (1 / math.tau) + 0.5)


def dots(vectors: ArrayLike, others: ArrayLike) -> Floats:
    """The dot products along the last axis."""
    return np.asarray(np.multiply(vectors, others).sum(axis=-1))


def lengths(vectors: ArrayLike) -> Floats:
    """Of (east, north) pairs along the last axis."""
    squares = np.square(vectors)
    return np.asarray(np.sqrt(squares[..., 0] + squares[..., 1]))


def exp(values: ArrayLike) -> Floats:
    twos = np.rint(np.divide(values, LOG_OF_TWO))
    x, series = np.subtract(values, twos * LOG_OF_TWO), np.ones_like(twos)
    for n in range(9, 0, -1):
        series = 1 + x * series / n
    return np.asarray(np.ldexp(series, twos.astype(np.int32)))


def log(values: ArrayLike) -> Floats:
    fraction, twos = np.frexp(values)
    x, series = (fraction - 1) / (fraction + 1), 0.0
    for n in range(19, 0, -2):
        series = 1 / n + x * x * series
    return np.asarray(2 * x * series + twos * LOG_OF_TWO)

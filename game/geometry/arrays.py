"""The array types that every package passes around."""

import math
import mmap
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Lines = Annotated[Floats, np.float64, 2]
"""A few numbers for each of some things, such as points or circles."""
Rows = Annotated[Ints, np.int64]
"""Row numbers, with the exact type that a `Struct` or an entry kernel needs."""
Numbers = Annotated[Floats, np.float64]
Flags = Annotated[Mask, np.bool_]
Bytes = Annotated[Ints, np.uint8, 2]
Pixels = Annotated[Ints, np.uint8, 3]
Records = NDArray[Any]
"""A structured array, whose rows a kernel reads as objects."""
Record = Any
"""One such row, or a point within it."""
Point = Sequence[float] | Floats
Place = tuple[float, float]
Size = tuple[int, int]


def concatenate_records(first: Records, *more: Records) -> Records:
    """A new array. It is copied as bytes, which is several times as fast as field by field."""
    return np.concatenate([part.view(np.uint8) for part in (first, *more)]).view(first.dtype)


def sparse_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """For a large array of which little is written. With `np.zeros`, each first write would clear 2 MB."""
    memory = mmap.mmap(-1, math.prod(shape) * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    return np.ndarray(shape, dtype, memory)

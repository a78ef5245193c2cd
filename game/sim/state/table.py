"""Tables of numpy records. A subclass declares its columns; saving, hashing and checking follow from that.

Python reads a column as an array, `entities.position[rows]`. A kernel is given `entities.records`, and reads
a row as an object, `unit.position.x`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from game.compiled import entry_kernel
from game.geometry.arrays import Array, Ints, Mask, Records
from game.sim.state.ids import index_ids, rows_of_ids


@dataclass
class Column:
    dtype: np.dtype[Any]
    shape: tuple[int, ...] = ()
    default: float = 0
    choices: type[IntEnum] | None = None
    is_point: bool = False
    saved: bool = True

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __get__(self, table: "Table", _: type) -> Array:
        """Make the column's view on first use. It then hides this descriptor until the rows change."""
        view = vars(table)[self.name] = table._rows[self.name]
        return view


class _RowsView:
    """All of a table's rows, made on first use as a `Column` is."""

    def __init__(self, type_of: Callable[["Table"], np.dtype[Any]]) -> None:
        self._type_of = type_of

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, table: "Table", _: type) -> Array:
        view = vars(table)[self._name] = np.ndarray(table._count, self._type_of(table), table._bytes)
        return view


def column(dtype: DTypeLike, *shape: int, default: float = 0) -> Array:
    """Declare a column of numbers, or of arrays of some shape."""
    return Column(np.dtype(dtype), shape, default)  # type: ignore[return-value]


def cache_column(dtype: DTypeLike) -> Array:
    """Declare one that follows from the others, and so is neither saved nor hashed."""
    return Column(np.dtype(dtype), saved=False)  # type: ignore[return-value]


def enum_column(choices: type[IntEnum]) -> Array:
    return Column(np.dtype(np.uint8), choices=choices)  # type: ignore[return-value]


def point_column(dtype: DTypeLike = np.float64) -> Array:
    """Declare a column of places or velocities: (n, 2) to Python, and `.x` and `.y` to a kernel."""
    return Column(np.dtype(dtype), (2,), is_point=True)  # type: ignore[return-value]


class Table:
    """Rows keep their order. Adding or dropping any makes new views, so hold none across that."""

    columns: ClassVar[dict[str, Column]]
    record_type: ClassVar[np.dtype[Any]]
    _blank_row: ClassVar[Array]
    _blank_bytes: ClassVar[Ints]
    _rows = _RowsView(lambda table: table._blank_row.dtype)
    records = _RowsView(lambda table: table.record_type)
    """The rows as a kernel takes them. Never give a kernel a column, whose layout varies."""

    def __init_subclass__(cls) -> None:
        members = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
        cls.columns = {name: value for name, value in members.items() if isinstance(value, Column)}
        plain = [(name, spec.dtype, spec.shape) for name, spec in cls.columns.items()]
        named = [
            (name, [("x", dtype), ("y", dtype)]) if cls.columns[name].is_point else (name, dtype, shape)
            for name, dtype, shape in plain
        ]
        cls.record_type = np.dtype(named, align=True)
        cls._blank_row = np.zeros(1, np.dtype(plain, align=True))
        for name, spec in cls.columns.items():
            cls._blank_row[name] = spec.default
        cls._blank_bytes = cls._blank_row.view(np.uint8)

    def __init__(self, rows: int = 0, /, **values: ArrayLike) -> None:
        """Values broadcast, and the other columns take their defaults."""
        self._bind(self._blank_rows(rows), rows)
        self._fill(0, values)

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> Self:
        """A table with copies of `arrays`. Columns that are left out get their defaults."""
        table = cls()
        table.restore(arrays)
        return table

    def __len__(self) -> int:
        return self._count

    def __getstate__(self) -> Ints:
        """Copied one by one, its views would no longer share their memory."""
        return self._bytes[: len(self)]

    def __setstate__(self, memory: Ints) -> None:
        self._bind(memory, len(memory))

    def arrays(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name, spec in self.columns.items() if spec.saved}

    def restore(self, arrays: Mapping[str, Array]) -> None:
        rows = len(next(iter(arrays.values()), ()))
        self._bind(self._blank_rows(rows), rows)
        for name, array in arrays.items():
            self._rows[name] = array

    def add(self, count: int, /, **values: ArrayLike) -> Ints:
        """Append `count` rows, filled in as a new table's are, and return their numbers."""
        start = len(self)
        self._append(count, self._blank_bytes)
        self._fill(start, values)
        return np.arange(start, start + count)

    def extend(self, other: Self, count: int) -> None:
        """Append copies of the first rows of another table."""
        self._append(count, other._bytes[:count])

    def take(self, rows: Ints) -> Self:
        """A new table with copies of some rows."""
        table = type(self).__new__(type(self))
        table._bind(self._bytes[: len(self)].take(rows, axis=0), len(rows))
        return table

    def head(self, count: int) -> Self:
        """Drop all but the first rows."""
        self._bind(self._bytes, count)
        return self

    def with_room_for(self, count: int) -> Records:
        """The records, and then at least so many spare ones for a kernel to fill. `head` takes those in."""
        self._reserve(len(self) + count)
        return np.ndarray(len(self._bytes), self.record_type, self._bytes)

    def lies_in(self, records: Records) -> bool:
        """Whether what `with_room_for` returned still holds its rows."""
        return records.base is self._bytes

    def copy(self) -> Self:
        return type(self).__new__(type(self)).become(self)

    def become(self, other: Self) -> Self:
        """Take a copy of another table's rows in place of its own."""
        count = len(other)
        self._bind(other._bytes[:count].copy(), count)
        return self

    def drop(self, dropped: Mask) -> None:
        if len(dropped) != len(self):
            raise ValueError(f"{type(self).__name__} has {len(self)} rows, not {len(dropped)}")
        kept = _close_gaps(self._bytes, np.ascontiguousarray(dropped))
        if kept < len(self):
            self._bind(self._bytes, kept)

    def _fill(self, start: int, values: Mapping[str, ArrayLike]) -> None:
        for name, value in values.items():
            self._rows[name][start:] = value

    def _append(self, count: int, lines: Ints) -> None:
        start, end = len(self), len(self) + count
        self._reserve(end)
        self._bytes[start:end] = lines
        self._bind(self._bytes, end)

    def _reserve(self, rows: int) -> None:
        if len(self._bytes) < rows:
            memory = np.zeros((rows + rows // 2 + 16, self._bytes.shape[1]), np.uint8)
            memory[: len(self)] = self._bytes[: len(self)]
            self._bind(memory, len(self))

    def _blank_rows(self, count: int) -> Ints:
        return self._blank_bytes[None].repeat(count, axis=0)

    def _bind(self, memory: Ints, count: int) -> None:
        """`memory` has a line of bytes for each row, and may have spare lines."""
        vars(self).clear()
        self._bytes, self._count = memory, count


@entry_kernel
def _close_gaps(memory: Annotated[Ints, np.uint8, 2], dropped: Annotated[Mask, np.bool_]) -> int:
    """Move the rows that stay to the front, and return how many they are."""
    kept = 0
    for row in range(len(dropped)):
        if not dropped[row]:
            # Unsigned, the index needs no check for wrapping, and the loop is vectorized.
            for byte in range(np.uint64(memory.shape[1] if kept < row else 0)):
                memory[kept, byte] = memory[row, byte]
            kept += 1
    return kept


class IdTable(Table):
    """A table whose rows are known by an id, which outlives a row number. 0 means nobody."""

    id = column(np.int32)

    @cached_property
    def index(self) -> Ints:
        """The hash table in which `row_of` looks ids up."""
        return index_ids(self.id.copy())

    def rows_of(self, ids: ArrayLike) -> Ints:
        """The row of each id, or -1 for one that is gone."""
        wanted = np.asarray(ids, np.int32)
        return rows_of_ids(self.index, wanted.flatten()).reshape(wanted.shape)

    def living_rows(self, ids: ArrayLike) -> Ints:
        """The rows of those ids that still exist, in the order given."""
        rows = self.rows_of(ids)
        return rows[rows >= 0]

"""Tables of numpy columns. A subclass declares its columns, and all else follows from that."""

from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from game.compiled import kernel
from game.geometry.arrays import Array, Ints, Mask
from game.sim.state.rows import row_of

ALIGNMENT = 64
KEPT_VIEWS = 128


class Column:
    def __init__(self, dtype: DTypeLike, shape: tuple[int, ...], default: float) -> None:
        self.dtype, self.shape, self.default = dtype, shape, default

    def filled(self, rows: int) -> Array:
        return np.full((rows, *self.shape), self.default, self.dtype)


def column(dtype: DTypeLike, *shape: int, default: float = 0) -> Array:
    """Declare a column. On a table's instance, the attribute is a contiguous array with one item a row."""
    return Column(dtype, shape, default)  # type: ignore[return-value]


class Table:
    """Rows keep their order. Adding or dropping any changes the columns, so hold none across that."""

    columns: ClassVar[dict[str, Column]]
    _no_rows: ClassVar[dict[str, Array]]

    def __init_subclass__(cls) -> None:
        members = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
        cls.columns = {name: value for name, value in members.items() if isinstance(value, Column)}
        cls._no_rows = {name: spec.filled(0) for name, spec in cls.columns.items()}

    def __init__(self, rows: int = 0) -> None:
        arrays = {name: spec.filled(rows) for name, spec in self.columns.items()} if rows else self._no_rows
        self._adopt(arrays, rows)

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> Self:
        """A table around `arrays`, uncopied. Columns that are left out get their defaults."""
        table = cls.__new__(cls)
        table.restore(arrays)
        return table

    def __len__(self) -> int:
        return self._count

    def arrays(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in self.columns}

    def restore(self, arrays: Mapping[str, Array]) -> None:
        rows = len(next(iter(arrays.values()), ()))
        whole = {
            name: arrays[name] if name in arrays else spec.filled(rows) for name, spec in self.columns.items()
        }
        self._adopt(whole, rows)

    def add(self, count: int, /, **values: ArrayLike) -> Ints:
        """Append `count` rows and return their numbers. Values broadcast; the rest take their defaults."""
        start, end = self._count, self._count + count
        store = self._store_for(end)
        for name, value in values.items():
            store.columns[name][start:end] = value
        self._bind(store, end)
        return np.arange(start, end)

    def take(self, rows: Ints) -> Self:
        """A new table with copies of some rows."""
        table, own = type(self)(), vars(self)
        if len(rows):
            table._adopt({name: own[name].take(rows, 0) for name in self.columns}, len(rows))
        return table

    def drop(self, dropped: Mask) -> None:
        if len(dropped) != self._count:
            raise ValueError(f"{type(self).__name__} has {self._count} rows, not {len(dropped)}")
        store = self._store_for(self._count)
        kept = _close_gaps(store.bytes, store.layout, np.ascontiguousarray(dropped))
        if kept < self._count:
            self._bind(store, kept)

    def _adopt(self, arrays: dict[str, Array], count: int) -> None:
        self._store: _Store | None = None
        self._count = count
        vars(self).update(arrays)

    def _bind(self, store: "_Store", count: int) -> None:
        self._count = count
        vars(self).update(store.first_rows(count))

    def _store_for(self, rows: int) -> "_Store":
        if self._store is None or self._store.capacity < rows:
            self._store = _Store(self.columns, rows + rows // 2 + 16)
            for name, store in self._store.columns.items():
                store[: self._count] = getattr(self, name)
            self._bind(self._store, self._count)
        return self._store


class _Store:
    """All of a table's columns in one block of memory, so that one call closes the gaps in them all.

    The rows past the table's end hold the defaults. There is always one more of them than `capacity` says.
    """

    def __init__(self, columns: Mapping[str, Column], capacity: int) -> None:
        widths = np.array([spec.filled(1).nbytes for spec in columns.values()])
        ends = np.cumsum(-(-widths * (capacity + 1) // ALIGNMENT) * ALIGNMENT)
        self.capacity, self.bytes = capacity, np.zeros(ends[-1], np.uint8)
        self.layout = np.stack([np.r_[0, ends[:-1]], widths], axis=1)
        """Each column's first byte, and its bytes a row."""
        self.columns: dict[str, Array] = {}
        for (name, spec), first in zip(columns.items(), self.layout[:, 0].tolist(), strict=True):
            self.columns[name] = np.ndarray((capacity + 1, *spec.shape), spec.dtype, self.bytes, first)
            if spec.default:
                self.columns[name].fill(spec.default)
        self._views: dict[int, dict[str, Array]] = {}

    def first_rows(self, count: int) -> dict[str, Array]:
        """Kept, since a table that rows pass through has the same few lengths again and again."""
        if count not in self._views:
            if len(self._views) == KEPT_VIEWS:
                self._views.clear()
            self._views[count] = {name: array[:count] for name, array in self.columns.items()}
        return self._views[count]


@kernel
def _close_gaps(memory: Ints, layout: Ints, dropped: Mask) -> int:
    """Returns how many rows are kept."""
    count, moves, runs, kept = len(dropped), np.empty((len(dropped) + 1, 3), np.int64), 0, 0
    for row in range(count):
        if dropped[row]:
            continue
        if kept < row:
            if dropped[row - 1]:
                moves[runs, 0], moves[runs, 1], moves[runs, 2] = kept, row, 0
                runs += 1
            moves[runs - 1, 2] += 1
        kept += 1
    for column in range(len(layout)):
        first, width = layout[column, 0], layout[column, 1]
        for run in range(runs):
            _move_back(
                memory, first + moves[run, 0] * width, first + moves[run, 1] * width, moves[run, 2] * width
            )
        for row in range(kept, count):
            _move_back(memory, first + row * width, first + count * width, width)
    return kept


@kernel
def _move_back(memory: Ints, to: int, source: int, length: int) -> None:
    # Unsigned, the indices need no check for wrapping, and the loop is vectorized.
    for offset in range(np.uint64(length)):
        memory[np.uint64(to) + np.uint64(offset)] = memory[np.uint64(source) + np.uint64(offset)]


class IdTable(Table):
    """A table in rising order of id. Ids start at 1, and are never reused; 0 means nobody."""

    id = column(np.int32)

    def rows_of(self, ids: ArrayLike) -> Ints:
        """The row of each id, or -1 for one that is gone."""
        wanted = np.asarray(ids, np.int32)
        return _rows_of(self.id, wanted.flatten()).reshape(wanted.shape)

    def living_rows(self, ids: ArrayLike) -> Ints:
        """The rows of those ids that still exist, in the order given."""
        rows = self.rows_of(ids)
        return rows[rows >= 0]


@kernel
def _rows_of(ids: Ints, wanted: Ints) -> Ints:
    rows = np.empty(len(wanted), np.int64)
    for index in range(len(wanted)):
        rows[index] = row_of(ids, wanted[index])
    return rows

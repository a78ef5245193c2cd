"""Tables of numpy columns. A subclass declares its columns, and all else follows from that."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from game.geometry.arrays import Array, Ints, Mask


class Column:
    def __init__(self, dtype: DTypeLike, shape: tuple[int, ...], default: float) -> None:
        self.dtype, self.shape, self.default = dtype, shape, default

    def filled(self, rows: int) -> Array:
        return np.full((rows, *self.shape), self.default, self.dtype)


def column(dtype: DTypeLike, *shape: int, default: float = 0) -> Array:
    """Declare a column. On a table's instance, the attribute is a contiguous array with one item a row."""
    return Column(dtype, shape, default)  # type: ignore[return-value]


class Table:
    """Rows keep their order. Adding or dropping any rebinds the columns, so hold none across that."""

    columns: ClassVar[dict[str, Column]]

    def __init_subclass__(cls) -> None:
        members = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
        cls.columns = {name: value for name, value in members.items() if isinstance(value, Column)}

    def __init__(self, rows: int = 0) -> None:
        self._adopt({name: spec.filled(rows) for name, spec in self.columns.items()}, rows)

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
        stores = self._stores
        if end > self._capacity:
            stores = {name: np.resize(store, (2 * end, *store.shape[1:])) for name, store in stores.items()}
        for name, spec in self.columns.items():
            stores[name][start:end] = values.pop(name, spec.default)
        if values:
            raise TypeError(f"{type(self).__name__} has no column {next(iter(values))}")
        self._adopt(stores, end)
        return np.arange(start, end)

    def take(self, rows: Ints) -> Self:
        """A new table with copies of some rows."""
        return self.of({name: store.take(rows, axis=0) for name, store in self._stores.items()})

    def drop(self, dropped: Mask) -> None:
        kept = np.flatnonzero(~dropped)
        if len(kept) < self._count:
            self._adopt({name: store.take(kept, axis=0) for name, store in self._stores.items()}, len(kept))

    def _adopt(self, stores: dict[str, Any], count: int) -> None:
        self._stores, self._count = stores, count
        self._capacity = len(next(iter(stores.values())))
        vars(self).update({name: store[:count] for name, store in stores.items()})


class IdTable(Table):
    """A table in rising order of id. Ids start at 1, and are never reused; 0 means nobody."""

    id = column(np.int32)

    def rows_of(self, ids: ArrayLike) -> Ints:
        """The row of each id, or -1 for one that is gone."""
        wanted = np.asarray(ids, np.int32)
        if not len(self):
            return np.full(wanted.shape, -1)
        rows = np.minimum(self.id.searchsorted(wanted), len(self) - 1)
        return np.where(self.id[rows] == wanted, rows, -1)

    def living_rows(self, ids: ArrayLike) -> Ints:
        """The rows of those ids that still exist, in the order given."""
        rows = self.rows_of(ids)
        return rows[rows >= 0]

"""Writes a series of values as their differences, by codecs that follow from the values' type.

Each end keeps a tree of codecs, and each codec keeps the last value that passed through it.
"""

import math
import struct
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError

from game.geometry.arrays import Array, Floats, Ints, Mask
from game.net.errors import ProtocolError
from game.net.limits import MAX_FRAME_BYTES
from game.sim.state.table import IdTable, Table

STEPS_A_METRE, STEPS_A_RADIAN = 256, 512
ROUNDED = {"position": STEPS_A_METRE, "heading": STEPS_A_RADIAN, "turret": STEPS_A_RADIAN}
"""These and all other points may be rounded, which leaves a moving unit a few bits a tick."""
MAX_ITEMS = 2**16
SMALL_BYTES = 2048
"""A table up to this size is sent as it is, which is quicker. The compressor finds what it repeats."""

_WORD = struct.Struct("<I")
_ARRAY_HEAD = struct.Struct("<BBII")  # The dtype, the number of axes, and their lengths.
_DTYPES = [np.dtype(each) for each in ("?", "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8")]
_DTYPE_CODES = {dtype: code for code, dtype in enumerate(_DTYPES)}
_DTYPE_KINDS = {Ints: "iu", Floats: "f", Mask: "b", Array: "biuf"}
SAME, WHOLE, CHANGES, REORDERED, ABSENT = (bytes([each]) for each in range(5))
_FEW_ITEMS = 32

Parts = list[bytes]


class ByteReader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    @property
    def finished(self) -> bool:
        return self._at == len(self._data)

    def take(self, count: int) -> bytes:
        if self._at + count > len(self._data):
            raise ProtocolError("a frame is cut short")
        self._at += count
        return self._data[self._at - count : self._at]

    def count(self, limit: int) -> int:
        if (count := int.from_bytes(self.take(_WORD.size), "little")) > limit:
            raise ProtocolError("a frame is larger than the limit")
        return count

    def planes(self, dtype: np.dtype[Any], count: int) -> Array:
        data = np.frombuffer(self.take(count * dtype.itemsize), np.uint8)
        data = data if count <= _FEW_ITEMS else data.reshape(dtype.itemsize, count).T
        return data.copy().view(dtype).reshape(count)

    def bits(self, count: int) -> Mask:
        return np.unpackbits(np.frombuffer(self.take(-(-count // 8)), np.uint8), count=count).view(bool)


def _planes(array: Array) -> bytes:
    """All the first bytes, then all the second, and so on: like bytes compress better together."""
    if array.size <= _FEW_ITEMS:
        return array.tobytes()
    return array.ravel().view(np.uint8).reshape(-1, array.itemsize).T.tobytes()


class Codec:
    def write(self, value: Any, out: Parts) -> None:
        raise NotImplementedError

    def read(self, source: ByteReader) -> Any:
        raise NotImplementedError


class PlainCodec(Codec):
    """JSON, whenever the value changes."""

    def __init__(self, hint: Any) -> None:
        self._adapter, self._last = _adapter(hint), tuple[Any, ...]()

    def write(self, value: Any, out: Parts) -> None:
        text = b"" if (value,) == self._last else self._adapter.dump_json((value,))
        out += _WORD.pack(len(text)), text
        self._last = (value,)

    def read(self, source: ByteReader) -> Any:
        if (text := source.take(source.count(MAX_FRAME_BYTES))) or not self._last:
            try:
                self._last = self._adapter.validate_json(text)
            except ValidationError as error:
                raise ProtocolError("a value in a frame has the wrong type") from error
        return self._last[0]


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[hint], config=ConfigDict(strict=True, allow_inf_nan=False))


class ArrayCodec(Codec):
    """A large array, such as the fog's, is sent as the items that have changed."""

    def __init__(self, kinds: str, steps: int | None) -> None:
        self._kinds, self._steps = kinds, steps
        self._last: Array | None = None

    def write(self, value: Array, out: Parts) -> None:
        if self._steps:
            value = np.rint(value * self._steps).astype(np.int32)
        last, self._last = self._last, value
        if value is last:
            out.append(SAME)
            return
        if value.size > 1024 and last is not None and (last.shape, last.dtype) == (value.shape, value.dtype):
            places = np.flatnonzero(value != last)
            if len(places) < value.size // 4:
                gaps = np.diff(places, prepend=0).astype(np.uint32)
                out += CHANGES, _WORD.pack(len(places)), _planes(gaps), _planes(value.take(places))
                return
        head = _ARRAY_HEAD.pack(_DTYPE_CODES[value.dtype], value.ndim, *(*value.shape, 0)[:2])
        out += WHOLE, head, _planes(value)

    def read(self, source: ByteReader) -> Array:
        form, array = source.take(1), self._last
        if form == WHOLE:
            code, axes, *lengths = _ARRAY_HEAD.unpack(source.take(_ARRAY_HEAD.size))
            kinds = "i" if self._steps else self._kinds
            if code >= len(_DTYPES) or _DTYPES[code].kind not in kinds or axes not in (1, 2):
                raise ProtocolError("an array in a frame has the wrong type")
            if max(lengths) > MAX_FRAME_BYTES:
                raise ProtocolError("a frame is larger than the limit")
            array = source.planes(_DTYPES[code], math.prod(lengths[:axes])).reshape(lengths[:axes])
        elif form not in (SAME, CHANGES) or array is None:
            raise ProtocolError("an array in a frame is missing")
        elif form == CHANGES:
            places = source.planes(np.dtype(np.uint32), source.count(array.size)).cumsum(dtype=np.int64)
            if places.max(initial=-1) >= array.size:
                raise ProtocolError("a change in a frame lies outside its array")
            array = array.copy()
            array.put(places, source.planes(array.dtype, len(places)))
        self._last = array
        return array / self._steps if self._steps else array


class TableCodec(Codec):
    """Each row as its difference from the row that it was: the one with its id, or else an equal one."""

    def __init__(self, table: type[Table]) -> None:
        self._type, columns, record = table, table.columns, table.record_type
        self._width, self._bits = record.itemsize, 8 if record.itemsize % 4 else 32
        self._lane, self._signed = np.dtype(f"u{self._bits // 8}"), np.dtype(f"i{self._bits // 8}")
        offsets = {name: field[1] for name, field in (record.fields or {}).items()}
        used = np.zeros(self._width, np.uint8)
        steps_at: dict[np.dtype[Any], dict[int, int]] = {}
        for name, column in columns.items():
            start, end, size = offsets[name], offsets[name] + record[name].itemsize, column.dtype.itemsize
            used[start:end] = 255
            steps = STEPS_A_METRE if column.is_point else ROUNDED.get(name)
            if steps and column.dtype.kind == "f":
                steps_at.setdefault(column.dtype, {}).update(
                    dict.fromkeys(range(start // size, end // size), steps)
                )
        self._rounded = [
            (dtype, np.dtype(f"i{dtype.itemsize}"), np.array([*found]), np.array([*found.values()], dtype))
            for dtype, found in steps_at.items()
        ]
        """For each size of float: the integer that takes its room, and its places in a row and steps."""
        self._used = used.view(self._lane)
        """Padding between the columns is never sent."""
        self._weights = np.random.default_rng(0).integers(0, 2**64, len(self._used), np.uint64) | np.uint64(1)
        self._last = table()
        self._sent = self._none_sent = np.zeros((1, len(self._used)), self._lane)
        """The last rows as they travelled, and then a blank one. A small table leaves only that."""

    def write(self, value: Table, out: Parts) -> None:
        if value.records.nbytes > SMALL_BYTES:
            self._write_changes(value, out)
        elif len(value) == len(self._last) and (not value or self._bytes(value) == self._bytes(self._last)):
            out.append(SAME)
        else:
            out += WHOLE, _WORD.pack(len(value)), (self._lanes(value) & self._used).tobytes()
            self._sent = self._none_sent
        self._last = value

    def read(self, source: ByteReader) -> Table:
        if (form := source.take(1)) == WHOLE:
            table = self._type(source.count(SMALL_BYTES))
            self._lanes(table).flat[:] = np.frombuffer(source.take(table.records.nbytes), self._lane)
            self._last, self._sent = table, self._none_sent
        elif form in (CHANGES, REORDERED):
            self._last = self._read_changes(source, form == REORDERED)
        elif form != SAME:
            raise ProtocolError("a table in a frame is missing")
        return self._last

    def _write_changes(self, table: Table, out: Parts) -> None:
        lanes, before = self._lanes(table), self._lanes(self._last)
        if (sources := self._sources(table)) is None:
            changed = np.zeros(len(lanes), bool)
            out.append(CHANGES)
        else:
            changed, self._sent = sources < 0, self._sent.take(np.append(sources, -1), axis=0)
            before = before.take(sources, axis=0) if len(before) else lanes
            out += REORDERED, _WORD.pack(len(lanes)), _planes(np.diff(sources, prepend=0).astype(np.int32))
        changed[(lanes != before).ravel().nonzero()[0] // len(self._used)] = True
        rows = lanes.take(chosen := changed.nonzero()[0], axis=0) & self._used
        for floats, integers, places, steps in self._rounded:
            rows.view(integers)[:, places] = np.rint(rows.view(floats).take(places, axis=1) * steps)
        change = (rows - self._sent.take(chosen, axis=0)).view(self._signed)
        self._sent[chosen] = rows
        # Zigzag: small changes either way leave the higher bytes at zero.
        planes = (change << 1 ^ change >> self._bits - 1).view(np.uint8).T.copy()
        in_use = planes.any(axis=1)
        out += np.packbits(changed).tobytes(), np.packbits(in_use).tobytes(), planes[in_use].tobytes()

    def _read_changes(self, source: ByteReader, reordered: bool) -> Table:
        if reordered:
            count = source.count(MAX_FRAME_BYTES // self._width)
            sources = source.planes(np.dtype(np.int32), count).cumsum(dtype=np.int64)
            if ((sources < -1) | (sources >= len(self._sent) - 1)).any():
                raise ProtocolError("a row in a frame follows none that was sent")
            self._sent = self._sent.take(np.append(sources, -1), axis=0)
        sent = self._sent
        changed, in_use = np.flatnonzero(source.bits(len(sent) - 1)), source.bits(self._width)
        planes, shape = np.zeros((self._width, len(changed)), np.uint8), (int(in_use.sum()), len(changed))
        planes[in_use] = np.frombuffer(source.take(math.prod(shape)), np.uint8).reshape(shape)
        zigzag = planes.T.copy().view(self._lane)
        sent[changed] += zigzag >> 1 ^ -(zigzag & 1)
        table = self._type(len(sent) - 1)
        rows = self._lanes(table)
        rows[:] = sent[:-1]
        for floats, integers, places, steps in self._rounded:
            rows.view(floats)[:, places] = rows.view(integers)[:, places] / steps
        return table

    def _lanes(self, table: Table) -> Ints:
        return np.ndarray((len(table), len(self._used)), self._lane, table.records)

    def _bytes(self, table: Table) -> bytes:
        return self._lanes(table).tobytes()

    def _sources(self, table: Table) -> Ints | None:
        """For each row, the one that it was, or -1. None if each has kept its place."""
        last = self._last
        if self._sent is self._none_sent:
            return np.full(len(table), -1)
        if isinstance(table, IdTable) and isinstance(last, IdTable):
            return None if table.id.tobytes() == last.id.tobytes() else last.rows_of(table.id)
        keys, old = self._lanes(table) @ self._weights, self._lanes(last) @ self._weights
        order = old.argsort(kind="stable")
        found = order.take(old.searchsorted(keys, sorter=order), mode="clip")
        return np.where(old[found] == keys, found, -1)


class OptionalCodec(Codec):
    def __init__(self, inner: Codec) -> None:
        self._inner = inner

    def write(self, value: Any, out: Parts) -> None:
        out.append(ABSENT if value is None else WHOLE)
        if value is not None:
            self._inner.write(value, out)

    def read(self, source: ByteReader) -> Any:
        return None if source.take(1) == ABSENT else self._inner.read(source)


class TupleCodec(Codec):
    def __init__(self, inner: Codec) -> None:
        self._inner = inner

    def write(self, value: tuple[Any, ...], out: Parts) -> None:
        out.append(_WORD.pack(len(value)))
        for item in value:
            self._inner.write(item, out)

    def read(self, source: ByteReader) -> tuple[Any, ...]:
        return tuple(self._inner.read(source) for _ in range(source.count(MAX_ITEMS)))


class DataclassCodec(Codec):
    """The fields in `known` don't travel: the reader has those values already."""

    def __init__(self, cls: Any, **known: object) -> None:
        hints, self._type, self._known = _hints(cls), cls, known
        self._fields = {name: codec_for(hint, name) for name, hint in hints.items() if name not in known}

    def write(self, value: Any, out: Parts) -> None:
        for name, codec in self._fields.items():
            codec.write(getattr(value, name), out)

    def read(self, source: ByteReader) -> Any:
        return self._type(**{name: codec.read(source) for name, codec in self._fields.items()}, **self._known)


def codec_for(hint: Any, name: str = "") -> Codec:
    inner = [each for each in get_args(hint) if each not in (NoneType, ...)]
    if not _holds_arrays(hint):
        return PlainCodec(hint)
    if hint in _DTYPE_KINDS:
        return ArrayCodec(_DTYPE_KINDS[hint], ROUNDED.get(name))
    if is_dataclass(hint):
        return DataclassCodec(hint)
    if get_origin(hint) in (Union, UnionType) and len(inner) == 1:
        return OptionalCodec(codec_for(inner[0], name))
    if get_origin(hint) is Sequence or (get_origin(hint) is tuple and ... in get_args(hint)):
        return TupleCodec(codec_for(inner[0], name))
    if get_origin(hint) is None:
        return TableCodec(hint)
    raise TypeError(f"No codec can send `{name}`, which is a {hint}.")


def _hints(cls: Any) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {each.name: hints[each.name] for each in fields(cls)}


def _holds_arrays(hint: Any) -> bool:
    if hint in _DTYPE_KINDS or (
        get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Table)
    ):
        return True
    return any(map(_holds_arrays, _hints(hint).values() if is_dataclass(hint) else get_args(hint)))

"""The container of saves and replays: a signature, then checksummed, compressed records.

A record holds JSON and named runs of bytes. Records stand alone, so a file can be appended to, and what was
written before a crash can still be read. Nothing is packed or unpacked past a limit.
"""

import json
import os
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from game.content.levels.bundle import MAX_BUNDLE_BYTES
from game.content.problems import ContentError, Problem
from game.geometry.arrays import Array

FORMAT = 2
MAX_RECORD_BYTES = MAX_BUNDLE_BYTES
"""Of a record's runs, unpacked."""
MAX_JSON_BYTES = 32 * 2**20
MAX_PACKED_BYTES = (MAX_RECORD_BYTES + MAX_JSON_BYTES) * 101 // 100
"""zlib lengthens what it can't compress."""
HELD_BYTES = 256 * 2**20
"""Of a file's records, as many as this are kept in memory. The rest are read when they are unpacked."""
_CHUNK_BYTES = 2**16

MAGIC = b"ISOFRONT"
SIGNATURE = struct.Struct("<8sI")
_HEAD = struct.Struct("<4sqII")  # The tag, the tick, and the length and checksum of the packed bytes.
_WORD = struct.Struct("<I")

Run = bytes | Array


class DamagedError(ValueError):
    """A save or a replay has bad bytes. The text is a clause that follows "this save is damaged:"."""


class CutShortError(DamagedError):
    """The file ends before its last record does."""

    def __init__(self) -> None:
        super().__init__("it is cut short")


@dataclass(frozen=True, slots=True)
class _Extent:
    """Where packed bytes lie in a file."""

    path: Path
    offset: int
    size: int
    checksum: int

    def read(self) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.offset)
            return _read_checked(file, self.size, self.checksum)


@dataclass(frozen=True, slots=True)
class Record:
    """One part of a save or a replay, still compressed. Its four-letter tag says what it holds."""

    tag: bytes
    tick: int
    packed: bytes | _Extent
    format: int
    """The number of the format of the file that it was read from."""

    def unpack(self) -> tuple[Any, dict[str, bytes]]:
        """The JSON value, and the runs of bytes."""
        chunks = _chunks([self.packed.read() if isinstance(self.packed, _Extent) else self.packed])
        stream = zlib.decompressobj()

        def take(size: int) -> bytes:
            if size < 0:
                raise DamagedError("a part of it has no proper size")
            parts = []
            while size:
                packed = stream.unconsumed_tail or next(chunks, b"")
                parts.append(stream.decompress(packed, size))
                size -= len(parts[-1])
                if size and (stream.eof or not (packed or parts[-1])):
                    raise DamagedError("a part of it is shorter than it says")
            return b"".join(parts)

        try:
            (size,) = _WORD.unpack(take(_WORD.size))
            _refuse_past(MAX_JSON_BYTES, size)
            value, sizes = json.loads(take(size))
            _refuse_past(MAX_RECORD_BYTES, sum(map(abs, sizes.values())))
            return value, {name: take(size) for name, size in sizes.items()}
        except DamagedError:
            raise
        except (zlib.error, ValueError, TypeError, AttributeError, RecursionError) as error:
            raise DamagedError("a part of it can't be unpacked") from error


def pack_record(tag: bytes, tick: int, value: object, runs: Mapping[str, Run] | None = None) -> bytes:
    """Raises `ContentError` rather than make a record that would be refused."""
    runs = runs or {}
    sizes = {name: _as_array(run).nbytes for name, run in runs.items()}
    text = to_json([value, sizes]).encode()
    try:
        _refuse_past(MAX_JSON_BYTES, len(text))
        _refuse_past(MAX_RECORD_BYTES, sum(sizes.values()))
    except DamagedError as error:
        raise ContentError(Problem("This match", f"it can't be stored: {error}.")) from error
    # In chunks, because one long copy would hold up the thread that runs the game.
    stream, checksum = zlib.compressobj(1), 0
    parts = [*map(stream.compress, _chunks([_WORD.pack(len(text)), text, *runs.values()])), stream.flush()]
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    head = _HEAD.pack(tag, tick, sum(map(len, parts)), checksum)
    return b"".join([head, _WORD.pack(zlib.crc32(head)), *parts])


def read_records(
    file: BinaryIO, format_number: int = FORMAT, held_bytes: int | None = None
) -> Iterator[Record]:
    """Raises `CutShortError` after the last whole record, if the file ends inside the next.

    With `held_bytes`, records that would pass that amount stay in the file, which must have a name.
    """
    while first := file.read(_HEAD.size + _WORD.size):
        head, check = first[: _HEAD.size], first[_HEAD.size :]
        # A power cut can leave a file longer than what reached the disk, and the rest is then zeros.
        if len(check) < _WORD.size or not any(first):
            raise CutShortError
        tag, tick, size, checksum = _HEAD.unpack(head)
        if check != _WORD.pack(zlib.crc32(head)) or size > MAX_PACKED_BYTES:
            raise DamagedError("a checksum is wrong")
        packed: bytes | _Extent
        if held_bytes is None or size <= held_bytes:
            packed = _read_checked(file, size, checksum)
            held_bytes = held_bytes and held_bytes - size
        else:
            packed = _Extent(Path(file.name).absolute(), file.tell(), size, checksum)
            if file.seek(size, os.SEEK_CUR) > os.fstat(file.fileno()).st_size:
                raise CutShortError
        yield Record(tag, tick, packed, format_number)


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=_plain)


def _read_checked(file: BinaryIO, size: int, checksum: int) -> bytes:
    packed = file.read(size)
    if len(packed) < size:
        raise CutShortError
    if zlib.crc32(packed) != checksum:
        raise DamagedError("a checksum is wrong")
    return packed


def _as_array(run: Run) -> Array:
    return np.frombuffer(run, np.uint8) if isinstance(run, bytes) else run


def _chunks(runs: Iterable[Run]) -> Iterator[bytes]:
    for array in map(_as_array, runs):
        rows = _CHUNK_BYTES // (array[:1].nbytes or 1) or 1
        for start in range(0, len(array), rows):
            yield array[start : start + rows].tobytes()


def _refuse_past(limit: int, size: int) -> None:
    if size > limit:
        raise DamagedError(f"a part of it is larger than the limit of {limit >> 20} MB")


def _plain(value: Any) -> object:
    """numpy's numbers and arrays are written as Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"A {type(value).__name__} can't be saved. Keep to what JSON can hold.")
    return value.tolist()

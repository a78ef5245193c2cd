"""The container of saves and replays: a signature, then checksummed, compressed records.

A record holds JSON and named runs of bytes. Records stand alone, so a file can be appended to, and what was
written before a crash can still be read. Nothing is unpacked past a limit.
"""

import json
import struct
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, BinaryIO

FORMAT = 2
MAX_RECORD_BYTES = 256 * 2**20
MAX_JSON_BYTES = 32 * 2**20

MAGIC = b"ISOFRONT"
SIGNATURE = struct.Struct("<8sI")
_HEAD = struct.Struct("<4sqII")  # The tag, the tick, and the length and checksum of the packed bytes.
_WORD = struct.Struct("<I")


class DamagedError(ValueError):
    """What is wrong with the bytes, as a clause."""


class CutShortError(DamagedError):
    def __init__(self) -> None:
        super().__init__("it is cut short")


@dataclass(frozen=True, slots=True)
class Record:
    tag: bytes
    tick: int
    packed: bytes
    format: int
    """The number of the format of the file that it was read from."""

    def unpack(self) -> tuple[Any, dict[str, bytes]]:
        """The JSON value, and the runs of bytes."""
        stream, rest = zlib.decompressobj(), self.packed

        def take(size: int, limit: int) -> bytes:
            nonlocal rest
            if not 0 <= size <= limit:
                raise DamagedError(f"a part of it is larger than the limit of {limit >> 20} MB")
            data = stream.decompress(rest, size) if size else b""
            rest = stream.unconsumed_tail if size else rest
            if len(data) != size:
                raise DamagedError("a part of it is shorter than it says")
            return data

        try:
            (size,) = _WORD.unpack(take(_WORD.size, _WORD.size))
            value, sizes = json.loads(take(size, MAX_JSON_BYTES))
            data, runs, start = take(sum(sizes.values()), MAX_RECORD_BYTES), {}, 0
            for name, size in sizes.items():
                if size < 0:
                    raise DamagedError("a part of it has no proper size")
                runs[name], start = data[start : start + size], start + size
        except DamagedError:
            raise
        except (zlib.error, ValueError, TypeError, AttributeError, RecursionError) as error:
            raise DamagedError("a part of it can't be unpacked") from error
        return value, runs


def pack_record(tag: bytes, tick: int, value: object, runs: Mapping[str, bytes] | None = None) -> bytes:
    runs = runs or {}
    text = to_json([value, {name: len(run) for name, run in runs.items()}]).encode()
    packed = zlib.compress(b"".join([_WORD.pack(len(text)), text, *runs.values()]), 1)
    head = _HEAD.pack(tag, tick, len(packed), zlib.crc32(packed))
    return head + _WORD.pack(zlib.crc32(head)) + packed


def read_records(file: BinaryIO, format_number: int = FORMAT) -> Iterator[Record]:
    """Raises `CutShortError` after the last whole record, if the file ends inside the next."""
    while first := file.read(_HEAD.size + _WORD.size):
        head, check = first[: _HEAD.size], first[_HEAD.size :]
        # A power cut can leave a file longer than what reached the disk, and the rest is then zeros.
        if len(check) < _WORD.size or not any(first):
            raise CutShortError
        tag, tick, size, checksum = _HEAD.unpack(head)
        if check != _WORD.pack(zlib.crc32(head)) or size > MAX_RECORD_BYTES:
            raise DamagedError("a checksum is wrong")
        packed = file.read(size)
        if len(packed) < size:
            raise CutShortError
        if zlib.crc32(packed) != checksum:
            raise DamagedError("a checksum is wrong")
        yield Record(tag, tick, packed, format_number)


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=_plain)


def _plain(value: Any) -> object:
    """numpy's numbers and arrays are written as Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"A {type(value).__name__} can't be saved. Keep to what JSON can hold.")
    return value.tolist()

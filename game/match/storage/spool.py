"""A growing run of bytes that is kept in a temporary file, or in memory for as long as the disk is full."""

import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from tempfile import TemporaryFile

MEMORY_BYTES = 2**18
CHUNK_BYTES = 2**22


class Spool:
    """Bytes that can be appended to and read back, of which few stay in memory."""

    def __init__(self) -> None:
        self.size = 0
        self._file: FileIO | None = None
        self._bytes_in_file = 0
        self._in_memory = deque[bytes]()

    def append(self, data: bytes) -> None:
        self._in_memory.append(data)
        self.size += len(data)
        if self.size - self._bytes_in_file > MEMORY_BYTES:
            with suppress(OSError):  # The next call tries again.
                self._move_to_file()

    def chunks(self, start: int = 0) -> Iterator[bytes]:
        """All the bytes from `start` on."""
        if self._file:
            for offset in range(start, self._bytes_in_file, CHUNK_BYTES):
                self._file.seek(offset)
                yield self._file.read(min(CHUNK_BYTES, self._bytes_in_file - offset))
        offset = self._bytes_in_file
        for data in self._in_memory:
            yield data[max(start - offset, 0) :]
            offset += len(data)

    def _move_to_file(self) -> None:
        if self._file is None:
            # Unbuffered, since a buffer would keep what a full disk refused, and fail every later read.
            self._file = TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        while self._in_memory:
            self._file.seek(self._bytes_in_file)
            written = self._file.write(self._in_memory[0])
            self._bytes_in_file += written
            if rest := self._in_memory.popleft()[written:]:
                self._in_memory.appendleft(rest)

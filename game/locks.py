"""A lock that one holder has at a time, among all processes. The system frees it if the holder is killed."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class FileLock:
    """Its file exists while it is held, and after a kill."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """Whether this object now holds it. Never waits. Raises `OSError` if the file can't be made."""
        while self._descriptor is None:
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
            try:
                _lock(descriptor)
            except OSError as error:
                # Any other error is from a network drive that has no locks, where work must go on.
                if error.errno in (errno.EAGAIN, errno.EACCES):
                    os.close(descriptor)
                    return False
            if os.fstat(descriptor).st_nlink:
                self._descriptor = descriptor
            else:  # The last holder deleted this file just as we opened it.
                os.close(descriptor)
        return True

    def release(self) -> None:
        if self._descriptor is None:
            return
        descriptor, self._descriptor = self._descriptor, None
        # Windows deletes no open file. Elsewhere it must go while it is still locked.
        if sys.platform == "win32":
            os.close(descriptor)
        with suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            os.close(descriptor)

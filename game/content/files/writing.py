"""The one way that the game writes a file: whole, or not at all."""

import ctypes
import errno
import io
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from game.content.files.file_names import file_name_fault
from game.content.problems import ContentError, Problem
from game.geometry.arrays import Array

REPLACE_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
"""Seconds between tries at replacing a file that is in use."""
_TEMPORARY = re.compile(r"\.(?P<name>.+)\.(?P<process>[1-9][0-9]{0,9})\.part")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a full disk, a read-only folder and the like into a `ContentError` that names the file."""
    try:
        yield
    except OSError as error:
        raise ContentError(Problem(str(path), f"it can't be written: {error.strerror}.")) from error


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step. After a failure or a crash, the old file is still whole."""
    with writing(path):
        temporary = temporary_path(path)
        if sys.platform == "win32" and (fault := file_name_fault(path.name)):
            raise OSError(errno.EINVAL, fault.removesuffix("."))
        if path.exists() and not path.is_file():
            raise OSError(errno.EISDIR, "it is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        remove_stale_temporaries(path.parent, of=path)
        try:
            if path.exists():  # Or others could read a private file's new contents meanwhile.
                temporary.touch(0o600)
            write_durably(temporary, data)
            if path.exists():
                shutil.copymode(path, temporary)
            replace_file(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)


def replace_file(source: Path, target: Path) -> None:
    """Rename `source` over `target`. Raises `OSError`, with EBUSY if the file stays in use.

    Windows refuses while either file is open, as virus scanners and indexers briefly have every new one.
    """
    for wait in REPLACE_WAITS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(wait)
    raise OSError(errno.EBUSY, "another program has it open, or it is read-only")


def temporary_path(path: Path) -> Path:
    """A hidden name beside `path` that is this process's own."""
    return path.parent / f".{path.name[:48]}.{os.getpid()}.part"


def remove_stale_temporaries(folder: Path, of: Path | None = None) -> None:
    """Delete the temporary files that killed processes left directly in `folder`, or only those `of` a file.

    Those of a process that still runs are kept. Never raises.
    """
    with suppress(OSError):
        for path in list(folder.iterdir()):
            found = _TEMPORARY.fullmatch(path.name)
            wanted = found and (of is None or found["name"][:48] == of.name[:48])
            if found and wanted and not _is_running(int(found["process"])):
                with suppress(OSError):
                    path.unlink()


def write_durably(path: Path, data: bytes | Iterable[bytes]) -> None:
    """For a file that nothing reads until it has been renamed. Raises `OSError`."""
    _write_through(path, "wb", data)


def append_durably(path: Path, data: bytes | Iterable[bytes]) -> None:
    """For a file whose reader can do without a torn tail."""
    with writing(path):
        _write_through(path, "ab", data)


def png_bytes(pixels: Array) -> bytes:
    """`pixels` has its top row first."""
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG")
    return png.getvalue()


def write_picture(path: Path, pixels: Array) -> None:
    write_atomically(path, png_bytes(pixels))


def _write_through(path: Path, mode: str, data: bytes | Iterable[bytes]) -> None:
    with path.open(mode) as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        os.fsync(file.fileno())


def _is_running(process_id: int) -> bool:
    if sys.platform == "win32":  # There, os.kill ends the process.
        synchronize, access_denied, timed_out = 0x100000, 5, 0x102
        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        handle = kernel32.OpenProcess(synchronize, False, process_id)
        if not handle:
            return ctypes.get_last_error() == access_denied
        running = bool(kernel32.WaitForSingleObject(handle, 0) == timed_out)
        kernel32.CloseHandle(handle)
        return running
    try:
        os.kill(process_id, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:  # It is another user's.
        return True
    return True

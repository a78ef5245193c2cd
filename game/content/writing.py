"""The one way that the game writes a file: whole, or not at all."""

import errno
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from game.content.problems import ContentError, Problem
from game.geometry.arrays import Array


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a full disk, a read-only folder and the like into a `ContentError` that names the file."""
    try:
        yield
    except OSError as error:
        raise ContentError(Problem(str(path), f"it can't be written: {error.strerror}.")) from error


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step. After a failure or a crash, the old file is still whole."""
    with writing(path):
        draft = path.parent / f".{path.name[:64]}.{os.getpid()}.part"
        if path.exists() and not path.is_file():
            raise OSError(errno.EISDIR, "it is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _write_through(draft, "wb", data)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def append_durably(path: Path, data: bytes) -> None:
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


def _write_through(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())

"""The one way that the game writes a file: whole, or not at all."""

import io
import os
from pathlib import Path

from PIL import Image

from game.content.problems import ContentError, Problem
from game.geometry.arrays import Array


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step. After a failure or a crash, the old file is still whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ContentError(Problem(str(path), f"it can't be written: {error.strerror}.")) from error


def write_picture(path: Path, pixels: Array) -> None:
    """Write a PNG. `pixels` has its top row first."""
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG")
    write_atomically(path, png.getvalue())

"""Keeps baked meshes on disk, so that a model is converted once and not at every start."""

import hashlib
import os
import pickle
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import platformdirs

from game.content.models.mesh import Mesh

MAX_BYTES = 256 * 2**20
"""Past this, the entries that were used longest ago are deleted."""
MAX_ENTRY_BYTES = MAX_BYTES // 8


class BakedMesh(NamedTuple):
    digests: dict[str, str]
    """Of each file that it was made from, by name."""
    mesh: Mesh


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def load(key: str) -> BakedMesh | None:
    """None if it is missing or damaged."""
    path = _path(key)
    try:
        check, _, data = path.read_bytes().partition(b" ")
    except OSError:
        return None
    with suppress(OSError):
        path.touch()
    return pickle.loads(data) if check == digest(data).encode() else None


def store(key: str, baked: BakedMesh) -> None:
    """A disk that is full or read-only costs only time."""
    path, data = _path(key), pickle.dumps(baked, pickle.HIGHEST_PROTOCOL)
    if len(data) > MAX_ENTRY_BYTES:
        return
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(digest(data).encode() + b" " + data)
        Path(file.name).replace(path)
        _prune(path.parent)


def _prune(folder: Path) -> None:
    total = 0
    for entry in sorted(os.scandir(folder), key=lambda each: -each.stat().st_mtime):
        if (total := total + entry.stat().st_size) > MAX_BYTES:
            Path(entry).unlink()


def _path(key: str) -> Path:
    """It goes with the compiled kernels, where those have been given a folder."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    root = Path(chosen, "isofront") if chosen else platformdirs.user_cache_path("isofront", appauthor=False)
    return root / "meshes" / digest(f"{_code_version()} {key}".encode())[:32]


@cache
def _code_version() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return digest(b"".join(path.read_bytes() for path in sources) + np.__version__.encode())

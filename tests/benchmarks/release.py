"""Runs a script with the last release's code, for the rows that are measured against it."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

RELEASE = "d42f0ad"
ROOT = Path(__file__).parents[2]


def release_folder():
    """A checkout named by RELEASE_CHECKOUT, or else one that is exported once, and keeps its kernels."""
    folder = Path(os.environ.get("RELEASE_CHECKOUT", ROOT / ".pytest_cache" / RELEASE))
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def output_of(script, *arguments, folder=ROOT):
    """What it prints, with `game` taken from that checkout."""
    return subprocess.check_output(
        [sys.executable, "-c", script, *map(str, arguments)], cwd=folder, text=True
    )

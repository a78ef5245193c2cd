"""Which names a file may have on every system, so that a level or a save can be shared."""

import os
import re
import shlex
import sys
from pathlib import Path

from game.content.problems import ContentError, Problem

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def exists(path: Path) -> bool:
    """Raises `OSError` where it can't tell, as in a closed folder; Python 3.14's `Path.exists` says no."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def file_name_fault(name: str) -> str | None:
    """Why Windows can't have a file of this name, as a sentence; None if it can."""
    if found := _FORBIDDEN.search(name):
        return f"Windows allows no {found[0]!r} in a file's name."
    if found := _DEVICE.match(name):
        return f'Windows keeps the name "{found[1]}" for a device.'
    if name.endswith((".", " ")):
        return "Windows drops a dot or a space from the end of a name."
    return None


def refuse_unportable(path: Path) -> None:
    """Raise `ContentError` if making `path` would take a name that some system can't have."""
    for each in (path, *path.parents):
        if os.path.isfile(each) or os.path.isdir(each):  # noqa: PTH112, PTH113 (Path's raise for long names)
            return
        if each.name not in ("", "..") and (fault := file_name_fault(each.name)):
            raise ContentError(Problem(str(path), fault, fix="Choose another name."))


def portable_file_name(text: str) -> str:
    """`text`, changed as little as it takes to be a file's name on every system."""
    name = _FORBIDDEN.sub("_", text).rstrip(". ") or "_"
    return f"_{name}" if _DEVICE.match(name) else name


def shell_quoted(path: Path) -> str:
    """For a command that the user is to paste. Windows' command prompt knows only double quotes."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))

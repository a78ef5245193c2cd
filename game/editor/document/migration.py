"""Undoes a save that was killed in release 0.1.0, which set files aside as .NAME.old and .NAME.new."""

from contextlib import suppress
from pathlib import Path

from game.editor.document.level_files import IMAGE_SUFFIXES, own_image


def undo_old_style_save(level: Path) -> None:
    """Put back each file that has an `.old` but no `.new`, if another's `.new` was still waiting."""
    paths = [*(level.with_name(own_image(level.name, key)) for key in IMAGE_SUFFIXES), level]
    old, new = ([path.with_name(f".{path.name}.{age}") for path in paths] for age in ("old", "new"))
    with suppress(OSError):
        waiting = [path.stat().st_mtime_ns for path in new if path.exists()]
        if not waiting:
            return
        for path, backup, staged in zip(paths, old, new, strict=True):
            # One that is younger than the save has been changed by hand since.
            if backup.exists() and not staged.exists() and path.stat().st_mtime_ns <= max(waiting):
                backup.replace(path)
        for path in (*old, *new):
            path.unlink(missing_ok=True)

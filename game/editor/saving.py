"""Puts a level's files on disk: all of them, or none."""

import contextlib
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from game.content.problems import ContentError, Problem
from game.content.sources import Folder
from game.content.writing import write_atomically
from game.editor.level_files import Files


def read_present(folder: Path, names: Iterable[str]) -> Files:
    """Those of the files that exist and can be read."""
    files = {}
    for name in names:
        with contextlib.suppress(ContentError):
            files[name] = Folder(folder).read(name)
    return files


def levels_using(folder: Path, image: str, besides: str) -> list[str]:
    """The other levels whose text names an image."""
    levels = read_present(folder, (path.name for path in folder.glob("*.toml") if path.name != besides))
    return sorted(name for name, text in levels.items() if image.encode() in text)


def write_together(folder: Path, files: Files) -> None:
    """Write the files that differ from what is there. After a `ContentError`, the old ones are all whole.

    Whatever needs room on the disk is done first, beside the files. Only renames touch them.
    """
    old = read_present(folder, files)
    changed = [name for name in files if files[name] != old.get(name)]

    aside = partial(_aside, folder)
    replaced: list[str] = []
    try:
        for name in changed:
            write_atomically(aside(name, "new"), files[name])
            if name in old:
                shutil.copymode(folder / name, aside(name, "new"))
            if name in old and name != changed[-1]:
                write_atomically(aside(name, "old"), old[name])
        for name in changed:
            aside(name, "new").replace(folder / name)
            replaced.append(name)
    except (ContentError, OSError) as error:
        for done in replaced:
            if done in old:
                aside(done, "old").replace(folder / done)
            else:
                (folder / done).unlink()
        reason = getattr(error.__cause__ or error, "strerror", None) or error
        raise ContentError(Problem(str(folder / name), f"it can't be written: {reason}.")) from error
    finally:
        _sweep(folder, changed)


def undo_broken_save(folder: Path, names: list[str]) -> None:
    """If a save of these files was killed among its renames, put back those that it had replaced."""
    aside = partial(_aside, folder)
    with contextlib.suppress(OSError):
        waiting = [aside(name, "new").stat().st_mtime_ns for name in names if aside(name, "new").exists()]
        for name in names if waiting else ():
            replaced = aside(name, "old").exists() and not aside(name, "new").exists()
            # One that is younger than the save has been changed by hand since.
            if replaced and (folder / name).stat().st_mtime_ns <= max(waiting):
                aside(name, "old").replace(folder / name)
        _sweep(folder, names)


def _aside(folder: Path, name: str, age: str) -> Path:
    return (folder / name).with_name(f".{Path(name).name}.{age}")


def _sweep(folder: Path, names: list[str]) -> None:
    """The old go first: one without its new would pass for a file that has been replaced."""
    for path in (_aside(folder, name, age) for age in ("old", "new") for name in names):
        with contextlib.suppress(OSError):
            path.unlink()

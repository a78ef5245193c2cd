"""Finds a level's file from its name or its path."""

import os
from pathlib import Path

from game.content.files.documents import ANY_TOML, fold_name
from game.content.files.sources import require_assets
from game.content.problems import ContentError, Problem, suggest

_exists = os.path.exists
"""Unlike Path's, it takes an overlong name or a closed folder for a missing file."""


def level_files(assets: Path) -> dict[str, Path]:
    """The levels under the assets, by name: each is NAME.toml, or else NAME/NAME.toml in a folder."""
    in_folders = [each for each in assets.glob(f"levels/[!.]*/{ANY_TOML}") if each.parent.name == each.stem]
    return {each.stem: each for each in [*in_folders, *assets.glob(f"levels/{ANY_TOML}")]}


def level_names(assets: Path) -> list[str]:
    return sorted(level_files(assets))


def level_path(level: str | Path, assets: Path) -> Path:
    """Where a level is, or would be: `level` is a name under the assets, or a path."""
    path = Path(level)
    is_path = len(path.parts) != 1 or path.suffix.casefold() == ".toml"
    if len(path.parts) == 1 and not (is_path and _exists(path)):
        wanted = fold_name(path.stem if is_path else path.name)
        files = level_files(assets)
        if names := [name for name in files if fold_name(name) == wanted]:
            return files[min(names, key=lambda name: (name != path.name, name))]
    if _exists(inside := path / f"{path.name}.toml"):
        return inside
    return path if is_path or (path.suffix and _exists(path)) else assets / "levels" / f"{level}.toml"


def find_level(level: str | Path, assets: Path) -> Path:
    """The file of a level that must exist."""
    require_assets(assets)
    path = level_path(level, assets)
    if not _exists(path):
        refuse_closed(path)
        fix = suggest(path.stem, level_names(assets))
        raise ContentError(Problem(str(path), "there is no such level.", fix=fix))
    return path.resolve() if path.is_symlink() else path


def refuse_closed(path: Path) -> None:
    """A level in a folder that we may not enter is neither missing nor new."""
    if any(_exists(each) and each.is_dir() and not os.access(each, os.X_OK) for each in path.parents):
        raise ContentError(Problem(str(path), "it can't be read: Permission denied."))

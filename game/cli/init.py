"""`isofront init`: copies the stock assets into a folder of your own."""

import argparse
from pathlib import Path

from game.content.files.file_names import shell_quoted
from game.content.problems import ContentError, Problem

SCRIPTS = "scripts"
CODE_SUFFIXES = (".py", ".pyc", ".nbi", ".nbc")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="files that are there already are kept")


def run(options: argparse.Namespace) -> int:
    from game.content.files.file_names import refuse_unportable
    from game.content.files.journal import last_saved
    from game.content.files.writing import write_atomically

    source, folder = options.assets, options.folder
    names = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    copied, kept = 0, 0
    refuse_unportable(folder)
    try:
        if folder.exists() and not folder.is_dir():
            raise ContentError(
                Problem(str(folder), "this is a file, not a folder.", fix="Give another name.")
            )
        for name in filter(_is_asset, names):
            if (folder / name).exists() or (folder / name).is_symlink():
                kept += 1
            else:
                path = source / name
                write_atomically(folder / name, last_saved(path.parent, path.name, path.read_bytes()))
                copied += 1
    except OSError as error:
        raise ContentError(Problem(str(error.filename), f"it can't be used: {error.strerror}.")) from error
    print(f"Copied {copied} files to {folder}." + (f" Kept the {kept} that were there." if kept else ""))
    assets = f"--assets {shell_quoted(folder)}"
    print(f"Next: isofront edit my_map {assets}\n      isofront check {assets}\n      isofront {assets}")
    return 0


def _is_asset(name: Path) -> bool:
    hidden = any(part.startswith((".", "__")) for part in name.parts)
    return not hidden and name.parts[0] != SCRIPTS and name.suffix not in CODE_SUFFIXES

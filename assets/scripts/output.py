"""Writes what the scripts make into the assets, but never over a file that someone has changed.

digests.json holds a digest of each file as its script last made it.
"""

import argparse
import hashlib
import json
import sys
from pathlib import Path

from game.content.files.transactions import read_present, write_together
from game.content.files.writing import write_atomically
from game.content.problems import ContentError

ASSETS = Path(__file__).resolve().parent.parent
DIGESTS = ASSETS / "scripts" / "digests.json"
MISSION_MARK = "# ---- The mission. scripts/make_missions.py keeps this part, and writes the rest. ----\n"
SCENERY_MARK = "# ---- Crystal and scenery ----\n"


def digest(name, content):
    """Git may change a text's line endings, and a mission's own part is there to be edited."""
    if name.endswith((".toml", ".json")):
        before, _, rest = content.replace(b"\r\n", b"\n").partition(MISSION_MARK.encode())
        content = before + (rest.partition(SCENERY_MARK.encode())[2] or rest)
    return hashlib.sha256(content).hexdigest()[:16]


def run(folder, makers):
    """A script's main program. `makers` has a function for each asset, which returns its files by name."""
    parser = argparse.ArgumentParser(description=f"Makes the stock {folder}, and keeps any that were edited.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(makers)}")
    parser.add_argument("--overwrite", action="store_true", help="discard the edits to the named ones")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in makers]:
        parser.error(f"nothing is called {unknown[0]}. Choose from: {', '.join(makers)}")
    if options.overwrite and not options.names:
        parser.error("--overwrite needs the names of those to overwrite")
    failed = False
    for name in options.names or makers:
        try:
            if edited := write_unless_edited(folder, makers[name](), options.overwrite):
                failed = True
                fix = f"`--overwrite {name}` discards the edits."
                print(f"Kept {name}, which has edits in {', '.join(edited)}. {fix}", file=sys.stderr)
        except ContentError as error:
            failed = True
            print(error, file=sys.stderr)
    sys.exit(1 if failed else 0)


def write_unless_edited(folder, files, overwrite):
    """Write all of one asset's files or, if any has been edited, none. Returns the names of those."""
    digests = json.loads(DIGESTS.read_bytes()) if DIGESTS.exists() else {}
    made = {f"{folder}/{name}": digest(name, content) for name, content in files.items()}
    present = {name: digest(name, content) for name, content in read_present(ASSETS / folder, files).items()}
    edited = [
        name
        for name, key in zip(files, made, strict=True)
        if ((path := ASSETS / key).exists() or path.is_symlink())
        and present.get(name, "unreadable") not in (digests.get(key), made[key])
    ]
    if edited and not overwrite:
        return edited
    write_together(ASSETS / folder, files)
    write_atomically(DIGESTS, (json.dumps(digests | made, indent=1, sort_keys=True) + "\n").encode())
    return []

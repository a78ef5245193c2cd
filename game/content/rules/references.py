"""Every place where the rules name a kind, an upgrade, a status, an ability, a faction or an armour."""

from collections.abc import Iterator

from game.content.files.documents import Spec
from game.content.files.toml_positions import KeyPath

KEY_REFERS_TO = {
    **dict.fromkeys(("based_on", "built_at", "applies_to", "starts_with", "spawn", "become"), "kind"),
    **dict.fromkeys(("status", "cure"), "status"),
    "requires": "kind or upgrade",
    "excludes": "upgrade",
    "abilities": "ability",
    "faction": "faction",
    "versus": "armour",
}


def references(spec: Spec, path: KeyPath) -> Iterator[tuple[KeyPath, str, str]]:
    """The place, the sort and the name of each, in a table and the tables within it."""
    for key, value in vars(spec).items():
        if value is None or isinstance(value, int | float):  # Most are, and it is quick to tell.
            continue
        if isinstance(value, dict):
            items = [((*path, key, name), name) for name in value]
        elif isinstance(value, list):
            items = [((*path, key, index), each) for index, each in enumerate(value)]
        else:
            items = [((*path, key), value)]
        for place, item in items:
            if isinstance(item, str) and key in KEY_REFERS_TO:
                yield place, KEY_REFERS_TO[key], item
            elif isinstance(item, Spec):
                yield from references(item, place)

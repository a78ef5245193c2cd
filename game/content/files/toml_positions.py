"""Where each table and value stands in TOML text, which must be valid. tomllib keeps no positions."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

KeyPath = tuple[str | int, ...]

_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_KEY = rf"(?:[\w-]+|{_QUOTED}|[ \t]*\.[ \t]*)+"
HEADER = re.compile(rf"(\[\[?)[ \t]*({_KEY})[ \t]*\]\]?")
_PAIR = re.compile(rf"({_KEY})[ \t]*=[ \t]*")
_LEAF = re.compile(
    rf""""{{3}}(?:[^\\]|\\.)*?"{{3,5}}|'{{3}}.*?'{{3,5}}|{_QUOTED}|\[[-+\w., ]*\]"""
    r"|[-+\w:.]+(?: [-+\w:.]+)?",
    re.DOTALL,
)
GAP = re.compile(r"(?:[\s,]|#[^\n]*)*")


@dataclass(slots=True)
class TomlPosition:
    """Where one table or value stands in the text, as character offsets."""

    lead: int
    """Where the gap before it begins."""
    key: int
    start: int
    end: int
    """Of the value; for a section, of its last one."""
    members: list[KeyPath] = field(default_factory=list)
    section: bool = False


def match_at(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found, "the text is not valid TOML"
    return found


@lru_cache(maxsize=256)
def _key_path(key: str) -> KeyPath:
    path, nested = [], tomllib.loads(f"{key} = 0")
    while nested:
        ((name, nested),) = nested.items()
        path.append(name)
    return tuple(path)


@lru_cache(maxsize=1)
def scan(text: str) -> dict[KeyPath, TomlPosition]:
    """Where every table and value is. Arrays of plain values on one line are not looked into."""
    places: dict[KeyPath, TomlPosition] = {(): TomlPosition(0, 0, 0, 0, section=True)}

    def pair(table: KeyPath, lead: int, key: int) -> int:
        found = match_at(_PAIR, text, key)
        return value(table, (*table, *_key_path(found[1])), lead, key, found.end())

    def value(owner: KeyPath, path: KeyPath, lead: int, key: int, start: int) -> int:
        place = places[path] = TomlPosition(lead, key, start, start + 1)
        places[owner].members.append(path)
        if leaf := _LEAF.match(text, start):
            place.end = leaf.end()
            return place.end
        while text[at := match_at(GAP, text, place.end).end()] not in "]}":
            if text[start] == "{":
                place.end = pair(path, place.end, at)
            else:
                place.end = value(path, (*path, len(place.members)), place.end, at, at)
        place.end = at + 1
        return place.end

    section: KeyPath = ()
    counts, done = Counter[KeyPath](), 0
    while (at := match_at(GAP, text, done).end()) < len(text):
        if header := HEADER.match(text, at):
            section, keys = (), _key_path(header[2])
            for depth, key in enumerate(keys, 1):
                section = (*section, key)
                if depth == len(keys) and header[1] == "[[":
                    counts[section] += 1
                if section in counts:
                    section = (*section, counts[section] - 1)
            places[section] = TomlPosition(done, at, at, header.end(), section=True)
        else:
            places[section].end = pair(section, done, at)
        done = places[section].end
    return places

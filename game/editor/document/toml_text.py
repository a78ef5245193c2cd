"""Changes values in TOML text, and leaves every other character as it is. The text must be valid."""

import re
from typing import Any

from game.content.files.toml_positions import GAP, HEADER, KeyPath, TomlPosition, match_at, scan
from game.content.files.toml_writing import dotted, literal, table_text

_COMMENTS_ABOVE = re.compile(r"(?:^[ \t]*#(?!:schema)[^\n]*\n)*[ \t]*\Z", re.MULTILINE)
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*((?:#[^\r\n]*)?(?:\r?\n|\Z))?")
_BLANK_LINE = re.compile(r"\n[ \t]*\r?\n\Z")
Splice = tuple[int, int, str]
"""The text that takes the place of that between two offsets."""


class TomlText:
    """TOML text with pending changes, which `str` applies. A value of None removes its key."""

    def __init__(self, text: str) -> None:
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self._added_ending = "" if text.endswith("\n") else self.newline
        self._text = text + self._added_ending
        self._places = scan(self._text)
        self._splices: list[Splice] = []
        self._inline: dict[KeyPath, dict[KeyPath, str | None]] = {}
        self._removed: set[KeyPath] = set()

    def __contains__(self, path: KeyPath) -> bool:
        return path in self._places

    def source(self, path: KeyPath) -> str:
        return self._text[self._places[path].start : self._places[path].end]

    def update(self, table: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> None:
        for key, value in new.items():
            if value != old.get(key):
                self.set_source((*table, key), None if value is None else literal(value))

    def set_source(self, path: KeyPath, source: str | None) -> None:
        """Set a value, given as TOML."""
        place = self._places.get(path)
        owner = next(path[:depth] for depth in reversed(range(len(path))) if path[:depth] in self._places)
        table = self._places[owner]
        if not table.section:
            self._inline.setdefault(owner, {})[path] = source
        elif place and source is not None:
            self._splices.append((place.start, place.end, source))
        elif place:
            self._cut(place)
        elif source is not None:
            self._insert_after(table, f"{dotted(path[len(owner) :])} = {source}\n")

    def remove(self, path: KeyPath) -> None:
        """Take out a table, with the comment lines directly above it."""
        self._removed.add(path)
        if path in self._places:
            self._cut(self._places[path])
        else:
            for member in self._members(path):
                self._cut(self._places[member])

    def add_table(self, name: str, table: dict[str, Any], after: str) -> None:
        place = self._places.get((after,))
        place = place if place and place.section else self._places[()]
        self._insert_after(place, table_text(f"\n[{name}]", table))

    def append(self, name: str, tables: list[dict[str, Any]]) -> None:
        """Add to an array of tables, in the style that it has. Call it after any `remove` from there."""
        members = self._members((name,))
        if not tables:
            return
        if (array := self._places.get((name,))) is None:
            sections = "".join(table_text(f"\n[[{name}]]", table) for table in tables)
            last = self._places[members[-1]] if members else TomlPosition(0, 0, 0, len(self._text))
            self._insert_after(last, sections)
            return
        kept = [self._places[member] for member in members if member not in self._removed]
        if kept and "," not in re.sub("#.*", "", match_at(GAP, self._text, kept[-1].end)[0]):
            self._splices.append((kept[-1].end, kept[-1].end, ","))
        close = array.end - 1
        line = self._text.rfind("\n", 0, close) + 1
        alone = not self._text[line:close].strip()
        indent = re.search(r"\n([ \t]*)\{", self._text[array.start : array.end])
        lines = "".join(f"{indent[1] if indent else '    '}{literal(table)},\n" for table in tables)
        at = line if alone else close
        self._splices.append((at, at, (lines if alone else f"\n{lines}").replace("\n", self.newline)))

    def __str__(self) -> str:
        splices = self._splices + [each for owner in self._inline for each in self._respell_inline(owner)]
        return spliced(self._text, splices, 0, len(self._text)).removesuffix(self._added_ending)

    def _members(self, table: KeyPath) -> list[KeyPath]:
        return [path for path in self._places if path and path[:-1] == table]

    def _cut(self, place: TomlPosition) -> None:
        self._splices.append((*self._span(place), ""))

    def _header_end(self, section: TomlPosition) -> int:
        return match_at(HEADER, self._text, section.key).end()

    def _span(self, place: TomlPosition) -> tuple[int, int]:
        """Its whole lines, if it has them to itself, and a table's with the comments directly above."""
        rest = match_at(_REST_OF_LINE, self._text, place.end)
        start, end = place.key, rest.end()
        line = self._text.rfind("\n", 0, start) + 1
        if rest[1] is not None and not self._text[line:start].strip():
            above = _COMMENTS_ABOVE.search(self._text, place.lead, start)
            start = above.start() if above and (place.members or place.section) else line
            if place.section and (blank := _BLANK_LINE.search(self._text, place.lead, start)):
                start = blank.start() + 1
        elif rest[1] is not None:
            end = rest.start(1)
        return start, end

    def _insert_after(self, place: TomlPosition, lines: str) -> None:
        at = match_at(_REST_OF_LINE, self._text, place.end).end()
        self._splices.append((at, at, lines.replace("\n", self.newline)))

    def _respell_inline(self, owner: KeyPath) -> list[Splice]:
        table, changes = self._places[owner], self._inline[owner]
        if all(path in self._places and source for path, source in changes.items()):
            return [(self._places[it].start, self._places[it].end, str(changes[it])) for it in changes]
        pairs = {path: self.source(path) for path in table.members} | changes
        body = ", ".join(f"{dotted(it[len(owner) :])} = {pairs[it]}" for it in pairs if pairs[it])
        return [(table.start, table.end, f"{{ {body} }}")]


def spliced(text: str, splices: list[Splice], first: int, last: int) -> str:
    """The text between two offsets, with the splices that lie there."""
    pieces, done = [], first
    # Keys come before the sections that are inserted at the same place, which begin with a line's end.
    for start, end, new in sorted(splices, key=lambda it: (it[0], it[1], it[2][:1] in "\r\n")):
        if first <= start <= last:
            pieces += [text[done:start], new]
            done = max(done, end)
    return "".join([*pieces, text[done:last]])

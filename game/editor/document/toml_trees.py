"""Turns one tree of tables and lists in TOML text into another, and keeps the text of all that is in both."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any

from game.content.files.toml_positions import KeyPath, TomlPosition
from game.content.files.toml_writing import dotted, literal
from game.editor.document.toml_text import Splice, TomlText, spliced
from game.editor.document.trees import Table, same, with_key

INDENT = "    "
MIN_LIKENESS = 0.4
MAX_COMPARISONS = 40_000
_COMMA = re.compile(r"(#[^\n]*)|[,\r]")


def with_trees(text: str, trees: Mapping[str, tuple[Any, Any]]) -> str:
    """Change tables and lists at the top of the file, from old to new. An empty one is taken out."""
    for key, (old, new) in trees.items():
        if same(old, new):
            continue
        for was, name in _renamed_keys(old, new).items() if isinstance(old, dict) else ():
            text, old = _TomlTree(text, key).renamed(was, name), with_key(old, was, name)
        text = _TomlTree(text, key).changed(old, new)
    return text


class _TomlTree(TomlText):
    """One change to what stands under one key at the top."""

    def __init__(self, text: str, key: str) -> None:
        super().__init__(text)
        self._path: KeyPath = (key,)
        self._within = {path: place for path, place in self._places.items() if path[:1] == self._path}

    def changed(self, old: Any, new: Any) -> str:
        if new and self._within and self._can_stay(self._path, old, new):
            self._change(self._path, old, new)
        else:
            self._drop(self._path)
            self._splices.append(self._insertion(self._before_triggers(), sections(self._path, new)))
        return str(self)

    def renamed(self, old: str, name: str) -> str:
        def respelt(path: KeyPath) -> KeyPath:
            return (*self._path, name, *path[2:])

        for path, place in self._under((*self._path, old)):
            if place.section:
                depth = 2 if isinstance(path[-1], int) else 1
                header = "[" * depth + _header(respelt(path)) + "]" * depth
                self._splices.append((place.key, self._header_end(place), header))
        for owner, path in self._dotted_pairs((*self._path, old)):
            place = self._within[path]
            key = self._text[place.key : place.start].rstrip(" \t").removesuffix("=").rstrip()
            self._splices.append((place.key, place.key + len(key), dotted(respelt(path)[len(owner) :])))
        return str(self)

    def _can_stay(self, path: KeyPath, old: Any, new: Any) -> bool:
        """Whether the headers or the dotted keys that spell the old value can spell the new one."""
        if (place := self._within.get(path)) and not place.section:
            return True
        if isinstance(old, dict):
            return isinstance(new, dict) and bool(new or place)
        return _is_tables(new)

    def _change(self, path: KeyPath, old: Any, new: Any) -> None:
        if same(old, new):
            return
        if (place := self._within.get(path)) and not place.section:
            self._splices.append((place.start, place.end, self._inline_text(path, old, new)))
        elif isinstance(old, dict):
            self._change_table(path, old, new)
        else:
            self._change_sections(path, old, new)

    def _change_table(self, path: KeyPath, old: Table, new: Table) -> None:
        added = {key: value for key, value in new.items() if key not in old}
        for key, was in old.items():
            if key in new and self._can_stay((*path, key), was, new[key]):
                self._change((*path, key), was, new[key])
            else:
                self._drop((*path, key))
                added |= {key: new[key]} if key in new else {}
        if added:
            self._add(path, added)

    def _add(self, path: KeyPath, added: Table) -> None:
        spans = self._section_spans(path)
        owner = path if path in self._within else next((it for it, _ in self._dotted_pairs(path)), None)
        if len(path) == 1 and _is_tables(list(added.values())):
            self._splices.append(
                self._insertion(spans[-1][1] if spans else self._before_triggers(), sections(path, added))
            )
        elif owner is None:
            self._splices.append(self._insertion(spans[0][0], _section(f"[{_header(path)}]", added)))
        else:
            self._insert_after(self._places[owner], _lines(path[len(owner) :], added))

    def _change_sections(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        sources = _sources(old, new)
        runs = SequenceMatcher(None, range(len(old)), sources, autojunk=False).get_matching_blocks()
        staying = {run.a + step for run in runs for step in range(run.size)}
        at = self._section_spans((*path, min(staying, default=0)))[0][0]
        for source, item in zip(sources, new, strict=True):
            if source is None:
                self._splices.append(self._insertion(at, sections(path, [item])))
                continue
            first = len(self._splices)
            self._change((*path, source), old[source], item)
            if source in staying:
                at = self._section_spans((*path, source))[-1][1]
                continue
            own, self._splices[first:] = self._splices[first:], []
            text = "".join(spliced(self._text, own, *span) for span in self._section_spans((*path, source)))
            self._splices.append((at, at, self.newline + text.lstrip("\r\n")))
        for index in set(range(len(old))) - staying:
            self._drop((*path, index))

    def _inline_text(self, path: KeyPath, old: Any, new: Any) -> str:
        members = self._within[path].members
        if same(old, new):
            return self.source(path)
        if not members or type(old) is not type(new) or any(len(it) > len(path) + 1 for it in members):
            return _spread(new).replace("\n", self.newline)
        if isinstance(new, dict):
            sources: list[Any] = [key if key in old else None for key in new]
            items = list(new.values())
        else:
            sources, items = _sources(old, new), new
        texts = [
            literal(item) if source is None else self._inline_text((*path, source), old[source], item)
            for source, item in zip(sources, items, strict=True)
        ]
        if sources == [each[-1] for each in members]:
            place, places = self._within[path], [self._within[each] for each in members]
            splices = [(it.start, it.end, text) for it, text in zip(places, texts, strict=True)]
            return spliced(self._text, splices, place.start, place.end)
        if isinstance(new, dict):
            return (
                f"{{ {', '.join(f'{dotted((key,))} = {it}' for key, it in zip(new, texts, strict=True))} }}"
            )
        return self._array_text(path, sources, texts, spread=len(new) > 1 and _is_tables(new))

    def _array_text(self, path: KeyPath, sources: list[int | None], texts: list[str], spread: bool) -> str:
        """Each item keeps the comments above it and beside it."""
        array = self._within[path]
        places = [self._within[each] for each in array.members]
        bounds = [*((it.lead, it.key) for it in places), (places[-1].end, array.end - 1)]
        gaps = [_COMMA.sub(lambda it: (it[1] or "").rstrip("\r"), self._text[a:b]) for a, b in bounds]
        if not spread and "\n" not in "".join(gaps):
            return f"[{', '.join(texts)}]"
        beside, broken, above = zip(*(gap.partition("\n") for gap in gaps), strict=True)
        indent = above[0].rpartition("\n")[2] if broken[0] else INDENT
        text = f"[{beside[0].rstrip()}{self.newline}"
        for source, item in zip(sources, texts, strict=True):
            lead = above[source] if source is not None and broken[source] else indent
            comment = "" if source is None else beside[source + 1].rstrip()
            text += lead.replace("\n", self.newline) + f"{item},{comment}{self.newline}"
        return str(text + above[-1].replace("\n", self.newline) + "]")

    def _drop(self, path: KeyPath) -> None:
        self._splices += [(start, end, "") for start, end in self._section_spans(path)]
        for _, each in self._dotted_pairs(path):
            self._cut(self._within[each])

    def _under(self, path: KeyPath) -> list[tuple[KeyPath, TomlPosition]]:
        return [(each, place) for each, place in self._within.items() if each[: len(path)] == path]

    def _dotted_pairs(self, path: KeyPath) -> list[tuple[KeyPath, KeyPath]]:
        """The keys at or under `path` that stand in a section around it, each after that section."""
        around = (path[:depth] for depth in range(len(path)) if path[:depth] in self._places)
        return [(it, each) for it in around for each in self._places[it].members if each[: len(path)] == path]

    def _section_spans(self, path: KeyPath) -> list[tuple[int, int]]:
        """The text of the sections at or under `path`. Neighbours make one span, with all between them."""
        spans: list[tuple[int, int]] = []
        last_end = -1
        for place in (each for _, each in self._under(path) if each.section):
            start, end = self._span(place)
            spans.append((spans.pop()[0] if place.lead == last_end else start, end))
            last_end = place.end
        return spans

    def _before_triggers(self) -> int:
        first = self._places.get(("triggers", 0))
        return self._span(first)[0] if first and first.section else len(self._text)

    def _insertion(self, at: int, text: str) -> Splice:
        return at, at, text.replace("\n", self.newline)


def sections(path: KeyPath, value: Any) -> str:
    """A list of tables, a table of tables or a table, under headers. Each begins with a blank line."""
    if isinstance(value, list):
        return "".join(_section(f"[[{_header(path)}]]", each) for each in value)
    if _is_tables(list(value.values())):
        return "".join(_section(f"[{_header((*path, name))}]", each) for name, each in value.items())
    return _section(f"[{_header(path)}]", value) if value else ""


def _section(header: str, table: Table) -> str:
    return f"\n{header}\n{_lines((), table)}"


def _header(path: KeyPath) -> str:
    return dotted(tuple(key for key in path if isinstance(key, str)))


def _lines(prefix: KeyPath, table: Table) -> str:
    pairs = sorted(table.items(), key=lambda pair: _is_tables(pair[1]))
    return "".join(f"{dotted((*prefix, key))} = {_spread(it)}\n" for key, it in pairs if it is not None)


def _spread(value: Any) -> str:
    """Several tables get a line each."""
    if _is_tables(value) and len(value) > 1:
        return "".join(["[\n", *(f"{INDENT}{literal(each)},\n" for each in value), "]"])
    return literal(value)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _renamed_keys(old: Table, new: Table) -> dict[str, str]:
    """Those that are gone, with the new ones that stand in their places."""
    before, after = list(old), list(new)
    pairs = (
        pair
        for _, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        for pair in zip(before[start:end], after[first:last], strict=False)
    )
    return {was: now for was, now in pairs if was not in new and now not in old}


def _sources(old: list[Any], new: list[Any]) -> list[int | None]:
    """The old item that each new one was: an equal one, or the most alike, or the one in its place."""
    before, after = list(map(repr, old)), list(map(repr, new))
    sources: dict[int, int] = {}
    free = set(range(len(old)))

    def match(pairs: Iterable[tuple[int, int]]) -> None:
        for index, source in pairs:
            if index not in sources and source in free:
                sources[index] = source
                free.remove(source)

    runs = SequenceMatcher(None, after, before, autojunk=False).get_matching_blocks()
    match((run.a + step, run.b + step) for run in runs for step in range(run.size))
    left = [index for index in range(len(new)) if index not in sources]
    if len(left) * len(free) <= MAX_COMPARISONS:
        words = {text: set(re.findall(r"\w+|$", text)) for text in (*before, *after)}
        pairs = (
            (index, source, words[after[index]], words[before[source]]) for index in left for source in free
        )
        ranked = [
            (-len(a & b) / len(a | b), abs(index - source), index, source) for index, source, a, b in pairs
        ]
        match((index, source) for score, _, index, source in sorted(ranked) if -score >= MIN_LIKENESS)
    match((index, index) for index in left)
    return [sources.get(index) for index in range(len(new))]

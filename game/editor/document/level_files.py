"""Turns a draft into a level's files: those that it was opened from, with the fewest changes."""

import codecs
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game.content.files.documents import Document, Spec
from game.content.files.sources import Folder
from game.content.levels.level import TerrainSpec
from game.content.levels.scenario import Scenario, read_partial_scenario
from game.content.levels.terrain import Surface
from game.content.levels.terrain_files import SYMBOLS
from game.content.levels.terrain_images import heightmap_png, surfaces_png
from game.content.problems import ContentError
from game.content.rules.ruleset import SECTIONS
from game.editor.document.draft import LEVEL_KEYS, TREES, Draft, entity_keys
from game.editor.document.toml_text import TomlText
from game.editor.document.toml_trees import with_trees
from game.geometry.arrays import Array

Files = dict[str, bytes]
"""A level's text and its terrain's images, by their names in its folder."""
IMAGE_SUFFIXES = {"heightmap": ".height.png", "surfaces": ".surfaces.png"}
_TEXT_ROW = re.compile(f"[{re.escape(''.join(SYMBOLS))}]+")


@dataclass(frozen=True, eq=False)
class OpenedLevel:
    """A level's files and draft as they were opened. Saving writes only what differs from these."""

    name: str
    files: Files
    terrain: TerrainSpec
    draft: Draft

    @classmethod
    def of(cls, scenario: Scenario) -> "OpenedLevel":
        terrain = scenario.level.terrain
        names = filter(None, (scenario.file_name, terrain.heightmap, terrain.surfaces))
        files = {name: scenario.folder.read(name) for name in names}
        return cls(scenario.file_name, files, terrain, Draft.of(scenario))


@dataclass(frozen=True)
class FolderWithEdits(Folder):
    """A level's folder, read as if the unsaved `files` had been written to it."""

    files: Files

    def read(self, name: str) -> bytes:
        return self.files[name] if name in self.files else super().read(name)


def scenario_of(files: Files, path: Path, assets: Path) -> Scenario:
    """The level at `path` as if `files` were saved there. Faults that the editor can mend are allowed."""
    scenario, problems = read_partial_scenario(path.name, FolderWithEdits(path.parent, files), Folder(assets))
    if scenario is None or not _can_be_mended(scenario.document):
        raise ContentError(*problems)
    return scenario


def _can_be_mended(document: Document) -> bool:
    """It may name unknown things, place them off the map, and have any fault within a table of its trees."""
    if not all(path == ("rules",) or (path[0] in TREES and path[1:]) for path in document.dropped):
        return False
    named = [table for section in SECTIONS for table in document.data.get(section, {}).values()]
    tables = (*document.data.get("triggers", ()), *named)
    return "rules" not in document.data and all(isinstance(each, dict) for each in tables)


def own_image(level: str, key: str) -> str:
    return Path(level).stem + IMAGE_SUFFIXES[key]


def level_files(opened: OpenedLevel, draft: Draft, name: str) -> Files:
    """The files of `draft` as the level called `name`. Its text comes last."""
    original, was = opened.files[opened.name], opened.draft
    text = TomlText(original.decode("utf-8-sig"))
    text.update((), *({key: getattr(each, key) for key in LEVEL_KEYS} for each in (was, draft)))
    images = _write_terrain(text, opened, draft, name)
    if draft.view and was.view:
        text.update(("view",), was.view.model_dump(), draft.view.model_dump())
    elif draft.view:
        text.add_table("view", draft.view.model_dump(exclude_defaults=True), after="terrain")
    elif was.view:
        text.remove(("view",))
    if draft.seats != was.seats:
        listed = ("players", 0) in text
        _write_specs(text, "players", was.seats if listed else (), draft.seats)
    _write_specs(text, "regions", was.regions, draft.regions)
    _write_entities(text, was.entities[was.listed], draft)
    trees = {key: (getattr(was, key), getattr(draft, key)) for key in TREES}
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    return {**images, name: mark + with_trees(str(text), trees).encode()}


def _write_specs(text: TomlText, name: str, old: Sequence[Spec | None], new: Sequence[Spec | None]) -> None:
    for index, was in enumerate(old):
        if was and index < len(new) and (now := new[index]):
            text.update((name, index), was.model_dump(), now.model_dump())
        else:
            text.remove((name, index))
    text.append(name, [each.model_dump() for each in new[len(old) :] if each])


def _write_entities(text: TomlText, old: Array, draft: Draft) -> None:
    new = draft.entities
    for row in np.flatnonzero(old != new[: len(old)]).tolist():
        if new["present"][row]:
            text.update(("entities", row), entity_keys(old[row]), entity_keys(new[row]))
        else:
            text.remove(("entities", row))
    text.append("entities", [entity_keys(row) for row in new[len(old) :][draft.listed[len(old) :]]])


def _write_terrain(text: TomlText, opened: OpenedLevel, draft: Draft, name: str) -> Files:
    spec, was, images = opened.terrain, opened.draft, Files()
    keys: dict[str, Any] = {"water_level": draft.water_level}
    if spec.size is not None:
        keys["size"] = list(draft.size)

    def image(key: str, touched: bool, png: Callable[[], bytes]) -> None:
        # An image under another name may be the designer's source, or another level's: it is never changed.
        old = getattr(spec, key)
        if touched or old:
            keys[key] = own_image(name, key) if touched or old == own_image(opened.name, key) else old
            images[keys[key]] = png() if touched else opened.files[old]

    peak, resized = float(draft.heights.max()), draft.size != was.size
    white = keys["max_height"] = draft.max_height if peak <= draft.max_height + 1e-4 else math.ceil(peak)
    shares = draft.heights.astype(float) / (white or 1)
    sculpted = resized or not np.allclose(shares, was.heights / (was.max_height or 1), rtol=0, atol=1e-6)
    image("heightmap", sculpted and bool(spec.heightmap or peak), lambda: heightmap_png(shares))

    painted = resized or not np.array_equal(draft.surfaces, was.surfaces)
    in_text = list(SYMBOLS.values()) if spec.rows is not None else [Surface.NATURAL]
    needs_image = painted and bool(spec.surfaces or not np.isin(draft.surfaces, in_text).all())
    image("surfaces", needs_image, lambda: surfaces_png(draft.surfaces))
    if painted and spec.rows is not None:
        text.set_source(("terrain", "rows"), _rewritten_rows(text, was, draft))
    text.update(("terrain",), spec.model_dump(), keys)
    return images


def _rewritten_rows(text: TomlText, was: Draft, draft: Draft) -> str:
    source = text.source(("terrain", "rows"))
    symbols = {surface: symbol for symbol, surface in SYMBOLS.items()}
    cells = np.array([symbols.get(each, symbols[Surface.NATURAL]) for each in Surface])[draft.surfaces[::-1]]
    old = _TEXT_ROW.findall(source)
    if draft.size != was.size or [len(row) for row in old] != [draft.size[0]] * draft.size[1]:
        return text.newline.join(['"""', *map("".join, cells.tolist()), '"""'])
    cells = np.where((draft.surfaces == was.surfaces)[::-1], [list(row) for row in old], cells)
    rows = map("".join, cells.tolist())
    return _TEXT_ROW.sub(lambda _: next(rows), source)

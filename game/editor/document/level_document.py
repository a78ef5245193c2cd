"""A level that is open for editing: opening, saving, and taking up changes that other programs make."""

import contextlib
import os
from pathlib import Path

from game.content.files.file_names import refuse_unportable
from game.content.files.sources import Folder
from game.content.files.toml_writing import literal
from game.content.files.transactions import clean_up_after_kill, read_present, write_together
from game.content.levels.paths import refuse_closed
from game.content.levels.scenario import Scenario, read_scenario
from game.content.models.mesh import Mesh
from game.content.problems import ContentError, Problem
from game.content.rules.ruleset import SECTIONS, Rules
from game.editor.document.draft import Draft
from game.editor.document.history import UndoHistory, differences
from game.editor.document.level_files import (
    IMAGE_SUFFIXES,
    Files,
    FolderWithEdits,
    OpenedLevel,
    level_files,
    own_image,
    scenario_of,
)
from game.editor.document.merging import merge
from game.editor.document.migration import undo_old_style_save
from game.editor.document.own_rules import usable_rules
from game.editor.document.recovery import UnsavedWork

SCHEMA = "../schemas/level.json"
NEW_LEVEL = """\
{schema}format = 1
name = {name}
fog = true
victory = "hq"

[terrain]
size = [128, 128]

[[players]]
control = "human"
credits = 500

[[players]]
control = "normal"
credits = 500
"""


def read_level(path: Path, assets: Path) -> Scenario:
    """The level at `path`, or a new one if there is none. Raises `ContentError`."""
    real_path = _real_path(path)
    clean_up_after_kill(real_path.parent)
    if os.path.lexists(path):
        undo_old_style_save(real_path)
        return scenario_of({}, real_path, assets)
    if path.suffix.casefold() != ".toml":
        raise ContentError(Problem(str(path), "a level's file must end in .toml."))
    schema = f"#:schema {SCHEMA}\n" if os.path.lexists(os.path.normpath(path.parent / SCHEMA)) else ""
    text = NEW_LEVEL.format(schema=schema, name=literal(path.stem.replace("_", " ").title()))
    return scenario_of({path.name: text.encode(errors="replace")}, path, assets)


def _real_path(path: Path) -> Path:
    """With links followed. A bad name is refused first, since Windows would follow "con" to a device."""
    refuse_closed(path)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for an overlong name)
        refuse_unportable(path)
        refuse_unportable(path.parent / path.stem)
    return Path(os.path.realpath(path))


def levels_using(folder: Path, image: str, besides: str) -> list[str]:
    """The other levels whose text names an image."""
    levels = read_present(folder, (path.name for path in folder.glob("*.toml") if path.name != besides))
    return sorted(name for name, text in levels.items() if image.encode() in text)


class LevelDocument:
    """An open level: its undo history, and what its files held when they were last read or written."""

    def __init__(self, path: Path, assets: Path) -> None:
        """Open a level, or start one if there is none at `path`. Raises `ContentError`."""
        self.path, self.assets = _real_path(path), assets
        self.disk: Files = {}
        """What the level's folder holds, as far as the editor knows."""
        self.has_conflict = False
        """Whether the files have changed in a way that can't be joined with the unsaved edits."""
        self._saved: Draft | None = None
        self._unsaved: tuple[object, bool] = (None, False)
        self._meshes: tuple[Mesh, ...] = ()
        self.revert()

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def rules(self) -> Rules:
        """With the sound parts of the level's own tables, as of the last finished edit."""
        self._follow_tables()
        return self._rules

    @property
    def meshes(self) -> tuple[Mesh, ...]:
        """The same object until one of them changes."""
        self._follow_tables()
        return self._meshes

    @property
    def unsaved(self) -> bool:
        drafts = (self._saved, self.draft)
        if self._unsaved[0] != drafts:
            self._unsaved = drafts, self._saved is None or bool(differences(self._saved, self.draft))
        return self._unsaved[1]

    def files(self, path: Path | None = None) -> Files:
        return level_files(self.opened, self.draft, (path or self.path).name)

    def scenario(self) -> Scenario:
        """The level as it would load if it were saved now. Raises `ContentError` if it wouldn't."""
        return read_scenario(
            self.path.name, FolderWithEdits(self.path.parent, self.files()), Folder(self.assets)
        )

    def revert(self) -> None:
        """Drop all edits, and take what is on disk."""
        self._adopt(read_level(self.path, self.assets))
        if not os.path.lexists(self.path):
            self.disk = {}

    def restore(self, recovered: UnsavedWork) -> None:
        self._adopt(scenario_of(recovered.work, self.path, self.assets))
        self.disk, self._saved = recovered.disk, None
        self.has_conflict = read_present(self.path.parent, self.disk) != self.disk

    def reload(self) -> None:
        """Take up outside changes, but never over unsaved edits. A `ContentError` changes nothing."""
        if read_present(self.path.parent, self.disk) == self.disk:
            self._refresh_rules()
            self.has_conflict = False
            return
        scenario, mine = scenario_of({}, self.path, self.assets), self.draft
        if not self.unsaved:
            self._adopt(scenario)
            return
        base = Draft.of(scenario_of(self.disk, self.path, self.assets))
        if self._saved and (merged := merge(self._saved, mine, base, Draft.of(scenario))):
            self._adopt(scenario)
            self.history.edit("Unsaved edits", merged)
        else:
            self._refresh_rules()
            self.has_conflict = True

    def is_unchanged_file(self, path: Path) -> bool:
        """Whether a file is one of the level's, and just as the editor last read or wrote it."""
        folder = self.path.parent
        names = [name for name in self.disk if (folder / name).resolve() == path.resolve()]
        return not self.has_conflict and any(
            self.disk[name] == it for name, it in read_present(folder, names).items()
        )

    def overwrite_warnings(self, files: Files, path: Path) -> list[str]:
        """A sentence for each thing of someone else's that saving `files` at `path` would overwrite."""
        clean_up_after_kill(path.parent)
        known, found = self.disk if path == self.path else {}, []
        present = read_present(path.parent, files)
        for name in files:
            content = present.get(name)
            if content == files[name] or not os.path.lexists(path.parent / name):
                continue
            if name not in known or content is None:
                found.append(f"{name} exists already.")
            elif content != known[name]:
                found.append(f"{name} was changed outside the editor.")
            elif name != path.name and (others := levels_using(path.parent, name, path.name)):
                found.append(f"{name} is also used by {', '.join(others)}.")
        return found

    def save(self, files: Files, path: Path) -> None:
        """Write what `files(path)` gave. A `ContentError` leaves the edits and the old files whole."""
        write_together(path.parent, files)
        if path == self.path:
            self._drop_images_no_longer_used(files)
        self.path, self.disk, self._saved, self.has_conflict = path, files, self.draft, False

    def _adopt(self, scenario: Scenario) -> None:
        opened = OpenedLevel.of(scenario)
        self._read_rules(opened.draft)
        self.opened = opened
        self.history = UndoHistory(self.opened.draft)
        self.disk, self._saved, self.has_conflict = self.opened.files, self.opened.draft, False

    def _read_rules(self, draft: Draft) -> None:
        tables = {section: getattr(draft, section) for section in SECTIONS}
        self._rules, meshes = usable_rules(tables, self.path, self.assets)
        if list(map(id, meshes)) != list(map(id, self._meshes)):
            self._meshes = meshes
        self._ruled = draft

    def _refresh_rules(self) -> None:
        self._read_rules(self.history.committed)

    def _follow_tables(self) -> None:
        was, draft = self._ruled, self.history.committed
        if draft is not was:
            self._ruled = draft
            if any(getattr(draft, section) is not getattr(was, section) for section in SECTIONS):
                with contextlib.suppress(ContentError):  # The check reports the assets' faults.
                    self._refresh_rules()

    def _drop_images_no_longer_used(self, files: Files) -> None:
        """Only those that the editor made itself, and that nothing has changed or taken up since."""
        made = {own_image(self.path.name, key) for key in IMAGE_SUFFIXES} - {*files, *self.opened.files}
        for name, content in read_present(self.path.parent, made).items():
            if content == self.disk.get(name) and not levels_using(self.path.parent, name, self.path.name):
                with contextlib.suppress(OSError):
                    (self.path.parent / name).unlink()

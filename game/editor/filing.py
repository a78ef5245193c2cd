"""Saving, reverting and leaving. Nothing of the designer's is overwritten or dropped without a question."""

import re
from collections.abc import Callable
from pathlib import Path

from game.content.problems import UserError
from game.editor.dialogs import Dialog, images_near, typed_path
from game.editor.level_files import Files
from game.editor.map_edits import with_heightmap
from game.editor.recovery import drop_recovery, read_recovery
from game.editor.reviewer import Reviewer
from game.editor.saving import read_present
from game.editor.workbench import Workbench

_LEVEL_NAME = re.compile(r"\w[\w \-]{0,63}")


class Filing:
    def __init__(self, bench: Workbench, reviewer: Reviewer) -> None:
        self._bench, self._document, self._reviewer = bench, bench.document, reviewer
        self.dialog: Dialog | None = None
        self.keep_backup = False
        """Whether the backup is an earlier run's, which the designer has neither restored nor discarded."""
        self._image_folder = self._document.path.resolve().parent

    def answer(self, label: str) -> None:
        """If the answer fails, the question stays and says why."""
        dialog, self.dialog = self.dialog, None
        try:
            if dialog and label in dialog.answers:
                dialog.answers[label](dialog.typed or "")
        except UserError as error:
            assert dialog
            self.dialog, dialog.error = dialog, _brief(error)

    def report(self, error: UserError) -> None:
        self.dialog = Dialog("That didn't work", "Your edits are all still here.", {}, "Close")
        self.dialog.error = _brief(error)

    def save(self, path: Path | None = None, then: Callable[[], object] = lambda: None) -> None:
        document = self._document
        document.history.commit()
        target = path or document.path
        files = document.files(target)

        def write(files: Files) -> None:
            backup = self._reviewer.backup
            document.save(files, target)
            drop_recovery(backup)
            self._bench.say(f"Saved {target}")
            then()

        if hazards := document.hazards(files, target):
            answers = {
                "Overwrite": lambda _: write(document.files(target)),
                "Save as": lambda _: self.save_as(),
            }
            self.dialog = Dialog("Overwrite?", "\n".join(hazards), answers)
        else:
            write(files)

    def save_as(self) -> None:
        text, name = f"A name for the level, in {self._document.path.parent}", self._document.path.stem
        self.dialog = Dialog("Save as", text, {"Save": lambda it: self.save(self._path_of(it))}, typed=name)

    def open(self, then: Callable[[Path], None]) -> None:
        def levels(_: str) -> dict[str, str]:
            return {path.stem: path.stem for path in sorted(self._document.path.parent.glob("[!.]*.toml"))}

        def answer(typed: str) -> None:
            listed = self._document.path.with_name(f"{typed}.toml") if typed in levels(typed) else None
            path = listed or self._path_of(typed)
            self.leave(lambda: then(path))

        text = "Choose a level, or type a new name to start one."
        self.dialog = Dialog("Open or start a level", text, {"Open": answer}, typed="", suggest=levels)

    def revert(self) -> None:
        def answer(_: str) -> None:
            self._document.revert()
            self._bench.select([])

        text = "This drops your unsaved edits, and loads what is on disk."
        self.dialog = Dialog("Revert?", text, {"Revert": answer})

    def leave(self, then: Callable[[], None]) -> None:
        self._document.history.commit()
        if not self._document.unsaved:
            then()
            return
        answers = {"Save": lambda _: self.save(then=then), "Discard": lambda _: then()}
        self.dialog = Dialog("Save your edits?", f"{self._document.path.name} has unsaved edits.", answers)

    def import_heightmap(self) -> None:
        def answer(typed: str) -> None:
            image = typed_path(typed)
            self._bench.edit("Import heightmap", with_heightmap(self._bench.draft, image))
            self._image_folder = image.parent

        text = "It is stretched over the map, north up. Black is 0, and white is Max height."
        self.dialog = Dialog(
            "Import a heightmap",
            text,
            {"Import": answer},
            typed=f"{self._image_folder}/",
            suggest=images_near,
        )

    def offer_recovery(self) -> None:
        backup, document = self._reviewer.backup, self._document
        if not backup or not (recovered := read_recovery(backup)):
            return
        if read_present(document.path.parent, recovered.work) == recovered.work:
            drop_recovery(backup)
            return

        def restore(_: str) -> None:
            document.restore(recovered)
            self.keep_backup = False

        def discard(_: str) -> None:
            drop_recovery(backup)
            self.keep_backup = False

        self.keep_backup = True
        text = f"The editor closed while {document.path.name} had unsaved edits."
        self.dialog = Dialog(
            "Restore unsaved work?", text, {"Restore": restore, "Discard": discard}, cancel=None
        )

    def _path_of(self, typed: str) -> Path:
        name = typed.strip().removesuffix(".toml")
        if not _LEVEL_NAME.fullmatch(name):
            raise UserError("A level's name has 1 to 64 letters, digits, spaces, hyphens or underscores.")
        return self._document.path.with_name(f"{name}.toml")


def _brief(error: UserError) -> str:
    return "\n".join(str(error).splitlines()[:6])[:1000]

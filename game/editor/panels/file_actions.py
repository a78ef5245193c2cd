"""Saving, reverting and leaving. Nothing of the designer's is overwritten or dropped without a question."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from game.content.files.file_names import file_name_fault
from game.content.files.transactions import read_present
from game.content.problems import UserError
from game.editor.context import EditorContext
from game.editor.document.backup import BackgroundBackup
from game.editor.document.level_files import Files
from game.editor.document.map_edits import with_heightmap
from game.editor.document.recovery import RecoveryFile, UnsavedWork, recovery_files
from game.editor.panels.dialogs import EditorDialog, images_near, typed_path

_LEVEL_NAME = re.compile(r"\w[\w \-]{0,63}")


class FileActions:
    """Save, open, revert, import and recovery, with the dialog that is open for them."""

    def __init__(self, context: EditorContext, backup: BackgroundBackup) -> None:
        self._context, self._document, self._backup = context, context.document, backup
        self.dialog: EditorDialog | None = None
        self._offered: RecoveryFile | None = None
        """The recovery file that a dialog is asking about, claimed so that no other editor offers it."""
        self._image_folder = self._document.path.resolve().parent

    def answer(self, label: str) -> None:
        """Act on a button of the dialog. If that fails, the dialog stays and says why."""
        dialog, self.dialog = self.dialog, None
        try:
            if dialog and label in dialog.answers:
                dialog.answers[label](dialog.typed or "")
        except UserError as error:
            assert dialog
            self.dialog, dialog.error = dialog, _brief(error)

    def report(self, error: UserError) -> None:
        self.dialog = EditorDialog("That didn't work", "Your edits are all still here.", {}, "Close")
        self.dialog.error = _brief(error)

    def save(self, path: Path | None = None, then: Callable[[], object] = lambda: None) -> None:
        document = self._document
        document.history.commit()
        target = path or document.path
        files = document.files(target)

        def write(files: Files) -> None:
            document.save(files, target)
            self._backup.discard()
            self._context.show_message(f"Saved {target}")
            then()

        if overwrite_warnings := document.overwrite_warnings(files, target):
            answers = {
                "Overwrite": lambda _: write(document.files(target)),
                "Save as": lambda _: self.save_as(),
            }
            self.dialog = EditorDialog("Overwrite?", "\n".join(overwrite_warnings), answers)
        else:
            write(files)

    def save_as(self) -> None:
        text, name = f"A name for the level, in {self._document.path.parent}", self._document.path.stem
        self.dialog = EditorDialog(
            "Save as", text, {"Save": lambda it: self.save(self._path_of(it))}, typed=name
        )

    def open(self, then: Callable[[Path], None]) -> None:
        def levels(_: str) -> dict[str, str]:
            return {path.stem: path.stem for path in sorted(self._document.path.parent.glob("[!.]*.toml"))}

        def answer(typed: str) -> None:
            listed = self._document.path.with_name(f"{typed}.toml") if typed in levels(typed) else None
            path = listed or self._path_of(typed)
            self.leave(lambda: then(path))

        text = "Choose a level, or type a new name to start one."
        self.dialog = EditorDialog("Open or start a level", text, {"Open": answer}, typed="", suggest=levels)

    def revert(self) -> None:
        def answer(_: str) -> None:
            self._document.revert()
            self._context.select([])

        text = "This drops your unsaved edits, and loads what is on disk."
        self.dialog = EditorDialog("Revert?", text, {"Revert": answer})

    def leave(self, then: Callable[[], None]) -> None:
        self._document.history.commit()
        if not self._document.unsaved:
            then()
            return
        answers = {"Save": lambda _: self.save(then=then), "Discard": lambda _: then()}
        self.dialog = EditorDialog(
            "Save your edits?", f"{self._document.path.name} has unsaved edits.", answers
        )

    def import_heightmap(self) -> None:
        def answer(typed: str) -> None:
            image = typed_path(typed)
            self._context.edit("Import heightmap", with_heightmap(self._context.draft, image))
            self._image_folder = image.parent

        text = "It is stretched over the map, north up. Black is 0, and white is Max height."
        self.dialog = EditorDialog(
            "Import a heightmap",
            text,
            {"Import": answer},
            typed=f"{self._image_folder}/",
            suggest=images_near,
        )

    def offer_recovery(self) -> None:
        """Ask about the newest unsaved work on this level that no running editor has."""
        user_folder, level = self._backup.user_folder, self._document.path
        for file in recovery_files(user_folder, level) if user_folder else ():
            if not file.claim():
                continue
            if not (unsaved := file.read()):
                file.release()
            elif read_present(level.parent, unsaved.work) == unsaved.work:
                file.delete()
            else:
                self._ask_to_restore(file, unsaved)
                return

    def release_offered(self) -> None:
        """Keep the work that was offered, for the next time that the level is opened."""
        if self._offered:
            self._offered.release()
        self._offered = None

    def _ask_to_restore(self, file: RecoveryFile, unsaved: UnsavedWork) -> None:
        def restore(_: str) -> None:
            self._document.restore(unsaved)
            self._backup.adopt(file)
            self._offered = None

        def discard(_: str) -> None:
            file.delete()
            self.offer_recovery()

        self._offered = file
        when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(file.written_at))
        text = f"An editor closed while {self._document.path.name} had unsaved edits, from {when}."
        answers = {"Restore": restore, "Discard": discard, "Later": lambda _: self.release_offered()}
        self.dialog = EditorDialog("Restore unsaved work?", text, answers, cancel=None)

    def _path_of(self, typed: str) -> Path:
        name = typed.strip().removesuffix(".toml")
        if not _LEVEL_NAME.fullmatch(name):
            raise UserError("A level's name has 1 to 64 letters, digits, spaces, hyphens or underscores.")
        if fault := file_name_fault(name):
            raise UserError(f"{fault} Choose another name.")
        return self._document.path.with_name(f"{name}.toml")


def _brief(error: UserError) -> str:
    return "\n".join(str(error).splitlines()[:6])[:1000]

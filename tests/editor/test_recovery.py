"""Unsaved work outlives a crash, however many editors have the level open."""

import hashlib
import os
import shutil
import zipfile

import pytest

from game.content.problems import ContentError


@pytest.fixture
def user(tmp_path):
    return tmp_path / "user"


def rename(editor, name):
    editor.use("tab.map")
    editor.fill("map.name", name)
    editor.screen.backup.finish()


def after_a_crash(user):
    """The user's folder as it would be if every editor were killed now."""
    copy = user.with_name("crashed")
    (copy / "unsaved").mkdir(parents=True)
    for path in (user / "unsaved").iterdir():
        # A lock is empty, and Windows lets no one else read it.
        (copy / "unsaved" / path.name).write_bytes(b"" if path.suffix == ".lock" else path.read_bytes())
        shutil.copystat(path, copy / "unsaved" / path.name)
    return copy


def test_unsaved_work_survives_a_crash(open_editor, level, user):
    before = level.read_text()
    rename(open_editor(user_folder=user), "Dale")

    editor = open_editor(user_folder=(user := after_a_crash(user)))
    editor.use("dialog.restore")
    assert level.read_text() == before
    editor.press("ctrl+s")
    assert level.read_text() == before.replace("'Valley'", '"Dale"')
    assert not list((user / "unsaved").iterdir())


def test_a_half_written_trigger_survives_a_crash(open_editor, user):
    editor = open_editor(user_folder=user)
    editor.use("page.triggers", "triggers.add")
    editor.choose("triggers[0].do.add", "message")
    editor.screen.backup.finish()
    editor = open_editor(user_folder=after_a_crash(user))
    editor.use("dialog.restore")
    assert editor.draft.triggers == [{"name": "trigger_1", "do": [{"message": ""}]}]


@pytest.mark.parametrize("discard", [False, True])
def test_closing_the_window_keeps_unsaved_work_but_discarding_does_not(open_editor, user, discard):
    editor = open_editor(user_folder=user)
    editor.use("tab.map")
    editor.fill("map.name", "Dale")
    if discard:
        editor.screen.backup.finish()
        editor.use("leave", "dialog.discard")
    editor.shell.close()
    assert (open_editor(user_folder=user).dialog is None) == discard


@pytest.mark.long
def test_other_editors_neither_offer_nor_delete_a_running_editors_work(open_editor, user):
    earlier = open_editor(user_folder=user)
    rename(open_editor(user_folder=user), "Dale")
    later = open_editor(user_folder=user)
    assert later.dialog is None
    earlier.screen.backup.finish()
    earlier.shell.close()
    rename(later, "Glen")
    later.press("ctrl+s")
    later.use("leave")

    editor = open_editor(user_folder=after_a_crash(user))
    editor.use("dialog.restore")
    editor.press("ctrl+s")
    assert (editor.draft.name, editor.dialog.text) == ("Dale", "valley.toml was changed outside the editor.")


@pytest.mark.long
def test_the_work_of_two_editors_is_offered_in_turn(open_editor, user):
    editors = {name: open_editor(user_folder=user) for name in ("Dale", "Glen")}
    for name, editor in editors.items():
        rename(editor, name)
    user = after_a_crash(user)

    open_editor(user_folder=user).use("dialog.later")
    first, second = open_editor(user_folder=user), open_editor(user_folder=user)
    first.use("dialog.restore")
    second.use("dialog.restore")
    assert [first.draft.name, second.draft.name] == ["Glen", "Dale"]

    second.shell.close()
    first.shell.close()
    last = open_editor(user_folder=user)
    last.use("dialog.discard", "dialog.discard")
    assert (last.dialog, list((user / "unsaved").iterdir())) == (None, [])


def test_work_that_the_first_release_stored_is_offered(open_editor, level, user):
    where = hashlib.sha256(os.fsencode(level.resolve())).hexdigest()[:12]
    (user / "unsaved").mkdir(parents=True)
    with zipfile.ZipFile(user / "unsaved" / f"valley-{where}.zip", "w") as archive:
        for path in level.parent.iterdir():
            archive.writestr(f"disk/{path.name}", path.read_bytes())
            archive.writestr(f"work/{path.name}", path.read_bytes().replace(b"'Valley'", b"'Dale'"))
    editor = open_editor(user_folder=user)
    editor.use("dialog.restore")
    editor.press("ctrl+s")
    assert "'Dale'" in level.read_text()
    assert not list((user / "unsaved").iterdir())


def test_quitting_learns_whether_unsaved_work_has_a_backup(open_editor, user):
    user.write_text("A file stands where the folder should.")
    editor = open_editor(user_folder=user)
    editor.screen.save_work()  # There is nothing to lose yet.
    rename(editor, "Dale")
    with pytest.raises(ContentError, match="can't be written"):
        editor.screen.save_work()

    user.unlink()
    editor.screen.save_work()
    assert open_editor(user_folder=after_a_crash(user)).dialog is not None

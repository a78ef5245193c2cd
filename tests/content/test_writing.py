"""Temporary files, files in use, and names that every system allows."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from game.content.files import writing
from game.content.files.file_names import file_name_fault, portable_file_name, shell_quoted
from game.content.files.writing import remove_stale_temporaries, write_atomically
from game.content.problems import ContentError


def test_a_temporary_file_is_removed_only_once_its_writer_has_ended(tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as writer:
        theirs = {f".a.toml.{writer.pid}.part", f".b.toml.{writer.pid}.part"}
        users = {f"a.toml.{writer.pid}.part", ".notes.part", "a.toml"}
        for name in theirs | users:
            (tmp_path / name).touch()
        remove_stale_temporaries(tmp_path)
        assert {each.name for each in tmp_path.iterdir()} == theirs | users
        writer.communicate(b"\n")

    write_atomically(tmp_path / "a.toml", b"")
    assert {each.name for each in tmp_path.iterdir()} == {*users, f".b.toml.{writer.pid}.part"}
    remove_stale_temporaries(tmp_path)
    assert {each.name for each in tmp_path.iterdir()} == users


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_file_in_use_is_waited_for_and_then_reported(tmp_path, monkeypatch, refusals):
    replace, waits = Path.replace, []

    def replace_as_on_windows(source, target):
        if len(waits) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    path = tmp_path / "save"
    path.write_text("old")
    monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    monkeypatch.setattr(writing.time, "sleep", waits.append)
    if refusals == 2:
        write_atomically(path, b"new")
    else:
        with pytest.raises(ContentError, match="save: it can't be written: another program has it open"):
            write_atomically(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["new" if refusals == 2 else "old"]


@pytest.mark.parametrize(
    "name",
    ["con", "AUX", "nul.toml", "com1", "CON.txt", "lpt9 .a.b", "com²", "a.", "a ", "a:b", "why?", "a\tb"],
)
def test_names_that_windows_refuses_are_known_and_can_be_mended(name):
    assert "Windows" in file_name_fault(name)
    assert file_name_fault(portable_file_name(name)) is None


@pytest.mark.parametrize("name", ["conquest", "com10", "my con", "a.con", "null.toml", "Île 2"])
def test_other_names_are_left_alone(name):
    assert (file_name_fault(name), portable_file_name(name)) == (None, name)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_and_is_no_more_open_while_it_is_written(tmp_path, mode):
    (path := tmp_path / "ticket.json").write_bytes(b"old")
    path.chmod(mode)

    def modes_in_the_folder():
        yield str([each.stat().st_mode & 0o777 & ~mode for each in tmp_path.iterdir()]).encode()

    write_atomically(path, modes_in_the_folder())
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("[0, 0]", mode)


def test_a_path_in_a_printed_command_gets_through_the_systems_shell():
    path, python = Path("Tom's maps & more", "a (1).toml"), shell_quoted(Path(sys.executable))
    command = f'{python} -S -c "import sys; print(sys.argv[1:])" {shell_quoted(path)}'
    assert subprocess.check_output(command, shell=True, text=True).strip() == repr([str(path)])

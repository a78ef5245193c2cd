import codecs
import difflib
import errno
import os
import shutil
import sys
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS
from game.content.files.transactions import clean_up_after_kill, read_present
from game.content.levels.paths import level_path
from game.content.levels.scenario import open_scenario
from game.content.levels.terrain import Surface
from game.content.problems import ContentError
from game.editor.document import map_edits
from game.editor.document.entity_edits import removed
from game.editor.document.level_document import LevelDocument
from tests.links import link_or_skip

FILE_CALLS = {"open", "write", "flush", "fsync", "close", "chmod", "replace", "rename", "unlink"}
DEAD_PROCESS = ".2147483644."


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def save(document):
    document.save(document.files(), document.path)


def change(document, part, where, value):
    array = getattr(document.draft, part).copy()
    (array["at"] if part == "entities" else array)[where] = value
    document.history.edit("Test", replace(document.draft, **{part: array}))


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


@pytest.mark.parametrize(("mark", "ending"), [(b"", b"\n"), (codecs.BOM_UTF8, b"\r\n")])
def test_only_the_changed_value_changes(level, mark, ending):
    before = mark + level.read_bytes().replace(b"\n", ending)
    level.write_bytes(before)
    image = (level.parent / "valley.height.png").stat()
    document = LevelDocument(level, STOCK_ASSETS)
    change(document, "entities", 0, (13.25, 12))
    save(document)
    assert level.read_bytes() == before.replace(b"[12.0, 12.0]", b"[13.25, 12]")
    assert (level.parent / "valley.height.png").stat().st_ino == image.st_ino


def test_untouched_heights_keep_all_16_bits(document, level):
    image = level.parent / "valley.height.png"
    wanted, text = np.array(Image.open(image)), level.read_bytes()
    change(document, "heights", (0, 5), 7.5)
    save(document)
    wanted[-1, 5] = round(0.75 * 65535)
    assert np.array_equal(np.array(Image.open(image)), wanted)
    assert level.read_bytes() == text


def test_ground_raised_past_white_raises_max_height(document, level):
    change(document, "heights", (3, 3), 14.2)
    save(document)
    loaded = open_scenario(level, STOCK_ASSETS)
    assert loaded.level.terrain.max_height == 15
    assert np.abs(loaded.terrain.heights - document.draft.heights).max() < 2e-4


def test_a_new_max_height_leaves_the_image_alone(document):
    document.history.edit("Test", map_edits.with_max_height(document.draft, 23.5))
    assert document.files()["valley.height.png"] == document.disk["valley.height.png"]


def test_a_source_image_is_never_overwritten(level):
    source = (level.parent / "valley.height.png").rename(level.parent / "survey.png")
    level.write_text(level.read_text().replace("valley.height", "survey"))
    document, before = LevelDocument(level, STOCK_ASSETS), source.read_bytes()
    change(document, "heights", (0, 0), 1)
    save(document)
    assert source.read_bytes() == before
    assert open_scenario(level, STOCK_ASSETS).terrain.heights[0, 0] == pytest.approx(1, abs=1e-3)


def test_a_text_map_stays_a_text_map(tmp_path):
    path, text = tmp_path / "a.toml", 'format = 1\n[terrain]\nrows = """\n  ..#.\n  ....\n  ~~..\n"""\n'
    path.write_text(text)
    document = LevelDocument(path, STOCK_ASSETS)
    change(document, "surfaces", (1, 3), Surface.ROCK)
    save(document)
    assert contents(tmp_path).keys() == {"a.toml"}
    assert changed_lines(text, path.read_text()) == ["-   ....", "+   ...#"]

    change(document, "surfaces", (0, 0), Surface.ROAD)
    document.history.edit("Test", map_edits.cropped(document.draft, (6, 4)))
    save(document)
    assert np.array_equal(open_scenario(path, STOCK_ASSETS).terrain.surfaces, document.draft.surfaces)


def test_default_players_are_written_out_once_one_changes(document, level):
    document.history.edit("Test", map_edits.with_players(document.draft, 3))
    save(document)
    players = open_scenario(level, STOCK_ASSETS).level.players
    assert [each.control for each in players] == ["human", "none", "normal"]


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_save_that_fails_at_any_step_leaves_the_old_level_whole(document, level, monkeypatch, call):
    change(document, "heights", (0, 0), 1)
    change(document, "surfaces", (0, 0), Surface.ROCK)
    change(document, "entities", 0, (3, 3))
    before, real, failures = contents(level.parent), getattr(os, call), 0
    while document.unsaved:
        calls = iter(range(100))

        def failing(*arguments, calls=calls, failures=failures):
            if next(calls) == failures:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        monkeypatch.setattr(os, call, failing)
        try:
            save(document)
        except ContentError as error:
            assert "can't be written: No space left" in str(error)
            assert contents(level.parent) == before
            failures += 1
    assert failures >= 3
    assert contents(level.parent).keys() == {"valley.toml", "valley.height.png", "valley.surfaces.png"}


def states_during(action, folder, copies):
    """Copies of `folder` from around each file operation of `action`, which is what a kill would leave."""
    states = []

    def copy(_frame, event, function):
        if event in ("c_call", "c_return") and function.__name__ in FILE_CALLS:
            # The lock is empty, and Windows lets no one else read it.
            state = {it.name: b"" if it.suffix == ".lock" else it.read_bytes() for it in folder.iterdir()}
            if state not in states:
                states.append(state)

    sys.setprofile(copy)
    try:
        action()
    finally:
        sys.setprofile(None)
    for number, state in enumerate(states):
        (copies / str(number)).mkdir(parents=True)
        for name, content in state.items():
            (copies / str(number) / name.replace(f".{os.getpid()}.", DEAD_PROCESS)).write_bytes(content)
    return [copies / str(number) for number in range(len(states))]


def as_played(folder):
    return open_scenario(folder / "valley.toml", STOCK_ASSETS).folder.files


@pytest.mark.parametrize("parts", ["images and text", "images", "a new image"])
def test_a_kill_at_any_file_operation_leaves_the_old_level_or_the_new(document, level, tmp_path, parts):
    if parts != "a new image":
        change(document, "surfaces", (1, 1), Surface.SAND)
        save(document)
    before = contents(level.parent)
    change(document, "heights", (0, 0), 1)
    change(document, "surfaces", (0, 0), Surface.ROCK)
    if parts == "images and text":
        change(document, "entities", 0, (3, 3))
    files = document.files()
    killed = states_during(lambda: document.save(files, level), level.parent, tmp_path / "saving")
    after, mixed = contents(level.parent), 0
    for folder in killed:
        seen = as_played(folder)
        assert seen in (before, after)
        mixed += not contents(folder).items() >= seen.items()
        # The editor cleans up as it opens, and may be killed at that too.
        cleaning = partial(clean_up_after_kill, folder)
        for again in states_during(cleaning, folder, tmp_path / "cleaning" / folder.name):
            assert read_present(again, seen) == seen
            clean_up_after_kill(again)
            assert contents(again) == seen
        assert contents(folder) == seen
    assert mixed, "set-up: some kills fall between the renames"


@pytest.fixture
def half_saved(document, level, tmp_path):
    """The level's folder after a kill between the image's rename and the text's, and its old files."""
    before = contents(level.parent)
    change(document, "heights", (0, 0), 1)
    change(document, "entities", 0, (3, 3))
    files = document.files()
    killed = states_during(lambda: document.save(files, level), level.parent, tmp_path / "saving")
    return next(each for each in killed if not contents(each).items() >= before.items()), before


def test_a_copy_of_a_half_saved_level_is_the_old_level(half_saved, tmp_path):
    folder, before = half_saved
    assets = tmp_path / "assets"
    shutil.copytree(STOCK_ASSETS / "rules", assets / "rules", copy_function=shutil.copy)
    folder.rename(assets / "levels")
    assert main(["init", str(tmp_path / "copy"), "--assets", str(assets)]) == 0
    assert contents(tmp_path / "copy" / "levels") == before


def test_an_image_that_is_painted_after_a_kill_is_kept(half_saved):
    folder, before = half_saved
    Image.new("L", (4, 4), 99).save(folder / "valley.height.png")
    wanted = before | {"valley.height.png": (folder / "valley.height.png").read_bytes()}
    assert as_played(folder) == wanted
    LevelDocument(folder / "valley.toml", STOCK_ASSETS)
    assert contents(folder) == wanted


def test_a_save_that_was_killed_in_the_first_release_is_undone(level):
    before, image = contents(level.parent), level.with_name("valley.height.png")
    image.rename(level.with_name(".valley.height.png.old"))
    Image.new("L", (4, 4), 99).save(image)
    level.with_name(".valley.toml.new").write_text("format = 1")
    assert LevelDocument(level, STOCK_ASSETS).disk == contents(level.parent) == before


def test_opening_a_level_leaves_another_editors_running_save_alone(document, level, monkeypatch):
    change(document, "heights", (0, 0), 1)
    change(document, "entities", 0, (3, 3))
    before, real, seen = contents(level.parent), os.replace, []

    def replace_after_an_open(*paths):
        seen.append(LevelDocument(level, STOCK_ASSETS).disk)
        real(*paths)

    monkeypatch.setattr(os, "replace", replace_after_an_open)
    save(document)
    assert seen == [before] * 3
    assert contents(level.parent) == document.files()


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
@pytest.mark.parametrize("name", ["valley.toml", "valley.height.png"])
def test_a_file_that_another_program_has_open_is_waited_for_or_reported(document, level, name):
    change(document, "heights", (0, 0), 1)
    change(document, "entities", 0, (3, 3))
    before = contents(level.parent)
    with level.with_name(name).open("rb") as held:
        with pytest.raises(ContentError, match=f"{name}: it can't be written: another program has it open"):
            save(document)
        assert contents(level.parent) == before
        threading.Timer(0.2, held.close).start()
        save(document)
    assert contents(level.parent) == document.files()


@pytest.mark.parametrize("name", ["con", "AUX.toml", "nul", "com1", "CON.txt", "dots.", "why?", "prn/a.toml"])
def test_no_level_is_started_under_a_name_that_windows_refuses(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ContentError, match=r"Windows .* Choose another name"):
        LevelDocument(level_path(name, STOCK_ASSETS), STOCK_ASSETS)


@pytest.mark.skipif(os.name == "nt", reason="there can be no such file")
def test_a_level_that_has_such_a_name_already_opens_and_saves(level):
    document = LevelDocument(level.rename(level.with_name("aux.toml")), STOCK_ASSETS)
    change(document, "entities", 0, (3, 3))
    save(document)
    assert "at = [3, 3]" in document.path.read_text()


def test_saving_as_gives_the_new_level_images_of_its_own(document, level):
    before, copy = contents(level.parent), level.with_name("copy.toml")
    document.save(document.files(copy), copy)
    assert open_scenario(copy, STOCK_ASSETS).level.terrain.heightmap == "copy.height.png"
    change(document, "heights", (0, 0), 1)
    save(document)
    assert contents(level.parent).items() >= before.items()


def test_an_image_that_another_level_uses_is_asked_about(document, level):
    level.with_name("twin.toml").write_bytes(level.read_bytes())
    assert document.overwrite_warnings(document.files(), level) == []
    change(document, "heights", (0, 0), 1)
    assert document.overwrite_warnings(document.files(), level) == [
        "valley.height.png is also used by twin.toml."
    ]


def test_a_file_in_the_way_is_asked_about_even_if_it_cannot_be_read(document, level):
    other = level.with_name("other.toml")
    link_or_skip(other, level.parent.parent / "elsewhere.toml")
    assert document.overwrite_warnings(document.files(other), other) == ["other.toml exists already."]


def test_outside_changes_to_other_parts_join_the_unsaved_edits(document, level):
    document.history.edit("Test", removed(document.draft, np.array([0])))
    change(document, "heights", (9, 9), 2.123456)
    save(document)
    change(document, "entities", 2, (30.5, 10.5))
    change(document, "heights", (0, 0), 1)
    theirs = level.read_text().replace("'Valley'", "'Dale'") + "# More.\n"
    level.write_text(theirs)
    document.reload()
    assert (document.draft.name, document.draft.heights[0, 0], document.has_conflict) == ("Dale", 1, False)
    save(document)
    assert changed_lines(theirs, level.read_text()) == ["- at = [20.5, 10.5]", "+ at = [30.5, 10.5]"]


def test_a_level_behind_a_link_is_saved_through_it(level):
    link = Path(level.parent.parent, "link.toml")
    link_or_skip(link, level)
    document = LevelDocument(link, STOCK_ASSETS)
    change(document, "entities", 0, (3, 3))
    save(document)
    assert link.is_symlink()
    assert "at = [3, 3]" in level.read_text()

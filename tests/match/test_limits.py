"""The writer, the reader and `check` agree on what a file can hold; and a full disk only delays a replay."""

import errno
import io
import json
import os
import random
import shutil
import struct
import threading
import tracemalloc
from tempfile import TemporaryFile

import numpy as np
import pytest

from game.ai.bot import Bot
from game.checks.playable import check_level
from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.levels import bundle
from game.content.models.kind_meshes import read_meshes
from game.content.problems import ContentError
from game.match.replay.replays import read_replay
from game.match.saving.library import Library
from game.match.saving.saver import AUTOSAVE_TICKS, MatchSaver
from game.match.saving.saves import load_match
from game.match.storage import records, spool
from game.match.storage.files import open_match_file
from game.sim.commands import SetCredits
from game.testing import Playtest

TANK = (STOCK_ASSETS / "models" / "tank.glb").read_bytes()


def level_with_models(folder, models):
    text = "format = 1\nterrain.size = [8, 8]\n"
    for number, model in enumerate(models):
        (folder / f"model{number}.glb").write_bytes(model)
        text += f'[kinds.kind{number}]\nbased_on = "tank"\nmodel = "model{number}.glb"\n'
    (folder / "level.toml").write_text(text)
    return folder / "level.toml"


@pytest.mark.long
def test_five_models_of_55_mb_are_saved_and_loaded(tmp_path):
    game = Playtest(level_with_models(tmp_path, [TANK.ljust(55 * 2**20, b"\0")] * 5))
    game.save(tmp_path / "save")

    files = load_match(tmp_path / "save").world.scenario.folder.source.files
    assert [len(files[f"model{number}.glb"]) for number in range(5)] == [55 * 2**20] * 5
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("MAX_BUNDLE_BYTES", 2**21, "MB, and a save holds 2"),
        ("MAX_BUNDLE_FILES", 5, "files, and a save holds 5"),
        ("MAX_NAME_LETTERS", 50, "file names, and a save holds 50"),
    ],
)
def test_check_refuses_what_no_save_could_hold(tmp_path, monkeypatch, capsys, limit, value, words):
    level = level_with_models(tmp_path, [TANK.ljust(2**21, b"\0")])
    monkeypatch.setattr(bundle, limit, value)

    assert main(["check", str(level)]) == 1
    assert words in capsys.readouterr().out
    # As the editor's live check does.
    assert words in str(check_level(level.name, Folder(level.parent), Folder(STOCK_ASSETS)))
    with pytest.raises(ContentError, match=words):
        Playtest(level).save(tmp_path / "save")
    assert not (tmp_path / "save").exists()


def test_the_longest_list_of_files_fits_a_record():
    letters = bundle.MAX_NAME_LETTERS // bundle.MAX_BUNDLE_FILES
    longest = {"\N{GRINNING FACE}" * letters: bundle.MAX_BUNDLE_BYTES}
    assert len(records.to_json(longest)) * bundle.MAX_BUNDLE_FILES < records.MAX_JSON_BYTES


def test_a_save_without_a_window_holds_the_files_that_a_glb_names(tmp_path):
    (length,) = struct.unpack_from("<I", TANK, 12)
    header, binary = json.loads(TANK[20 : 20 + length]), TANK[28 + length :]
    header["buffers"][0]["uri"] = "outside.bin"
    text = json.dumps(header).encode()
    (tmp_path / "outside.bin").write_bytes(binary)
    model = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text
    Playtest(level_with_models(tmp_path, [model])).save(tmp_path / "save")

    rules = load_match(tmp_path / "save").world.rules
    meshes = read_meshes(rules)
    assert meshes[rules.index("kind0")].height == meshes[rules.index("tank")].height


def test_any_runs_come_back_from_a_record(monkeypatch):
    monkeypatch.setattr(records, "_CHUNK_BYTES", 64)
    chance = random.Random(1)
    for _ in range(100):
        runs = {
            str(n): chance.choice([chance.randbytes, bytes])(chance.choice([0, 1, 64, 9000]))
            for n in range(4)
        }
        (record,) = records.read_records(io.BytesIO(records.pack_record(b"TEST", 3, [1], runs)))
        assert record.unpack() == ([1], runs)


def test_a_column_is_packed_without_a_whole_copy_of_it():
    column = np.arange(2_000_000).reshape(-1, 2) % 7
    strided = np.repeat(column, 2, axis=1)[:, ::2]
    tracemalloc.start()
    try:
        packed = records.pack_record(b"TEST", 0, None, {"column": strided})
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    (record,) = records.read_records(io.BytesIO(packed))
    assert record.unpack()[1] == {"column": column.tobytes()}
    assert peak < column.nbytes / 8


def test_more_commands_than_one_record_holds_are_replayed(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_JSON_BYTES", 20_000)
    game = Playtest(size=(8, 8))
    for _ in range(2):
        for amount in range(1500):
            game.match.submit(SetCredits(1, amount))
        game.step(400)
        game.step(201)
    game.save_replay(tmp_path / "replay")

    replay = read_replay(tmp_path / "replay")
    assert len(replay.logs[0]) > 1 and len(replay.log) == 3002 and replay.log == game.match.log
    assert main(["replay", str(tmp_path / "replay"), "--verify"]) == 0


def test_the_writer_refuses_what_the_reader_would(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_JSON_BYTES", 2**20)
    game = Playtest("two_fords", bots={2: Bot()})
    game.match.bots[2].memory["notes"] = "x" * 2**20

    with pytest.raises(ContentError, match="can't be stored: a part of it is larger than the limit of 1 MB"):
        game.save(tmp_path / "save")
    assert not list(tmp_path.iterdir())


def test_a_replay_of_any_length_is_read_from_the_disk_as_it_is_needed(tmp_path):
    game, path = Playtest(size=(8, 8)), tmp_path / "replay"
    game.step(1201)
    game.save_replay(path)

    def read(held_bytes):
        with open_match_file(path, "replay", held_bytes) as (_, _, found):
            return list(found)

    all_held, few_held = read(2**30), read(5000)
    assert sum(len(each.packed) for each in few_held if isinstance(each.packed, bytes)) <= 5000
    assert [each.unpack() for each in few_held] == [each.unpack() for each in all_held]
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ContentError, match="cut short"):
        read(0)


def test_ticks_go_on_while_an_autosave_waits_for_the_disk(tmp_path, monkeypatch):
    disk, game = threading.Event(), Playtest(size=(8, 8))
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait(60))
    MatchSaver(Library(tmp_path), game.match)
    game.step(AUTOSAVE_TICKS + 1)
    assert not Library(tmp_path).stored("save")

    disk.set()
    game.match.recording.wait()
    assert [save.tick for save in Library(tmp_path).stored("save")] == [AUTOSAVE_TICKS]


class Disk:
    """While it is full, the spool's file takes only a few bytes, and other files get a torn tail."""

    def __init__(self, monkeypatch):
        self.full = False
        disk = self

        class Temporary:
            def __init__(self, **options):
                self.file, self.room = TemporaryFile(**options), 100  # noqa: SIM115

            def __getattr__(self, name):
                return getattr(self.file, name)

            def write(self, data):
                if disk.full:
                    data, self.room = data[: self.room], 0
                    if not data:
                        raise OSError(errno.ENOSPC, "No space left on device")
                return self.file.write(data)

        def fsync(descriptor):
            if disk.full:
                os.ftruncate(descriptor, os.fstat(descriptor).st_size - 50)
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(spool, "MEMORY_BYTES", 0)
        monkeypatch.setattr(spool, "TemporaryFile", Temporary)
        monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize("chapters", ["-FF-", "FF--"])
def test_a_disk_that_is_full_for_a_while_only_delays_the_replay_and_the_autosave(
    tmp_path, monkeypatch, chapters
):
    disk, game, library = Disk(monkeypatch), Playtest(size=(16, 16)), Library(tmp_path)
    game.patrol(game.spawn("buggy", (2, 2)), (13, 13))
    disk.full = chapters[0] == "F"
    saver, recording = MatchSaver(library, game.match), game.match.recording
    for chapter in chapters:
        recording.wait()
        disk.full = chapter == "F"
        game.step(600)
    recording.wait()

    assert sum("replays" in str(each) for each in recording.problems) == 1
    assert library.stored("save")[-1].tick == 600 * (chapters.rindex("F") + 2)
    assert read_replay(recording.path).last_tick == 2400
    assert main(["replay", str(recording.path), "--verify"]) == 0
    saver.save_progress()
    assert read_replay(recording.path).ended


def test_a_replay_goes_on_growing_after_a_quit_that_was_called_off(tmp_path):
    game = Playtest(size=(8, 8))
    saver = MatchSaver(Library(tmp_path), game.match)
    game.step(10)
    saver.save_progress()
    game.step(600)
    game.match.recording.wait()

    replay = read_replay(game.match.recording.path)
    assert (replay.last_tick, replay.ended) == (600, False)

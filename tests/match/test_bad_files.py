"""Files come from strangers, and disks fail. Either way there is a message, and nothing is lost."""

import errno
import os
import pickle
import re
import struct
import tracemalloc
import zlib

import numpy as np
import pytest

from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS
from game.content.problems import ContentError
from game.content.settings import Settings, write_settings
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay, write_replay
from game.match.saving.library import Library
from game.match.saving.saver import AUTOSAVE_TICKS, MatchSaver
from game.match.saving.saves import load_match, save_match
from game.match.storage.records import FORMAT, MAGIC, SIGNATURE
from game.match.storage.save_validation import column_ranges
from game.testing import Playtest
from tests.match.battles import busy_game, in_new_process, tamper, with_column

READERS = {"save": load_match, "replay": read_replay}
WRITERS = {
    "save": save_match,
    "replay": write_replay,
    "settings.toml": lambda _, path: write_settings(path.parent, Settings(), Settings(volume=0.1)),
}


@pytest.fixture(scope="module")
def game():
    return busy_game()


@pytest.fixture
def files(game, tmp_path):
    for name in READERS:
        WRITERS[name](game.match, tmp_path / name)
    return tmp_path


def newer(data):
    return SIGNATURE.pack(MAGIC, FORMAT + 1) + data[SIGNATURE.size :]


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "the file is empty"),
        (lambda data: data[:5], "not an Isofront"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:4000] + bytes([data[4000] ^ 1]) + data[4001:], "checksum"),
        (lambda data: (STOCK_ASSETS / "models" / "tank.glb").read_bytes(), "not an Isofront"),
        (lambda data: pickle.dumps({"tick": 1}), "not an Isofront"),
        (newer, "a newer release wrote it"),
    ],
)
def test_a_spoilt_file_is_named_with_its_fault(files, kind, spoil, words, capsys):
    path = files / kind
    path.write_bytes(spoil(path.read_bytes()))

    assert main(["play" if kind == "save" else "replay", str(path)]) == 1
    assert re.fullmatch(f"{re.escape(str(path))}: .*{words}.*\n", capsys.readouterr().err)


def test_the_wrong_sort_of_file_is_told_apart(files):
    with pytest.raises(ContentError, match=r"it is a replay, not a save\. Open it with `isofront replay`"):
        load_match(files / "replay")
    with pytest.raises(ContentError, match="it is a save, not a replay"):
        read_replay(files / "save")
    with pytest.raises(ContentError, match="not a file"):
        load_match(files)
    with pytest.raises(ContentError, match="no such replay"):
        read_replay(files / "nothing")


def first(value):
    def change(array):
        array.flat[0] = value
        return array

    return change


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("entities.health", lambda array: array.astype(np.float64)),
        ("entities.health", lambda array: array.astype(">f4")),
        ("entities.health", lambda array: array[1:]),
        ("entities.position", lambda array: array[:, :1]),
        ("entities.position", first(np.nan)),
        ("entities.position", first(1e9)),
        ("entities.position", first(-5)),
        ("entities.goal", first(1e300)),
        ("entities.kind", first(999)),
        ("entities.kind", first(-1)),
        ("entities.player", first(3)),
        ("entities.name", first(10**6)),
        ("entities.order", first(200)),
        ("entities.id", lambda array: array[::-1]),
        ("production.kind", first(999)),
        ("production.kind", first(-1)),
        ("production.building", first(10**6)),
        ("shots.kind", first(-1)),
        ("shots.aim", first(1e30)),
        ("players.team", first(100)),
        ("players.credits", lambda array: array[:1]),
        ("clock.tick", lambda array: array[:0]),
        ("births.id", first(0)),
    ],
)
def test_state_that_would_crash_the_simulation_is_refused(game, files, name, change):
    tamper(files / "save", -1, with_column(name, change(game.world.arrays()[name].copy())))

    with pytest.raises(ContentError, match=f"this save is damaged: {name.partition('.')[0]}"):
        load_match(files / "save")


@pytest.mark.parametrize("memory", ["{", "[1]", "[" * 100_000])
def test_a_bots_memory_must_be_usable(tmp_path, memory):
    save_match(Playtest("two_fords").match, tmp_path / "save")
    tamper(tmp_path / "save", -1, lambda value, _: value["memories"].update({"2": memory}))

    with pytest.raises(ContentError, match="computer player 2"):
        load_match(tmp_path / "save")


def test_a_level_in_a_save_cannot_reach_the_disk(files):
    picture = STOCK_ASSETS / "levels" / "two_fords.height.png"

    def point_outside(_, runs):
        (name,) = (each for each in runs if each.startswith("level:"))
        runs[name] = f"format = 1\n[terrain]\nsize = [48, 40]\nheightmap = '{picture}'".encode()

    tamper(files / "save", 1, point_outside)
    with pytest.raises(ContentError, match="its level can't be read"):
        load_match(files / "save")


@pytest.mark.parametrize("claim", [struct.pack("<I", 2**31), struct.pack("<I", 20) + b'[0,{"a":4000000000}]'])
def test_a_bomb_is_refused_before_it_is_unpacked(tmp_path, claim):
    packed = zlib.compress(claim + bytes(2**24), 1)
    head = struct.pack("<4sqII", b"HEAD", 0, len(packed), zlib.crc32(packed))
    (tmp_path / "bomb").write_bytes(
        SIGNATURE.pack(MAGIC, 1) + head + struct.pack("<I", zlib.crc32(head)) + packed
    )

    tracemalloc.start()
    with pytest.raises(ContentError, match="larger than the limit"):
        load_match(tmp_path / "bomb")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**21


def test_a_small_replay_cannot_ask_for_years_of_simulation(files):
    tamper(files / "replay", -1, lambda *_: None, tick=10**12)

    with pytest.raises(ContentError, match="keyframes are out of order"):
        read_replay(files / "replay")


@pytest.mark.parametrize(
    "row",
    [
        [0, "Eval", {"code": "1"}],
        [0, "Move", {"player": 1}],
        [0, "Move", {"player": 1, "units": [2], "goal": [float("nan"), 0]}],
        [0, "Move", {"player": 1, "units": [2**70], "goal": [1, 1]}],
        [0, "SetStance", {"player": 1, "units": [2], "stance": 77}],
        [10**6, "Checkpoint", {}],
        "text",
    ],
)
def test_a_malformed_command_is_refused(files, row):
    tamper(files / "replay", 3, lambda rows, _: rows.insert(0, row))

    with pytest.raises(ContentError, match="this replay is damaged"):
        Playback(read_replay(files / "replay"))


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_leaves_the_old_file_whole(game, tmp_path, monkeypatch, name, fault):
    (tmp_path / name).write_text("volume = 0.5")

    def fail(*_):
        raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(ContentError, match=f"{name}: it can't be written: {os.strerror(fault)}"):
        WRITERS[name](game.match, tmp_path / name)

    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {name: "volume = 0.5"}


DIE_HALFWAY = """
import os, pathlib, resource, signal, sys
from game.content.files.writing import write_atomically
signal.signal(signal.SIGXFSZ, lambda *_: os._exit(0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_atomically(pathlib.Path(sys.argv[1]), bytes(100_000))
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file sizes")
def test_dying_halfway_through_a_write_leaves_the_old_file_whole(game, tmp_path):
    library = Library(tmp_path)
    save_match(game.match, library.path("save", "mine"))

    in_new_process(DIE_HALFWAY, library.path("save", "mine"))

    assert len(list((tmp_path / "saves").iterdir())) == 2
    (listed,) = library.stored("save")
    library.remove_temporaries()
    assert list((tmp_path / "saves").iterdir()) == [listed.path]
    assert load_match(listed.path).world.state_hash() == game.state_hash()


def test_a_match_goes_on_when_nothing_can_be_stored(tmp_path):
    (tmp_path / "data").write_text("A file stands where the folder should.")
    game = Playtest(size=(8, 8))
    MatchSaver(Library(tmp_path / "data"), game.match)
    game.step(AUTOSAVE_TICKS + 1)

    write_replay(game.match, tmp_path / "replay")
    assert ["replays" in str(each) for each in game.match.recording.problems] == [True, False]
    assert read_replay(tmp_path / "replay").last_tick == game.tick


def test_every_column_of_whole_numbers_has_a_range_unless_any_value_is_safe(game):
    ids_looked_up = {
        "order_target",
        "drop_off",
        "target",
        "obstacle",
        "blocked_target",
        "detour_target",
        "attacker",
        "shooter",
        "entity",
    }
    never_indices = {
        "seed",
        "routed_on",
        "group",
        "reversing",
        "failed_drives",
        "order_state",
        "state",
        "cell",
        "last_tick",
        "settling",
        "casting",
        "interruptions",
        "autocast_off",
        "generation",
        "hurt_by",
        "firings",
    }
    checked_against_others = {"id", "unit", "building", "carrier", "worded_by", "marked_by", "set_by"}
    covered = {*column_ranges(game.world), *ids_looked_up, *never_indices, *checked_against_others}
    whole = [name for name, array in game.world.arrays().items() if array.dtype.kind in "iu"]

    assert [name for name in whole if not covered & {name, name.partition(".")[2]}] == []

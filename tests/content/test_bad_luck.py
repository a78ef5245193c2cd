"""What any command does when its surroundings fail it."""

import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from game.content.files.sources import MemorySource
from game.content.models.model_files import read_model_file
from game.testing import Playtest

LEVEL = """\
format = 1
name = "Red\\u001b[31m"
terrain.size = [32, 32]
entities = [{ kind = "hq", player = 1, at = [5, 5] }, { kind = "hq", player = 2, at = [27, 27] }]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.toml").write_text(LEVEL)


def test_a_screenshot_never_replaces_a_level():
    with pytest.raises(SystemExit, match="2"):
        main(["screenshot", "a.toml", "-o", "a.toml"])
    assert Path("a.toml").read_text() == LEVEL


def test_a_levels_name_sends_no_codes_to_the_terminal(capsys):
    assert main(["simulate", "a.toml", "--matches", "1", "--minutes", "1", "--jobs", "1"]) == 0
    assert capsys.readouterr().out.startswith(r"Red\x1b[31m: 1 played")


def test_a_fault_of_the_system_is_one_line(capsys):
    with Playtest("a.toml") as game:
        game.save_replay("a.isoreplay")
    assert main(["replay", "a.isoreplay", "--to-test", "x" * 300 + ".py"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("x" * 300)
    assert line.endswith(".py: File name too long.") or sys.platform == "win32"  # It has other words.


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other words for it")
def test_a_file_that_cannot_be_looked_for_is_not_called_missing(capsys):
    assert main(["replay", "x" * 300 + ".isoreplay", "--verify"]) == 1
    assert "File name too long" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line():
    command = [sys.executable, "-c", "from game.cli.main import main; exit(main(['check', 'none']))"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (result.returncode, result.stderr) == (1, "isofront: No space left on device.\n")


def test_too_many_entities_on_one_line_are_refused_unparsed(capsys):
    Path("a.toml").write_text("entities = [" + '{kind="tree",at=[1,1]},' * 60_000)
    assert main(["check", "a.toml"]) == 1
    assert "The limit is 50,000" in capsys.readouterr().out


def test_an_obj_from_an_old_exporter_keeps_its_colour():
    obj = b"# caf\xe9\rmtllib a.mtl\rv 0 0 0\rv 1 0 0\rv 0 1 0\rusemtl r\xf6d\rf 1 2 3\r"
    model = read_model_file(MemorySource({"a.obj": obj, "a.mtl": b"newmtl r\xf6d\nKd 1 0 0\n"}), "a.obj")
    assert model.parts[0].triangles["colour"][0, 0].tolist() == [255, 0, 0, 255]


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("game.cli.check.run", lambda options: bytes(2**62))
    assert main(["check"]) == 1
    assert capsys.readouterr().err == "isofront: there is not enough memory for that.\n"


def test_a_killed_match_is_one_line(capsys):
    Path("bot.py").write_text(
        "import multiprocessing, os\nif multiprocessing.parent_process():\n    os._exit(9)\n"
    )
    assert main(["simulate", "a.toml", "--matches", "2", "--jobs", "2", "--bot", "1=bot.py"]) == 1
    assert "process was killed" in capsys.readouterr().err

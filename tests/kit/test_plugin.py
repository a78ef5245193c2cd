import os
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from game.match.replay.replays import read_replay
from game.view.palette import PALETTE

FAILING = """
import pytest

@pytest.mark.parametrize("name", ["a/b", "a b"])
def test_crosses_the_river(playtest, name):
    game = playtest(rows=["......~..."] * 4)
    buggy = game.spawn("buggy", at=(1, 2))
    game.move(buggy, to=(9, 2))
    game.run(3)
    assert buggy.distance_to((9, 2)) < 1

def test_passes(playtest):
    playtest(size=(4, 4)).step()
"""


def run_pytest(folder, source, *options, **environment):
    (folder / "test_mine.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-q", *options]
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.long
def test_each_failure_leaves_its_own_evidence_under_xdist(tmp_path):
    report = run_pytest(tmp_path, FAILING, "-n", "2").stdout
    assert "2 failed, 1 passed" in report
    assert "buggy 1 of player 1: idle at (5." in report
    folders = list((tmp_path / "playtest-failures").iterdir())
    assert len(folders) == 2

    *_, replay_path, flag, seconds = shlex.split(re.search("isofront replay .*", report)[0])
    replay = read_replay(tmp_path / replay_path)
    assert (flag, float(seconds), replay.last_tick) == ("--at", 3, 60)
    assert [type(command).__name__ for _, command in replay.log] == ["Spawn", "Move"]
    assert "spawned buggy 1 of player 1" in (folders[0] / "events.log").read_text()
    picture = np.asarray(Image.open(folders[0] / "map.png"))
    trail = (picture == PALETTE[1, :3]).all(axis=2).any(axis=0)
    assert trail[len(trail) * 12 // 100 : len(trail) // 2].all()


def test_a_run_that_plays_no_game_imports_none_of_it(tmp_path):
    source = (
        "import sys\ndef test_light():\n    assert not {'numpy', 'numba', 'pydantic'} & set(sys.modules)\n"
    )
    assert run_pytest(tmp_path, source).returncode == 0


def test_a_game_without_a_window_needs_no_pyglet(tmp_path):
    source = """
import sys
def test_it(playtest):
    playtest("two_fords").run(1)
    assert "pyglet" not in sys.modules
"""
    assert run_pytest(tmp_path, source).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_watching_without_a_display_says_so(tmp_path):
    run = run_pytest(tmp_path, FAILING, "--watch-game", DISPLAY="")
    assert run.returncode == 4
    assert "needs a display" in run.stderr


@pytest.mark.long
def test_watching_shows_the_test_in_a_window(tmp_path, display):
    source = """
import os, subprocess
from PIL import ImageGrab

def test_shown(playtest):
    game = playtest(size=(8, 8))
    game.spawn("hq", (4.5, 4.5), player=2)

    def on_screen():
        colours = ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getcolors(1 << 20)
        return sum(count for count, (red, green, _) in colours if red > 2 * green > 60) > 1000

    game.run_until(on_screen, within=30)
    subprocess.run(["xdotool", "search", "--name", "test_shown"], check=True)
"""
    run = run_pytest(tmp_path, source, "--watch-game", "-n", "2", DISPLAY=display)
    assert run.returncode == 0, run.stdout + run.stderr


def test_a_missions_evidence_says_what_each_trigger_waits_for(playtest, tmp_path):
    (tmp_path / "a.toml").write_text("""format = 1
terrain.size = [20, 10]
regions = [{ name = "ford", at = [15, 5], size = [4, 4] }]
triggers = [
    { name = "start", when = [{ time = 1 }] },
    { name = "cross", when = [{ time = 1 }, { entered = "ford" }] },
    { after = "cross" },
    { after = "start", when = [{ time = 1.5 }] },
    { until = "start", when = [{ credits = 9 }] },
    { repeat = true },
]""")
    game = playtest(tmp_path / "a.toml")
    game.run(2)
    assert """Triggers of a.toml:
  line 5 "start": fired at 1 s
  line 6 "cross": waits for { entered = "ford" }
  line 7: waits for "cross"
  line 8: waits for { time = 1.5 }
  line 9: was stopped by "start"
  line 10: fired 2 times, first at 0.05 s and last at 1.05 s
""" in game._report_failure(tmp_path)
    picture = np.asarray(Image.open(tmp_path / "map.png"))
    columns = np.flatnonzero((picture == (255, 255, 0)).all(axis=2).any(axis=0))
    assert np.round(columns[[0, -1]] * 20 / picture.shape[1]).tolist() == [13, 17]

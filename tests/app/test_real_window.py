"""The game as a process of its own, in a real X window, with input from xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from game.content.files.sources import DATA_ROOT
from game.match.replay.replays import read_replay
from game.match.saving.saves import load_match

GAME = [sys.executable, str(DATA_ROOT / "run_game.py")]
FIRST_START_SECONDS = 600
# Seen from straight above, with north up and the buggy in the middle of the window.
LEVEL = """
format = 1
[terrain]
size = [40, 40]
[view]
target = [20, 20]
span = 20
yaw = 90
pitch = 90
[[entities]]
kind = "buggy"
player = 1
at = [20, 20]
"""


def environment(folder, **more):
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("DISPLAY", "PYGLET_HEADLESS")
    }
    return inherited | {"XDG_DATA_HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder), **more}


class Session:
    def __init__(self, process, environment):
        self.process, self.environment = process, environment
        self.data = Path(environment["XDG_DATA_HOME"]) / "isofront"

    def run(self, *command):
        words = [str(each) for each in command]
        return subprocess.run(words, env=self.environment, check=True, capture_output=True, text=True).stdout

    def do(self, *command):
        self.run("xdotool", *command)

    @property
    def window(self):
        return self.run("xdotool", "search", "--name", "^Isofront$").split()[-1]

    def wait_until(self, condition, within=60):
        deadline = time.monotonic() + within
        while not (found := condition()):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.05)
        return found

    def world(self):
        """By way of a quick save."""
        before = set(self.data.glob("saves/*Quick save.isosave"))
        self.do("key", "F5")
        path = max(self.wait_until(lambda: set(self.data.glob("saves/*Quick save.isosave")) - before))
        return load_match(path).world

    def run_ticks(self, count):
        last = self.world().tick + count
        self.wait_until(lambda: self.world().tick >= last)

    def expect_buggy_at(self, goal):
        self.wait_until(lambda: np.linalg.norm(self.world().entities.position[0] - goal) < 0.5)


@contextmanager
def playing(display, folder):
    (folder / "field.toml").write_text(LEVEL)
    settings = environment(folder, DISPLAY=display)
    with subprocess.Popen(
        [*GAME, "play", folder / "field.toml"], env=settings, stderr=subprocess.PIPE, text=True
    ) as game:
        try:
            session = Session(game, settings)
            session.wait_until(lambda: list(session.data.glob("replays/*.isoreplay")), FIRST_START_SECONDS)
            session.do("windowfocus", session.window, "mousemove", 400, 225)
            yield session
        finally:
            game.kill()


@pytest.fixture
def session(display, tmp_path):
    with playing(display, tmp_path) as session:
        yield session


@pytest.mark.long
def test_playing_in_a_real_window(session):
    """One process for all of it, because starting one is the slow part."""
    session.run_ticks(2)
    session.do("click", 1, "mousemove", 400 + 90, 225 - 45, "click", 3)
    session.expect_buggy_at((24, 22))

    # The group is set on one layout, and recalled on another after a click on nothing.
    session.do("key", "ctrl+2", "mousemove", 300, 150, "click", 1)
    if shutil.which("setxkbmap"):
        session.run("setxkbmap", "fr")
    session.do("key", "11")  # The key code of the top row's second key.
    session.do("windowsize", session.window, 700, 300)
    session.run_ticks(3)
    session.do("mousemove", 350 - 30, 150, "click", 3)
    session.expect_buggy_at((18, 20))

    session.do("key", "F11")
    session.wait_until(lambda: (session.data / "settings.toml").exists())
    time.sleep(0.5)
    session.wait_until(lambda: "800x450" in session.run("xdotool", "getwindowgeometry", session.window))
    session.do("windowfocus", session.window)
    session.run_ticks(3)
    session.do("mousemove", 400 + 45, 225, "click", 3)
    session.expect_buggy_at((22, 20))

    before, window = session.world().tick, session.window
    session.do("windowunmap", "--sync", window)
    time.sleep(2)
    session.do("windowmap", "--sync", window, "windowfocus", "--sync", window)
    assert session.world().tick - before < 30

    session.process.terminate()
    assert session.process.wait(30) == 0
    (replay,) = session.data.glob("replays/*")
    assert read_replay(replay).ended


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_without_a_display_it_says_so(tmp_path):
    done = subprocess.run(GAME, env=environment(tmp_path), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (1, "Isofront needs a display, and could not open one.\n")


def test_without_opengl_3_3_it_says_so(display, tmp_path):
    settings = environment(tmp_path, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    done = subprocess.run(GAME, env=settings, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.startswith("Isofront needs OpenGL 3.3")
    assert done.stderr.count("\n") == 1

"""A whole match between two real windows, each a process on a display of its own, through a slow link."""

import subprocess
import time
from contextlib import ExitStack

import pytest

from game.match.replay.replays import read_replay
from game.net.invites import LOOPBACK
from tests.app.test_real_window import FIRST_START_SECONDS, GAME, Session, environment
from tests.net.relay import Relay
from tests.xvfb import virtual_display

# Seen from straight above. The guest's view opens on its base, with the host's 22 m to the west.
LEVEL = """
format = 1
fog = true
victory = "hq"
terrain.size = [64, 32]
view = { target = [16.5, 16.5], span = 30, yaw = 90, pitch = 90 }
kinds.hq.health = 300
players = [{}, {}]
entities = [
    { kind = "hq", player = 1, at = [16.5, 16.5] },
    { kind = "hq", player = 2, at = [38.5, 16.5] },
    { kind = "tank", player = 2, at = [44, 14] },
    { kind = "tank", player = 2, at = [44, 18] },
]
"""
LOWER_RIGHT_BUTTON = 720, 410


@pytest.mark.long
def test_a_whole_match(display, tmp_path):
    (tmp_path / "duel.toml").write_text(LEVEL)
    with ExitStack() as stack:

        def start(name, display, *arguments):
            settings = environment(tmp_path / name, DISPLAY=display)
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            process = stack.enter_context(subprocess.Popen([*GAME, *arguments], env=settings, **pipes))
            stack.callback(process.kill)
            return Session(process, settings)

        def press_until(session, condition, pause):
            def pressed():
                session.do("mousemove", *LOWER_RIGHT_BUTTON, "click", 1)
                time.sleep(pause)
                return condition()

            return session.wait_until(pressed, FIRST_START_SECONDS)

        host = start("host", display, "host", tmp_path / "duel.toml", "--bind", LOOPBACK, "--port", "0")
        relay = stack.enter_context(Relay(host.process.stdout.readline()))
        guest = start("guest", stack.enter_context(virtual_display(800, 450)), "join", relay.invite)

        # Ready is a toggle, so after each press of it the host gets the time to try Start.
        def started():
            host.do("mousemove", *LOWER_RIGHT_BUTTON, "click", 1)
            time.sleep(2)
            return list(host.data.glob("replays/*"))

        press_until(guest, started, 2)
        guest.wait_until(lambda: (guest.data / "network.json").exists())
        guest.do("windowfocus", guest.window, "mousemove", 400, 225, "sleep", 2)
        guest.do("key", "Return", "sleep", 0.5, "type", "stop and hold")
        guest.do(
            "key", "Return", "ctrl+a", "sleep", 0.5, "key", "a", "mousemove", 400 - 18 * 15, 225, "click", 1
        )
        (copy,) = guest.wait_until(lambda: list(guest.data.glob("replays/*")), 180)

        for session in (guest, host):
            session.process.terminate()
            assert session.process.wait(30) == 0 and "Traceback" not in session.process.stderr.read()
    for replay in map(read_replay, (copy, *host.data.glob("replays/*"))):
        assert [type(each).__name__ for _, each in replay.log if hasattr(each, "player")] == ["AttackMove"]
        assert replay.keyframe(len(replay.keyframes) - 1).arrays["players.won"].tolist() == [0, 0, 1]

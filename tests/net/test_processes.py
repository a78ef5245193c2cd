"""`isofront host --headless`, `connect` and `isofront join --bot`, over loopback."""

import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from game.cli.main import main
from game.content.files.sources import DATA_ROOT
from game.match.replay.replays import read_replay
from game.net import ConnectionLostError, JoinError, connect, limits
from game.net.invites import LOOPBACK, Invite, new_secret
from game.sim.commands import Move, SetCredits, Surrender, Train
from tests.app.test_real_window import GAME, environment
from tests.net.relay import Relay
from tests.net.sockets import mock_host, send_junk
from tests.net.wires import FIELD

WITHOUT_GL = "import sys; sys.modules['pyglet'] = None; from game.cli.main import main; sys.exit(main())"


@contextmanager
def headless(folder, *options, level=None):
    """The process and its invite."""
    (folder / "field.toml").write_text(FIELD)
    arguments = [
        "host",
        level or folder / "field.toml",
        "--headless",
        "--bind",
        LOOPBACK,
        "--port",
        "0",
        *options,
    ]
    with subprocess.Popen(
        [sys.executable, "-c", WITHOUT_GL, *arguments],
        cwd=DATA_ROOT,
        env=environment(folder),
        stdout=subprocess.PIPE,
        text=True,
    ) as host:
        try:
            word, invite = host.stdout.readline().split()
            assert word == "invite:"
            yield host, invite
        finally:
            host.kill()


def own(seat, kind):
    seen = seat.observe()
    return seen.entities.id[
        (seen.entities.kind == seen.rules.index(kind)) & (seen.entities.player == seat.player)
    ]


def test_a_whole_match_with_a_headless_host(tmp_path):
    with headless(tmp_path, "--speed", "10") as (host, invite), connect(invite) as ann:
        with pytest.raises(JoinError, match="no longer good"):
            connect(str(replace(Invite.parse(invite), secret=new_secret())))
        assert ann.give(Surrender(1)) == "The match has not started."
        with connect(invite) as bo:
            ticket = bo.ticket
            assert bo.wait(ticks=10).tick >= 10 and (ann.player, bo.player) == (1, 2)
        assert ann.refusal(Train(1, own(ann, "hq")[0], "harvester")) is None and ann.observe().credits == 1000
        assert ann.give(Move(1, own(ann, "tank"), (20, 20))) is None
        assert ann.give(Move(1, own(ann, "tank"), (float("nan"), 20))).startswith("`goal` must be")
        assert ann.give(SetCredits(1, 5)) == "Player 1 can only give their own orders."
        assert ann.wait(80).entities.position[1] == pytest.approx((20, 20), abs=0.5)
        with connect(ticket) as bo:
            assert bo.give(Surrender(2)) is None
        ann.save_replay(tmp_path / "got", timeout=60)
        assert host.wait(60) == 0
        assert ann.wait(10**6).players.won[1] and ann.give(Surrender(1)) == "The match is over."
    assert read_replay(tmp_path / "got").ended and list(tmp_path.glob("isofront/replays/*"))


@pytest.mark.parametrize(
    ("reply", "reason"),
    [(b"nonsense", "no known sort"), (b"J.{}", "can't be read"), (bytes(2**17), "larger than the limit")],
    ids=range(3),
)
def test_a_server_that_talks_nonsense_is_a_clear_error(reply, reason):
    with (
        mock_host(lambda link: (link.recv(), link.send(reply), link.recv())) as invite,
        pytest.raises(JoinError, match=reason),
    ):
        connect(str(invite))


@pytest.mark.long
def test_a_port_that_is_taken_or_silent_is_a_clear_error(capsys):
    with socket.socket() as taken:
        taken.bind((LOOPBACK, 0))
        port = taken.getsockname()[1]
        with pytest.raises(JoinError, match="Nobody answers"):
            connect(str(Invite(LOOPBACK, port, new_secret(), "f" * 26)))
        taken.listen()
        assert main(["host", "two_fords", "--headless", "--bind", LOOPBACK, "--port", str(port)]) == 1
    assert f"can't listen on {LOOPBACK}, port {port}." in capsys.readouterr().err


@pytest.mark.long
def test_through_a_slow_link_a_cut_and_a_stall(tmp_path):
    with headless(tmp_path) as (_, invite), Relay(invite) as relay, connect(invite) as ann:
        with connect(relay.invite) as bo:
            tank = own(bo, "tank")
            assert bo.give(Move(2, tank, (60, 16))) is None
            relay.cut()
            with pytest.raises(ConnectionLostError):
                bo.wait(10**6)
        with connect(bo.ticket) as bo:
            assert bo.wait(20).entities.position[1, 0] < 79
            relay.flowing.clear()
            ann.wait(2 * limits.WINDOW_CHUNKS)
            relay.flowing.set()
            last = ann.observe().tick
            while bo.observe().tick < last:
                bo.wait()
            assert bo.give(Move(2, tank, (80, 16))) is None

            # Silence ends the connection, and the host says who has gone.
            relay.flowing.clear()
            while ann._session.roster.members[1].present:
                assert ann.wait(20).tick < last + 20 * 3 * limits.SILENCE_SECONDS


@pytest.mark.long
def test_a_headless_host_logs_nothing_of_strangers(tmp_path, capfd):
    with headless(tmp_path) as (host, text):
        send_junk(Invite.parse(text))
        with connect(text, "Ann"):
            host.terminate()
            assert host.wait(30) == 0
    assert capfd.readouterr().err == "Ann has joined.\n"


@pytest.mark.long
def test_a_stopped_host_saves_and_the_save_can_be_hosted(tmp_path):
    with headless(tmp_path, "--seat", "2=hard", "--spectators") as (host, invite), connect(invite) as ann:
        with connect(host.stdout.readline().removeprefix("watch: ")) as watcher:
            assert watcher.wait(5).sight is None and watcher.player == 0
        tick = ann.wait(20).tick
        host.terminate()
        with pytest.raises(ConnectionLostError, match="host has stopped"):
            ann.wait(10**6)
        assert host.wait(30) == 0
    (save,) = tmp_path.glob("isofront/saves/*")
    with headless(tmp_path, level=save) as (_, invite), connect(invite) as ann:
        assert ann.observe().tick >= tick


@pytest.mark.long
def test_the_example_bot_wins_a_hosted_match(tmp_path):
    with headless(tmp_path, "--seat", "2=none", "--speed", "30", level="two_fords") as (host, invite):
        command = [*GAME, "join", invite, "--bot", DATA_ROOT / "docs/examples/rush_bot.py"]
        done = subprocess.run(
            command, env=environment(tmp_path / "bot"), capture_output=True, text=True, timeout=400
        )
        assert (done.returncode, done.stdout.splitlines()[1:2]) == (0, ["Victory"]), done.stderr
        assert host.wait(30) == 0
    assert read_replay(next(tmp_path.glob("bot/isofront/replays/*"))).ended

"""Hosts a match with no window, until it is over, deserted or stopped."""

import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace

from game.compiled import prepare_entry_kernels
from game.content.problems import printable
from game.net.host_session import HostSession
from game.net.server import HostServer

DESERTED_SECONDS = 600
"""It saves and stops, once a match has gone on so long with nobody connected."""
HANDING_OUT_SECONDS = 60
"""How long it waits at the end for a guest that is slow, or has dropped, to take the replay."""


def run_headless(session: HostSession, address: str, port: int) -> None:
    prepare_entry_kernels()  # A kernel that compiled in mid-match would stall every guest.
    session.log = _tell
    server, room, stop = HostServer(session, address, port), session.room, threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    try:
        print(f"invite: {server.invite}", flush=True)
        if session.spectator_secret:
            print(f"watch: {replace(server.invite, secret=session.spectator_secret)}", flush=True)
        _wait_for_the_end(server, stop)
    finally:
        server.close("The match is over." if room.hosted and room.hosted.over else "The host has stopped.")
        server.save_progress()
    if server.failure:
        raise server.failure


def _wait_for_the_end(server: HostServer, stop: threading.Event) -> None:
    last_attended = time.monotonic()
    while not (stop.wait(0.25) or server.finished or server.failure):
        with server.room() as room:
            ended = room.hosted is not None and room.hosted.replay is not None
            if not ended and (room.present or not room.hosted):
                last_attended = time.monotonic()
        if time.monotonic() - last_attended > (HANDING_OUT_SECONDS if ended else DESERTED_SECONDS):
            return


def _tell(text: str) -> None:
    """A closed terminal is no reason to stop a match."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr)

"""Carries a `GuestSession` over a WebSocket, on threads of its own: its user never waits for the network."""

import queue
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from game.net import limits
from game.net.guest_session import GuestSession, JoinOptions
from game.net.invites import Invite
from game.net.messages import Leave, ReplyMode, Request
from game.net.server import SILENT
from game.sim.schema import Command

CONNECTING_SECONDS = 10
LOST = "The connection to the host was lost."


class HostLink:
    """One attempt to join, and the connection that follows.

    No lock is held while a message is unpacked, which can take a second. So another thread may read the
    session's attributes, and index or pop its queues, but must not loop over those.
    """

    def __init__(self, invite: Invite, options: JoinOptions, own_files: Mapping[str, bytes]) -> None:
        self.invite, self.session = invite, GuestSession(invite.secret, options, own_files)
        self.changed = threading.Condition()
        self.ended: str | None = None
        """Why it is closed. If the session has not `ended` too, neither end meant to close it."""
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._flush()
        self._thread = threading.Thread(target=self._run, name="guest", daemon=True)
        self._thread.start()

    @property
    def ticket(self) -> Invite | None:
        welcome = self.session.welcome
        return replace(self.invite, secret=welcome.ticket) if welcome else None

    def request(self, message: Request) -> None:
        self.session.request(message)
        self._flush()

    def give(self, command: Command, reply_mode: ReplyMode) -> int:
        number = self.session.give(command, reply_mode)
        self._flush()
        return number

    def wait_for(self, condition: Callable[[], object], timeout: float | None = None) -> bool:
        """False if the time or the connection ran out first."""
        with self.changed:
            self.changed.wait_for(lambda: condition() or self.ended is not None, timeout)
            return bool(condition())

    def close(self, timeout: float = 0) -> None:
        self.request(Leave())
        self._to_send.put(None)
        self._thread.join(timeout)

    def _flush(self) -> None:
        with self.changed:
            for data in self.session.outgoing():
                self._to_send.put(data)

    def _run(self) -> None:
        reason, place = LOST, self.invite.place
        try:
            # With a socket of our own, no proxy is asked and no redirect is followed.
            with (
                socket.create_connection((self.invite.address, self.invite.port), CONNECTING_SECONDS) as raw,
                self._open(raw) as link,
            ):
                threading.Thread(target=self._send, args=(link,), daemon=True).start()
                self._receive(link)
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == 1009:
                self.session.ended = "The host sent something wrong: a message is larger than the limit."
        except OSError as error:
            reason = f"Nobody answers at {place}: {error.strerror or 'it timed out'}."
        except (WebSocketException, ValueError):
            reason = f"There is no Isofront host at {place}."
        finally:
            self._to_send.put(None)
            with self.changed:
                self.ended = self.session.ended or reason
                self.changed.notify_all()

    def _open(self, raw: socket.socket) -> ClientConnection:
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        raw.settimeout(None)
        return connect(
            f"ws://{self.invite.place}/",
            sock=raw,
            compression=None,
            user_agent_header=None,
            open_timeout=CONNECTING_SECONDS,
            ping_interval=limits.PING_SECONDS,
            ping_timeout=limits.SILENCE_SECONDS,
            close_timeout=1,
            max_size=limits.CHUNK_BYTES + 2,
            max_queue=2 * limits.WINDOW_CHUNKS,
            logger=SILENT,
        )

    def _receive(self, link: ClientConnection) -> None:
        while self.session.ended is None:
            self.session.receive(link.recv(decode=False), time.monotonic())
            self._flush()
            with self.changed:
                self.changed.notify_all()

    def _send(self, link: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while (data := self._to_send.get()) is not None:
                link.send(data)
            link.close()

"""Carries a `GuestSession` over TLS and a WebSocket, on threads of its own: its user never waits."""

import asyncio
import queue
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from game.net import limits
from game.net.errors import ProtocolError
from game.net.guest_session import GuestSession, JoinOptions
from game.net.invites import Invite
from game.net.messages import Leave, ReplyMode, Request
from game.net.server import NETWORK_THREAD, SILENT
from game.net.tls import WrongCertificateError, guest_context
from game.sim.schema import Command

CONNECTING_SECONDS = 10
MAX_QUEUED_CHUNKS = 2 * limits.WINDOW_CHUNKS
"""Only a host that doesn't wait for acknowledgements comes to this."""
LOST = "The connection to the host was lost."


class HostLink:
    """One attempt to join, and the connection that follows.

    One thread has the socket, since TLS can't be read and written from two. Another unpacks messages, which
    can take seconds, and holds no lock meanwhile. So the user's thread may read the session's attributes, and
    index or pop its queues, but must not loop over those.
    """

    def __init__(self, invite: Invite, options: JoinOptions, own_files: Mapping[str, bytes]) -> None:
        self.invite, self.session = invite, GuestSession(invite.secret, options, own_files)
        self.changed = threading.Condition()
        self.ended: str | None = None
        """Why it is closed. If the session has not `ended` too, neither end meant to close it."""
        self._loop, self._to_send = asyncio.new_event_loop(), asyncio.Queue[bytes | None]()
        self._received: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._flush()
        self._thread = threading.Thread(target=self._run, name=NETWORK_THREAD, daemon=True)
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
        self._send_soon(None)
        self._thread.join(timeout)

    def _flush(self) -> None:
        with self.changed:
            for data in self.session.outgoing():
                self._send_soon(data)

    def _send_soon(self, data: bytes | None) -> None:
        """None closes the connection."""
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._to_send.put_nowait, data)

    def _run(self) -> None:
        unpacker = threading.Thread(target=self._unpack, name="unpacker", daemon=True)
        unpacker.start()
        reason, address = LOST, (self.invite.address, self.invite.port)
        try:
            # With a socket of our own, no proxy is asked and no redirect is followed.
            with (
                asyncio.Runner(loop_factory=lambda: self._loop) as runner,
                socket.create_connection(address, CONNECTING_SECONDS) as raw,
            ):
                raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                reason = runner.run(self._carry(raw))
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            reason = f"Nobody answers at {self.invite.place}: {cause}."
        finally:
            self._received.put(None)
            unpacker.join()
            with self.changed:
                self.ended = self.session.ended or reason
                self.changed.notify_all()

    async def _carry(self, raw: socket.socket) -> str:
        """Returns why it has ended."""
        place = self.invite.place
        try:
            async with self._open(raw) as link:
                sender = asyncio.create_task(self._send(link))
                await self._receive(link)
                sender.cancel()
        except WrongCertificateError:
            self.session.ended = (
                f"The host at {place} is not the one that made this invite, so it was sent nothing. "
                "Each hosting has a new invite: ask for the latest."
            )
        except TimeoutError:
            return f"The host at {place} did not answer in time."
        except (OSError, WebSocketException, ValueError):
            return f"There is no Isofront host at {place}, or it has too many connections just now."
        return LOST

    def _open(self, raw: socket.socket) -> connect:
        return connect(
            f"wss://{self.invite.place}/",
            sock=raw,
            ssl=guest_context(self.invite.fingerprint),
            server_hostname="",  # It would go in the clear.
            compression=None,
            user_agent_header=None,
            open_timeout=CONNECTING_SECONDS,
            ping_interval=limits.PING_SECONDS,
            ping_timeout=limits.SILENCE_SECONDS,
            close_timeout=1,
            max_size=limits.CHUNK_BYTES + 2,
            max_queue=MAX_QUEUED_CHUNKS,
            logger=SILENT,
        )

    async def _receive(self, link: ClientConnection) -> None:
        try:
            while self._received.qsize() <= MAX_QUEUED_CHUNKS:
                self._received.put(await link.recv(decode=False))
            self.session.refuse(ProtocolError("messages came faster than the limit"))
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
                self.session.refuse(ProtocolError("a message is larger than the limit"))

    async def _send(self, link: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while (data := await self._to_send.get()) is not None:
                await link.send(data)
            await link.close()

    def _unpack(self) -> None:
        try:
            while self.session.ended is None and (chunk := self._received.get()) is not None:
                self.session.receive(chunk, time.monotonic())
                self._flush()
                with self.changed:
                    self.changed.notify_all()
        finally:
            self._send_soon(None)

"""Carries a `HostSession` over WebSockets, on a thread of its own: no window can hold a match up."""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from game.content.levels.scenario import Scenario
from game.content.problems import UserError
from game.net import limits
from game.net.channel import ACK
from game.net.host_session import HostSession
from game.net.invites import LOOPBACK, Invite, local_addresses
from game.net.members import Peer
from game.net.room import Room

CLOSING_SECONDS = 5
# A stranger's bad handshake is no news, and must not be able to fill the terminal.
SILENT = logging.Logger("isofront.net", logging.CRITICAL + 1)


class HostServer:
    """A WebSocket server, which listens from when it is made until it is closed."""

    def __init__(self, session: HostSession, address: str, port: int, also_loopback: bool = False) -> None:
        """`also_loopback` is for the host's own window, which must outlast any network."""
        self._session, self._lock = session, threading.Lock()
        session.stopwatch = time.thread_time
        self._sockets = [_listen(address, port), *([_listen(LOOPBACK, 0)] if also_loopback else [])]
        bound, port = self._sockets[0].getsockname()[:2]
        shown = next(iter(local_addresses())) if bound in ("0.0.0.0", "::") else bound
        self.invite = Invite(shown, port, session.secret)
        self.failure: BaseException | None = None
        """A bug that has stopped it."""
        self._links: dict[Peer, ServerConnection] = {}
        self._hanging_up: set[asyncio.Task[None]] = set()
        self._loop, self._wake = asyncio.new_event_loop(), asyncio.Event()
        self._closing_reason: str | None = None
        self._thread = threading.Thread(target=self._run, name="host", daemon=True)
        self._thread.start()

    def own_invite(self, ticket: str) -> Invite:
        return Invite(LOOPBACK, self._sockets[-1].getsockname()[1], ticket)

    @contextmanager
    def room(self) -> Iterator[Room]:
        """The only way to it from another thread. The match stands still meanwhile."""
        with self._lock:
            try:
                yield self._session.room
            finally:
                self._session.touch()
                self._wake_up()

    @property
    def scenario(self) -> Scenario:
        """The lobby's. It is frozen, and so needs no lock."""
        return self._session.room.lobby.seating.scenario

    @property
    def finished(self) -> bool:
        with self._lock:
            return self._session.finished

    def save_progress(self) -> None:
        """Raises `ContentError`."""
        with self.room() as room:
            if room.hosted:
                room.hosted.save_progress()

    def close(self, reason: str = "The host has left.") -> None:
        self._closing_reason = reason
        self._wake_up()
        self._thread.join()

    def _wake_up(self) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._wake.set)

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
        finally:
            self._loop.close()

    async def _serve(self) -> None:
        async with AsyncExitStack() as servers:
            for listener in self._sockets:
                server = serve(
                    self._handle_connection,
                    sock=listener,
                    origins=[None],  # No web page can connect.
                    compression=None,
                    server_header=None,
                    open_timeout=limits.HELLO_SECONDS,
                    ping_interval=limits.PING_SECONDS,
                    ping_timeout=limits.SILENCE_SECONDS,
                    close_timeout=CLOSING_SECONDS,
                    max_size=limits.MAX_REQUEST_BYTES,
                    max_queue=2,
                    logger=SILENT,
                )
                await servers.enter_async_context(server)
            try:
                while self._closing_reason is None and self.failure is None:
                    await self._turn()
                # A slow guest's results are in the replay, so a host who leaves at once waits for that.
                deadline = time.monotonic() + CLOSING_SECONDS
                while self._session.sending_replay and time.monotonic() < deadline:
                    await self._turn()
            except Exception as error:
                self.failure = error
            with self._lock:
                self._session.close(self._closing_reason or "The host has met a fault, and has stopped.")
                self._send()
            await asyncio.gather(*self._hanging_up)

    async def _turn(self) -> None:
        self._wake.clear()
        with self._lock:
            wake_at = self._session.advance(time.monotonic())
            self._send()
        timer = self._loop.call_later(max(wake_at - time.monotonic(), 0), self._wake.set)
        await self._wake.wait()
        timer.cancel()

    def _send(self) -> None:
        for peer, link in list(self._links.items()):
            for chunk in peer.outbox.take():
                broadcast([link], chunk)  # It never waits.
            if link.transport.get_write_buffer_size() > limits.MAX_UNSENT_BYTES:
                link.transport.abort()
            if peer.closed:
                del self._links[peer]
                self._hanging_up.add(task := asyncio.create_task(_hang_up(link)))
                task.add_done_callback(self._hanging_up.discard)

    async def _handle_connection(self, link: ServerConnection) -> None:
        with self._lock:
            peer = self._session.connect(str((link.remote_address or "?")[0]), time.monotonic())
        self._links[peer] = link
        try:
            with suppress(ConnectionClosed):
                async for message in link:
                    data = message if isinstance(message, bytes) else message.encode()
                    with self._lock:
                        waiting = not peer.outbox.clear
                        self._session.receive(peer, data)
                    if waiting or peer.closed or not data.startswith(ACK):
                        self._wake.set()
            with self._lock:
                self._session.disconnect(peer, time.monotonic())
        except Exception as error:
            self.failure = error
        self._wake.set()


async def _hang_up(link: ServerConnection) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(link.close(), CLOSING_SECONDS)
    link.transport.abort()


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=address == "::")
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        raise UserError(f"The host can't listen on {address}, port {port}. {cause}.") from error

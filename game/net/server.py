"""Carries a `HostSession` over TLS and WebSockets, on a thread of its own: no window can hold a match up."""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from typing import cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from game.content.levels.scenario import Scenario
from game.content.problems import UserError
from game.net import limits
from game.net.channel import ACK
from game.net.guest_link import GuestLink
from game.net.host_session import HostSession
from game.net.invites import LOOPBACK, Invite, local_addresses
from game.net.members import Peer
from game.net.room import Room
from game.net.tls import host_context

# A stranger's bad handshake is no news, and must not be able to fill the terminal.
SILENT = logging.Logger("isofront.net", logging.CRITICAL + 1)
# Nor is a write to a connection that has just broken, which asyncio warns of. Its errors still show.
NETWORK_THREAD = "isofront.net"
logging.getLogger("asyncio").addFilter(
    lambda record: record.levelno > logging.WARNING or record.threadName != NETWORK_THREAD
)


class HostServer:
    """A WebSocket server, which listens from when it is made until it is closed."""

    def __init__(self, session: HostSession, address: str, port: int, also_loopback: bool = False) -> None:
        """`also_loopback` is for the host's own window, which must outlast any network."""
        self._session, self._lock = session, threading.Lock()
        session.stopwatch = time.thread_time
        self._tls, self._fingerprint = host_context()
        self._sockets = [_listen(address, port), *([_listen(LOOPBACK, 0)] if also_loopback else [])]
        bound, port = self._sockets[0].getsockname()[:2]
        shown = next(iter(local_addresses())) if bound in ("0.0.0.0", "::") else bound
        self._place = shown, port
        self.failure: BaseException | None = None
        """A bug that has stopped it."""
        self._links: dict[GuestLink, Peer] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop, self._wake = asyncio.new_event_loop(), asyncio.Event()
        self._closing_reason: str | None = None
        self._thread = threading.Thread(target=self._run, name=NETWORK_THREAD, daemon=True)
        self._thread.start()

    @property
    def invite(self) -> Invite:
        return Invite(*self._place, self._session.room.secret, self._fingerprint)

    def own_invite(self, ticket: str) -> Invite:
        return Invite(LOOPBACK, self._sockets[-1].getsockname()[1], ticket, self._fingerprint)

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
                    create_connection=cast(type[GuestLink], partial(GuestLink, self._accept)),
                    origins=[None],  # No web page can connect.
                    compression=None,
                    server_header=None,
                    ping_interval=limits.PING_SECONDS,
                    ping_timeout=limits.SILENCE_SECONDS,
                    close_timeout=limits.CLOSING_SECONDS,
                    max_size=limits.MAX_REQUEST_BYTES,
                    max_queue=2,
                    logger=SILENT,
                )
                await servers.enter_async_context(server)
            try:
                while self._closing_reason is None and self.failure is None:
                    await self._turn()
                # A slow guest's results are in the replay, so a host who leaves at once waits for that.
                deadline = time.monotonic() + limits.CLOSING_SECONDS
                while self._session.sending_replay and time.monotonic() < deadline:
                    await self._turn()
            except Exception as error:
                self.failure = error
            with self._lock:
                self._session.close(self._closing_reason or "The host has met a fault, and has stopped.")
                self._send()
            await asyncio.gather(*self._tasks)

    async def _turn(self) -> None:
        self._wake.clear()
        with self._lock:
            wake_at = self._session.advance(time.monotonic())
            self._send()
        timer = self._loop.call_later(max(wake_at - time.monotonic(), 0), self._wake.set)
        await self._wake.wait()
        timer.cancel()

    def _send(self) -> None:
        for link, peer in list(self._links.items()):
            link.send_at_once(peer.outbox.take())
            if peer.closed:
                del self._links[link]
                self._start(link.hang_up())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _accept(self, link: GuestLink) -> None:
        """The session limits how many connections have shown no invite, and for how long."""
        with self._lock:
            peer = self._session.connect(link.address, time.monotonic())
        if peer.closed or self._closing_reason is not None or self.failure:
            peer.close("")
            link.tcp.abort()
        else:
            self._links[link] = peer
            self._start(self._run_link(link, peer))

    async def _run_link(self, link: GuestLink, peer: Peer) -> None:
        await link.run(self._tls)
        if not link.opened:
            self._disconnect(peer)

    def _disconnect(self, peer: Peer) -> None:
        with self._lock:
            self._session.disconnect(peer, time.monotonic())
        self._wake.set()

    async def _handle_connection(self, link: ServerConnection) -> None:
        assert isinstance(link, GuestLink)
        if (peer := self._links.get(link)) is None:
            return
        link.opened = True
        try:
            with suppress(ConnectionClosed):
                async for message in link:
                    data = message if isinstance(message, bytes) else message.encode()
                    with self._lock:
                        waiting = not peer.outbox.clear
                        self._session.receive(peer, data)
                    if waiting or peer.closed or not data.startswith(ACK):
                        self._wake.set()
            self._disconnect(peer)
        except Exception as error:
            self.failure = error
            self._wake.set()


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=address == "::")
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        raise UserError(f"The host can't listen on {address}, port {port}. {cause}.") from error

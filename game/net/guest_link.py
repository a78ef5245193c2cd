"""The host's end of one connection: TCP, then TLS, then a WebSocket."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, broadcast

from game.net import limits


class GuestLink(ServerConnection):
    """It starts TLS itself. `serve` could, but would tell of no connection until its handshake was done,
    and so nothing would limit how many stall in one."""

    def __init__(self, accepted: "Callable[[GuestLink], object]", *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._accepted, self._early = accepted, _EarlyBytes()
        self.opened = False
        """Whether both handshakes are done."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.tcp = cast(asyncio.Transport, transport)
        self.tcp.set_protocol(self._early)
        self.address = str((self.tcp.get_extra_info("peername") or "?")[0])
        self._accepted(self)

    async def run(self, context: ssl.SSLContext) -> None:
        """Until it is closed."""
        with suppress(OSError):
            self.tcp.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            secured = await self.loop.start_tls(self.tcp, self._early, context, server_side=True)
            if secured and not secured.is_closing():
                secured.set_protocol(self)
                super().connection_made(secured)
                self.data_received(self._early.data)
                await self.wait_closed()
        self.tcp.abort()

    def send_at_once(self, chunks: list[bytes]) -> None:
        if self.opened and not self.transport.is_closing():
            for chunk in chunks:
                broadcast([self], chunk)  # It never waits.
            if self.transport.get_write_buffer_size() > limits.MAX_UNSENT_BYTES:
                self.tcp.abort()

    async def hang_up(self) -> None:
        if self.opened:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.close(), limits.CLOSING_SECONDS)
        self.tcp.abort()


class _EarlyBytes(asyncio.Protocol):
    """Keeps what came along with the end of the TLS handshake, before `start_tls` had returned."""

    data = b""

    def data_received(self, data: bytes) -> None:
        self.data += data

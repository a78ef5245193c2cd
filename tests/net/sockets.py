"""Hosts in this process, and clients that are not the game's. All are on loopback."""

import asyncio
import socket
import ssl
import threading
from contextlib import closing, contextmanager, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from game.net.host_session import HostSession
from game.net.invites import LOOPBACK, Invite, new_secret
from game.net.lobby import Lobby
from game.net.room import Room
from game.net.server import SILENT, HostServer
from game.net.tls import guest_context, host_context
from tests.net.wires import level


@contextmanager
def hosting(address=LOOPBACK):
    with closing(HostServer(HostSession(Room(Lobby(level()))), address, 0)) as server:
        yield server
    assert server.failure is None


@contextmanager
def mock_host(answer):
    """Its invite. `answer` gets each WebSocket."""

    def handle(link):
        with suppress(ConnectionClosed):
            answer(link)

    context, fingerprint = host_context()
    with serve(handle, LOOPBACK, 0, ssl=context, logger=SILENT) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Invite(LOOPBACK, server.socket.getsockname()[1], new_secret(), fingerprint)


def with_websocket(invite, use, **options):
    async def run():
        context = guest_context(invite.fingerprint)
        async with connect(f"wss://{invite.place}/", ssl=context, proxy=None, **options) as link:
            await use(link)

    asyncio.run(run())


def tcp(invite):
    return socket.create_connection((invite.address, invite.port), 20)


def tls(invite, version=ssl.TLSVersion.TLSv1_3):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode, context.maximum_version = False, ssl.CERT_NONE, version
    return context.wrap_socket(tcp(invite))


def read_to_the_end(connection):
    data = b""
    with suppress(ConnectionError, ssl.SSLError):
        while more := connection.recv(4096):
            data += more
    return data


def send_junk(invite):
    plain_websocket = (
        b"GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    for data in (plain_websocket, b"\x16\x03\x01\x00\x08not TLS.", bytes(range(256))):
        with tcp(invite) as connection:
            connection.sendall(data)
            assert b"HTTP" not in read_to_the_end(connection)
    for data in (b"not HTTP\r\n\r\n", plain_websocket + b"\xff" * 64):
        with tls(invite) as connection:
            connection.sendall(data)
            read_to_the_end(connection)
    with tls(invite) as connection:
        socket.socket.sendall(connection, b"\x17\x03\x03\x00\x20" + bytes(32))  # A record that is damaged.
        read_to_the_end(connection)
    with tls(invite) as connection:
        connection.sendall(plain_websocket)
        connection.recv(1)
        connection.sendall(b"\x89\x80mask" * 500)  # Pings, whose answers will find nobody there.
    tcp(invite).close()
    tls(invite).close()

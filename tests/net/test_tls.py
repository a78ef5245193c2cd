"""What is on the wire, whom a guest talks to, and connections that never get as far as an invite."""

import base64
import gc
import hashlib
import json
import socket
import ssl
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from game.content.problems import UserError
from game.net import JoinError, connect, limits
from game.net.guest_connection import GuestConnection
from game.net.guest_session import GuestSession, JoinOptions
from game.net.invites import LOOPBACK, Invite
from game.net.tls import host_context
from tests.net.relay import Relay
from tests.net.sockets import hosting, read_to_the_end, send_junk, tcp, tls, with_websocket
from tests.net.wires import stock_files


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


def test_a_relay_sees_only_tls_records():
    with hosting() as server, Relay(str(server.invite), 0, 0) as relay:
        with connect(relay.invite, "Annabel") as seat:
            seat.say("Meet at the ford")
            until(lambda: any(each.text == "Meet at the ford" for each in list(seat._session.remarks)))
        with connect(seat.ticket):
            pass
    assert len(relay.passed) == 4
    for stream in map(bytes, relay.passed):
        # A client's WebSocket frames are masked even in the clear, so the words alone would prove too little.
        at, types = 0, []
        while at < len(stream):
            types.append(stream[at])
            at += 5 + int.from_bytes(stream[at + 3 : at + 5])
        assert types[0] == 22 and set(types[2:]) == {23}, "A hello, and then only encrypted records."
        for text in (server.invite.secret, Invite.parse(seat.ticket).secret, "Annabel", "the ford", "HTTP"):
            assert text.encode() not in stream


def test_the_invite_holds_130_bits_of_the_digest_of_a_new_certificate():
    with hosting() as server, hosting() as other, tls(server.invite) as connection:
        digest = base64.b32encode(hashlib.sha256(connection.getpeercert(binary_form=True)).digest())
        assert digest[:26].decode().lower() in str(server.invite)
        assert server.invite.fingerprint != other.invite.fingerprint


def test_a_host_with_another_certificate_is_sent_nothing():
    context, received = host_context()[0], []

    def answer():
        received.append(b"")
        with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as connection:
            received[0] = connection.recv(4096)

    with hosting() as server, socket.create_server((LOOPBACK, 0)) as listener:
        (thread := threading.Thread(target=answer, daemon=True)).start()
        with pytest.raises(JoinError, match="not the one that made this invite"):
            connect(str(replace(server.invite, port=listener.getsockname()[1])))
        thread.join()
    assert received == [b""]


def test_a_window_stops_coming_back_once_the_port_has_a_new_hosting():
    with hosting() as first, hosting() as second, Relay(str(first.invite), 0, 0) as relay:
        guest = GuestConnection(Invite.parse(relay.invite), JoinOptions(), stock_files())
        until(lambda: guest.session.me)
        relay.host = second.invite
        relay.cut()
        until(lambda: (guest.poll(time.monotonic()), guest.ended)[1])
        assert "ask for the latest" in guest.ended


def test_the_key_is_on_disk_only_encrypted_and_only_for_a_moment(tmp_path, monkeypatch):
    written, write = [], Path.write_bytes
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(Path, "write_bytes", lambda path, data: written.append(data) or write(path, data))
    host_context()
    assert [each.splitlines()[0] for each in written] == [b"-----BEGIN ENCRYPTED PRIVATE KEY-----"]
    assert not list(tmp_path.iterdir())

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(UserError, match="can't write a temporary file"):
        host_context()


def test_ipv6_and_a_name_in_place_of_the_address():
    with hosting() as server, connect(str(server.invite).replace(LOOPBACK, "localhost")) as seat:
        assert seat.ticket.startswith("localhost:")
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6.")
    with hosting("::1") as server, connect(str(server.invite)) as seat, connect(seat.ticket) as again:
        assert again.ticket.startswith("[::1]:") and again.player == 1


@pytest.mark.filterwarnings("error")
def test_plain_text_junk_old_tls_and_web_pages_get_nowhere_and_leave_no_log(caplog, capfd):
    async def send_too_much(link):
        await link.send(GuestSession(server.invite.secret, JoinOptions(), {}).outgoing()[0])
        assert json.loads((await link.recv())[2:])["type"] == "welcome"
        await link.send(bytes(limits.MAX_REQUEST_BYTES + 1))
        while True:
            await link.recv()

    with hosting() as server:
        send_junk(server.invite)
        with pytest.raises((ssl.SSLError, ConnectionError)):
            tls(server.invite, ssl.TLSVersion.TLSv1_2)
        with pytest.raises(InvalidStatus):
            with_websocket(server.invite, None, origin="https://example.com")
        with pytest.raises(ConnectionClosed):
            with_websocket(server.invite, send_too_much)
        with connect(str(server.invite)) as seat:
            assert seat.player == 2
    gc.collect(1)
    assert not caplog.records and not capfd.readouterr().err


def test_a_plain_text_server_is_a_clear_error():
    def answer():
        with listener.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with hosting() as server, socket.create_server((LOOPBACK, 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        with pytest.raises(JoinError, match="no Isofront host"):
            connect(str(replace(server.invite, port=listener.getsockname()[1])))


def test_stalled_handshakes_are_few_and_do_not_stay(monkeypatch, caplog):
    monkeypatch.setattr(limits, "MAX_UNAUTHENTICATED_AN_ADDRESS", 3)
    with hosting() as server, ExitStack() as stack:
        stalled = [stack.enter_context(each(server.invite)) for each in (tcp, tcp, tls)]
        stalled[1].sendall(b"\x16\x03\x01\x02\x00half a hello")
        with pytest.raises(JoinError, match="too many connections"):
            connect(str(server.invite))
        with monkeypatch.context() as patch:
            patch.setattr(limits, "HELLO_SECONDS", 0)
            assert [read_to_the_end(each) for each in stalled] == [b""] * 3
        with connect(str(server.invite)):
            # One that gives up frees its place, and one that stays does not keep the host from closing.
            tcp(server.invite).close()
            tls(server.invite).close()
            until(lambda: not server._session._admission.unauthenticated)
        stack.enter_context(tcp(server.invite))
        stack.enter_context(tls(server.invite))
        began = time.monotonic()
        server.close()
        assert time.monotonic() - began < limits.HELLO_SECONDS / 2
    assert not caplog.records

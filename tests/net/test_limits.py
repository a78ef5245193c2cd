"""Wrong invites, other releases, floods and malformed messages, from either end."""

import itertools
import json
import random

import pytest

from game.net import JoinError, limits
from game.net.channel import ACK, MessageType
from game.net.guest_session import GuestSession, JoinOptions
from game.net.invites import Invite
from game.net.messages import Choose, PingMap, Say, SetPaused, Sit
from game.sim.commands import Build, Move, Train, Use
from tests.net.wires import Network, playing, stock_files


def greet(network, address="here", **changes):
    """Returns the host's end of a connection whose greeting has those keys."""
    hello = json.loads(GuestSession(network.room.secret, JoinOptions(), {}).outgoing()[0]) | changes
    peer = network.host.connect(address, network.now)
    network.host.receive(peer, json.dumps(hello).encode())
    return peer


def farewell(peer):
    return json.loads(peer.outbox.take()[-1][2:])["reason"]


CODE = Invite("", 1, "s" * 16, "f" * 26).code


@pytest.mark.parametrize("place", ["10.0.0.2:5", "[::1]:47615", "pc.example:1"])
def test_an_invite_reads_back_however_it_is_pasted_and_with_any_address(place):
    text = f"{place}/{CODE}"
    labelled = [" invite: {}\r\n", "ticket: {}", "watch:{}", "Join me:\n{}", "isofront join {}"]
    wrapped = ["{}", "`{}`", "\u201c{}\u201d", "<http://{}/>", "[{}]", "**{}**", "{}.", "\ufeff\u200e{}\xa0"]
    assert {str(Invite.parse(each.format(text))) for each in labelled + wrapped} == {text}


@pytest.mark.parametrize(
    "text",
    [
        *("", "abc", "a:0/b", "a:70000/b", "a:1/", "a@b:1/c", "a:1/b/c", "a b:1/c", "a:1/é", "éa:1/b"),
        *("a:1/b c", "a:1/bé", "invite: a:1/b\nwatch: a:1/c", "fe80::1:5/b"),
    ],
)
def test_what_is_not_an_invite_is_refused(text):
    with pytest.raises(JoinError, match="not an invite"):
        Invite.parse(text)


def test_every_slip_in_a_code_is_named():
    assert Invite.parse(f"a:1/{CODE.upper()}").code == CODE
    for at in range(1, len(CODE)):
        before, after = CODE[: at - 1], CODE[at:]
        for code, fault in (
            (CODE[:at], "cut short"),
            (before + after, "cut short"),
            (CODE[:at] + "x" + after, "too long"),
            (before + "x" + after, "mistyped"),
        ):
            with pytest.raises(JoinError, match=fault):
                Invite.parse(f"a:1/{code}")


def test_guesses_are_slowed_but_lock_nobody_out():
    network, checked = Network(), 0
    for _ in range(100):
        waiting = [greet(network, secret="wrong") for _ in range(10)]
        network.run(0.1, step=0.1)
        checked += sum(each.closed and "no longer good" in farewell(each) for each in waiting)
        for each in waiting:
            network.host.disconnect(each, network.now)
    assert 10 < checked <= limits.GUESSES.burst + 10 * limits.GUESSES.a_second
    assert network.join(address="elsewhere").session.me
    neighbour = network.join()
    network.run(1)
    assert neighbour.session.me


def test_strangers_are_few_and_do_not_stay():
    network = Network()
    peers = [network.host.connect("here", 0) for _ in range(40)]
    assert sum(not each.closed for each in peers) == limits.MAX_UNAUTHENTICATED_AN_ADDRESS
    network.run(limits.HELLO_SECONDS + 1, step=1)
    assert all(each.closed for each in peers) and network.join().session.me


def test_another_release_is_told_so_whatever_else_it_says():
    network = Network()
    assert "and you have 9.9." in farewell(greet(network, release="9.9", novelty=1))
    assert "another build" in farewell(greet(network, layout="0"))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x80\x04pickle.",
        b"[" * 100_000,
        b'{"type": "start"}',
        b'{"type": "ping", "at": [NaN, 1]}',
        b'{"type": "say", "text": "%s", "to_all": true}' % (b"x" * 201),
        b'{"type": "give", "number": 1, "command": "World", "values": {}, "reply_mode": "send"}',
        b'{"type": "give", "number": 1, "command": "Stop", "values": {"speed": 9}, "reply_mode": "send"}',
        ACK + (10**6).to_bytes(8, "little"),
        b" " * (limits.MAX_REQUEST_BYTES + 1),
    ],
    ids=range(10),
)
def test_a_malformed_message_ends_that_connection_alone(data):
    network, ann, bo = playing()
    bo.send_raw(data)
    assert bo.session.ended.startswith("The host ended the connection, because ")
    tick = ann.seen.tick
    network.run(0.5)
    assert ann.seen.tick == tick + 10 and ann.session.ended is None


def test_a_flood_is_held_to_the_rate_and_then_cut_off():
    network, _, bo = playing()
    for _ in range(limits.MAX_WAITING_REQUESTS):
        bo.session.give(Move(2, (), (5, 5)), "send")
    network.run(1, step=0.005)
    assert limits.REQUESTS.burst < bo.peer.handled <= limits.REQUESTS.burst + limits.REQUESTS.a_second + 1
    for _ in range(limits.MAX_WAITING_REQUESTS):
        bo.session.give(Move(2, (), (5, 5)), "send")
    network.settle()
    assert "faster than the limit" in bo.session.ended


def test_costly_orders_get_only_a_share_of_the_hosts_time():
    network, _, bo = playing()
    network.host.stopwatch = itertools.count(step=0.1).__next__
    for _ in range(100):
        bo.session.give(Move(2, (), (5, 5)), "send")
    network.run(4)
    assert bo.peer.handled == pytest.approx((limits.WORK.burst + 4 * limits.WORK.a_second) / 0.1, abs=1.5)


@pytest.mark.long
def test_a_guest_that_asks_and_never_reads_is_cut_off():
    network, _, bo = playing()
    bo.stalled = True
    for _ in range(15 * 20):
        for _ in range(8):
            bo.session.give(Move(2, (), (5, 5)), "ask")
        network.run(0.05)
    assert bo.peer.closed and bo.peer.outbox.backlog == 0


ODDITIES = [None, True, -1, 0, 2**70, 1e300, "", "hq", "\x00", [], {}, [[]], [1e9, 2], ["a", "b"], {"a": 1}]


def mangled(luck, value):
    """With one part, at any depth, replaced."""
    if not (isinstance(value, dict | list) and value and luck.random() < 0.9):
        return luck.choice(ODDITIES)
    key, copy = luck.choice(list(value) if isinstance(value, dict) else range(len(value))), value.copy()
    copy[key] = mangled(luck, value[key])
    return copy


@pytest.mark.parametrize("started", [False, True])
def test_no_mangled_request_breaks_the_host(started):
    luck, network = random.Random(1), playing()[0] if started else Network(start_rule="by hand")
    guest = network.wires[0] if started else network.join()
    own = (1, tuple(network.match.world.entities.id.tolist())) if started else (1, (1,))
    samples = GuestSession("a", JoinOptions(), {})
    for command in (
        Move(*own, (5, 5)),
        Train(1, own[1][0], "harvester"),
        Build(*own, "depot", (9, 9)),
        Use(*own, "scan"),
    ):
        samples.give(command, "await")
    for request in (Say(text="a", to_all=True), PingMap(at=(1, 1)), Sit(seat=1), SetPaused(paused=False)):
        samples.request(request)
    samples.request(Choose(keys={"faction": "brood", "colour": "red", "team": 1, "place": None}))
    requests, cut_off = [json.loads(each) for each in samples.outgoing()[1:]], 0
    peer = guest.peer
    for _ in range(400):
        network.host.receive(peer, json.dumps(mangled(luck, luck.choice(requests))).encode())
        network.now += 0.05
        network.host._serve(peer.member, peer, 1)
        network.room.now, cut_off, peer.closed = network.now, cut_off + peer.closed, False
    assert 100 < cut_off < 390


@pytest.mark.parametrize("rounds", [60, pytest.param(3000, marks=pytest.mark.long)])
def test_no_mangled_message_from_a_host_breaks_a_guest(rounds):
    network = Network()
    chunks = network.join("Ann", window=True).received
    network.join("Bo")
    luck, endings = random.Random(rounds), set()
    for _ in range(rounds):
        sent, at = list(chunks), luck.randrange(len(chunks))
        if sent[at].startswith(MessageType.NOTE.value) and luck.random() < 0.8:
            sent[at] = sent[at][:2] + json.dumps(mangled(luck, json.loads(sent[at][2:]))).encode()
        else:
            place = luck.randrange(len(sent[at]))
            sent[at] = luck.choice(
                [sent[at][:place], luck.choice(chunks), sent[at][:place] + b"?" + sent[at][place + 1 :]]
            )
        session = GuestSession("a", JoinOptions(window=True), stock_files())
        for chunk in sent:
            session.receive(chunk, 0)
        endings.add((session.ended or "")[:30])
    assert endings == {"", "The host sent something wrong:"}


def test_a_hosts_message_is_refused_at_its_limit_before_it_is_whole():
    session = GuestSession("a", JoinOptions(), {})
    for _ in range(2):
        session.receive(MessageType.NOTE.value + b"+" + bytes(limits.CHUNK_BYTES), 0)
    assert "larger than the limit" in session.ended

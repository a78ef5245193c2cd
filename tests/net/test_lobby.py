"""Seats, choices, readiness and spectators."""

import pytest

from game.content.problems import UserError
from game.net.lobby import Lobby
from game.net.messages import Choose, Say, SetPaused, SetReady, Sit
from game.sim.commands import Surrender
from tests.net.wires import FIELD, Network, level

STARTS = FIELD[: FIELD.index("players")] + (
    "players = [{ start = [9.5, 9.5] }, { start = [35.5, 20.5] }, "
    "{ start = [60.5, 9.5] }, { start = [85.5, 20.5] }]"
)


def hosted(text=STARTS):
    network = Network(text, "by hand")
    return network, network.join(secret=network.room.join("Host", hosting=True).ticket, window=True)


def as_host(network, action, *arguments):
    action(*arguments)
    network.host.touch()
    network.settle()


def notices(wire):
    return [each.text for each in wire.session.remarks if not each.name]


def test_choices_made_in_the_lobby_are_those_of_the_match():
    network, host = hosted()
    room, guest = network.room, network.join("Bo", window=True)
    guest.ask(Sit(seat=3), Choose(keys={"faction": "brood", "colour": "green", "team": 1, "place": 1}))
    as_host(network, room.change_seat, 0, {"team": 1})
    as_host(network, room.change_seat, 1, {"closed": True, "control": "normal"})
    assert host.session.roster.halted.startswith("Seat 3 is open.")
    as_host(network, room.change_seat, 2, {"control": "hard"})
    assert host.session.roster.halted == "Not ready yet: Bo."
    guest.ask(SetReady(ready=True))
    assert host.session.roster.halted == "" and host.session.seating.seats[3].player.colour == "green"

    as_host(network, room.start)
    players = network.match.world.scenario.level.players
    assert [(it.name, it.control, it.team) for it in players] == [
        ("Host", "human", 1),
        (None, "hard", None),
        ("Bo", "human", 1),
    ]
    assert (players[2].faction, players[2].colour, players[2].start) == ("brood", "green", [35.5, 20.5])
    assert guest.seen.player == 3 and guest.own("heart") and list(network.match.bots) == [2]


def test_a_change_by_the_host_takes_back_everyones_ready():
    network, _ = hosted(FIELD)
    guest = network.join(window=True)
    guest.ask(SetReady(ready=True))
    as_host(network, network.room.change_seat, 1, {"credits": 0})
    assert network.room.why_not_start() == "Not ready yet: Player 2."


def test_a_guest_sees_every_seats_starting_credits_even_under_fog():
    network, _ = hosted(FIELD)
    guest = network.join(window=True)
    as_host(network, network.room.change_seat, 0, {"credits": 25_000})
    assert [each.player.credits for each in guest.session.seating.seats] == [25_000, 1000]


def test_a_seat_that_is_freed_in_a_match_takes_a_new_invite():
    network, _ = hosted(FIELD)
    room, guest, old = network.room, network.join("Bo"), network.room.secret
    as_host(network, room.start)
    as_host(network, room.remove, network.join(watch=True).session.me.number)
    assert room.secret == old
    as_host(network, room.remove, guest.session.me.number)
    for secret in (old, guest.ticket):
        assert "no longer good" in network.join(secret=secret).session.ended
    assert network.join("Cy").seen.player == 2


def test_a_guest_chooses_only_for_itself_and_only_what_there_is():
    network, _ = hosted()
    guest, before = network.join("Bo", window=True), list(network.room.lobby.seating.seats)
    guest.ask(
        *(Choose(keys=it) for it in ({"colour": "blue"}, {"place": 0}, {"faction": "elves"}, {"place": 7})),
        Sit(seat=0),
    )
    assert notices(guest)[1:] == [
        "Someone else has that colour.",
        "Someone else has that start.",
        *["That seat has no such choice."] * 2,
        "That seat is not free.",
    ]
    guest.ask(Choose(keys={"credits": 10**6}))
    assert "not a guest's to make" in guest.session.ended and network.room.lobby.seating.seats == before


def test_a_full_lobby_refuses_and_a_dropped_guests_seat_is_held_for_a_while():
    network, _ = hosted(FIELD)
    guest = network.join("Bo")
    guest.cut()
    assert network.join("Cy").session.ended.startswith("No seat is free.")
    network.run(31, step=1)
    assert network.join("Cy").session.me.seat == 1
    assert "no longer good" in network.join(secret=guest.ticket).session.ended


def test_another_map_keeps_everyone_seated_or_is_refused():
    network, _ = hosted()
    guests = [network.join(window=True) for _ in range(2)]
    with pytest.raises(UserError, match="seats for 2, and 3 are here"):
        network.room.change_lobby(Lobby(level()))
    as_host(network, network.room.remove, guests[0].session.me.number)
    as_host(network, network.room.change_lobby, Lobby(level()))
    assert guests[0].session.ended == "The host has removed you."
    assert guests[1].session.me.seat == 1 and len(guests[1].session.seating.seats) == 2


def test_a_spectator_gets_nothing_until_admitted_and_then_only_watches():
    network, host = hosted(FIELD)
    guest, watcher = network.join("Bo"), network.join("Cy", watch=True, window=True)
    as_host(network, network.room.start)
    network.room.members[0].loaded = True
    guest.ask(Say(text="Hello", to_all=True))
    network.run(0.5)
    assert not (watcher.session.arrivals or watcher.session.seating or watcher.heard)

    as_host(network, network.room.admit, watcher.session.me.number)
    assert len(watcher.seen.entities) == 5 and watcher.seen.sight is None
    assert watcher.give(Surrender(2)) == "A spectator can only watch."
    watcher.ask(Say(text="His tank is east", to_all=True), SetPaused(paused=True))
    assert host.heard == [("Bo", "Hello")] and watcher.heard == [("Cy", "His tank is east")]
    assert not network.room.hosted.halted


def test_with_nobody_to_admit_them_spectators_need_an_invite_of_their_own():
    network = Network()
    network.host.spectator_secret = "gallery"
    assert "invite of their own" in network.join(watch=True).session.ended
    me = network.join(secret="gallery").session.me
    assert me.admitted and me.seat is None


def test_names_are_one_line_of_text_and_no_two_are_alike():
    network = Network(STARTS, "by hand")
    names = [network.join(name).session.me.name for name in ("A\x1b[2J\n\u202eb", "Ann", "ann", "x" * 99)]
    assert names == ["A [2J  b", "Ann", "ann 2", "x" * 24]


def test_a_headless_host_tells_guests_whose_choices_leave_nobody_to_fight():
    network = Network(start_rule="when ready")
    guests = [network.join(window=True) for _ in range(2)]
    for guest in guests:
        guest.ask(Choose(keys={"team": 1}), SetReady(ready=True))
    assert not network.room.hosted and "nobody to fight" in notices(guests[0])[-1]
    guests[0].ask(Choose(keys={"team": None}))
    assert network.room.hosted

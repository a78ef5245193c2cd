"""Everyone in a hosted match, from the lobby to the end, and what the person hosting can do about it."""

import itertools
from collections.abc import Iterable

from game.content.problems import UserError
from game.match.saving.library import Library
from game.match.saving.saver import MatchSaver
from game.net.hosted_match import HostedMatch
from game.net.invites import new_secret
from game.net.limits import MAX_NAME, MAX_SPECTATORS
from game.net.lobby import Lobby
from game.net.members import Member
from game.net.messages import Absence, ChatMessage, Roster, one_line

LOBBY_HOLD_SECONDS = 30


class Room:
    """A host's members, with its lobby or its match. Its methods raise `UserError` for what can't be done."""

    def __init__(self, lobby: Lobby, library: Library | None = None) -> None:
        self.lobby, self._library = lobby, library
        self.secret = new_secret()
        """The invite's."""
        self.members: list[Member] = []
        self.hosted: HostedMatch | None = None
        self.speed: float = 1
        self.absence: Absence = "idle"
        self.now = 0.0
        self._numbers = itertools.count(1)

    @property
    def present(self) -> list[Member]:
        return [each for each in self.members if each.peer]

    @property
    def free_seats(self) -> list[int]:
        """Once the match has started, a seat is kept for its ticket for good."""
        if self.hosted:
            kept = {each.player for each in self.members}
            return [player - 1 for player in self.hosted.missing(self.members) if player not in kept]
        taken = {
            each.seat for each in self.members if each.peer or each.hosting or each.held_until > self.now
        }
        return [each for each in self.lobby.open_seats if each not in taken]

    def join(self, name: str, watch: bool = False, hosting: bool = False) -> Member:
        seat, free = None, self.free_seats
        if free and not watch:
            # In a saved match, whoever had a seat gets it again.
            seats = self.lobby.seating.seats
            own = [each for each in free if name and not self.hosted and seats[each].player.name == name]
            self._vacate(seat := (own or free)[0])
        elif not (watch or hosting):
            why = (
                "The match has started. To come back, use your ticket." if self.hosted else "No seat is free."
            )
            raise UserError(f"{why} You can ask to watch.")
        elif not hosting:
            watchers = [each for each in self.members if each.seat is None and not each.hosting]
            if len(watchers) >= MAX_SPECTATORS:
                if not (gone := [each for each in watchers if not each.peer]):
                    raise UserError("There is no room for more spectators.")
                self.members.remove(gone[0])
        wanted = name or ("Spectator" if seat is None else f"Player {seat + 1}")
        member = Member(next(self._numbers), self._unused(wanted), seat, self.now, hosting)
        member.admitted = hosting or seat is not None
        self.members.append(member)
        return member

    def sit(self, member: Member, seat: int) -> None:
        if self.hosted or seat not in self.free_seats:
            raise UserError("That seat is not free.")
        self._vacate(seat)
        member.seat, member.ready = seat, False

    def change_seat(self, index: int, keys: dict[str, object]) -> None:
        """Whoever has a seat that is closed, or given to the computer, is removed; a host then watches."""
        if self.hosted:
            raise UserError("The match has started.")
        self.lobby.change(index, keys)
        if index not in self.lobby.open_seats:
            self._vacate(index)
        self._unready()

    def change_lobby(self, lobby: Lobby) -> None:
        """Everyone keeps a seat, in their order."""
        seated = [each for each in self.members if each.seat is not None and (each.peer or each.hosting)]
        if len(seated) > len(lobby.open_seats):
            raise UserError(f"It has seats for {len(lobby.open_seats)}, and {len(seated)} are here to play.")
        self.members = [each for each in self.members if each in seated or each.seat is None]
        for member, seat in zip(sorted(seated, key=lambda it: it.player), lobby.open_seats, strict=False):
            member.seat = seat
        self.lobby = lobby
        self._unready()

    def admit(self, number: int) -> None:
        for member in self.members:
            if member.number == number and not member.admitted:
                member.admitted = True
                self.announce(f"{member.name} is watching.")

    def remove(self, number: int) -> None:
        """Its ticket stops working. If that frees a seat in the match, there is a new invite too.

        With the old one, the guest could come straight back, or an enemy could see through the seat's eyes.
        """
        for member in [each for each in self.members if each.number == number and not each.hosting]:
            self.members.remove(member)
            if self.hosted and member.seat is not None:
                self.secret = new_secret()
            if member.peer:
                member.peer.close("The host has removed you." if member.admitted else "The host said no.")

    def why_not_start(self) -> str | None:
        seated = {each.seat: each for each in self.present}
        for seat in self.lobby.open_seats:
            if seat not in seated and not self.lobby.saved:
                return f"Seat {seat + 1} is open. Wait for someone, or give it to the computer."
        late = [each.name for each in self.present if each.seat is not None and not each.card().ready]
        return f"Not ready yet: {', '.join(late)}." if late else None

    def start(self) -> None:
        if self.hosted:
            return
        members = [each for each in self.members if each.peer or each.hosting]
        match = self.lobby.begin(members)
        saver = MatchSaver(self._library, match, self.lobby.loaded_from) if self._library else None
        self.members, self.hosted = members, HostedMatch(match, saver, self.now)

    def announce(self, text: str) -> None:
        self.tell(self.members, ChatMessage(text=one_line(text)))

    def tell(self, members: Iterable[Member], remark: ChatMessage) -> None:
        for member in members:
            if member.peer and member.admitted:
                member.peer.outbox.note(remark)

    def roster_for(self, member: Member) -> Roster:
        hosted, cards = self.hosted, [each.card() for each in self.members]
        if not member.admitted:
            return Roster(members=[member.card()])
        if hosted is None:
            lobby = self.lobby.public_seats() if member.window else None
            return Roster(members=cards, lobby=lobby, halted=self.why_not_start() or "")
        paused = bool(hosted.paused_by)
        return Roster(
            members=cards, halted=hosted.halted, absence=self.absence, paused=paused, speed=self.speed
        )

    def _vacate(self, seat: int) -> None:
        for member in [each for each in self.members if each.seat == seat]:
            if member.hosting:
                member.seat = None
            self.remove(member.number)

    def _unready(self) -> None:
        """Nobody is held to terms that have changed since they agreed."""
        for member in self.members:
            member.ready = False

    def _unused(self, name: str) -> str:
        taken = {each.name.casefold() for each in self.members}
        copies = (f"{name[: MAX_NAME - 3]} {copy}" for copy in itertools.count(2))
        return next(each for each in itertools.chain([name], copies) if each.casefold() not in taken)

"""A guest's end of the protocol. It opens no socket and reads no clock: a transport brings it both."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from game.content.levels.scenario import Scenario
from game.match.seat_choices import Seating, SetUpChoices
from game.net import limits
from game.net.channel import Cargo, Inbox
from game.net.errors import ProtocolError
from game.net.frames import FrameReader
from game.net.messages import (
    NOTE_TYPES,
    Answer,
    Begin,
    Goodbye,
    Hello,
    HostNote,
    Loaded,
    LobbySeats,
    Manner,
    MemberCard,
    Remark,
    Request,
    Roster,
    Submit,
    Welcome,
    one_line,
    parse_message,
    this_release,
)
from game.net.scenarios import unpack_known
from game.sim.observation import Observation
from game.sim.schema import Command, Refused

MAX_UNREAD = 64
"""Of frames, remarks and answers, each. The oldest go."""


@dataclass(frozen=True)
class Arrival:
    seen: Observation
    handled: int
    """The number of the last command that it shows."""
    at: float


@dataclass(frozen=True)
class Visitor:
    """Who is joining, and how."""

    name: str = ""
    watch: bool = False
    window: bool = False


class GuestSession:
    """One connection. After `receive` or a request, the transport sends what `outgoing` gives."""

    def __init__(self, secret: str, visitor: Visitor, own_files: Mapping[str, bytes]) -> None:
        self.welcome: Welcome | None = None
        self.roster: Roster | None = None
        self.seating: Seating | None = None
        """The lobby's, for a window."""
        self.arrivals: deque[Arrival] = deque(maxlen=MAX_UNREAD if visitor.window else 1)
        self.remarks: deque[Remark] = deque(maxlen=MAX_UNREAD)
        self.answers: deque[Answer] = deque(maxlen=MAX_UNREAD)
        self.replay: bytes | None = None
        self.ended: str | None = None
        """Why one end has closed the connection on purpose."""
        self.given = 0
        """The number of the last command."""
        self._inbox, self._own_files, self._window = Inbox(), own_files, visitor.window
        self._map: Scenario | None = None
        self._player: int | None = None
        self._frames: FrameReader | None = None
        hello = Hello(
            **this_release().model_dump(),
            secret=secret,
            name=one_line(visitor.name, limits.MAX_NAME),
            watch=visitor.watch,
            window=visitor.window,
            held=list(own_files),
        )
        self._outgoing = deque([hello.model_dump_json().encode()])

    @property
    def me(self) -> MemberCard | None:
        members = self.roster.members if self.roster else ()
        return next((each for each in members if self.welcome and each.number == self.welcome.number), None)

    def outgoing(self) -> list[bytes]:
        return [self._outgoing.popleft() for _ in range(len(self._outgoing))]

    def request(self, message: Request) -> None:
        self._outgoing.append(message.model_dump_json().encode())

    def give(self, command: Command, manner: Manner) -> int:
        """Returns its number. Raises `Refused` for one that can't be sent."""
        values = vars(command.validated(None))
        message = Submit(number=self.given + 1, command=type(command).__name__, values=values, manner=manner)
        try:
            data = message.model_dump_json().encode()
        except ValueError as error:
            raise Refused("That command holds text that can't be sent.") from error
        if len(data) > limits.MAX_REQUEST_BYTES:
            raise Refused("That command is too large to send.")
        self._outgoing.append(data)
        self.given += 1
        return self.given

    def receive(self, chunk: bytes, now: float) -> None:
        if self.ended is not None:
            return
        try:
            if message := self._inbox.receive(chunk):
                self._take(*message, now)
        except ProtocolError as error:
            self.ended = one_line(f"The host sent something wrong: {error}.")
        if self.ended is None and (acknowledgement := self._inbox.acknowledgement()):
            self._outgoing.append(acknowledgement)

    def _take(self, cargo: Cargo, data: bytes, now: float) -> None:
        match cargo:
            case Cargo.NOTE:
                self._take_note(parse_message(NOTE_TYPES, data))
            case Cargo.MAP if self.welcome and self._window and self._player is None:
                self._map = unpack_known(data, self._own_files)
            case Cargo.LEVEL if self._player is not None and self._frames is None:
                scenario = unpack_known(data, self._own_files)
                if self._player > len(scenario.level.players):
                    raise ProtocolError("the level has no such seat")
                self._frames = FrameReader(scenario, self._player)
                if not self._window:
                    self.request(Loaded())
            case Cargo.FRAME if self._frames:
                self.arrivals.append(Arrival(*self._frames.read(data), now))
            case Cargo.REPLAY if self._frames and self.replay is None:
                self.replay = data
            case _:
                raise ProtocolError("a message came out of turn")

    def _take_note(self, note: HostNote) -> None:
        match note:
            case Goodbye(reason=reason):
                self.ended = reason
            case Welcome() if self.welcome is None:
                self.welcome = note
            case Roster() if self.welcome and any(it.number == self.welcome.number for it in note.members):
                if note.lobby:
                    self.seating = self._seating(note, note.lobby)
                self.roster = note
            case Begin(player=player) if self.roster and self._player is None:
                self._player = player
            case Answer() if self.welcome:
                self.answers.append(note)
            case Remark() if self.welcome:
                self.remarks.append(note)
            case _:
                raise ProtocolError("a message came out of turn")

    def _seating(self, roster: Roster, lobby: LobbySeats) -> Seating:
        if self._map is None:
            raise ProtocolError("a message came out of turn")
        seating = Seating("", self._map, SetUpChoices(), shared=True)
        count, places = len(seating.seats), len(self._map.start_places)
        seating.places, seating.may_close = lobby.places, lobby.may_close
        seating.seats = [
            own.model_copy(update={"place": given.place})
            for own, given in zip(seating.seats, lobby.seats, strict=False)
        ]
        if not (
            seating.fit(lobby.seats)
            and all(
                bool(it.player.start) == bool(own.player.start)
                for it, own in zip(lobby.seats, seating.seats, strict=True)
            )
            and all(each.seat is None or each.seat < count for each in roster.members)
            and all(place < places for place in lobby.places.values())
        ):
            raise ProtocolError("the seats don't fit the map")
        seating.seats = lobby.seats
        return seating

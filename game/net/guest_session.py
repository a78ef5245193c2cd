"""A guest's end of the protocol. It opens no socket and reads no clock: a transport brings it both."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from game.content.levels.scenario import Scenario
from game.match.seat_choices import Seating, SetUpChoices
from game.net import limits
from game.net.channel import Inbox, MessageType
from game.net.errors import ProtocolError
from game.net.frames import FrameReader
from game.net.messages import (
    NOTE_TYPES,
    Answer,
    Begin,
    ChatMessage,
    Goodbye,
    Hello,
    HostNote,
    Loaded,
    LobbySeats,
    MemberInfo,
    ReplyMode,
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
class ReceivedFrame:
    seen: Observation
    handled: int
    """The number of the last command that it shows."""
    at: float


@dataclass(frozen=True)
class JoinOptions:
    """Who is joining, and how."""

    name: str = ""
    watch: bool = False
    window: bool = False


class GuestSession:
    """One connection. After `receive` or a request, the transport sends what `outgoing` gives."""

    def __init__(self, secret: str, options: JoinOptions, own_files: Mapping[str, bytes]) -> None:
        self.welcome: Welcome | None = None
        self.roster: Roster | None = None
        self.seating: Seating | None = None
        """The lobby's, for a window."""
        self.arrivals: deque[ReceivedFrame] = deque(maxlen=MAX_UNREAD if options.window else 1)
        self.remarks: deque[ChatMessage] = deque(maxlen=MAX_UNREAD)
        self.answers: deque[Answer] = deque(maxlen=MAX_UNREAD)
        self.replay: bytes | None = None
        self.ended: str | None = None
        """Why one end has closed the connection on purpose."""
        self.given = 0
        """The number of the last command."""
        self._inbox, self._own_files, self._window = Inbox(), own_files, options.window
        self._map: Scenario | None = None
        self._player: int | None = None
        self._frames: FrameReader | None = None
        hello = Hello(
            **this_release().model_dump(),
            secret=secret,
            name=one_line(options.name, limits.MAX_NAME),
            watch=options.watch,
            window=options.window,
            held=list(own_files),
        )
        self._outgoing = deque([hello.model_dump_json().encode()])

    @property
    def me(self) -> MemberInfo | None:
        members = self.roster.members if self.roster else ()
        return next((each for each in members if self.welcome and each.number == self.welcome.number), None)

    def outgoing(self) -> list[bytes]:
        return [self._outgoing.popleft() for _ in range(len(self._outgoing))]

    def request(self, message: Request) -> None:
        self._outgoing.append(message.model_dump_json().encode())

    def give(self, command: Command, reply_mode: ReplyMode) -> int:
        """Returns its number. Raises `Refused` for one that can't be sent."""
        values = vars(command.validated(None))
        message = Submit(
            number=self.given + 1, command=type(command).__name__, values=values, reply_mode=reply_mode
        )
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
            self.refuse(error)
        if self.ended is None and (acknowledgement := self._inbox.acknowledgement()):
            self._outgoing.append(acknowledgement)

    def refuse(self, error: ProtocolError) -> None:
        self.ended = self.ended or one_line(f"The host sent something wrong: {error}.")

    def _take(self, message_type: MessageType, data: bytes, now: float) -> None:
        match message_type:
            case MessageType.NOTE:
                self._take_note(parse_message(NOTE_TYPES, data))
            case MessageType.MAP if self.welcome and self._window and self._player is None:
                self._map = unpack_known(data, self._own_files)
            case MessageType.LEVEL if self._player is not None and self._frames is None:
                scenario = unpack_known(data, self._own_files)
                if self._player > len(scenario.level.players):
                    raise ProtocolError("the level has no such seat")
                self._frames = FrameReader(scenario, self._player)
                if not self._window:
                    self.request(Loaded())
            case MessageType.FRAME if self._frames:
                self.arrivals.append(ReceivedFrame(*self._frames.read(data), now))
            case MessageType.REPLAY if self._frames and self.replay is None:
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
            case ChatMessage() if self.welcome:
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

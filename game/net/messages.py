"""The messages that travel as JSON: all of a guest's, and a host's but for frames and files."""

import hashlib
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from game import __version__
from game.content.levels.level import MAX_CELLS, MAX_PLAYERS, ColourName
from game.content.printable import printable
from game.match.seat_choices import SeatChoice
from game.net.errors import ProtocolError
from game.net.limits import MAX_CHAT, MAX_NAME, MAX_SPECTATORS
from game.net.scenarios import MAX_HELD_FILES
from game.sim.commands.execution import COMMANDS
from game.sim.observation import Observation
from game.sim.state.events import Events, EventType

PROTOCOL = 1
MAX_REASON = 1000
MIN_SPEED, MAX_SPEED = 0.1, 100

T = TypeVar("T")


def one_line(text: str, limit: int = MAX_REASON) -> str:
    return printable(text[:limit]).strip()


PersonName = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(one_line)]
ChatText = Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(one_line)]
Reason = Annotated[str, Field(max_length=MAX_REASON), AfterValidator(one_line)]
Secret = Annotated[str, Field(pattern=r"^[a-z0-9]{1,64}$")]
Serial = Annotated[int, Field(ge=0, lt=2**32)]
SeatIndex = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
PlayerOrNobody = Annotated[int, Field(ge=0, le=MAX_PLAYERS)]
Absence = Literal["idle", "wait", "computer"]
"""While a player is away: the match goes on without them, stands still, or has the computer play for them."""
ReplyMode = Literal["send", "await", "ask"]
"""Of a command that is sent, only a refusal is answered. One that is awaited gets a frame and then an answer.
One that is asked about is not carried out."""
_Metres = Annotated[float, Field(ge=0, le=MAX_CELLS)]


class NetMessage(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Greeting(BaseModel, strict=True):
    """The part of a `Hello` that every release must keep, so that any two can tell that they differ."""

    release: Annotated[str, Field(max_length=40), AfterValidator(one_line)]
    layout: Annotated[str, Field(max_length=40)] = ""


class Hello(NetMessage):
    """A guest's first message."""

    release: str
    layout: str
    secret: Secret
    name: PersonName = ""
    watch: bool = False
    window: bool = False
    """Whether a person is there to see the lobby. A program is always ready."""
    held: Annotated[list[str], Field(max_length=MAX_HELD_FILES)] = []


class SeatRequest(NetMessage):
    """What a guest may choose for its own seat. Only the keys that it gives count."""

    faction: Annotated[str, Field(max_length=200)] | None = None
    random_faction: bool = False
    colour: ColourName = "blue"
    team: Annotated[int, Field(ge=1, le=MAX_PLAYERS)] | None = None
    place: SeatIndex | None = None


class Choose(NetMessage):
    type: Literal["choose"] = "choose"
    keys: dict[str, Any]
    """Those of a `SeatRequest`."""


class Sit(NetMessage):
    type: Literal["sit"] = "sit"
    seat: SeatIndex


class SetReady(NetMessage):
    type: Literal["ready"] = "ready"
    ready: bool


class Loaded(NetMessage):
    type: Literal["loaded"] = "loaded"


class Submit(NetMessage):
    type: Literal["give"] = "give"
    number: Serial
    command: str
    values: dict[str, Any]
    reply_mode: ReplyMode


class Say(NetMessage):
    type: Literal["say"] = "say"
    text: ChatText
    to_all: bool


class PingMap(NetMessage):
    type: Literal["ping"] = "ping"
    at: tuple[_Metres, _Metres]


class SetPaused(NetMessage):
    type: Literal["pause"] = "pause"
    paused: bool


class Leave(NetMessage):
    type: Literal["leave"] = "leave"


Request = Choose | Sit | SetReady | Loaded | Submit | Say | PingMap | SetPaused | Leave


class Welcome(NetMessage):
    type: Literal["welcome"] = "welcome"
    ticket: Secret
    number: Serial
    """The guest's own among the members."""


class MemberInfo(NetMessage):
    """What everyone is told of one member."""

    number: Serial
    name: PersonName
    seat: SeatIndex | None
    """None for a spectator."""
    hosting: bool
    admitted: bool
    ready: bool
    present: bool


class LobbySeats(NetMessage):
    """A `Seating`, for the map that was sent last."""

    seats: Annotated[list[SeatChoice], Field(max_length=MAX_PLAYERS)]
    places: dict[SeatIndex, SeatIndex]
    may_close: bool
    saved_tick: Serial | None
    """For a saved match, whose seats can't be changed."""


class Roster(NetMessage):
    """Who is here, and how things stand. It is sent whole whenever it changes."""

    type: Literal["roster"] = "roster"
    members: Annotated[list[MemberInfo], Field(max_length=MAX_PLAYERS + MAX_SPECTATORS + 1)]
    lobby: LobbySeats | None = None
    halted: Reason = ""
    """Why the match can't start, or stands still."""
    absence: Absence = "idle"
    paused: bool = False
    speed: Annotated[float, Field(ge=MIN_SPEED, le=MAX_SPEED)] = 1


class Begin(NetMessage):
    """The level and then the frames that follow are this player's."""

    type: Literal["begin"] = "begin"
    player: PlayerOrNobody


class Answer(NetMessage):
    type: Literal["answer"] = "answer"
    number: Serial
    refusal: Reason | None


class ChatMessage(NetMessage):
    """A line of chat, a ping, or with no `name`, a notice from the host."""

    type: Literal["remark"] = "remark"
    text: Reason
    name: PersonName = ""
    player: PlayerOrNobody = 0
    to_all: bool = True
    at: tuple[_Metres, _Metres] | None = None


class Goodbye(NetMessage):
    """A host's last message. Every release must keep its form."""

    type: Literal["goodbye"] = "goodbye"
    reason: Reason


HostNote = Welcome | Roster | Begin | Answer | ChatMessage | Goodbye
REQUEST_TYPES = TypeAdapter[Request](Annotated[Request, Field(discriminator="type")])
NOTE_TYPES = TypeAdapter[HostNote](Annotated[HostNote, Field(discriminator="type")])
GREETING, HELLO = TypeAdapter(Greeting), TypeAdapter(Hello)


def parse_message(types: TypeAdapter[T], data: bytes) -> T:
    try:
        return types.validate_json(data)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise ProtocolError(f"a message can't be read{place and f' at {one_line(place, 60)}'}") from error


@cache
def this_release() -> Greeting:
    """Two checkouts of one release can differ too, so `layout` is a digest of what frames and orders hold."""
    hints = get_type_hints(Observation)
    tables = {name: str(getattr(hint, "record_type", "")) for name, hint in hints.items()}
    classes: list[Any] = [Events, *COMMANDS.values()]
    others = [[cls.__name__, *(each.name for each in fields(cls))] for cls in classes]
    digest = hashlib.sha256(repr((PROTOCOL, tables, others, list(EventType.__members__))).encode())
    return Greeting(release=__version__, layout=digest.hexdigest()[:16])

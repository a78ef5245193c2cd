"""The people and programs that a host has let in, and their connections."""

from collections import deque
from dataclasses import dataclass, field

from game.net import limits
from game.net.channel import Outbox
from game.net.frames import FrameWriter
from game.net.invites import new_secret
from game.net.limits import TokenBucket
from game.net.messages import Goodbye, Hello, MemberInfo, Roster, one_line
from game.sim.observation import EVERYONE


class Peer:
    """One connection to a host. A transport sends its `outbox`, and hangs up if it is `closed`."""

    def __init__(self, address: str, now: float) -> None:
        self.address, self.opened_at, self.closed = address, now, False
        self.outbox = Outbox()
        self.hello: Hello | None = None
        self.member: Member | None = None
        self.requests: deque[bytes] = deque()
        self.request_bytes = 0
        self.handled = 0
        """The number of its last command."""
        self.frames: FrameWriter | None = None
        """None until it has been sent the level."""
        self.has_left, self.sent_revision = False, -1
        self.sent_roster: Roster | None = None
        self.sent_map: object = None
        self.sent_tick: int | None = None
        self.sent_replay = False

    def close(self, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self.requests.clear()
            self.outbox.end_with(Goodbye(reason=one_line(reason)))


@dataclass(eq=False)
class Member:
    """A person or a program that a host has let in.

    It outlasts its connection, so that its ticket can bring it back. So do its rates.
    """

    number: int
    name: str
    seat: int | None
    """An index into the lobby's seats, and then the match's. None for a spectator."""
    joined_at: float
    hosting: bool = False
    admitted: bool = True
    window: bool = True
    ready: bool = False
    loaded: bool = False
    peer: Peer | None = None
    dropped: bool = False
    """Whether its last connection ended without its leaving."""
    held_until: float = 0
    """In the lobby, how long its seat is kept while it is away."""
    ticket: str = field(default_factory=new_secret)

    def __post_init__(self) -> None:
        self.requests = TokenBucket(limits.REQUESTS, self.joined_at)
        self.request_bytes = TokenBucket(limits.REQUEST_BYTES, self.joined_at)
        self.work = TokenBucket(limits.WORK, self.joined_at)
        self.remarks = TokenBucket(limits.CHAT_MESSAGES, self.joined_at)

    @property
    def player(self) -> int:
        return EVERYONE if self.seat is None else self.seat + 1

    def card(self) -> MemberInfo:
        return MemberInfo(
            number=self.number,
            name=self.name,
            seat=self.seat,
            hosting=self.hosting,
            admitted=self.admitted,
            ready=self.ready or self.hosting or not self.window,
            present=self.peer is not None,
        )

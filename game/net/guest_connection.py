"""A window's stay in one hosted match. The host's own window is a guest too, of the server beside it."""

from collections import deque
from collections.abc import Mapping
from typing import Self

from game.net.client import HostLink
from game.net.guest_session import MAX_UNREAD, GuestSession, JoinOptions
from game.net.host_session import HostSession
from game.net.invites import Invite
from game.net.limits import MAX_NAME
from game.net.messages import ChatMessage, one_line
from game.net.room import Room
from game.net.server import HostServer

RETRY_SECONDS, GIVING_UP_SECONDS = 1, 300


class GuestConnection:
    """A window's connection to a host, which comes back with its ticket when it is lost."""

    def __init__(self, invite: Invite, options: JoinOptions, own_files: Mapping[str, bytes]) -> None:
        self._options, self._own_files = options, own_files
        self.link = HostLink(invite, options, own_files)
        """The last that was let in, or else the first."""
        self.server: HostServer | None = None
        self.ended: str | None = None
        """Why it is over for good."""
        self.remarks: deque[ChatMessage] = deque(maxlen=MAX_UNREAD)
        self._attempt: HostLink | None = None
        self._lost_at: float | None = None
        self._tried_at = 0.0

    @classmethod
    def hosting(cls, room: Room, name: str, address: str, port: int, own_files: Mapping[str, bytes]) -> Self:
        ticket = room.join(one_line(name, MAX_NAME), hosting=True).ticket
        server = HostServer(HostSession(room), address, port, also_loopback=True)
        connection = cls(server.own_invite(ticket), JoinOptions(window=True), own_files)
        connection.server = server
        return connection

    @property
    def session(self) -> GuestSession:
        return self.link.session

    @property
    def reconnecting(self) -> bool:
        return self.link.ended is not None and self.ended is None

    def poll(self, now: float) -> list[ChatMessage]:
        """Returns the new ones of its `remarks`."""
        if self.server and self.server.failure:
            raise self.server.failure
        unread = self.session.remarks
        news = [unread.popleft() for _ in range(len(unread))]
        self.remarks += news
        if self.reconnecting:
            self._come_back(now)
        return news

    def close(self) -> None:
        if self.server:
            self.server.close()
        for link in filter(None, (self.link, self._attempt)):
            link.close(timeout=0.3 if link.session.welcome else 0)

    def _come_back(self, now: float) -> None:
        link, attempt = self.link, self._attempt
        self._lost_at = now if self._lost_at is None else self._lost_at
        if attempt and attempt.session.me:
            self.link, self._attempt, self._lost_at = attempt, None, None
        elif attempt and attempt.ended is not None and attempt.session.ended is not None:
            self.ended = attempt.ended
        elif link.session.ended is not None or link.ticket is None or now - self._lost_at > GIVING_UP_SECONDS:
            self.ended = link.ended
        elif attempt is None or (attempt.ended is not None and now - self._tried_at > RETRY_SECONDS):
            self._attempt, self._tried_at = HostLink(link.ticket, self._options, self._own_files), now

"""The host's end of the protocol. It opens no socket and reads no clock: a transport brings it both."""

from collections.abc import Callable
from typing import Literal

from game.content.problems import UserError
from game.net import limits
from game.net.admission import Admission
from game.net.channel import ACK, MessageType
from game.net.errors import ProtocolError
from game.net.frames import FrameWriter
from game.net.invites import same_secret
from game.net.members import Member, Peer
from game.net.messages import (
    REQUEST_TYPES,
    Answer,
    Begin,
    ChatMessage,
    Leave,
    Submit,
    Welcome,
    one_line,
    parse_message,
)
from game.net.requests import carry_out, give
from game.net.room import LOBBY_HOLD_SECONDS, Room
from game.net.scenarios import pack_known

StartRule = Literal["by hand", "when full", "when ready"]
IDLE_SECONDS = 0.1
REQUESTS_A_TURN = 16
"""Of one guest between two looks at the clock, so that no flood holds up a tick."""


class HostSession:
    def __init__(self, room: Room, start_rule: StartRule = "by hand") -> None:
        self.room, self._start_rule = room, start_rule
        self.spectator_secret: str | None = None
        """Whoever has it may watch without being admitted. The players must not."""
        self.log: Callable[[str], object] = lambda text: None
        self.stopwatch: Callable[[], float] = lambda: 0.0
        """Gives the seconds that the host has worked, so that each guest can be held to its share."""
        self._admission = Admission()
        self._revision, self._terms = 0, tuple[object, ...]()
        """It rises whenever a roster may have changed."""
        self._refused_start = -1

    def connect(self, address: str, now: float) -> Peer:
        self._admission.arrive(peer := Peer(address, now))
        return peer

    def receive(self, peer: Peer, data: bytes) -> None:
        """Requests wait for `advance`."""
        if peer.closed:
            return
        try:
            if peer.member is None:
                self._admission.receive(peer, data)
            elif data.startswith(ACK):
                peer.outbox.acknowledge(data)
            elif len(data) > limits.MAX_REQUEST_BYTES:
                raise ProtocolError("a message is larger than the limit")
            else:
                peer.requests.append(data)
                peer.request_bytes += len(data)
                if (
                    len(peer.requests) > limits.MAX_WAITING_REQUESTS
                    or peer.request_bytes > limits.MAX_WAITING_BYTES
                ):
                    raise ProtocolError("messages came faster than the limit")
        except ProtocolError as error:
            _refuse(peer, error)

    def disconnect(self, peer: Peer, now: float) -> None:
        """What it had sent by then still counts, as far as the rates allow."""
        self.room.now = now
        if peer.member:
            self._serve(peer.member, peer, limits.MAX_WAITING_REQUESTS)
        peer.close("")

    def touch(self) -> None:
        """Call after changing the room from outside."""
        self._revision += 1

    def advance(self, now: float) -> float:
        """Do what is due, and return when to call again. Call it after `receive` and `disconnect` too."""
        room = self.room
        room.now = now
        self._admission.advance(now, self._let_in)
        for member in room.present:
            assert member.peer
            self._serve(member, member.peer, REQUESTS_A_TURN)
        self._note_departures()
        self._start_if_due()
        if hosted := room.hosted:
            hosted.review(now, room.members, room.absence)
            hosted.advance(now, room.speed)
            while hosted.match.recording.problems:
                self._report(f"Not saved. {hosted.match.recording.problems.pop(0)}")
            if self._terms != (terms := (hosted.halted, hosted.paused_by)):
                self._terms, self._revision = terms, self._revision + 1
        for member in room.present:
            assert member.peer
            self._send_news(member, member.peer)
        waiting = any(each.peer and each.peer.requests for each in room.members)
        wake = now + (1 / limits.REQUESTS.a_second if waiting else IDLE_SECONDS)
        return min(wake, hosted.due_at) if hosted else wake

    @property
    def finished(self) -> bool:
        """Whether the match has ended, and the replay has left for all who are here or on their way back."""
        returning = any(each.window and each.dropped and not each.peer for each in self.room.members)
        return self._has_replay and not (self.sending_replay or returning)

    @property
    def sending_replay(self) -> bool:
        peers = [each.peer for each in self.room.members if each.peer and each.admitted]
        return self._has_replay and not all(each.sent_replay and not each.outbox.backlog for each in peers)

    @property
    def _has_replay(self) -> bool:
        return self.room.hosted is not None and self.room.hosted.replay is not None

    def close(self, reason: str) -> None:
        for peer in (
            *self._admission.unauthenticated,
            *(each.peer for each in self.room.members if each.peer),
        ):
            peer.close(reason)

    def _let_in(self, peer: Peer) -> bool:
        hello, room = peer.hello, self.room
        assert hello
        member = next((each for each in room.members if same_secret(hello.secret, each.ticket)), None)
        invited = same_secret(hello.secret, self.spectator_secret or "")
        if not (member or invited or same_secret(hello.secret, room.secret)):
            return False
        arrival = "is back" if member else "has joined"
        try:
            member = member or room.join(hello.name, hello.watch or invited)
            member.admitted |= invited
            if not member.admitted and not any(each.hosting for each in room.members):
                room.members.remove(member)
                raise UserError("This host admits spectators only by an invite of their own.")
        except UserError as error:
            peer.close(str(error))
            return True
        if member.peer:
            member.peer.close("Your ticket has been used from somewhere else.")
        member.peer, member.window, peer.member = peer, hello.window, member
        peer.outbox.note(Welcome(ticket=member.ticket, number=member.number))
        self.touch()
        if not member.hosting:
            self._announce(f"{member.name} {arrival if member.admitted else 'asks to watch'}.")
        return True

    def _serve(self, member: Member, peer: Peer, limit: int) -> None:
        now = self.room.now
        for _ in range(limit):
            if not (peer.requests and member.requests.holds(now) and member.work.holds(now, 0)):
                return
            if not member.request_bytes.take(now, len(peer.requests[0])):
                return
            peer.request_bytes -= len(data := peer.requests.popleft())
            began = self.stopwatch()
            self._handle(member, peer, data)
            member.requests.spend(1)
            member.work.spend(self.stopwatch() - began)

    def _handle(self, member: Member, peer: Peer, data: bytes) -> None:
        try:
            request = parse_message(REQUEST_TYPES, data)
            if isinstance(request, Submit):
                self._give(member, peer, request)
            elif isinstance(request, Leave):
                peer.has_left = True
                peer.close("You have left.")
            else:
                self.touch()
                carry_out(self.room, member, request)
        except UserError as error:
            peer.outbox.note(ChatMessage(text=one_line(str(error))))
        except ProtocolError as error:
            _refuse(peer, error)

    def _give(self, member: Member, peer: Peer, request: Submit) -> None:
        refusal, peer.handled = give(self.room, member, request), request.number
        if request.reply_mode == "await" and refusal is None:
            # So that a program's next observation shows what it has done.
            peer.sent_tick = None
            self._send_news(member, peer)
        if refusal or request.reply_mode != "send":
            peer.outbox.note(Answer(number=request.number, refusal=refusal and one_line(refusal)))

    def _note_departures(self) -> None:
        room = self.room
        for member in room.members[:]:
            peer = member.peer
            if peer and peer.outbox.backlog > limits.MAX_BACKLOG_MESSAGES:
                peer.close("You have fallen too far behind.")
            if peer and peer.closed:
                member.peer, member.ready, member.dropped = None, False, not peer.has_left
                member.held_until = room.now + LOBBY_HOLD_SECONDS * member.dropped
                if not member.admitted:
                    room.members.remove(member)
                self._announce(f"{member.name} {'has dropped out' if member.dropped else 'has left'}.")

    def _start_if_due(self) -> None:
        room = self.room
        if room.hosted or self._start_rule == "by hand" or self._refused_start == self._revision:
            return
        full = room.present and set(room.lobby.open_seats) <= {each.seat for each in room.present}
        if full and (self._start_rule == "when full" or not room.why_not_start()):
            try:
                room.start()
                self._announce("The match has started.")
            except UserError as error:
                # The guests' own choices, such as all being on one team, are theirs to mend.
                self._announce(str(error))
                self._refused_start = self._revision

    def _send_news(self, member: Member, peer: Peer) -> None:
        """Only the latest of anything is sent, and only when there is room, so a slow guest has no queue."""
        room, outbox = self.room, peer.outbox
        assert peer.hello
        if peer.closed or not outbox.clear:
            return
        if peer.sent_revision != self._revision:
            peer.sent_revision, roster = self._revision, room.roster_for(member)
            if roster.lobby and peer.sent_map is not room.lobby:
                peer.sent_map, peer.sent_roster = room.lobby, None
                outbox.put(MessageType.MAP, pack_known(room.lobby.map, room.lobby.files, peer.hello.held))
            if roster != peer.sent_roster:
                peer.sent_roster = roster
                outbox.note(roster)
        if not (hosted := room.hosted) or not member.admitted:
            return
        if peer.frames is None:
            peer.frames, known = FrameWriter(), hosted.match.observe(member.player).scenario
            outbox.note(Begin(player=member.player))
            outbox.put(MessageType.LEVEL, pack_known(known, room.lobby.files, peer.hello.held))
        if peer.sent_tick != (tick := hosted.match.world.tick):
            peer.sent_tick = tick
            outbox.put(
                MessageType.FRAME, peer.frames.write(hosted.match.observe(member.player), peer.handled)
            )
        if hosted.replay is not None and not peer.sent_replay:
            peer.sent_replay = True
            if 0 < len(hosted.replay) <= limits.MAX_TRANSFER_BYTES:
                outbox.put(MessageType.REPLAY, hosted.replay)
            else:
                outbox.note(ChatMessage(text="The replay is too large to send."))

    def _announce(self, text: str) -> None:
        self.touch()
        self.log(text)
        self.room.announce(text)

    def _report(self, text: str) -> None:
        """For the host alone: it may name the host's files."""
        self.log(text)
        self.room.tell((each for each in self.room.members if each.hosting), ChatMessage(text=one_line(text)))


def _refuse(peer: Peer, error: ProtocolError) -> None:
    peer.close(f"The host ended the connection, because {error}.")

"""How a host's messages travel: in chunks, and only as fast as the guest acknowledges them.

A chunk begins with its message's `MessageType` and a byte that says whether more follows. A guest sends
JSON, or `ACK` and the count of the chunks that it has taken in.
"""

from collections import deque
from enum import Enum

from game.net import limits
from game.net.errors import ProtocolError
from game.net.messages import NetMessage

ACK = b"A"
_MORE, _LAST = b"+", b"."
ACK_CHUNKS, ACK_BYTES = 8, limits.WINDOW_BYTES // 8
"""A guest acknowledges after so much."""


class MessageType(bytes, Enum):
    NOTE = b"J"
    FRAME = b"F"
    MAP = b"M"
    """The lobby's."""
    LEVEL = b"L"
    REPLAY = b"R"


_LIMITS = {MessageType.NOTE: limits.MAX_NOTE_BYTES, MessageType.FRAME: limits.MAX_FRAME_BYTES}


class Outbox:
    """The host's end. A file that waits here is shared with every other guest that it goes to."""

    def __init__(self) -> None:
        self._backlog: deque[tuple[MessageType, memoryview]] = deque()
        self._in_flight: deque[int] = deque()
        self._bytes_in_flight = self._acknowledged = 0
        self._released: list[bytes] = []

    @property
    def clear(self) -> bool:
        """Whether a message would leave at once. What can be sent later, such as a frame, waits for that."""
        return not self._backlog and self._has_room

    @property
    def backlog(self) -> int:
        return len(self._backlog)

    def put(self, message_type: MessageType, data: bytes) -> None:
        self._backlog.append((message_type, memoryview(data)))
        self._release()

    def note(self, message: NetMessage) -> None:
        self.put(MessageType.NOTE, message.model_dump_json().encode())

    def end_with(self, message: NetMessage) -> None:
        """Send it at once, in place of all that waits."""
        self._backlog.clear()
        self._released.append(MessageType.NOTE.value + _LAST + message.model_dump_json().encode())

    def acknowledge(self, data: bytes) -> None:
        count = int.from_bytes(data[1:9], "little") - self._acknowledged
        if len(data) != 9 or not 0 < count <= len(self._in_flight):
            raise ProtocolError("an acknowledgement is for what was not sent")
        self._acknowledged += count
        self._bytes_in_flight -= sum(self._in_flight.popleft() for _ in range(count))
        self._release()

    def take(self) -> list[bytes]:
        """The chunks to send now."""
        released, self._released = self._released, []
        return released

    @property
    def _has_room(self) -> bool:
        return len(self._in_flight) < limits.WINDOW_CHUNKS and self._bytes_in_flight < limits.WINDOW_BYTES

    def _release(self) -> None:
        while self._backlog and self._has_room:
            message_type, data = self._backlog.popleft()
            chunk, rest = data[: limits.CHUNK_BYTES], data[limits.CHUNK_BYTES :]
            if rest:
                self._backlog.appendleft((message_type, rest))
            self._released.append(message_type.value + (_MORE if rest else _LAST) + chunk)
            self._in_flight.append(len(chunk))
            self._bytes_in_flight += len(chunk)


class Inbox:
    """The guest's end."""

    def __init__(self) -> None:
        self._message_type, self._parts = MessageType.NOTE, bytearray()
        self._chunks = self._new_chunks = self._new_bytes = 0

    def receive(self, chunk: bytes) -> tuple[MessageType, bytes] | None:
        """A message, once it is whole. One that breaks in on another takes its place."""
        try:
            message_type = MessageType(chunk[:1])
        except ValueError:
            raise ProtocolError("a message is of no known sort") from None
        if chunk[1:2] not in (_MORE, _LAST):
            raise ProtocolError("a message is of no known sort")
        if message_type is not self._message_type:
            self._message_type, self._parts = message_type, bytearray()
        if len(self._parts) + len(chunk) - 2 > _LIMITS.get(message_type, limits.MAX_TRANSFER_BYTES):
            raise ProtocolError("a message is larger than the limit")
        self._parts += chunk[2:]
        self._chunks += 1
        self._new_chunks += 1
        self._new_bytes += len(chunk)
        if chunk[1:2] == _MORE:
            return None
        whole, self._parts = bytes(self._parts), bytearray()
        return message_type, whole

    def acknowledgement(self) -> bytes | None:
        """One to send, if it is due."""
        if self._new_chunks < ACK_CHUNKS and self._new_bytes < ACK_BYTES:
            return None
        self._new_chunks = self._new_bytes = 0
        return ACK + self._chunks.to_bytes(8, "little")

"""Frames: one seat's observations, as a compressed stream of differences."""

import zlib

from game.content.levels.scenario import Scenario
from game.net.codecs import ByteReader, DataclassCodec
from game.net.errors import ProtocolError
from game.net.frame_validation import FrameChecker
from game.net.limits import MAX_FRAME_BYTES
from game.sim.observation import Observation
from game.sim.state.world import World


class FrameWriter:
    """Encodes observations. Any ticks may be left out: a frame builds on the last that was written."""

    def __init__(self) -> None:
        self._codec = DataclassCodec(Observation, scenario=None, stats=None)
        self._stream = zlib.compressobj(1)

    def write(self, seen: Observation, handled: int) -> bytes:
        """`handled` is the number of the guest's last command that the observation shows."""
        parts = [handled.to_bytes(4, "little")]
        self._codec.write(seen, parts)
        return self._stream.compress(b"".join(parts)) + self._stream.flush(zlib.Z_SYNC_FLUSH)


class FrameReader:
    def __init__(self, scenario: Scenario, player: int) -> None:
        world = World(scenario)
        self._codec = DataclassCodec(Observation, scenario=scenario, stats=world.stats)
        self._checker, self._stream = FrameChecker(world, player), zlib.decompressobj()

    def read(self, frame: bytes) -> tuple[Observation, int]:
        """Raises `ProtocolError`, after which it must read no more."""
        try:
            source = ByteReader(self._stream.decompress(frame, MAX_FRAME_BYTES))
        except zlib.error as error:
            raise ProtocolError("a frame can't be unpacked") from error
        handled, seen = source.count(2**32), self._codec.read(source)
        if self._stream.unconsumed_tail or self._stream.eof or not source.finished:
            raise ProtocolError("a frame is longer than it should be")
        self._checker.check(seen)
        return seen, handled

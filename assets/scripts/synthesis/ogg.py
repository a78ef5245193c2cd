"""Encodes Ogg Vorbis, to the same bytes for the same samples."""

import io
import zlib

import soundfile

from synthesis.signals import RATE

REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def encode(signal, quality):
    """`quality` is Vorbis's, from 0 to 1."""
    content, channels = io.BytesIO(), signal.size // len(signal)
    with soundfile.SoundFile(
        content, "w", RATE, channels, format="OGG", compression_level=1 - quality
    ) as file:
        for start in range(0, len(signal), RATE):  # One long write overflows the encoder's stack.
            file.write(signal[start : start + RATE])
    return b"".join(_pages_with_a_fixed_serial(content.getvalue()))


def _pages_with_a_fixed_serial(content):
    """The encoder draws the stream's serial number at random, which would change every file on every run."""
    start = 0
    while start < len(content):
        body = start + 27 + content[start + 26]
        page = bytearray(content[start : body + sum(content[start + 27 : body])])
        page[14:18], page[22:26] = b"isof", bytes(4)
        # Ogg's checksum is zlib's with the bits the other way round, and no inversion.
        checksum = zlib.crc32(page.translate(REVERSED_BITS), 0xFFFFFFFF) ^ 0xFFFFFFFF
        page[22:26] = checksum.to_bytes(4, "big").translate(REVERSED_BITS)
        yield page
        start += len(page)

"""A hillside in metres, and elevation files of it."""

import struct

import numpy as np

NORTH, EAST = np.mgrid[:65, :65]
HILLSIDE = 400 + 6 * EAST + 2 * NORTH
SHARES = (HILLSIDE - 400) / 512


def geotiff(values, no_data=None):
    """Pillow writes neither signed 16-bit nor unsigned 32-bit pixels."""
    text = f"{no_data}".ljust(5).encode() + b"\0"
    pixels, (height, width) = values.tobytes(), values.shape
    numbers = {256: width, 257: height, 258: 8 * values.itemsize, 259: 1, 262: 1, 273: 8, 277: 1, 278: height}
    numbers |= {279: len(pixels), 339: "uif".index(values.dtype.kind) + 1}
    tags = [struct.pack("<HHII", tag, 4, 1, value) for tag, value in numbers.items()]
    if no_data is not None:
        tags.append(struct.pack("<HHII", 42113, 2, len(text), 8 + len(pixels)))
    header = struct.pack("<2sHI", b"II", 42, 8 + len(pixels) + len(text))
    return header + pixels + text + struct.pack("<H", len(tags)) + b"".join(tags) + bytes(4)


def with_holes(dtype, mark):
    metres = HILLSIDE.astype(dtype)
    metres[5, 7] = metres[20:41, 25:50] = metres[50, 3:60] = mark
    return metres

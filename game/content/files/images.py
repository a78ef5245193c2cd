"""Reads a designer's images, at their full depth, and refuses damaged and huge ones."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError
from PIL.ImageFile import ImageFile

from game.content.files import elevation
from game.content.files.sources import Source
from game.content.problems import ContentError, Problem
from game.geometry.arrays import Array, Mask

MAX_SIDE = 8193
"""An image may have any shape, and as many pixels as a square of this side."""
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "PPM", "TGA")
"""Pillow knows more, but hands some of those to other programs."""
LOW_BYTES = {
    "RGB;16B": ("RGB;16L", [0, 1, 2]),
    "RGBA;16B": ("RGBA;16L", [0, 1, 2]),
    "LA;16B": ("RGBA", [1, 1, 1]),
}
"""Pillow keeps only the high bytes of these PNG layouts. Read as another, these channels hold the low."""

# Pillow can decode the 64-bit floats that GIS programs write, but lacks them in its table of TIFF layouts.
TiffImagePlugin.OPEN_INFO.setdefault((TiffImagePlugin.II, 1, (3,), 1, (64,), ()), ("F", "F;64F"))


@dataclass(frozen=True, eq=False)
class HeightImage:
    """An image that is read as heights."""

    pixels: Array
    """Its grey, or its red, green and blue, as (h, w, 1 or 3), top row first."""
    black: float
    white: float
    no_data: Mask | None = None
    """(h, w): the pixels of an elevation file that hold no height. None if all do."""


def read_height_image(folder: Source, name: str) -> HeightImage:
    with _opened(folder, name) as image:
        layout = str(image.tile[0].args) if image.format == "PNG" else ""
        tags = dict(getattr(image, "tag_v2", {}))
        upright = ImageOps.exif_transpose(image)
        deep = upright.mode.startswith(("I", "F"))
        grey = deep or upright.mode in ("1", "L", "LA")
        pixels = np.atleast_3d(np.asarray(upright if deep else upright.convert("L" if grey else "RGB")))
    if layout in LOW_BYTES:
        return HeightImage(pixels.astype(np.uint16) << 8 | _low_bytes(folder, name, layout), 0, 65535)
    if not grey:
        return HeightImage(pixels, 0, 255)
    values = elevation.stored_values(pixels[..., 0], tags)
    no_data = elevation.no_data_cells(values, tags)
    if no_data.all():
        cause = 'it holds no heights: every pixel is marked as "no data".'
        raise ContentError(Problem(folder.label(name), cause, fix="Export an area that has land in it."))
    black, white = elevation.black_and_white(values[~no_data], tags) if deep else (0, 255)
    return HeightImage(values[..., None], black, white, no_data if no_data.any() else None)


def read_colours(folder: Source, name: str, size: tuple[int, int]) -> Array:
    """An image stretched to `size` without blending, as (h, w, 4) uint8, top row first."""
    with _opened(folder, name) as image:
        return np.asarray(
            ImageOps.exif_transpose(image).resize(size, Image.Resampling.NEAREST).convert("RGBA")
        )


def _low_bytes(folder: Source, name: str, layout: str) -> Array:
    other_layout, channels = LOW_BYTES[layout]
    with _opened(folder, name) as image:
        image.tile = [image.tile[0]._replace(args=other_layout)]
        return np.asarray(ImageOps.exif_transpose(image))[..., channels]


@contextmanager
def _opened(folder: Source, name: str) -> Iterator[ImageFile]:
    content, label = folder.read(name), folder.label(name)
    too_large = Problem(
        label, f"it has more pixels than the limit of {MAX_SIDE} x {MAX_SIDE}.", fix="Scale it down."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            header = Image.open(io.BytesIO(content), formats=FORMATS)
            if header.width * header.height > MAX_SIDE**2:
                raise ContentError(too_large)
            header.verify()
            yield Image.open(io.BytesIO(content), formats=FORMATS)
    except ContentError:
        raise
    except Image.DecompressionBombError as error:
        raise ContentError(too_large) from error
    except UnidentifiedImageError as error:
        cause = "it is not an image of a known sort." if content else "it is empty."
        raise ContentError(Problem(label, cause, fix="Export it as a PNG.")) from error
    except Exception as error:  # Pillow's decoders raise errors of many sorts on damaged data.
        raise ContentError(
            Problem(label, "the image is damaged or cut short.", fix="Export it again.")
        ) from error

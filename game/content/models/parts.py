"""What is read from a model file of any type, before it is fitted to a kind."""

import io
import warnings
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from PIL import Image

from game.content.files.images import FORMATS
from game.content.models.limits import MAX_TEXTURE_SIDE, ModelError, require_within
from game.content.models.rig import Rig
from game.geometry.arrays import Array

# Model files have y up and their front at +z.
UPRIGHT = np.array([(0.0, 0, 1, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 0, 1)])


class Wrap(Enum):
    """What a texture shows beyond its edge."""

    REPEAT = auto()
    MIRROR = auto()
    CLAMP = auto()


@dataclass(frozen=True, eq=False)
class PartTexture:
    """An image, and how it is sampled."""

    image: Image.Image
    wraps: tuple[Wrap, Wrap] = (Wrap.REPEAT, Wrap.REPEAT)
    smooth: bool = True


@dataclass(frozen=True, eq=False)
class ModelPart:
    """The triangles of one mesh in a model file, in the game's axes, with its material."""

    triangles: Array
    material: str
    textures: tuple[PartTexture | None, PartTexture | None]
    """Of its colour and of its emission."""


@dataclass(frozen=True, eq=False)
class ModelFile:
    """A model's parts, and the nodes and clips that move them."""

    parts: list[ModelPart]
    rig: Rig
    omissions: list[ModelError] = field(default_factory=list)
    """What could not be read, though the rest can be drawn without it."""


def open_texture(data: bytes, name: str) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of a size that is refused here.
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            require_within(MAX_TEXTURE_SIDE, max(image.size), "pixels along a texture's side")
            image.load()
    except ModelError:
        raise
    except Exception as error:  # Pillow's decoders raise errors of many sorts on damaged data.
        sort = next((sort for mark, sort in _UNREAD_FORMATS.items() if data.startswith(mark)), None)
        cause = f"is in {sort} format, which is not read" if sort else "is not an image that can be read"
        raise ModelError(f"its texture {name} {cause}.", "Export it with PNG or JPEG textures.") from error
    return image


_UNREAD_FORMATS = {b"\xabKTX": "KTX", b"DDS ": "DDS", b"8BPS": "PSD", b"%!PS": "PostScript"}

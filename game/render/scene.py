"""The renderer's input: plain arrays that describe one frame, with no game rules."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Ints, Mask
from game.geometry.projection import Lens
from game.render.biomes import BIOMES, Biome
from game.render.daylight import DAYLIGHTS, Daylight

INSTANCE = np.dtype(
    [
        ("position", np.float32, 3),
        ("slope", np.float32, 2),  # The rise per metre east and north that the model leans with.
        ("angles", np.float32, 2),  # Radians: the heading, and the turret's turn from it.
        ("stretch", np.float32, 3),  # The share by which it is longer, wider and taller than its mesh.
        ("colour", np.uint8, 4),  # The team's.
        ("state", np.uint8, 4),  # 0 to 255 each: how much is unbuilt, highlighted, charred and fogged.
        ("tint", np.uint8, 4),  # A colour that it glows with, and how strongly.
        ("frames", np.float32, 3),  # Two frames of the mesh's poses, and the share of the second.
        ("impostors", np.float32, 2),  # The renderer's own: the slots of the pictures that stand in for it.
        ("id", np.uint32),  # What a pick answers; 0 for what can't be picked.
        ("model", np.uint32),  # An index into the renderer's meshes.
        ("altitude", np.float32),  # Metres above the ground or water, where its shadow falls.
    ]
)
Instances = Annotated[Array, INSTANCE]
UNBUILT, HIGHLIGHT, CHARRED, FOGGED = range(4)
"""The renderer works `FOGGED` out by itself."""

DECAL = np.dtype(
    [
        ("centre", np.float32, 2),
        ("half_size", np.float32, 2),  # Metres along and across `angle`.
        ("angle", np.float32),
        ("outline", np.float32),  # Its width in pixels; 0 fills the shape.
        ("colour", np.uint8, 4),
        ("shape", np.uint32),
    ]
)


class DecalShape(IntEnum):
    """The outline of a decal, which is a flat shape that lies on the ground."""

    ELLIPSE = 0
    RECTANGLE = 1
    CRATER = 2
    """This and those after it are for `Scene.marks` and `Scene.tracks`. Only their alpha counts."""
    TRACKS = 3
    FOOTPRINTS = 4
    WAKE = 5
    SPLAT = 6
    """A stain, which also takes its colour."""


SPRITE = np.dtype(
    [
        ("position", np.float32, 3),
        ("tail", np.float32, 3),  # From the position to the far end of a streak.
        ("radius", np.float32),
        ("colour", np.uint8, 4),
        ("shape", np.uint32),
    ]
)


class SpriteShape(IntEnum):
    """What shaders/sprite.frag draws for a particle."""

    PUFF = 0
    """A shaded ball of smoke, which the daylight and the lamps light."""
    GLOW = 1
    """Light with a white core."""
    STAR = 2
    FIREBALL = 3
    """A puff that gives its own light."""
    SOIL = 4
    """A puff in the colour of the biome's dust."""
    LIGHT = 5
    """For `Scene.lamps`: a pool of light on the ground or, with a tail, a beam."""
    BEAM = 6
    """A line of light, as bright at its tail as at its head."""
    BUBBLE = 7
    """A ball of light that is brightest at its rim."""
    PLUS = 8


ICON = np.dtype(
    [
        ("position", np.float32, 3),
        ("radius", np.float32),  # Pixels.
        ("colour", np.uint8, 4),
        ("rim_colour", np.uint8, 4),
        ("symbol", np.uint32),  # Its place in the scene's `icon_sheet`, counted from 1; or `DISC`.
        ("id", np.uint32),  # What a pick answers; with 0, the pick goes through it.
    ]
)
DISC = 0
"""The symbol of an icon that is a plain disc, with no rim. It costs less, and lies under the others."""


def skirt_bottom_of(terrain: Terrain) -> float:
    """The height of the bottom of the skirt that hangs from the map's edge."""
    return terrain.height_range[0] - min(1 + sum(terrain.size) / 50, 14)


@dataclass(eq=False)
class Scene:
    """Everything to draw in one frame."""

    lens: Lens
    terrain: Terrain
    instances: Array = field(default_factory=lambda: np.zeros(0, INSTANCE))
    ghosts: Array = field(default_factory=lambda: np.zeros(0, INSTANCE))
    """Translucent, and tinted by their colour. One with an id is picked where no solid model is."""
    undrawn: Ints = field(default_factory=lambda: np.zeros(0, int))
    """The rows of `instances` that an icon or a ghost stands in for."""
    cloaked: Ints = field(default_factory=lambda: np.zeros(0, int))
    """The rows of `instances` that are translucent. They cast no shadow, and are picked as if solid."""
    unit_models: Mask | None = None
    """Which models show as outlines where the ground or another model hides them."""
    icons: Array = field(default_factory=lambda: np.zeros(0, ICON))
    """Drawn over everything, in their order."""
    icon_sheet: Array | None = None
    """A row of square RGBA symbols. Red is the distance from a shape, 0.5 on its edge; green is its mark."""
    decals: Array = field(default_factory=lambda: np.zeros(0, DECAL))
    """Rings and patches that lie on the ground, under the models."""
    sight: Ints | None = None
    """Each cell's fog: 0 unexplored, 1 remembered, 2 visible. Uploaded when it is a new array."""
    tint: Array | None = None
    """(rows, columns, 4) uint8 laid over the cells. Uploaded when it is a new array."""
    grid: bool = False
    """Whether to draw the cells' borders."""
    seconds: float = 0.0
    """The time, for water and the like."""
    marks: Array = field(default_factory=lambda: np.zeros(0, DECAL))
    """Craters, under `decals`."""
    tracks: Array = field(default_factory=lambda: np.zeros(0, DECAL))
    """Under `marks`, oldest first. A light preset leaves the oldest out."""
    biome: Biome = BIOMES["grassland"]
    daylight: Daylight = DAYLIGHTS["noon"]
    lamps: Array = field(default_factory=lambda: np.zeros(0, SPRITE))
    """What lights the ground and the models after dark, wherever there is no fog."""
    sprites: Array = field(default_factory=lambda: np.zeros(0, SPRITE))
    """Effects that face the eye. They are never picked."""

"""The minimap's texture: the terrain under its fog, with a dot for each known unit and building."""

import numpy as np
from PIL import Image

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Size
from game.render.biomes import BIOMES
from game.render.gl.objects import Texture
from game.render.terrain.painting import terrain_picture
from game.ui.player.context import PlayerContext
from game.view.palette import team_colours

MAX_SIDE = 384
TICKS_BETWEEN_UPDATES = 4
BRIGHTNESS = np.array([105, 175, 256])
"""Of 256, for each `Sight`."""
SELECTED_COLOUR = (255, 255, 255, 255)


class MinimapPicture:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._ground = np.zeros((1, 1, 4), np.uint8)
        self._texture = Texture(self._ground)
        self._size: Size | None = None
        self._shown: object = None

    def texture(self, pixels_per_metre: float, dot_pixels: float) -> Texture:
        context, seen, terrain = self._context, self._context.seen, self._context.camera.terrain
        # In steps, so that an orbit, which changes the scale on every frame, doesn't resample the terrain.
        side = min(32 * (int(pixels_per_metre * max(terrain.size) / 32) + 1), MAX_SIDE)
        width, height = (max(round(cells * side / max(terrain.size)), 1) for cells in terrain.size)
        if self._size != (width, height):
            self._size = width, height
            picture = Image.fromarray(terrain_picture(terrain, BIOMES[seen.scenario.level.biome]))
            self._ground = np.array(picture.resize(self._size, Image.Resampling.BILINEAR))
        state = (
            side,
            seen.player,
            seen.tick // TICKS_BETWEEN_UPDATES,
            len(seen.entities),
            context.selection.changes,
        )
        if self._shown != state:
            self._shown = state
            self._texture.fill(self._compose(side / max(terrain.size), dot_pixels))
        return self._texture

    def release(self) -> None:
        self._texture.release()

    def _compose(self, pixels_per_metre: float, dot_pixels: float) -> Array:
        seen, entities = self._context.seen, self._context.seen.entities
        picture = self._ground.copy()
        if seen.sight is not None:
            _darken(picture, np.array(seen.sight), BRIGHTNESS)
        colours = team_colours(seen.scenario.level.players).take(entities.player, axis=0)
        colours[self._context.selected.rows] = SELECTED_COLOUR
        sides = np.maximum(2 * seen.stats.radius * pixels_per_metre, max(dot_pixels, 1)).round() * (
            seen.stats.mobile | seen.stats.building
        )
        _dot(
            picture, entities.position * pixels_per_metre, sides.astype(np.int64).take(entities.kind), colours
        )
        return picture


@kernel
def _darken(picture: Ints, sight: Ints, brightness: Ints) -> None:
    height, width, _ = picture.shape
    columns = np.empty(width, np.int64)
    for x in range(width):
        columns[x] = (2 * x + 1) * sight.shape[1] // (2 * width)
    for y in range(height):
        row = (2 * y + 1) * sight.shape[0] // (2 * height)
        for x in range(width):
            light = brightness[sight[row, columns[x]]]
            for channel in range(3):
                picture[y, x, channel] = picture[y, x, channel] * light >> 8


@kernel
def _dot(picture: Ints, centres: Floats, sides: Ints, colours: Ints) -> None:
    """Dark rims first and then the dots, so that a crowd is one shape."""
    height, width, _ = picture.shape
    for rim in (1, 0):
        for index in range(len(centres)):
            side = sides[index]
            if side == 0:
                continue
            left, low = int(centres[index, 0] - side / 2 + 0.5), int(centres[index, 1] - side / 2 + 0.5)
            for y in range(max(low - rim, 0), min(low + side + rim, height)):
                for x in range(max(left - rim, 0), min(left + side + rim, width)):
                    for channel in range(3):
                        picture[y, x, channel] = colours[index, channel] >> 2 * rim

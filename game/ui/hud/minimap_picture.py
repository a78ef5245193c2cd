"""The minimap's texture: the terrain under its fog, with a dot for each known unit and building."""

import numpy as np
from PIL import Image

from game.geometry.arrays import Array, Ints, Size
from game.render.biomes import BIOMES
from game.render.gl.objects import Texture
from game.render.terrain.painting import terrain_picture
from game.ui.hud.minimap_dots import draw_dots
from game.ui.player.context import PlayerContext
from game.view.palette import team_colours

MAX_SIDE = 384
TICKS_BETWEEN_UPDATES = 4
BRIGHTNESS = np.array([(light, light, light, 256) for light in (105, 175, 256)], np.uint16)
"""Of 256, for each `Sight`."""
SELECTED_COLOUR = (255, 255, 255, 255)


class MinimapPicture:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._grounds = np.zeros((len(BRIGHTNESS), 1, 1, 4), np.uint8)
        """The terrain at each `BRIGHTNESS`."""
        self._texture = Texture.blank()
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
            ground = np.asarray(picture.resize(self._size, Image.Resampling.BILINEAR))
            self._grounds = (ground * BRIGHTNESS[:, None, None] >> 8).astype(np.uint8)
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
        picture = self._grounds[-1].copy() if seen.sight is None else _fogged(self._grounds, seen.sight)
        colours = team_colours(seen.scenario.level.players).take(entities.player, axis=0)
        colours[self._context.selected.rows] = SELECTED_COLOUR
        sides = np.maximum(2 * seen.stats.radius * pixels_per_metre, max(dot_pixels, 1)).round() * (
            seen.stats.mobile | seen.stats.building
        )
        draw_dots(
            picture, entities.position * pixels_per_metre, sides.astype(np.int64).take(entities.kind), colours
        )
        return picture


def _fogged(grounds: Array, sight: Ints) -> Array:
    """Each pixel from the picture for the sight of the cell at its middle."""
    _, height, width, _ = grounds.shape
    for axis, pixels in enumerate((height, width)):
        sight = sight.take(np.arange(1, 2 * pixels, 2) * sight.shape[axis] // (2 * pixels), axis)
    dark, dim, clear = grounds.view(np.uint32)[..., 0]
    words: Array = np.where(sight == 0, dark, np.where(sight == 1, dim, clear))
    return words[..., None].view(np.uint8)

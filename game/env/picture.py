"""An observation as a picture from above. It needs no GL, so it works in any worker process."""

import math

import numpy as np
from PIL import Image, ImageDraw

from game.content.levels.scenario import Scenario
from game.geometry.arrays import Array, Floats
from game.render.biomes import BIOMES
from game.render.terrain.painting import terrain_picture
from game.sim.observation import Observation
from game.view.palette import team_colour

PIXELS = 640
MAX_DENSITY = 8
LIGHT = np.array([40, 140, 255], np.uint8)
"""By `Sight`."""
RESOURCE, PROP, SHOT, HEALTH = (150, 245, 255), (45, 60, 40), (255, 240, 160), (110, 240, 110)
MIN_BAR_RADIUS = 3


class OverheadView:
    def __init__(self, scenario: Scenario) -> None:
        terrain, self._players = scenario.terrain, scenario.level.players
        self._scale, self._depth = PIXELS / max(terrain.size), terrain.size[1]
        # Video encoders want even sides.
        width, height = (2 * math.ceil(side * self._scale / 2) for side in terrain.size)
        ground = terrain_picture(
            terrain, BIOMES[scenario.level.biome], min(math.ceil(self._scale), MAX_DENSITY)
        )
        self._ground = Image.fromarray(ground[::-1, :, :3]).resize((width, height))

    def draw(self, view: Observation) -> Array:
        """(h, w, 3) uint8, north at the top."""
        image, seen, stats = self._ground.copy(), view.entities, view.stats
        if view.sight is not None:
            light = Image.fromarray(LIGHT[view.sight[::-1]]).resize(image.size, Image.Resampling.BILINEAR)
            image = Image.composite(image, Image.new("RGB", image.size), light)
        pen = ImageDraw.Draw(image)
        for row in stats.mobile[seen.kind].argsort(kind="stable").tolist():
            kind, player, (x, y) = seen.kind[row], seen.player[row], self._pixel(seen.position[row])
            radius = max(float(stats.radius[kind]) * self._scale, 1.5)
            colour = (
                RESOURCE
                if stats.resource[kind]
                else PROP
                if stats.prop[kind]
                else team_colour(self._players, player)
            )
            shape = pen.ellipse if stats.mobile[kind] else pen.rectangle
            shape(
                (x - radius, y - radius, x + radius, y + radius),
                colour,
                "black" if radius >= MIN_BAR_RADIUS else None,
            )
            if player and radius >= MIN_BAR_RADIUS and (share := seen.health[row] / seen.max_health[row]) < 1:
                for length, fill in ((1, "black"), (share, HEALTH)):
                    pen.rectangle(
                        (x - radius, y - radius - 5, x + radius * (2 * length - 1), y - radius - 3), fill
                    )
        for origin, aim in zip(view.shots.origin, view.shots.aim, strict=True):
            pen.line([self._pixel(origin), self._pixel(aim)], SHOT)
        return np.array(image)

    def _pixel(self, point: Floats) -> tuple[float, float]:
        return float(point[0]) * self._scale, (self._depth - float(point[1])) * self._scale

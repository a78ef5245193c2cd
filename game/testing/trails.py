"""A picture of the map from above, with where every unit has been and where it is bound. It needs no GL."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.geometry.arrays import Array, Floats, Ints
from game.render.biomes import BIOMES
from game.render.fonts import FONT_FILE
from game.render.terrain.painting import terrain_picture
from game.sim.state.entities import Order
from game.sim.state.events import EventType
from game.sim.state.world import World
from game.view.palette import team_colour

PIXELS = 1100
TICKS_PER_SAMPLE = 3
MAX_LABELS = 60
MAX_TRAILS = 500


class Trails:
    """Draws map.png for a failure report, from a match's worlds tick by tick."""

    def __init__(self, world: World) -> None:
        width, self._depth = world.terrain.size
        self._scale = PIXELS / max(width, self._depth)
        size = max(round(width * self._scale), 1), max(round(self._depth * self._scale), 1)
        ground = terrain_picture(world.terrain, BIOMES[world.scenario.level.biome])[::-1, :, :3] // 3 * 2
        self._image = Image.fromarray(ground).resize(size, Image.Resampling.NEAREST)
        self._pen = ImageDraw.Draw(self._image)
        self._last: tuple[Ints, Floats] = np.zeros(0, int), np.zeros((0, 2))

    def follow(self, world: World) -> None:
        """Call on each tick."""
        for events in world.recent:
            if events.what is EventType.DESTROYED:
                for point, player in zip(events.position, events.player, strict=True):
                    self._cross(point, team_colour(world.scenario.level.players, player))
        if world.tick % TICKS_PER_SAMPLE == 0 or any(each.what is EventType.SPAWNED for each in world.recent):
            self._extend(world)

    def picture(self, world: World) -> Array:
        """The trails up to `world`. A white line leads to each goal, and a cross marks a death."""
        self._extend(world)
        entities, pen, font = world.entities, self._pen, ImageFont.truetype(FONT_FILE, 13)
        for region in world.scenario.level.regions:
            reach = np.multiply(region.size, (0.5, -0.5))
            corner = self._pixel(region.at - reach)
            pen.rectangle((corner, self._pixel(region.at + reach)), outline="yellow")
            pen.text(np.add(corner, 3).tolist(), region.name, "yellow", font=font)
        labelled = np.count_nonzero(entities.player) <= MAX_LABELS
        for row, (kind, player) in enumerate(zip(entities.kind, entities.player, strict=True)):
            x, y = self._pixel(entities.position[row])
            radius = max(float(world.stats.radius[kind]) * self._scale, 1.5)
            shape = pen.ellipse if world.stats.mobile[kind] else pen.rectangle
            shape(
                (x - radius, y - radius, x + radius, y + radius),
                team_colour(world.scenario.level.players, player),
                "black",
            )
            if labelled and player:
                if entities.order[row] in (Order.MOVE, Order.ATTACK_MOVE, Order.PATROL):
                    goal = self._pixel(entities.order_goal[row])
                    pen.line([(x, y), goal], "white")
                    pen.circle(goal, 5, outline="white")
                label = f"{world.rules.names[kind]} {entities.id[row]}"
                pen.text(
                    (x, y - radius - 2),
                    label,
                    anchor="md",
                    font=font,
                    stroke_width=1,
                    stroke_fill="black",
                )
        return np.asarray(self._image)

    def _extend(self, world: World) -> None:
        entities = world.entities
        ids, points = self._last
        for row, start in zip(entities.rows_of(ids), points, strict=True):
            if row >= 0:
                self._pen.line(
                    [self._pixel(start), self._pixel(entities.position[row])],
                    team_colour(world.scenario.level.players, entities.player[row]),
                    2,
                )
        units = np.flatnonzero(world.stats.mobile[entities.kind])
        units = units[entities.id[units] % (len(units) // MAX_TRAILS + 1) == 0]
        self._last = entities.id[units], entities.position[units]

    def _cross(self, point: Floats, colour: tuple[int, ...]) -> None:
        x, y = self._pixel(point)
        for rise in (-5, 5):
            self._pen.line([(x - 5, y - rise), (x + 5, y + rise)], colour, 3)

    def _pixel(self, point: Floats) -> tuple[float, float]:
        return float(point[0]) * self._scale, (self._depth - float(point[1])) * self._scale

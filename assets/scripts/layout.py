"""Places starts, crystal and scenery on the land, once for every seat, and makes the level's files."""

import io
import json
import math

import numpy as np
from land import MAX_HEIGHT, WATER_LEVEL, at_cells, ease
from PIL import Image

from game.content.levels.terrain import SURFACE_COLOURS, Surface

CREDITS = 400
HOME_CRYSTAL = 1200
RICH_CRYSTAL = 1500
START_SCENERY = (
    *(("tree", angle, metres) for angle, metres in ((70, 13), (78, 15), (84, 12.5), (63, 15.5), (90, 15))),
    *(
        ("tree", angle, metres)
        for angle, metres in ((-100, 14), (-109, 15.5), (-92, 15.5), (200, 13), (208, 15))
    ),
    ("boulder", 53, 14),
    ("boulder", -118, 14),
)
"""Scenery in sight of a start: degrees from its front, and metres."""
BIOME_PROPS = {
    "grassland": {},
    "desert": {"tree": ("cactus", "cactus", "dead_tree"), "boulder": ("sandstone",)},
    "snow": {"tree": (*["pine"] * 6, "dead_tree"), "boulder": ("ice_rock",)},
    "alien": {"tree": ("fungus",), "boulder": ("spire",)},
}
"""What stands in each biome, by turns, in place of a tree or a boulder. Each blocks the same cells."""


def towards(point, degrees, metres):
    angle = math.radians(degrees)
    return point[0] + metres * math.cos(angle), point[1] + metres * math.sin(angle)


def cell_centre(point):
    return math.floor(point[0]) + 0.5, math.floor(point[1]) + 0.5


def table(header, fields):
    lines = [f"{key} = {json.dumps(value)}" for key, value in fields.items() if value is not None]
    return "\n".join([header, *lines]) + "\n"


class Layout:
    """The entities and start places on a `Land`."""

    def __init__(self, land, biome="grassland", light="noon"):
        self.land, self.biome, self.light = land, biome, light
        self.entities, self.starts = [], []

    def place(self, kind, at, *, owned=False, facing=None, amount=None):
        props = BIOME_PROPS[self.biome].get(kind, (kind,))
        kind = props[len(self.entities) // self.land.seats % len(props)]
        facings = self.land.facings(facing or 0)
        places = self.land.point_copies(at)
        for seat, (place, turned) in enumerate(zip(places, facings, strict=True)):
            if place not in places[:seat]:
                player, turned = seat + 1 if owned else None, None if facing is None else turned
                self.entities.append(
                    {"kind": kind, "player": player, "at": place, "facing": turned, "amount": amount}
                )

    def neutral_building(self, kind, at):
        """A neutral building to capture, in a trodden clearing."""
        self.land.clearing(at, 7, 3.2, wander=0.4, wavelength=6)
        self.place(kind, at)

    def field(self, yard, direction, count, amount):
        """An arc of crystal in `direction` from `yard`, where a depot fits."""
        land = self.land
        for index in range(count):
            angle = direction + (index - (count - 1) / 2) * 13
            at = cell_centre(towards(yard, angle, 8 + 1.3 * (index % 2)))
            self.place("crystal", at, facing=land.random.integers(360), amount=amount)
        arc = [towards(yard, direction + side * count * 6, 9.5 - abs(side)) for side in (-1, -0.4, 0.4, 1)]
        land.paint(Surface.DIRT, 2.4 + 0.5 * land.noise(6) - land.distance(*arc))
        land.kept_clear |= at_cells(land.distance(yard)) < 12.5

    def rich_field(self, yard, direction):
        """A double arc, so that it looks as rich as it is."""
        self.field(yard, direction, 5, RICH_CRYSTAL)
        self.field(towards(yard, direction, 3.4), direction, 4, RICH_CRYSTAL)

    def base(self, at, front):
        """A start place that faces `front`, with crystal behind it."""
        land = self.land
        land.clearing(at, 17, 5, wander=0.6)
        middle = np.divide(land.size, 2)
        offsets = np.array(land.point_copies(at)) - middle
        self.starts.append((middle + np.copysign(np.floor(abs(offsets)) + 0.5, offsets)).tolist())
        self.field(at, front + 135, 8, HOME_CRYSTAL)
        for kind, angle, metres in START_SCENERY:
            x, y = cell_centre(towards(at, front + angle, metres))
            corner = 0.5 * (kind == "boulder")
            self.place(kind, (x + corner, y + corner), facing=angle * 7)

    def scenery(self, *woods, lone_trees=0.004, boulders=0.005):
        """Trees in the (x, y, radius) `woods`, a few strays, and boulders, mostly under cliffs."""
        land = self.land
        land.finish()
        depth = land.inside(*woods, wander=1.5)
        dry = np.where(land.heights > WATER_LEVEL + 0.6, 0, -99)
        bare = np.pad(land.surfaces != Surface.NATURAL, (0, 1)) * -99
        land.paint(Surface.GRASS, depth + 1 + dry + bare)
        self._taken = land.kept_clear | _grown(land.terrain.blocked, 1)
        under_cliffs = _grown(land.terrain.blocked & ~land.terrain.water, 3)
        self._scatter("boulder", boulders * (0.4 + 4 * under_cliffs), spacing=2, offset=1)
        self._taken |= land.surfaces == Surface.SAND
        self._scatter("tree", lone_trees + 0.6 * ease(-3, 2, at_cells(depth)), spacing=1, offset=0.5)

    def _scatter(self, kind, chance, spacing, offset):
        land, (width, height) = self.land, self.land.size
        picked = np.argwhere(land.random.random(chance.shape) < chance / land.seats)
        for y, x in land.random.permutation(picked):
            at = (int(x) + offset, int(y) + offset)
            inland = 1 <= x < width - 2 and 1 <= y < height - 2 and math.dist(at, (width / 2, height / 2)) > 3
            inland &= all(1 <= east < width and 1 <= north < height for east, north in land.point_copies(at))
            apart = all(math.dist(at, other) > spacing + 1 for other in land.point_copies(at)[1:])
            if inland and apart and not self._taken[y : y + spacing, x : x + spacing].any():
                self.place(kind, at, facing=land.random.integers(360))
                plot = np.zeros_like(self._taken)
                plot[y : y + spacing, x : x + spacing] = True
                self._taken |= np.any(land.field_copies(_grown(plot, spacing)), axis=0)

    def files(self, stem, header, view, players, ending=""):
        land = self.land
        colours = np.array(list(SURFACE_COLOURS.values()), np.uint8)[land.surfaces[::-1]]
        terrain = {
            "size": land.size,
            "heightmap": f"{stem}.height.png",
            "surfaces": f"{stem}.surfaces.png",
            "max_height": MAX_HEIGHT,
            "water_level": WATER_LEVEL,
        }
        tables = [
            table(
                "#:schema ../schemas/level.json",
                {"format": 1, **header, "biome": self.biome, "light": self.light},
            ),
            table("[terrain]", terrain),
            table("[view]", view),
            *(table("[[players]]", player) for player in players),
            *([ending] if ending else []),
            *(table("[[entities]]", entity) for entity in self.entities),
        ]
        return {
            terrain["heightmap"]: _png(land.heightmap[::-1]),
            terrain["surfaces"]: _png(colours),
            f"{stem}.toml": "\n".join(tables).encode(),
        }

    def skirmish_files(self, stem, name, description, team_size=None):
        """Each seat's starts are numbered together, so that they can be a team."""
        header = {"name": name, "description": description, "fog": True, "victory": "hq"}
        starts = [start for seat in zip(*self.starts, strict=True) for start in seat]
        players = [
            {
                "control": "normal" if index else "human",
                "credits": CREDITS,
                "team": team_size and index // team_size + 1,
                "start": start,
            }
            for index, start in enumerate(starts)
        ]
        return self.files(stem, header, {"target": starts[0], "span": 20}, players)


def _png(pixels):
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG", optimize=True)
    return png.getvalue()


def _grown(mask, cells):
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(mask, cells), (2 * cells + 1,) * 2)
    return windows.any(axis=(2, 3))

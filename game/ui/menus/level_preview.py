"""A level's summary and preview picture, for the menus."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from game.content.files.sources import Folder
from game.content.levels.paths import level_path
from game.content.levels.scenario import Scenario, open_scenario
from game.content.problems import ContentError
from game.geometry.arrays import Floats, Ints
from game.render.biomes import BIOMES
from game.render.canvas import Colour, Rect
from game.render.gl.objects import Texture
from game.render.terrain.painting import terrain_picture
from game.ui.menus.menu import INSET
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget
from game.view.palette import is_dark, team_colour

CRYSTAL: Colour = (150, 245, 255, 255)
MAX_MARKS = 3000
PICTURE_PIXELS = 640
MAX_DENSITY = 8
_VICTORY = re.compile(rb"""^[ \t]*victory *= *["'](\w+)""", re.MULTILINE)
_DRILL = re.compile(rb"^[ \t]*(?:\[ *drill *\]|drill *[=.])", re.MULTILINE | re.IGNORECASE)


class LevelFile:
    """A level in a menu's list, read lazily. A broken one has a `problem` in place of a scenario."""

    def __init__(self, name: str, assets: Path) -> None:
        self.name, self.path, self._assets = name, level_path(name, assets), assets
        self.problem = ""
        self._textures: dict[bool, Texture] = {}

    @cached_property
    def victory(self) -> str:
        """At a glance, because the list is sorted by it, and a large level is slow to parse."""
        found = _VICTORY.search(self._text)
        return found[1].decode().casefold() if found else "none"

    @property
    def is_drill(self) -> bool:
        return bool(_DRILL.search(self._text))

    @cached_property
    def _text(self) -> bytes:
        with suppress(ContentError):
            return Folder(self.path.parent).read(self.path.name)
        return b""

    @cached_property
    def scenario(self) -> Scenario | None:
        try:
            return open_scenario(self.path, self._assets)
        except ContentError as error:
            self.problem = str(error)
            return None

    @property
    def title(self) -> str:
        return self.scenario.level.name if self.scenario else self.name

    @cached_property
    def marks(self) -> tuple[Floats, Floats, Ints]:
        """The centres, half sizes and colours of its resources and of what the players start with."""
        assert self.scenario
        kinds, seats = self.scenario.rules.kinds, self.scenario.level.players
        shown = [each for each in self.scenario.level.entities if kinds[each.kind].category != "prop"]
        shown = shown[:: len(shown) // MAX_MARKS + 1]
        return (
            np.array([each.at for each in shown]).reshape(-1, 2),
            np.array([kinds[each.kind].extent for each in shown]).reshape(-1, 1),
            np.array([team_colour(seats, each.player) if each.player else CRYSTAL for each in shown]).reshape(
                -1, 4
            ),
        )

    @cached_property
    def starts(self) -> dict[int, list[float]]:
        assert self.scenario
        kinds = self.scenario.rules.kinds
        return {
            each.player: each.at for each in reversed(self.scenario.level.entities) if kinds[each.kind].vital
        }

    def texture(self, scenario: Scenario, detailed: bool) -> Texture:
        if detailed not in self._textures:
            terrain, biome = scenario.terrain, BIOMES[scenario.level.biome]
            density = min(PICTURE_PIXELS // max(terrain.size), MAX_DENSITY) if detailed else 1
            picture = Image.fromarray(terrain_picture(terrain, biome, max(density, 1)))
            picture.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS))
            self._textures[detailed] = Texture(np.asarray(picture))
        return self._textures[detailed]

    def release(self) -> None:
        for texture in self._textures.values():
            texture.release()


@dataclass(eq=False)
class Preview(Widget):
    level: LevelFile
    detailed: bool = False

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, scenario = ctx.canvas, self.level.scenario
        canvas.box(rect, INSET, 4 * ctx.scale)
        if scenario is None:
            canvas.text("!", *rect.centre, 28 * ctx.scale, theme.BAD, True, "centre")
            return
        cells = np.array(scenario.terrain.size)
        zoom = float((rect[2:] / cells).min())
        corner = rect.centre - cells * zoom / 2
        canvas.image(Rect(*corner, *(cells * zoom)), self.level.texture(scenario, self.detailed))
        if self.detailed:
            centres, halves, colours = self.level.marks
            centres, halves = corner + centres * zoom, np.maximum(halves * zoom, 1.5 * ctx.scale)
            canvas.figures(centres, halves + ctx.scale, theme.faded(theme.DARK, 0.7), radii=4 * ctx.scale)
            canvas.figures(centres, halves, colours, radii=3 * ctx.scale)
        for player, at in self.level.starts.items():
            x, y = corner + np.multiply(at, zoom)
            radius = (13 if self.detailed else 3.5) * ctx.scale
            canvas.circle((x, y), radius + 1.5 * ctx.scale, theme.DARK)
            own = team_colour(scenario.level.players, player)
            canvas.circle((x, y), radius, own)
            if self.detailed:
                colour = theme.TEXT if is_dark(own) else theme.DARK
                canvas.text(str(player), x, y, 15 * ctx.scale, colour, True, "centre")

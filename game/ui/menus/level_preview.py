"""A level's summary and preview picture, for the menus."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from game.content.files.sources import Folder, MemorySource
from game.content.generator.random_map import FILE_NAME, RandomMap
from game.content.levels.level import Player
from game.content.levels.paths import level_path
from game.content.levels.scenario import NO_OVERRIDES, Overrides, Scenario, open_scenario, read_scenario
from game.content.problems import ContentError, UserError
from game.content.rules.reading import read_rules
from game.geometry.arrays import Floats, Ints, Mask, Point
from game.render.biomes import BIOMES
from game.render.canvas import Colour, Rect
from game.render.gl.objects import Texture
from game.render.terrain.painting import terrain_picture
from game.ui.input.events import PointerEvent
from game.ui.menus.menu import INSET
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget, ends_click
from game.view.palette import is_dark, team_colour, team_colours

CRYSTAL: Colour = (150, 245, 255, 255)
PRIZE: Colour = (255, 250, 235, 255)
PIN_RADIUS = 11
MAX_MARKS = 3000
PICTURE_PIXELS = 640
MAX_DENSITY = 8
_VICTORY = re.compile(rb"""^[ \t]*victory *= *["'](\w+)""", re.MULTILINE)
_DRILL = re.compile(rb"^[ \t]*(?:\[ *drill *\]|drill *[=.])", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Pin:
    """A start place or a base on the picture."""

    at: Point
    text: str
    colour: Colour
    on_click: Callable[[], object] | None = None


class LevelFile:
    """A level in a menu's list, read lazily. A broken one has a `problem` in place of a scenario."""

    def __init__(self, name: str, assets: Path, path: Path | None = None) -> None:
        self.name, self.path, self._assets = name, path or level_path(name, assets), assets
        self.problem = ""
        self._textures: dict[bool, Texture] = {}

    @cached_property
    def _text(self) -> bytes:
        """For a glance, because the list is sorted by what it says, and a large level is slow to parse."""
        with suppress(ContentError):
            return Folder(self.path.parent).read(self.path.name)
        return b""

    @cached_property
    def victory(self) -> str:
        return found[1].decode().casefold() if (found := _VICTORY.search(self._text)) else "none"

    @property
    def is_drill(self) -> bool:
        return bool(_DRILL.search(self._text))

    @property
    def seats(self) -> int:
        return self._text.count(b"[[players]]")

    def open(self, overrides: Overrides = NO_OVERRIDES) -> Scenario:
        return open_scenario(self.path, self._assets, overrides)

    @cached_property
    def scenario(self) -> Scenario | None:
        try:
            return self.open()
        except UserError as error:
            self.problem = str(error)
            return None

    @property
    def title(self) -> str:
        return self.scenario.level.name if self.scenario else self.name

    @cached_property
    def marks(self) -> tuple[Floats, Floats, Ints, Mask]:
        """The centres, half sizes and owners of all but its props, and which are resources."""
        assert self.scenario
        kinds = self.scenario.rules.kinds
        shown = [each for each in self.scenario.level.hand_placed if kinds[each.kind].category != "prop"]
        shown = shown[:: len(shown) // MAX_MARKS + 1]
        return (
            np.array([each.at for each in shown]).reshape(-1, 2),
            np.array([kinds[each.kind].extent for each in shown]).reshape(-1, 1),
            np.array([each.player for each in shown], int),
            np.array([kinds[each.kind].neutral for each in shown], bool),
        )

    @cached_property
    def bases(self) -> dict[int, list[float]]:
        """Those that are placed by hand."""
        assert self.scenario
        kinds, placed = self.scenario.rules.kinds, self.scenario.level.hand_placed
        return {each.player: each.at for each in reversed(placed) if kinds[each.kind].vital}

    @cached_property
    def pins(self) -> list[Pin]:
        assert self.scenario
        players = self.scenario.level.players
        starts = self.bases | {number: it.start for number, it in enumerate(players, 1) if it.start}
        return [Pin(at, str(player), team_colour(players, player)) for player, at in starts.items()]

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


class RandomLevel(LevelFile):
    """A map from the generator, which is in no folder."""

    def __init__(self, choices: RandomMap, assets: Path) -> None:
        super().__init__("random map", assets)
        self._choices = choices

    @property
    def title(self) -> str:
        return "Random map"

    @cached_property
    def _files(self) -> MemorySource:
        return self._choices.files(read_rules(Folder(self._assets), MemorySource({}))[0])

    def open(self, overrides: Overrides = NO_OVERRIDES) -> Scenario:
        return read_scenario(FILE_NAME, self._files, Folder(self._assets), overrides)


@dataclass(eq=False)
class Preview(Widget):
    level: LevelFile
    detailed: bool = False
    pins: Sequence[Pin] | None = None
    players: Sequence[Player] = ()
    """In place of the level's own, as are `pins`."""

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, scenario = ctx.canvas, self.level.scenario
        canvas.box(rect, INSET, 4 * ctx.scale)
        if scenario is None:
            canvas.text("!", *rect.centre, 28 * ctx.scale, theme.BAD, True, "centre")
            return
        corner, zoom = _fitted(scenario, rect)
        size = np.multiply(scenario.terrain.size, zoom)
        canvas.image(Rect(*corner, *size), self.level.texture(scenario, self.detailed))
        if self.detailed:
            centres, halves, owners, resources = self.level.marks
            colours = team_colours(self.players or scenario.level.players)[owners]
            colours[owners == 0], colours[resources] = PRIZE, CRYSTAL
            centres, halves = corner + centres * zoom, np.maximum(halves * zoom, 1.5 * ctx.scale)
            canvas.figures(centres, halves + ctx.scale, theme.faded(theme.DARK, 0.7), radii=2 * ctx.scale)
            canvas.figures(centres, halves, colours, radii=1.5 * ctx.scale)

    def arrange(self, rect: Rect, scale: float) -> Iterator[tuple[Widget, Rect]]:
        if self.level.scenario is not None:
            corner, zoom = _fitted(self.level.scenario, rect)
            radius = (PIN_RADIUS if self.detailed else 3) * scale
            for pin in self.level.pins if self.pins is None else self.pins:
                x, y = corner + np.multiply(pin.at, zoom) - radius
                name = f"place.{pin.text}" if pin.on_click else ""
                yield _PinHead(pin, self.detailed, name=name), Rect(x, y, 2 * radius, 2 * radius)


@dataclass(eq=False)
class _PinHead(Widget):
    pin: Pin
    labelled: bool

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, colour = ctx.canvas, self.pin.colour
        canvas.circle(
            rect.centre, rect.width / 2 + 1.5 * ctx.scale, theme.TEXT if ctx.hovered else theme.DARK
        )
        canvas.circle(rect.centre, rect.width / 2, colour)
        if self.labelled and self.pin.text:
            ink = theme.TEXT if is_dark(colour) else theme.DARK
            canvas.text(self.pin.text, *rect.centre, 14 * ctx.scale, ink, True, "centre")

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if self.pin.on_click and ends_click(event, rect):
            self.pin.on_click()


def _fitted(scenario: Scenario, rect: Rect) -> tuple[Floats, float]:
    """Where the map's south-west corner goes, and the pixels to a metre."""
    cells = np.array(scenario.terrain.size)
    zoom = float((rect[2:] / cells).min())
    return rect.centre - cells * zoom / 2, zoom

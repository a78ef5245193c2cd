"""Sets a scene in its level's biome and light: bends the plants, and turns the lamps on after dark."""

import numpy as np

from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Array, Mask, concatenate_records
from game.render.biomes import BIOMES
from game.render.daylight import DAYLIGHTS, Daylight, between
from game.render.scene import SPRITE, UNBUILT, Scene, SpriteShape
from game.render.wind import bend
from game.view.bodies import directions

LAMP_COLOURS = {
    "unit": (255, 222, 140),
    "building": (255, 176, 72),
    "resource": (20, 190, 235),
    "prop": (0, 0, 0),
}
LAMP_BRIGHTNESS = 0.68
"""Of the brightest flash, so that an explosion shows even among many lamps."""
CREATURE_GLOW = 0.7
"""A creature has no headlamp, but glows with this share of its blood's colour."""
LIGHT_FADE_SECONDS = 3.0
FULL_BEAMS = 120
"""More headlamps than this are dimmed, or an army would bring its own daylight."""


class Environment:
    def __init__(self, rules: Rules) -> None:
        kinds = list(rules.kinds.values())
        self._sways = np.radians([kind.sway for kind in kinds])
        self._lamps = np.array([_lamp_of(kind) for kind in kinds], SPRITE)
        self._has_lamp = self._lamps["colour"][:, :3].any(axis=1)
        self._fade: tuple[Daylight, Daylight, float] | None = None
        """From which light to which, and when that began."""

    def apply(self, scene: Scene, biome: str, light: str, in_sight: Mask) -> Scene:
        """Change `scene` and its instances. Only the first of those, where `in_sight`, have lamps."""
        scene.biome, scene.daylight = BIOMES[biome], self._daylight_at(scene.seconds, DAYLIGHTS[light])
        bend(scene.instances, self._sways, scene.seconds)
        sprites, flashes = scene.sprites, scene.sprites["shape"] == SpriteShape.LIGHT
        scene.sprites = sprites.take(np.flatnonzero(~flashes))
        if scene.daylight.lamps:
            parts = self._lamps_of(scene.instances, in_sight), sprites.take(np.flatnonzero(flashes))
            scene.lamps = concatenate_records(*parts)
        return scene

    def _daylight_at(self, seconds: float, wanted: Daylight) -> Daylight:
        old, new, began = self._fade or (wanted, wanted, seconds)
        share = (seconds - began) / LIGHT_FADE_SECONDS
        shown = between(old, new, share) if old is not new and 0 <= share < 1 else new
        self._fade = (old, new, began) if wanted is new else (shown, wanted, seconds)
        return shown

    def _lamps_of(self, instances: Array, in_sight: Mask) -> Array:
        first = instances[: len(in_sight)]
        lit = in_sight & self._has_lamp.take(first["model"]) & (first["state"][:, UNBUILT] == 0)
        bearers = instances.take(np.flatnonzero(lit))
        lamps, headings = self._lamps.take(bearers["model"]), bearers["angles"][:, 0]
        ahead = directions(headings)
        lamps["position"] = bearers["position"] + ahead * lamps["position"][:, :1]
        if len(beams := np.flatnonzero(lamps["tail"][:, 0])) > FULL_BEAMS:
            lamps["colour"][beams, :3] = lamps["colour"][beams, :3] * (FULL_BEAMS / len(beams)) ** 0.3
        lamps["tail"] = ahead * lamps["tail"][:, :1]
        return lamps


def _lamp_of(kind: Kind) -> tuple[object, ...]:
    """A `SPRITE` for one that stands at the origin and faces east."""
    usual = [CREATURE_GLOW * each for each in kind.blood] if kind.blood else LAMP_COLOURS[kind.category]
    colour = (*(LAMP_BRIGHTNESS * each for each in kind.lamp or usual), 255)
    size = kind.extent
    if kind.mobile and kind.speed and not kind.blood:
        return (size + 0.4, 0, 0), (2 + 1.5 * size, 0, 0), 1.3 + size, colour, SpriteShape.LIGHT
    # A line of walls would otherwise be the brightest thing on the map.
    reach = 1.2 + size if kind.in_lines else 1.2 + 1.5 * size if kind.mobile else 2.0 + 2.7 * size
    return (0, 0, 0), (0, 0, 0), reach, (*colour[:3], 90 if kind.in_lines else 255), SpriteShape.LIGHT

"""The parts of the colour pass that follow the biome and the light: lamps, marks and weather."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.heightfield import hit_heightfield
from game.render.atmosphere import atmosphere_uniforms
from game.render.biomes import BIOMES
from game.render.gl.objects import Quads, blend_as_filter
from game.render.gl.programs import TEXTURE_UNITS, ProgramPicker, Uniforms
from game.render.light_map import LightMap, lamps_in_view
from game.render.noise_texture import noise_texture
from game.render.passes.decal_tiles import TILE, newest_in_view, tiles_of
from game.render.passes.opaque import OpaqueGeometry
from game.render.quality import Preset
from game.render.scene import Scene

SPECK = np.dtype([("random", np.float32, 4)])
_SPECKS = np.random.default_rng(2).random(
    (max(each.weather.specks for each in BIOMES.values()), 4), np.float32
)
MAX_HORIZON_DIP = 0.24
MAX_FOCUS_METRES = 70.0
"""Weather is drawn no further from a perspective eye than this, since it is too fine to see from afar."""


class AtmospherePass:
    def __init__(self) -> None:
        self._noise, self._light_map = noise_texture(), LightMap()
        self._mark_tiles, self._specks = Quads(TILE), Quads(SPECK)

    def prepare(self, opaque: OpaqueGeometry, preset: Preset) -> tuple[Uniforms, tuple[str, ...]]:
        """Fill the light map and bind the textures. Returns the frame's uniforms and defines."""
        scene, lens, boxes = opaque.scene, opaque.scene.lens, opaque.ground.boxes
        uniforms = atmosphere_uniforms(scene.biome, scene.daylight).copy()
        uniforms |= {"eye": lens.eye.tolist(), "inverse_matrix": lens.inverse.ravel().tolist()}
        uniforms["horizon_dip"] = _horizon_dip(scene) if lens.perspective else 0.0
        defines = ("RICH",) if preset.rich else ("LAMPS",) if scene.daylight.lamps else ()
        if defines:
            bodies = np.hstack([batch.spheres for batch in opaque.casters]) if preset.rich else None
            in_view = boxes[opaque.view.chunks] if len(opaque.view.chunks) else boxes
            lamps = lamps_in_view(scene.lamps, lens)
            uniforms |= self._light_map.fill(in_view, preset.light_texels, lamps, bodies)
            self._light_map.texture.bind(TEXTURE_UNITS["light_map"])
        self._noise.bind(TEXTURE_UNITS["noise"])
        return uniforms, (*defines, "PERSPECTIVE") if lens.perspective else defines

    def draw_marks(self, scene: Scene, preset: Preset, shader: ProgramPicker) -> None:
        tracks = scene.tracks
        if len(tracks):
            tracks = newest_in_view(tracks, scene.terrain, scene.lens, preset.tracks)
        for marks, define in ((tracks, "TRACKS"), (scene.marks, "CRATERS")):
            if len(marks):
                blend_as_filter()
                shader("decal.vert", "mark.frag", define)
                self._mark_tiles.draw(tiles_of(marks, scene.terrain, scene.lens))

    def draw_weather(self, scene: Scene, shader: ProgramPicker) -> None:
        shader("weather.vert", "weather.frag", "RICH").use(focus=_focus(scene))
        self._specks.draw(_SPECKS[: scene.biome.weather.specks])

    def release(self) -> None:
        for part in (self._noise, self._light_map, self._mark_tiles, self._specks):
            part.release()


def _horizon_dip(scene: Scene) -> float:
    """The camera never looks level, so the horizon is brought down to just beyond the map's far corner."""
    (x, y, z), (width, depth) = scene.lens.eye.tolist(), scene.terrain.size
    furthest = math.hypot(max(x, width - x), max(y, depth - y))
    return float(min((z - scene.terrain.height_range[1]) / furthest + 0.03, MAX_HORIZON_DIP))


def _focus(scene: Scene) -> Floats:
    """The place on the map that is in the middle of the view."""
    lens, terrain = scene.lens, scene.terrain
    ray = lens.ray(lens.size[0] / 2, lens.size[1] / 2)
    distance = hit_heightfield(ray, terrain.heights, *terrain.height_range) or MAX_FOCUS_METRES
    return ray.at(min(distance, MAX_FOCUS_METRES) if lens.perspective else distance)[:2]

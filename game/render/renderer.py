"""Draws scenes, and answers picks for the one that was drawn last."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from game.content.models.mesh import Mesh
from game.geometry.arrays import Array, Point, Size
from game.geometry.frustum import side_planes
from game.geometry.projection import Lens
from game.render.atmosphere import light_uniforms
from game.render.biomes import Rgb
from game.render.daylight import DAYLIGHTS
from game.render.gl.limits import read_limits
from game.render.gl.objects import FramebufferError, Target, begin_opaque, gl
from game.render.gl.programs import Program, Programs
from game.render.models.batches import Models
from game.render.passes.colour import ColourPass
from game.render.passes.icons import IconPass
from game.render.passes.opaque import OpaqueGeometry
from game.render.passes.picking import PICK_RADIUS, Hit, Picker, draw_positions
from game.render.quality import PRESETS, Preset, PresetChooser
from game.render.scene import Scene
from game.render.terrain.mesh import TerrainMesh
from game.render.terrain.overlays import NO_FOG, TerrainOverlays
from game.render.terrain.scenery import Scenery, scenery_meshes

Pass = Literal["colour", "position", "id"]


class Renderer:
    """Owns all the GL objects that a scene needs. Call `release` when done with it."""

    def __init__(self, programs: Programs, meshes: Sequence[Mesh], quality: str = "auto") -> None:
        self._programs, self._models = programs, Models(meshes)
        self._ground, self._overlays = TerrainMesh(), TerrainOverlays()
        self._scenery, self._scenery_models = Scenery(), Models(scenery_meshes(None))
        self._crag_top: Rgb | None = None
        self.quality = quality
        """Either "auto" or a key of `PRESETS`. It may be changed at any time."""
        self.preset_name = "software"
        """The preset of the last picture, which is never "auto"."""
        self._chooser, self._colour = PresetChooser(read_limits()), ColourPass()
        self._allocated: tuple[str, Size] | None = None
        self.picker, self._icons = Picker(), IconPass()
        self.visible_pass: Pass = "colour"
        self.shown: OpaqueGeometry | None = None

    @property
    def meshes(self) -> Sequence[Mesh]:
        return self._models.meshes

    def set_meshes(self, meshes: Sequence[Mesh]) -> None:
        """Swap the models. Picks find nothing until the next picture is drawn."""
        self._models.release()
        self._models, self.shown = Models(meshes), None

    def draw(self, scene: Scene, target: Target, pointer: Point | None = None) -> None:
        """Fill `target`, and start the read under `pointer`."""
        self._choose_preset(target.size)
        preset, lens = PRESETS[self.preset_name], scene.lens
        opaque = self.shown = self._build_opaque(scene, preset)
        if pointer is None:
            self.picker.cancel()
        else:
            self.picker.request(opaque, *pointer)
        begin_opaque()
        if self.visible_pass == "colour":
            tufts = self._scenery.clutter(scene.seconds)
            clutter = self._scenery_models.batches(tufts, lens, preset, self._overlays.seen)[0]
            self._colour.draw(opaque, self._overlays, clutter, preset, target)
            return
        target.bind()
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        if self.visible_pass == "position":
            draw_positions(opaque, lens.matrix)
        else:
            opaque.draw_ids(side_planes(lens.matrix), "AS_COLOURS")

    def draw_models(self, instances: Array, lens: Lens) -> None:
        """Draw models into the bound target, with no ground."""
        begin_opaque()

        def lit(*defines: str) -> Program:
            program = self._programs("model.vert", "model.frag", *defines)
            program.use(matrix=lens.matrix, **light_uniforms(DAYLIGHTS["noon"]))
            return program

        self._models.batches(instances, lens, PRESETS["high"], NO_FOG)[0].draw(lit)

    @property
    def cursor(self) -> Hit:
        """What the newest finished read found under the pointer. It never waits for the GPU."""
        return self.picker.latest()

    def scale_pick_radius(self, scale: float) -> None:
        """Keep the distance by which a click may miss the same to the eye, on a display of any density."""
        if (radius := round(PICK_RADIUS * scale)) != self.picker.radius:
            self.picker.release()
            self.picker = Picker(radius)

    def pick(self, x: float, y: float) -> Hit:
        """What the last picture shows at a pixel."""
        return self.picker.pick(self.shown, x, y) if self.shown else Hit()

    def release(self) -> None:
        for part in (
            self._ground,
            self._overlays,
            self._models,
            self._scenery_models,
            self._colour,
            self._icons,
            self.picker,
        ):
            part.release()

    def _choose_preset(self, size: Size) -> None:
        """Step down through the presets until the driver grants one's buffers."""
        for frame in self._colour.timer.collect():
            if self._allocated and self.quality == "auto":
                self._chooser.note_frame(*self._allocated, frame)
        while self._allocated != (name := self._chooser.choose(self.quality, size), size):
            preset, self._allocated = PRESETS[name], None
            try:
                self._colour.allocate(size, self._chooser.samples(preset), preset.shadow_texels)
                self.preset_name, self._allocated = name, (name, size)
            except FramebufferError:
                self._chooser.note_refusal(name, size)

    def _build_opaque(self, scene: Scene, preset: Preset) -> OpaqueGeometry:
        if scene.biome.crag_top != self._crag_top:
            self._scenery_models.release()
            self._crag_top = scene.biome.crag_top
            self._scenery_models = Models(scenery_meshes(self._crag_top))
        self._ground.show(scene.terrain, scene.biome, scene.daylight)
        self._overlays.show(scene)
        view = self._ground.view(scene.lens, preset.ground_error)
        self._scenery.update(scene.terrain, scene.biome, self._ground, view, preset.tufts)
        rocks = self._scenery.crags if scene.tint is None else _tinted(self._scenery.crags, scene.tint)
        solid, translucent = _drawn_instances(scene)
        lens, seen, to_sun = scene.lens, self._overlays.seen, scene.daylight.to_sun
        ghosts, cloaked = (
            self._models.batches(it, lens, preset, NO_FOG)[0] for it in (scene.ghosts, translucent)
        )
        bodies, casters = self._models.batches(solid, lens, preset, seen, to_sun, self._programs)
        crags, crag_casters = self._scenery_models.batches(rocks, lens, preset, seen, to_sun)
        return OpaqueGeometry(
            scene,
            self._programs,
            self._ground,
            view,
            bodies,
            crags,
            (casters, crag_casters),
            ghosts,
            cloaked,
            self._icons,
        )


def _drawn_instances(scene: Scene) -> tuple[Array, Array]:
    """The solid ones, and the cloaked."""
    if not len(scene.undrawn) and not len(scene.cloaked):
        return scene.instances, scene.instances[:0]
    drawn, cloaked = np.ones(len(scene.instances), bool), np.zeros(len(scene.instances), bool)
    drawn[scene.undrawn], cloaked[scene.cloaked] = False, True
    return scene.instances.compress(drawn & ~cloaked), scene.instances.compress(drawn & cloaked)


def _tinted(crags: Array, tint: Array) -> Array:
    """Crags cover their cells, so they take the cells' tint."""
    x, y = np.minimum(crags["position"][:, :2].astype(int), (tint.shape[1] - 1, tint.shape[0] - 1)).T
    over, tinted = tint[y, x].astype(float), crags.copy()
    tinted["colour"] = crags["colour"] + (over - crags["colour"]) * over[:, 3:] / 255
    return tinted

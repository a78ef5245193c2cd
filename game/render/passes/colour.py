"""The colour pass, which draws the picture that the player sees."""

from functools import cache, partial

from game.geometry.arrays import Size
from game.render.gl.objects import Quads, Target, blend, gl
from game.render.gl.programs import TEXTURE_UNITS, Program, ProgramPicker, Uniforms
from game.render.gl.timer import GpuTimer
from game.render.models.batches import Batch
from game.render.models.buffers import Faces
from game.render.passes.antialiasing import MultisampleBuffer
from game.render.passes.atmosphere import AtmospherePass
from game.render.passes.bloom import Bloom
from game.render.passes.decal_tiles import TILE, tiles_of
from game.render.passes.land import LandPass
from game.render.passes.opaque import OpaqueGeometry
from game.render.passes.shadows import ShadowMap, draw_flattened_shadows
from game.render.quality import Preset
from game.render.scene import SPRITE
from game.render.terrain.overlays import TerrainOverlays


class ColourPass:
    """Draws a scene's layers in order, and owns the shadow map and the antialiasing buffers."""

    def __init__(self) -> None:
        self._decal_tiles, self._sprites = Quads(TILE), Quads(SPRITE)
        self._shadow_map: ShadowMap | None = None
        self._multisample: MultisampleBuffer | None = None
        self._bloom: Bloom | None = None
        self._atmosphere, self._land = AtmospherePass(), LandPass()
        self.timer = GpuTimer()
        """Times the frames that are antialiased."""

    def allocate(self, size: Size, samples: int, shadow_texels: int) -> None:
        """Make the buffers for the frames to come; 0 means none. Raises `FramebufferError`."""
        self.timer.release()
        self._land.drop_kept()
        # The old ones go first, in case there is no room for both.
        if self._multisample:
            self._multisample.release()
            self._multisample = None
        if self._bloom:
            self._bloom.release()
            self._bloom = None
        if self._shadow_map and self._shadow_map.texels != shadow_texels:
            self._shadow_map.release()
            self._shadow_map = None
        if shadow_texels and not self._shadow_map:
            self._shadow_map = ShadowMap(shadow_texels)
        if samples:
            self._multisample = MultisampleBuffer(size, samples)
            self._bloom = Bloom(size)

    def draw(
        self,
        opaque: OpaqueGeometry,
        overlays: TerrainOverlays,
        clutter: Batch,
        preset: Preset,
        target: Target,
    ) -> None:
        self._prepare(opaque, overlays, preset)
        if self._multisample:
            # The window is left out of the timing, since drawing into it may wait for vsync.
            with self.timer.timing():
                self._draw_layers(clutter, self._multisample.target)
                self._multisample.resolve()
                if self._bloom:
                    self._bloom.add(
                        opaque.programs, self._multisample.resolved, opaque.scene.daylight.bloom_threshold
                    )
            self._multisample.copy_to(target)
        else:
            self._draw_layers(clutter, target)
        if len(icons := opaque.scene.icons):  # They smooth their own edges.
            opaque.icons.draw(opaque.scene, icons, partial(opaque.programs, "icon.vert", "icon.frag"))
        gl.glFlush()

    def release(self) -> None:
        self.allocate((0, 0), 0, 0)
        for part in (self._decal_tiles, self._sprites, self._atmosphere, self._land):
            part.release()

    def _draw_layers(self, clutter: Batch, target: Target) -> None:
        opaque = self._opaque
        scene, lit = opaque.scene, self._shader("model.vert", "model.frag", *self._defines)
        if self._shadow_map:
            self._uniforms |= self._shadow_map.fill(opaque)
        # Lamps and the richer presets change the ground on every frame.
        keep = not self._preset.rich and not scene.daylight.lamps
        stand_in = self._land.draw(opaque, self._seen, self._lit_program, target, keep)
        self._flush_in_software()

        # These lie on the ground. They write no depth, so every model covers them.
        gl.glDepthMask(False)
        if not self._shadow_map:
            draw_flattened_shadows(
                opaque, self._shader("flattened.vert", "ground.frag", "SHADED", *self._defines)
            )
        self._atmosphere.draw_marks(scene, self._preset, self._program)
        blend(True)
        if scene.grid or scene.tint is not None:
            self._program("ground.vert", "overlay.frag").use(grid=float(scene.grid))
            opaque.ground.draw(opaque.view.chunks, opaque.view)
        blend(False)
        clutter.draw(lit, Faces.SOLID)
        blend(True)
        if len(scene.decals):
            self._program("decal.vert", "decal.frag")
            self._decal_tiles.draw(tiles_of(scene.decals, scene.terrain, scene.lens))
        gl.glDepthMask(True)
        blend(False)
        self._flush_in_software()
        opaque.crags.draw(lit, Faces.SOLID)
        outline = self._shader("model.vert", "outline.frag")
        opaque.draw_bodies(opaque.bodies, opaque.hidden, lit, outline, Faces.SOLID)

        blend(True)
        self._draw_translucent(opaque.cloaked, "CLOAKED")
        gl.glDepthMask(False)
        opaque.bodies.draw_blended(lit, scene.lens)
        if len(scene.sprites):
            self._lit_program("sprite.vert", "sprite.frag")
            self._sprites.draw(scene.sprites)
        if self._preset.rich:
            self._atmosphere.draw_weather(scene, self._program)
        gl.glDepthMask(True)
        self._draw_translucent(opaque.ghosts, "GHOST")
        if stand_in:
            stand_in.copy_to(target)

    def _flush_in_software(self) -> None:
        """A software renderer's threads can fill what has been sent while the rest is being sent."""
        if not self._multisample:  # A GPU would be timed as it waited for the rest.
            gl.glFlush()

    def _draw_translucent(self, batch: Batch, look: str) -> None:
        if len(batch):
            shader = self._shader("model.vert", "model.frag", look)
            for coloured in (False, True):  # Depth first, so that only the nearest faces show.
                gl.glColorMask(*[coloured] * 4)
                batch.draw(shader)

    def _prepare(self, opaque: OpaqueGeometry, overlays: TerrainOverlays, preset: Preset) -> None:
        scene, ground = opaque.scene, opaque.ground
        atmosphere, defines = self._atmosphere.prepare(opaque, preset)
        self._opaque, self._preset, self._seen = opaque, preset, overlays.seen
        self._defines = (*defines, "SHADOW_MAP") if self._shadow_map else defines
        self._uniforms: Uniforms = {
            **opaque.placement,
            **atmosphere,
            "map_size": scene.terrain.size,
            "seconds": scene.seconds % 3600.0,
            "window": scene.lens.size,
            "pixels_per_metre": scene.lens.pixels_per_metre,
            "towards_eye": scene.lens.projection[2:, 2].tolist(),
        }
        for name, texture in (
            ("paint", ground.paint),
            ("shore", ground.shore),
            ("heights", ground.heights),
            ("fog", overlays.fog),
            ("tint", overlays.tint),
        ):
            texture.bind(TEXTURE_UNITS[name])

    def _program(self, vertex: str, fragment: str, *defines: str) -> Program:
        program = self._opaque.programs(vertex, fragment, *defines)
        program.use(**self._uniforms)
        return program

    def _lit_program(self, vertex: str, fragment: str, *defines: str) -> Program:
        """The variant for the frame's preset, light and lens."""
        return self._program(vertex, fragment, *defines, *self._defines)

    def _shader(self, vertex: str, fragment: str, *defines: str) -> ProgramPicker:
        """It gives the frame's uniforms to each of its variants only once."""
        return cache(partial(self._program, vertex, fragment, *defines))

"""Starts a picture with the land: the ground, its water, the skirt and the backdrop.

Filling those is slow in software, so while the camera is still the dry ground and a backdrop without a sky
are kept. Only the chunks whose fog or clouds have changed are drawn again, and the result is the same.
"""

import math

import numpy as np

from game.geometry.arrays import Array, Ints
from game.geometry.frustum import side_planes
from game.render.gl.objects import Framebuffer, FramebufferError, Quads, Target, gl
from game.render.gl.programs import ProgramPicker
from game.render.passes.opaque import OpaqueGeometry
from game.render.terrain.skirt import BACKDROP_TILE

CLOUD_STEP_SECONDS, CLOUD_GROUPS = 0.2, 4
"""Clouds' shadows move in steps, each of a few shades at most. Groups of chunks take turns."""
FOG_REACH = -2, 1
"""The cells, before and after a corner, whose chunks may show its fog."""


def cloud_times(seconds: float) -> list[float]:
    """The time that each group's clouds show, for shaders/ground.vert."""
    leads = (group / CLOUD_GROUPS for group in range(CLOUD_GROUPS))
    steps = seconds / CLOUD_STEP_SECONDS + 1e-6
    return [(math.floor(steps + lead) - lead) * CLOUD_STEP_SECONDS for lead in leads]


class LandPass:
    def __init__(self) -> None:
        self._backdrop_tiles = Quads(BACKDROP_TILE)
        self._kept: Framebuffer | None = None
        self._stand_in: Framebuffer | None = None
        self._look: object = None
        """All that the last frame's dry ground depended on, but for fog and clouds."""
        self._shown: tuple[Array, list[float]] | None = None
        """The fog and the clouds' times in the kept picture, once there is one."""

    def draw(
        self, opaque: OpaqueGeometry, seen: Array, shader: ProgramPicker, target: Target, keep: bool
    ) -> Framebuffer | None:
        """`seen` is the fog. Returns what it has bound in place of `target`, if anything.

        Depths can be copied only into the same format, and a window's is the system's choice.
        """
        ground, view = opaque.ground, opaque.view
        wet, clouds = ground.wet[view.chunks], cloud_times(opaque.scene.seconds % 3600.0)
        (program := shader("ground.vert", "ground.frag")).use(cloud_times=clouds)
        gl.glClearColor(0, 0, 0, 1)
        look = view, program, opaque.scene.daylight
        if kept := self._kept_for(look, target) if keep else None:
            self._update(kept, opaque, view.chunks[~wet], seen, clouds, shader)
            kept.copy_to(self._stand_in or target, with_depths=True)
        else:
            target.bind()
            gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
            ground.draw(view.chunks[~wet], view)
        if wet.any():
            shader("ground.vert", "ground.frag", "WATER").use(cloud_times=clouds)
            ground.draw(view.chunks[wet], view)
        if len(view.backdrop):
            shader("skirt.vert", "skirt.frag")
            gl.glEnable(gl.GL_CULL_FACE)
            ground.panels.draw(view.skirt.panels_in(side_planes(view.lens.matrix)))
            gl.glDisable(gl.GL_CULL_FACE)
        if not kept or view.lens.perspective:
            self._draw_backdrop(opaque, shader)
        return self._stand_in if kept else None

    def drop_kept(self) -> None:
        """Call it when the target's size changes."""
        for each in (self._kept, self._stand_in):
            if each:
                each.release()
        self._kept = self._stand_in = self._shown = None

    def release(self) -> None:
        self.drop_kept()
        self._backdrop_tiles.release()

    def _kept_for(self, look: object, target: Target) -> Framebuffer | None:
        """None while the look is changing, so that a pan pays for no copies."""
        if look != self._look:
            self._look, self._shown = look, None
            return None
        try:
            self._kept = self._kept or Framebuffer(target.size)
            if not isinstance(target, Framebuffer):
                self._stand_in = self._stand_in or Framebuffer(target.size)
        except FramebufferError:
            return None
        return self._kept

    def _update(
        self,
        kept: Target,
        opaque: OpaqueGeometry,
        chunks: Ints,
        seen: Array,
        clouds: list[float],
        shader: ProgramPicker,
    ) -> None:
        kept.bind()
        if self._shown is None or self._shown[0].shape != seen.shape:
            gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
            opaque.ground.draw(chunks, opaque.view)
            if not opaque.view.lens.perspective:
                self._draw_backdrop(opaque, shader)
        else:
            old_seen, old_clouds = self._shown
            stale = opaque.ground.chunks_changed(old_seen, seen, FOG_REACH, FOG_REACH).take(chunks)
            stale |= np.not_equal(old_clouds, clouds)[chunks % CLOUD_GROUPS]
            opaque.ground.draw(chunks[stale], opaque.view)
        self._shown = seen, clouds

    def _draw_backdrop(self, opaque: OpaqueGeometry, shader: ProgramPicker) -> None:
        if len(tiles := opaque.view.backdrop):
            shader("backdrop.vert", "backdrop.frag")
            self._backdrop_tiles.draw(tiles)

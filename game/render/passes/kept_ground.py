"""Keeps the picture of the dry ground while the camera is still, since filling it is slow in software.

Only the chunks whose fog or clouds have changed are drawn again, so the result is what a fresh one would be.
"""

import math
from collections.abc import Callable

import numpy as np

from game.geometry.arrays import Array, Ints
from game.render.gl.objects import Framebuffer, FramebufferError, Target, gl
from game.render.terrain.mesh import TerrainMesh

CLOUD_STEP_SECONDS, CLOUD_GROUPS = 0.2, 4
"""Clouds' shadows move in steps, each of a few shades at most. Groups of chunks take turns."""
FOG_REACH = -2, 1
"""The cells, before and after a corner, whose chunks may show its fog."""


def cloud_times(seconds: float) -> list[float]:
    """The time that each group's clouds show, for shaders/ground.vert."""
    leads = (group / CLOUD_GROUPS for group in range(CLOUD_GROUPS))
    return [
        (math.floor(seconds / CLOUD_STEP_SECONDS + lead + 1e-6) - lead) * CLOUD_STEP_SECONDS for lead in leads
    ]


class KeptGround:
    def __init__(self) -> None:
        self._kept: Framebuffer | None = None
        self._stand_in: Framebuffer | None = None
        self._look: object = None
        self._shown: tuple[Array, list[float]] | None = None
        """The fog and the clouds' times in the kept picture, once there is one."""

    def is_worth_using(self, look: object, target: Target) -> bool:
        """Whether `look`, all that the picture depends on but fog and clouds, is the last frame's."""
        if self._kept and self._kept.size != target.size:
            self.release()
        if look != self._look:
            self._look, self._shown = look, None
            return False
        try:
            self._kept = self._kept or Framebuffer(target.size)
            if not isinstance(target, Framebuffer):
                self._stand_in = self._stand_in or Framebuffer(target.size)
        except FramebufferError:
            return False
        return True

    def start_picture(
        self,
        target: Target,
        ground: TerrainMesh,
        chunks: Ints,
        seen: Array,
        clouds: list[float],
        draw: Callable[[Ints], None],
    ) -> Framebuffer:
        """Bind a framebuffer that holds `chunks` and nothing else: `target`, or a stand-in for a window.

        Depths can be copied only into the same format, and a window's is the system's choice.
        """
        frame = target if isinstance(target, Framebuffer) else self._stand_in
        assert self._kept and frame
        self._kept.bind()
        if self._shown is None:
            gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        else:
            old_seen, old_clouds = self._shown
            stale = np.not_equal(old_clouds, clouds)[chunks % CLOUD_GROUPS]
            if old_seen.shape != seen.shape:
                stale[:] = True
            elif seen is not old_seen:
                stale |= ground.chunks_changed(old_seen, seen, FOG_REACH, FOG_REACH).ravel()[chunks]
            chunks = chunks[stale]
        self._shown = seen, clouds
        draw(chunks)
        self._kept.copy_to(frame, with_depths=True)
        return frame

    def release(self) -> None:
        for each in (self._kept, self._stand_in):
            if each:
                each.release()
        self._kept = self._stand_in = self._shown = None

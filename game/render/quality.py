"""The graphics presets, and the choice between them."""

import math
from dataclasses import dataclass

from game.geometry.arrays import Size
from game.render.gl.limits import GlLimits
from game.render.gl.timer import FrameTime

MAX_AUTO_BYTES = 320 * 2**20
"""For a preset's buffers. GL can't say how much memory a GPU has, and a built-in one shares the system's."""
MAX_GPU_SECONDS = 0.015
"""For the scene, which leaves the HUD a little of a sixtieth of a second."""
MIN_BUSY_SHARE = 0.4
"""A GPU that is idle for more of a frame is not what holds it up, and may well have lowered its clock.
Under vsync, one that just misses a refresh is busy for half."""
REVIEW_SECONDS, REVIEW_FRAMES, SLOW_SHARE = 1.5, 10, 0.75
"""A preset is too slow once this share of the frames were, over at least that long and that many."""
RETRY_SHARE = 0.7
"""A preset that failed is tried again in a window with less than this share of the pixels."""


@dataclass(frozen=True, slots=True)
class Preset:
    """How much detail to draw."""

    samples: int
    """For antialiasing."""
    shadow_texels: int
    """The side of the shadow map. With none, models are flattened onto the ground instead."""
    ground_error: float
    """The pixels by which the ground's levels of detail may stray."""
    pixels_per_cluster: float
    """The size on screen of the details that a reduced model may lose."""
    triangles: int
    """Models get coarser while those in view have more than this."""
    tufts: int
    """The most to a cell."""
    tracks: int
    """The most pieces of track in view."""
    light_texels: int
    """The most along a side of the light map."""
    rich: bool = True
    """Whether light, water and smoke are worked out for each pixel, with weather and bloom."""


PRESETS = {
    "software": Preset(0, 0, 1.5, 3.0, 90_000, tufts=1, tracks=160, light_texels=192, rich=False),
    "medium": Preset(2, 2048, 1.0, 2.0, 1_500_000, tufts=4, tracks=2000, light_texels=384),
    "high": Preset(8, 4096, 0.5, 1.0, 5_000_000, tufts=8, tracks=6000, light_texels=512),
}
"""From the lightest to the heaviest."""


class PresetChooser:
    """Picks the best preset that the GPU can hold and, for "auto", that it draws quickly enough."""

    def __init__(self, limits: GlLimits) -> None:
        self._limits = limits
        # For each preset, the fewest pixels at which that was found.
        self._refused: dict[str, int] = {}
        self._too_slow: dict[str, int] = {}
        self._reviewed: tuple[str, Size] | None = None
        self._frames: list[FrameTime] = []

    def choose(self, quality: str, size: Size) -> str:
        """A key of `PRESETS`, no heavier than `quality`, which may also be "auto"."""
        names, auto = list(PRESETS), quality == "auto"
        for name in reversed(names[1:] if auto else names[1 : names.index(quality) + 1]):
            if self._fits(name, size) and (not auto or self._suits(name, size)):
                return name
        return names[0]

    def samples(self, preset: Preset) -> int:
        return min(preset.samples, self._limits.samples)

    def note_refusal(self, name: str, size: Size) -> None:
        """The driver would not make the preset's framebuffers."""
        self._refused[name] = math.prod(size)

    def note_frame(self, name: str, size: Size, frame: FrameTime) -> None:
        if self._reviewed != (name, size):
            self._reviewed, self._frames = (name, size), []
        frames = self._frames
        frames.append(frame)
        if len(frames) >= REVIEW_FRAMES and sum(each.interval for each in frames) >= REVIEW_SECONDS:
            slow = sum(each.gpu > max(MAX_GPU_SECONDS, MIN_BUSY_SHARE * each.interval) for each in frames)
            if slow >= SLOW_SHARE * len(frames):
                self._too_slow[name] = math.prod(size)
            frames.clear()

    def _fits(self, name: str, size: Size) -> bool:
        return (
            max(size) <= self._limits.renderbuffer_side
            and PRESETS[name].shadow_texels <= self._limits.texture_side
            and math.prod(size) < RETRY_SHARE * self._refused.get(name, math.inf)
        )

    def _suits(self, name: str, size: Size) -> bool:
        preset, pixels = PRESETS[name], math.prod(size)
        # Four bytes each: every sample's colour and depth, the resolved picture, and the shadow map.
        memory = 4 * (pixels * (2 * self.samples(preset) + 1) + preset.shadow_texels**2)
        return (
            not self._limits.software
            and memory <= MAX_AUTO_BYTES
            and pixels < RETRY_SHARE * self._too_slow.get(name, math.inf)
        )

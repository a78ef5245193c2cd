"""The quality presets."""

from dataclasses import dataclass

from game.render.gl.objects import gl

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


@dataclass(frozen=True, slots=True)
class Preset:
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


PRESETS = {
    "software": Preset(0, 0, 1.5, 3.0, 90_000),
    "medium": Preset(2, 2048, 1.0, 2.0, 1_500_000),
    "high": Preset(8, 4096, 0.5, 1.0, 5_000_000),
}


def automatic_quality(renderer: str | None = None) -> str:
    """The preset for a GL renderer's name; by default, the current context's."""
    name = (renderer or gl.gl_info.get_renderer()).casefold()
    return "software" if any(each in name for each in SOFTWARE_RENDERERS) else "high"

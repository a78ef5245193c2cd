"""What the current context's driver says that it can do."""

from dataclasses import dataclass

from game.render.gl.objects import gl

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


@dataclass(frozen=True, slots=True)
class GlLimits:
    """The driver's maximum samples and sizes."""

    software: bool
    """Whether the CPU does the drawing."""
    samples: int
    texture_side: int
    renderbuffer_side: int


def read_limits() -> GlLimits:
    renderer = gl.gl_info.get_renderer().casefold()
    return GlLimits(
        any(each in renderer for each in SOFTWARE_RENDERERS),
        *map(_integer, (gl.GL_MAX_SAMPLES, gl.GL_MAX_TEXTURE_SIZE, gl.GL_MAX_RENDERBUFFER_SIZE)),
    )


def _integer(name: int) -> int:
    value = gl.GLint()
    gl.glGetIntegerv(name, value)
    return int(value.value)

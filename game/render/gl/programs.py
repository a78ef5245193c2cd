"""Compiles the GLSL in shaders/. A line `#include "name.glsl"` brings in another file from there."""

import ctypes
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from pyglet.graphics.shader import Shader, ShaderException, ShaderProgram

from game.content.files.sources import DATA_ROOT, Folder
from game.content.problems import ContentError, Problem
from game.render.gl.objects import gl

SHADERS = Folder(DATA_ROOT / "shaders")
_STAGES: dict[str, Any] = {".vert": "vertex", ".frag": "fragment"}
_VECTOR_SETTERS = {2: gl.glUniform2f, 3: gl.glUniform3f, 4: gl.glUniform4f}
_GROUND_SAMPLERS = "paint", "shore", "fog", "heights", "tint", "sun_depths", "noise", "light_map"
_MODEL_SAMPLERS = "base_texture", "poses", "impostor_atlas", "impostor_views"
TEXTURE_UNITS = {name: unit for unit, name in enumerate((*_MODEL_SAMPLERS, *_GROUND_SAMPLERS))}
"""Where a texture is bound for the sampler of that name. Any other sampler reads unit 0."""

Uniforms = dict[str, ArrayLike]


class Program:
    """A linked vertex and fragment shader, which sends only the uniforms that changed."""

    def __init__(self, sources: dict[str, str], vertex: str, fragment: str, *defines: str) -> None:
        """Each of `defines` is `#define`d in both shaders."""
        shaders = [_compile(sources, name, defines) for name in (vertex, fragment)]
        try:
            self._program = ShaderProgram(*shaders)
        except ShaderException as error:
            raise ContentError(Problem(f"{SHADERS.label(vertex)} with {fragment}", str(error))) from error
        self._id = self._program.id
        self._locations = {
            name: gl.glGetUniformLocation(self._id, name.encode()) for name in self._program.uniforms
        }
        self._values: dict[str, object] = {}
        self.use(**TEXTURE_UNITS)

    def use(self, **uniforms: ArrayLike) -> None:
        """Make this the current program. An int is a sampler or a flag; unused uniforms are skipped."""
        gl.glUseProgram(self._id)
        for name in uniforms.keys() & self._locations.keys():
            given = uniforms[name]
            value: Any = given.ravel().tolist() if isinstance(given, np.ndarray) else given
            if self._values.get(name) == value:
                continue
            location, self._values[name] = self._locations[name], value
            if isinstance(value, int):
                gl.glUniform1i(location, value)
            elif isinstance(value, float):
                gl.glUniform1f(location, value)
            elif len(value) == 16:
                gl.glUniformMatrix4fv(location, 1, True, (ctypes.c_float * 16)(*value))
            else:
                _VECTOR_SETTERS[len(value)](location, *value)


ProgramPicker = Callable[..., Program]
"""Takes the rest of what `Programs` takes, which may be only defines."""


class Programs:
    """The programs of one context, each compiled when it is first asked for."""

    def __init__(self) -> None:
        self._sources = _read_sources()
        self._compiled: dict[tuple[str, ...], Program] = {}

    def __call__(self, vertex: str, fragment: str, *defines: str) -> Program:
        names = vertex, fragment, *defines
        if names not in self._compiled:
            self._compiled[names] = Program(self._sources, *names)
        return self._compiled[names]

    def reload(self) -> None:
        """Compile all of them again. After a `ContentError`, the old ones are still in use."""
        sources = _read_sources()
        # A fault in one that is not needed yet must not wait for the frame that needs it.
        for name in sources:
            if name.endswith(tuple(_STAGES)):
                _compile(sources, name)
        self._compiled = {names: Program(sources, *names) for names in self._compiled}
        self._sources = sources


def _read_sources() -> dict[str, str]:
    names = (name for name in SHADERS.names("") if name.endswith((*_STAGES, ".glsl")))
    return {name: SHADERS.read(name).decode("utf-8-sig", "replace") for name in names}


def _compile(sources: dict[str, str], name: str, defines: tuple[str, ...] = ()) -> Shader:
    header = "".join(f"#define {each}\n" for each in defines)
    try:
        return Shader(_expand(sources, name).replace("\n", f"\n{header}#line 2\n", 1), _STAGES[name[-5:]])
    except ShaderException as error:
        raise ContentError(Problem(SHADERS.label(name), str(error))) from error


def _expand(sources: dict[str, str], name: str) -> str:
    if name not in sources:
        raise ContentError(Problem(SHADERS.label(name), "there is no such shader, or it includes itself."))
    others = {other: text for other, text in sources.items() if other != name}
    return re.sub(r'#include "(.+)"', lambda found: _expand(others, found[1]), sources[name])

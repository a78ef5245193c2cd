"""Compiles the GLSL in shaders/. A line `#include "name.glsl"` brings in another file from there."""

import ctypes
import re

import numpy as np
from numpy.typing import ArrayLike
from pyglet.graphics.shader import Shader, ShaderException, ShaderProgram

from game.content.problems import ContentError, Problem
from game.content.sources import DATA_ROOT, Folder
from game.render.opengl import gl

SHADERS = Folder(DATA_ROOT / "shaders")
_VECTOR_SETTERS = {1: gl.glUniform1f, 2: gl.glUniform2f, 3: gl.glUniform3f, 4: gl.glUniform4f}


class Program:
    def __init__(self, vertex: str, fragment: str) -> None:
        self._locations: dict[str, int] = {}
        try:
            self._program = ShaderProgram(
                Shader(_source(vertex), "vertex"), Shader(_source(fragment), "fragment")
            )
        except ShaderException as error:
            raise ContentError(Problem(f"{SHADERS.label(vertex)} with {fragment}", str(error))) from error

    def use(self, **uniforms: ArrayLike) -> None:
        """Make this the current program. An int is a sampler or a switch; unused uniforms are skipped."""
        gl.glUseProgram(self._program.id)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = gl.glGetUniformLocation(self._program.id, name.encode())
            if isinstance(value, int):
                gl.glUniform1i(self._locations[name], value)
                continue
            numbers = np.ravel(value).tolist()
            if len(numbers) == 16:
                gl.glUniformMatrix4fv(self._locations[name], 1, True, (ctypes.c_float * 16)(*numbers))
            else:
                _VECTOR_SETTERS[len(numbers)](self._locations[name], *numbers)


class Programs:
    """The programs of one context, each compiled when it is first asked for."""

    def __init__(self) -> None:
        self._compiled: dict[tuple[str, str], Program] = {}

    def __call__(self, vertex: str, fragment: str) -> Program:
        if (vertex, fragment) not in self._compiled:
            self._compiled[vertex, fragment] = Program(vertex, fragment)
        return self._compiled[vertex, fragment]

    def reload(self) -> None:
        """Compile all of them again. After a `ContentError`, the old ones are still in use."""
        self._compiled = {names: Program(*names) for names in self._compiled}


def _source(name: str) -> str:
    return re.sub(r'#include "(.+)"', lambda found: _source(found[1]), SHADERS.read(name).decode("utf-8-sig"))

"""Lets the modules that draw be imported on a machine that has no GL libraries."""

import pyglet.lib

from game.app.context import NoGraphicsError


class MissingLibrary:
    def __init__(self, name):
        self._name = name

    def __getattr__(self, _):
        def call(*_):
            raise NoGraphicsError(f"Isofront needs OpenGL 3.3, and this machine has no lib{self._name}.")

        return call


def stand_in_for_missing_libraries():
    load = pyglet.lib.load_library

    def load_or_stand_in(*names, **options):
        try:
            return load(*names, **options)
        except (ImportError, OSError):
            if not {"GL", "EGL"} & set(names):
                raise
            return MissingLibrary(names[0])

    pyglet.lib.load_library = load_or_stand_in

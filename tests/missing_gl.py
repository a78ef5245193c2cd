"""On a machine without OpenGL 3.3, lets the modules that draw be imported, for their tests that don't."""

from unittest.mock import Mock

import pyglet.lib

from game.app.platform import gl_context


def open_context_or_stand_in():
    try:
        gl_context.offscreen_context()
    except gl_context.NoGraphicsError as error:
        reason, load = str(error), pyglet.lib.load_library

        def refuse():
            raise gl_context.NoGraphicsError(reason)

        gl_context.offscreen_context = refuse
        pyglet.lib.load_library = lambda *names, **options: (
            Mock() if {"GL", "EGL"} & set(names) else load(*names, **options)
        )

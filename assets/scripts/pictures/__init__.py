"""The pictures in docs/images, a function for each."""

from game.app.platform.gl_context import load_offscreen_gl

# Before anything imports GL, which would look for a display.
load_offscreen_gl()

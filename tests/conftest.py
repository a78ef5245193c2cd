import os

# Hold Mesa to the version that the game asks for, so that newer features fail here too.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")
os.environ.setdefault("PYGLET_DEBUG_GL", "1")

import game.app.offscreen  # noqa: F401 (before any test module imports GL)

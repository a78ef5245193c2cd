import os
import shutil

import pytest

from tests.xvfb import virtual_display

# Hold Mesa to the version that the game asks for, so that newer features fail here too.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")
os.environ.setdefault("PYGLET_DEBUG_GL", "1")

import game.app.offscreen  # noqa: F401 (before any test module imports GL)


@pytest.fixture(scope="session")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        assert "CI" not in os.environ, "CI must install Xvfb and xdotool."
        pytest.skip("needs Xvfb and xdotool")
    with virtual_display(800, 450) as name:
        yield name

import gc
import os
import shutil

import pytest

from tests.xvfb import virtual_display

# Hold Mesa to the version that the game asks for, so that newer features fail here too.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")
os.environ.setdefault("PYGLET_DEBUG_GL", "1")
# Dozens of tests start a process, and without bytecode each would compile the whole game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from game.app.platform import gl_context
from game.cli.main import OBJECTS_PER_COLLECTION
from game.compiled.dispatchers import EntryKernel
from tests.missing_gl import open_context_or_stand_in

open_context_or_stand_in()  # Before any test module imports GL.

FIRST = ("app/test_warm_up", "content/", "models/", "project/", "geometry/", "checks/", "packaging/", "env/")
"""From cold, one worker compiles the kernels while another runs the tests that need few."""


def pytest_collection_modifyitems(items):
    def place(item):
        return next(
            (n for n, each in enumerate(FIRST) if item.nodeid.startswith(f"tests/{each}")), len(FIRST)
        )

    items.sort(key=place)
    # What was imported lives as long as the run, and need not be looked over by every collection.
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)


@pytest.fixture(scope="session", autouse=True)
def entry_kernels_get_their_declared_types():
    """In the game, any others would have a kernel compile in mid-match."""

    def compile_as_declared(kernel, signature):
        assert signature == kernel.declared_types, f"{kernel.__name__} is called with other types."
        return super(EntryKernel, kernel).compile(signature)

    EntryKernel.compile = compile_as_declared


@pytest.fixture(scope="session")
def graphics():
    """For a test that draws by itself, or in another process. Without OpenGL 3.3, the plugin skips it."""
    gl_context.offscreen_context()


@pytest.fixture(scope="session")
def display(graphics):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        assert "CI" not in os.environ, "CI must install Xvfb and xdotool."
        pytest.skip("needs Xvfb and xdotool")
    with virtual_display(800, 450) as name:
        yield name


@pytest.fixture
def fake_gpu(graphics, monkeypatch):
    from tests.render.fake_gpu import FakeGpu

    return FakeGpu(monkeypatch)

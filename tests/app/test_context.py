import importlib
import runpy
import sys
from unittest.mock import MagicMock, patch

import pyglet
import pytest

from game.app.platform import gl_context
from game.render.gl.objects import gl
from tests.input.windows import windows_input


def test_the_context_has_the_core_profile(graphics):
    profile = gl.GLint()
    gl.glGetIntegerv(gl.GL_CONTEXT_PROFILE_MASK, profile)
    assert profile.value == gl.GL_CONTEXT_CORE_PROFILE_BIT


def test_on_windows_pyglet_takes_the_way_that_can_ask_for_a_core_profile(monkeypatch):
    monkeypatch.setattr(pyglet.options, "shadow_window", None)
    with patch.object(sys, "platform", "win32"):
        runpy.run_path(gl_context.__file__)
    mocks = {name: MagicMock() for name in ("pyglet.libs.win32", "pyglet.libs.win32.constants")}
    mocks["pyglet.display.win32"] = MagicMock(Win32Canvas=MagicMock)
    for name in ("wgl", "wgl_info", "wglext_arb"):
        monkeypatch.setattr(gl, name, MagicMock(), raising=False)
    monkeypatch.setattr(gl, "win32", None, raising=False)
    # The only context that can exist before the game's first is the shadow window's.
    monkeypatch.setattr(gl.gl_info, "have_context", lambda: pyglet.options.shadow_window)
    with patch.dict(sys.modules, mocks):
        sys.modules.pop("pyglet.gl.win32", None)
        config = importlib.import_module("pyglet.gl.win32").Win32Config(major_version=3, minor_version=3)
    config._get_pixel_format_descriptor_matching_configs = lambda canvas: "wglCreateContext"
    config._get_arb_pixel_format_matching_configs = lambda canvas: "wglCreateContextAttribsARB"
    assert config.match(MagicMock()) == "wglCreateContextAttribsARB"


@pytest.mark.parametrize("fullscreen", [False, True])
def test_windows_has_vsync_in_a_window_too(fullscreen):
    with windows_input(object()) as windows:
        assert [windows.swap_interval(vsync, fullscreen) for vsync in (True, False)] == [1, 0]


def test_an_old_context_that_opens_all_the_same_gets_the_clear_error(monkeypatch):
    failure = pyglet.graphics.shader.ShaderException("0:1(10): error: GLSL 3.30 is not supported.\n")
    window = MagicMock()
    window.context.get_info().have_version.return_value = False
    window.context.get_info().get_version_string.return_value = "2.1 Metal"
    for opening, reason in (
        (MagicMock(side_effect=failure), "GLSL"),
        (MagicMock(return_value=window), "2.1"),
    ):
        monkeypatch.setattr(gl_context, "_window_class", MagicMock(return_value=opening))
        with pytest.raises(gl_context.NoGraphicsError, match=f"needs OpenGL 3.3.*{reason}"):
            gl_context._open(16, 16)
    window.close.assert_called_once()

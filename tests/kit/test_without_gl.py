import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
USERS_TESTS = """
def test_without_a_window(playtest):
    assert playtest(size=(4, 4)).tick == 0

def test_with_a_window(playtest):
    playtest(size=(4, 4), window=(64, 64))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="takes GL away by Linux's variables")


def run_pytest(folder, *arguments, **environment):
    command = [sys.executable, "-m", "pytest", "-q", "-rs", "-n0", "-pno:cacheprovider", *arguments]
    environment = os.environ | {"CI": ""} | environment
    report = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True).stdout
    return report, re.findall(r"\d+ (passed|skipped|failed|error)", report.splitlines()[-1])


@pytest.fixture
def no_libraries(tmp_path):
    """The loader finds these first, and can't load them."""
    for name in ("libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"):
        (tmp_path / name).touch()
    return {"LD_LIBRARY_PATH": str(tmp_path)}


@pytest.mark.long
def test_a_users_window_test_is_skipped_without_gl_but_fails_in_ci(tmp_path, no_libraries):
    (tmp_path / "test_mine.py").write_text(USERS_TESTS)
    report, outcomes = run_pytest(tmp_path, **no_libraries)
    assert outcomes == ["passed", "skipped"], report
    assert "needs OpenGL 3.3" in report
    report, outcomes = run_pytest(tmp_path, CI="true", **no_libraries)
    assert outcomes == ["failed", "passed"], report


@pytest.mark.parametrize("old", [False, True], ids=["no libraries", "OpenGL 2.1"])
def test_the_projects_own_tests_run_without_gl(no_libraries, old):
    # Only Mesa heeds the version, and so another maker's driver is hidden.
    mesa = "/usr/share/glvnd/egl_vendor.d/50_mesa.json"
    old_version = {"MESA_GL_VERSION_OVERRIDE": "2.1", "__EGL_VENDOR_LIBRARY_FILENAMES": mesa}
    report, outcomes = run_pytest(ROOT, "tests/render/test_text.py", **(old_version if old else no_libraries))
    assert outcomes == ["passed", "skipped"], report
    assert "needs OpenGL 3.3" in report

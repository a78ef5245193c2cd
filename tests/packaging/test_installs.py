"""The game as someone without a checkout has it. Its dependencies are borrowed from this environment."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numba
import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")
BIN = "Scripts" if sys.platform == "win32" else "bin"

pytestmark = pytest.mark.skipif(not UV and not os.environ.get("CI"), reason="needs uv")


def run(*command, folder):
    environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "PYTHONPATH")}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Returns the new environment's folder of commands."""
    home = folder / "environment"
    run(UV, "venv", "--python", sys.executable, home, folder=folder)
    run(UV, "pip", "install", "--no-deps", "--python", home, requirement, folder=folder)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "borrowed.pth").write_text(str(Path(numba.__file__).parents[1]))
    # Compiled kernels are stamped by their source, so these serve, and spare the test a long wait.
    for kernel in (ROOT / "game").rglob("*.nb[ic]"):
        copy = packages / kernel.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(kernel, copy)
    where = run(home / BIN / "python", "-c", "import game; print(game.__file__)", folder=folder)
    assert where.startswith(str(packages))
    assert (packages / "game" / "py.typed").exists()
    return home / BIN


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("game", "assets", "shaders", ".ci"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(UV, "build", "--out-dir", folder, source, folder=folder)
    return install(next(folder.glob("*.whl")), folder)


@pytest.fixture(scope="module")
def from_git(source, tmp_path_factory):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*identity, "commit", "-m", "Test")):
        run("git", *arguments, folder=source)
    return install(f"git+{source.as_uri()}", tmp_path_factory.mktemp("git"))


@pytest.mark.parametrize("installed", ["from_wheel", "from_git"])
@pytest.mark.long
def test_an_install_takes_a_screenshot_from_another_folder(graphics, installed, request, tmp_path):
    isofront = request.getfixturevalue(installed) / "isofront"
    run(isofront, "screenshot", "two_fords", "-o", "shot.png", "--size", "320x200", folder=tmp_path)
    picture = np.asarray(Image.open(tmp_path / "shot.png"))
    assert picture.shape == (200, 320, 3)
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 500


def test_a_wheel_holds_every_asset_but_no_script(source, from_wheel):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    installed = next(from_wheel.parent.glob("**/game/assets"))
    assert files(installed) == {path for path in files(source / "assets") if path.parts[0] != "scripts"}


def test_the_manuals_examples_pass_from_a_wheel(graphics, from_wheel, tmp_path):
    pages = "".join((ROOT / name).read_text("utf-8") for name in ("docs/testing.md", "README.md"))
    examples = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    for number, example in enumerate(examples):
        (tmp_path / f"test_example_{number}.py").write_text(example)
    report = run(from_wheel / "python", "-m", "pytest", "-q", folder=tmp_path)
    assert f"{len(examples)} passed" in report

"""What the README's commands install, on platforms other than this one."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def test_playing_installs_only_the_games_own_libraries():
    (command,) = re.findall(r"^(.*)# play$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert "--no-dev" in command and "--extra" not in command
    assert not [each for each in PROJECT["project"]["dependencies"] if "imgui" in each]


@pytest.mark.parametrize(
    ("system", "machine", "release", "has_wheel"),
    [
        ("linux", "x86_64", "6.8.0", True),
        ("win32", "AMD64", "11", True),
        ("darwin", "arm64", "23.0.0", True),
        ("darwin", "arm64", "25.1.0", True),
        ("darwin", "arm64", "22.6.0", False),
        ("darwin", "x86_64", "24.1.0", False),
    ],
)
def test_testing_installs_the_editor_just_where_it_has_a_wheel(system, machine, release, has_wheel):
    (editor,) = [
        each for each in map(Requirement, PROJECT["dependency-groups"]["dev"]) if "editor" in each.extras
    ]
    platform = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    assert editor.marker.evaluate(platform) == has_wheel

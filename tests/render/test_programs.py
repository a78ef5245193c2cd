import shutil

import pytest

from game.content.files.sources import Folder
from game.content.problems import ContentError
from game.render.gl import programs


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("nonsense", "sprite.frag"),
        ('#include "absent.glsl"', "absent.glsl"),
        ('#include "sprite.frag"', "itself"),
    ],
)
def test_a_fault_in_a_shader_not_yet_in_use_is_told_at_once_and_does_no_harm(
    graphics, tmp_path, monkeypatch, fault, named
):
    folder = shutil.copytree(programs.SHADERS.root, tmp_path / "shaders")
    monkeypatch.setattr(programs, "SHADERS", Folder(folder))
    compiled = programs.Programs()
    compiled.reload()
    (folder / "sprite.frag").write_text(f"#version 330 core\n{fault}\n")
    with pytest.raises(ContentError, match=named):
        compiled.reload()
    compiled("sprite.vert", "sprite.frag").use()

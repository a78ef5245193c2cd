import json
import subprocess
import sys

import pytest

from game.cli.main import main
from tests.content.levels import BLANK, entity


def test_the_stock_assets_pass_with_no_gl_and_no_physics():
    script = (
        "import sys; from game.cli.main import main; status = main(['check']);"
        "sys.exit(status or ' '.join({'pyglet', 'pymunk'} & sys.modules.keys()) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith(": no problems.\n")


def test_warnings_alone_pass(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(BLANK + entity("tree", (1, 1)) * 2)
    assert main(["check", "a.toml"]) == 0
    first, summary = capsys.readouterr().out.splitlines()
    assert first.startswith("a.toml:12: warning: entities[1].at: ")
    assert summary == "Checked 1 level: 0 errors and 1 warning."


def test_json_holds_the_problems_of_every_level_named(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(BLANK + entity("tank", (40, 2)))
    assert main(["check", "--json", "b.toml", "a.toml"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["ok"], report["errors"], report["warnings"], report["levels"]) == (False, 2, 0, ["a.toml"])
    assert report["problems"][0] == {
        "file": "a.toml",
        "line": 7,
        "field": "entities[0].at",
        "cause": "(40, 2) is off the map.",
        "fix": "Keep x from 0 to 32, and y from 0 to 24.",
        "at": [32, 2],
        "severity": "error",
    }


@pytest.mark.long
def test_a_fault_in_the_assets_is_reported_once_however_many_levels_use_them(tmp_path, capsys):
    main(["init", str(tmp_path)])
    (tmp_path / "levels" / "mass_battle.toml").unlink()
    (tmp_path / "models" / "tank.glb").write_bytes(b"glTF?")
    (tmp_path / "models" / "tree.glb").unlink()
    (tmp_path / "controls" / "mine.toml").write_text("format = 1\nbindngs = {}")
    (tmp_path / "sounds" / "click.wav").write_bytes(b"RIFF")
    capsys.readouterr()
    assert main(["check", "--json", "--assets", str(tmp_path)]) == 1
    fields = [each["field"] or each["file"][-9:] for each in json.loads(capsys.readouterr().out)["problems"]]
    assert fields == ["bindngs", "kinds.tree.model", "kinds.tank.model", "click.wav"]


def test_wrong_assets_are_a_problem_in_the_json(tmp_path, capsys):
    assert main(["check", "--json", "--assets", str(tmp_path)]) == 1
    assert "isofront init" in json.loads(capsys.readouterr().out)["problems"][0]["fix"]

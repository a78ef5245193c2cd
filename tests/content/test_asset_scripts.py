"""The scripts that make the stock assets never write over a designer's edits."""

import runpy
import shutil
import sys

import pytest

from game.content.files.sources import STOCK_ASSETS


@pytest.fixture
def assets(tmp_path):
    return shutil.copytree(STOCK_ASSETS, tmp_path / "assets", copy_function=shutil.copy)


@pytest.fixture
def make(assets, monkeypatch):
    """Runs a copy of a script, and returns its exit code."""

    def run(script, *arguments):
        monkeypatch.setattr(sys, "argv", [script, *arguments])
        with pytest.raises(SystemExit) as ended:
            runpy.run_path(str(assets / "scripts" / f"make_{script}.py"), run_name="__main__")
        return ended.value.code

    modules = [path.stem for path in (assets / "scripts").glob("*.py")]
    monkeypatch.syspath_prepend(assets / "scripts")
    for name in modules:
        monkeypatch.delitem(sys.modules, name, raising=False)
    yield run
    for name in modules:
        sys.modules.pop(name, None)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("script", "name", "file"),
    [
        ("levels", "dust_crown", "levels/dust_crown.height.png"),
        ("missions", "tutorial", "levels/tutorial.toml"),
        ("models", "tank", "models/tank.glb"),
        ("sounds", "click", "sounds/click.1.ogg"),
        ("schemas", "level", "schemas/level.json"),
    ],
)
def test_an_edited_asset_is_kept_until_it_is_named_for_overwriting(assets, make, capsys, script, name, file):
    path = assets / file
    path.write_bytes(path.read_bytes() + b"# Mine.\n")
    before = contents(path.parent)
    assert make(script, "--overwrite") == 2
    assert make(script, name) == 1
    assert f"Kept {name}, which has edits in {path.name}" in capsys.readouterr().err
    assert contents(path.parent) == before

    assert make(script, "--overwrite", name) == 0
    assert not path.read_bytes().endswith(b"# Mine.\n")


def test_a_changed_script_remakes_its_level_and_keeps_the_hand_written_mission(assets, make):
    script, level = assets / "scripts" / "make_missions.py", assets / "levels" / "tutorial.toml"
    assert make("missions", "--overwrite", "tutorial") == 0
    text = level.read_bytes().replace(b"# ---- Crystal", b"# My note.\n# ---- Crystal")
    level.write_bytes(text.replace(b"\n", b"\r\n"))
    script.write_text(script.read_text().replace('"name": "Tutorial"', '"name": "Lesson"'))
    assert make("missions", "tutorial") == 0
    assert level.read_bytes() == text.replace(b'name = "Tutorial"', b'name = "Lesson"')


def test_a_fault_in_a_score_is_named_with_its_line(assets, make, capsys):
    score = """tempo = 90
        beats_in_a_bar = 4
        decibels = -20
        chords.theme = "Dm G"
        phrases.call = "D4:2 A4"
        sections.one = { chords = "theme", flute = "call +12 mp" }"""
    for old, new, words in [
        ("90", '"90"', ":1: tempo: this must be a number"),
        ("Dm", "D7", ':4: chords.theme: "D7" is not a chord'),
        ("Dm G", "", ":4: chords.theme"),
        ("A4", "a4", ':5: phrases.call: "a4" is not a note'),
        ("A4", "A4:1", ":5: phrases.call: bar 1 has 3 beats, not 4"),
        ("flute", "flote", ':6: sections.one.flote: no instrument is called "flote". Did you mean "flute"?'),
        (" mp", " ff", ':6: sections.one.flute: no dynamic is called "ff"'),
    ]:
        (assets / "scripts/scores/mine.toml").write_text(score.replace(old, new), "utf-8-sig")
        assert make("music", "mine") == 1
        assert words in capsys.readouterr().err

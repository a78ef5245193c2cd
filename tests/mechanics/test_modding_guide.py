"""docs/modding.md, followed to the letter."""

import re
import shlex
from pathlib import Path

from game.cli.main import main

PAGE = (Path(__file__).parents[2] / "docs" / "modding.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_guide_makes_a_faction_that_checks_fights_and_plays(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    init, *commands = (shlex.split(line, comments=True)[1:] for line in blocks("sh")[0].splitlines())
    assert main(init) == 0
    Path("mine/rules/raiders.toml").write_text("\n".join(blocks("toml")))
    printed = []
    for command in commands:
        capsys.readouterr()
        assert main(command) == 0
        printed.append(capsys.readouterr().out)

    checked, duels, simulated = printed
    assert "warning" not in checked and re.search(r"\ntank +-100", duels)
    assert re.search(r"\n *jackal +[1-9]", simulated), simulated
    exec(blocks("python")[0], names := {})
    names["test_a_frost_bomb_chills_a_crowd"]()

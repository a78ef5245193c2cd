"""The order that docs/architecture.md adds works, with no edit but those that the page names."""

import re
import shutil
import subprocess
import sys

from game.content.files.sources import DATA_ROOT

TRY_IT = """
from game.cli.main import main
from game.testing import Playtest

game = Playtest(size=(24, 24), window=(800, 600))
tank, buggy = game.spawn("tank", (4, 4)), game.spawn("buggy", (4, 18))
game.click(*game.screen_of(tank))
assert "card.fall_back" in game.controls()
game.press("j")
game.click(*game.screen_of((12, 8)))
game.fall_back(buggy, (12, 18))
game.run(4)
game.save("match.isosave")
for unit, goal in zip(Playtest.load("match.isosave").entities(), [(12, 8), (12, 18)], strict=True):
    assert unit.order == "fall_back" and unit.distance_to(goal) < 0.5
game.save_replay("match.isoreplay")
assert main(["replay", "match.isoreplay", "--verify"]) == 0
"""


def test_the_manuals_new_order_works_by_key_by_test_and_in_files(tmp_path, graphics):
    page = (DATA_ROOT / "docs/architecture.md").read_text("utf-8").partition("### Adding an order")[2]
    for folder in ("game", "assets", "shaders"):
        shutil.copytree(DATA_ROOT / folder, tmp_path / folder)
    (tmp_path / "game/sim/orders/fall_back.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    table, controls = tmp_path / "game/sim/state/entities.py", tmp_path / "assets/controls/standard.toml"
    last = re.search(r" = (\d+)\n\n\nclass Stance", text := table.read_text("utf-8"))
    table.write_text(
        text.replace(last[0], f" = {last[1]}\n    FALL_BACK = {int(last[1]) + 1}\n\n\nclass Stance")
    )
    binding = re.search(r"`(fall_back = .*?)`", page)[1]
    controls.write_text(controls.read_text("utf-8").replace("\nhold =", f"\n{binding}\nhold ="), "utf-8")

    subprocess.run([sys.executable, "-c", TRY_IT], cwd=tmp_path, check=True)

import shutil

import pytest

from game.content.files.sources import STOCK_ASSETS

LEVEL = """
format = 1
name = "{name}"
victory = "triggers"
terrain = {{ size = [40, 24] }}
variables = {{ loot = 0, private = 0, score = 0 }}
regions = [{{ name = "veterans", at = [6, 18], size = [4, 4] }}]
entities = [
    {{ kind = "tank", player = 1, at = [8, 8] }},
    {{ kind = "harvester", player = 2, at = [12, 8], health = 0.1, name = "Prey" }},
    {{ kind = "lab", player = 2, at = [12.5, 4.5], health = 0.02, name = "Prey" }},
]
[[triggers]]
do = [{{ objective = "Extra", optional = true }}]
[[triggers]]
when = [{{ destroyed = "Prey" }}, {{ time = 4 }}]
do = [
    {{ set = "loot", to = "loot + difficulty" }},
    {{ set = "private", to = 9 }},
    {{ set = "score", to = "10 * difficulty" }},
    {{ objective = "Extra", status = "done" }},
    {{ {ending} = 1 }},
]
"""
CAMPAIGN = """format = 1
name = "Trek"
carry = ["loot"]
cast = { Boss = { portrait = "tank" } }

[[missions]]
level = "first"
briefing = [{ speaker = "Boss", text = "Go." }]
debriefing = [{ text = "Gone." }]
medals = [{ objective = "extra", name = "Keen" }]

[[missions]]
level = "second"
veterans = 2

[[missions]]
level = "third"
veterans = 2

[[challenges]]
level = "endless"
"""


@pytest.fixture
def assets(tmp_path):
    """The stock rules, with a campaign of small levels that are over in seconds."""
    left_out = shutil.ignore_patterns("levels", "campaigns", "scripts", "music", "sounds")
    folder = shutil.copytree(STOCK_ASSETS, tmp_path / "assets", ignore=left_out)
    for name in ("levels", "campaigns"):
        (folder / name).mkdir()
    for name in ("first", "second", "third", "endless"):
        ending = "lose" if name == "endless" else "win"
        (folder / "levels" / f"{name}.toml").write_text(LEVEL.format(name=name.title(), ending=ending))
    (folder / "campaigns" / "trek.toml").write_text(CAMPAIGN)
    return folder

"""Small worlds with kinds of their own, so that no stock number matters."""

import pytest

from game.testing import Playtest
from tests.rules.arena import write_level

KINDS = """
[kinds.dummy]
based_on = "harvester"
health = 100
speed = 4
sight = 12
abilities = []
[kinds.gun]
based_on = "dummy"
capacity = 0
weapon = { damage = 10, reload = 1, range = 6, shot = "beam", turn_rate = 7200 }
[kinds.bird]
based_on = "dummy"
moves = "air"
capacity = 0
[kinds.boat]
based_on = "dummy"
moves = "hover"
capacity = 0
[kinds.hut]
based_on = "depot"
health = 100
[statuses.slow]
seconds = 4
speed = 0.5
[statuses.stun]
seconds = 2
stunned = true
[statuses.hidden]
cloaked = true
"""


def caster(ability, kind="dummy", more=""):
    """A kind called mage, whose one ability is called spell."""
    return f'[kinds.mage]\nbased_on = "{kind}"\nabilities = ["spell"]\n{more}\n[abilities.spell]\n{ability}\n'


def level_text(rules="", rows=None, players=2, size=(48, 32)):
    terrain = (
        f"terrain.size = {list(size)}" if rows is None else "terrain.rows = '''\n" + "\n".join(rows) + "'''"
    )
    seats = ", ".join(["{ credits = 1000 }", *['{ control = "none" }'] * (players - 1)])
    return f"{terrain}\nplayers = [{seats}]\n{rules}\n{KINDS}"


@pytest.fixture
def world(playtest, tmp_path):
    def make(rules="", rows=None, fog=False, **level) -> Playtest:
        return playtest(write_level(tmp_path, level_text(rules, rows, **level)), fog=fog)

    return make


def strip(mark, width=8):
    """A map that a strip from north to south cuts in two, from x = 20."""
    return ["." * 20 + mark * width + "." * (28 - width)] * 32

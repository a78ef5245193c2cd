"""The two stock factions, `isofront duel`, and the checks of the rules."""

import json

import numpy as np
import pytest

from game.checks.playable import check_level
from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS, Folder, MemorySource
from game.sim.technology import attainable
from tests.rules.arena import write_level


@pytest.mark.parametrize("faction", ["colony", "brood"])
def test_a_faction_can_make_a_whole_army_from_what_it_starts_with(playtest, faction):
    rules = playtest(size=(8, 8)).world.rules
    made, researched = attainable(rules, np.isin(rules.names, list(rules.factions[faction].starts_with)))
    kinds = {name: kind for name, kind in rules.kinds.items() if made[rules.index(name)]}
    units = {name: kind for name, kind in kinds.items() if kind.mobile and kind.cost}

    assert kinds.keys() == {name for name, kind in rules.kinds.items() if kind.faction == faction}
    assert researched == {name for name, each in rules.upgrades.items() if each.faction == faction}
    assert len(units) >= 10 and sum(not each.mobile for each in kinds.values()) >= 7 and len(researched) >= 6
    assert 2 * sum(bool(each.abilities) for each in units.values()) >= len(units)
    assert any(rules.upgrades[name].excludes for name in researched)
    assert any(each.flies and each.seats for each in units.values())
    assert any(each.detects for each in units.values())
    assert any("air" in it.targets for each in units.values() if not each.flies for it in each.arsenal)


def test_duel_plays_a_designers_kind_at_equal_cost(tmp_path, capsys):
    level = write_level(tmp_path, 'terrain.size = [8, 8]\n[kinds.cheap]\nbased_on = "tank"\ncost = 60')
    assert main(["duel", "Tank", "cheap", "kestrel", "--level", str(level), "--budget", "360", "--json"]) == 0
    first, second, _ = json.loads(capsys.readouterr().out)["duels"]

    assert (first["kinds"], first["counts"], first["winner"]) == (["tank", "cheap"], [3, 6], "cheap")
    assert first["left"][0] == 0 and first["left"][1] == pytest.approx(0.8, abs=0.12)
    assert (second["winner"], second["left"]) == ("kestrel", [0, 1])


def test_duel_prints_a_table_and_names_an_unknown_kind(capsys):
    assert main(["duel", "tank", "lancer", "kestrel", "--budget", "200"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:4]]
    assert rows == [["tank", "=", "-100"], ["lancer", "=", "+100"], ["kestrel", "+100", "-100"]]
    assert main(["duel", "tnak"]) == 1
    assert 'Did you mean "tank"' in capsys.readouterr().err


RAIDERS = """
[factions.raiders]
starts_with = { den = 1 }
[kinds.den]
based_on = "hq"
faction = "raiders"
"""
SCAVENGER = '[kinds.scavenger]\nbased_on = "harvester"\nfaction = "raiders"\n'
WASP = '[kinds.wasp]\nbased_on = "buggy"\nfaction = "raiders"\n'
ABILITY = "[abilities.a]\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ABILITY + 'use = "self"\neffects = [{ status = "chiled" }] # !', 'no status is called "chiled"'),
        (
            '[[kinds.tank.weapons]]\ndamage = 1\nreload = 1\nrange = 2\neffects = [{ cure = "x" }] # !',
            "no status",
        ),
        ('[kinds.tank]\nabilities = ["nitor"] # !', '"nitro"'),
        ('[kinds.tank]\nfaction = "colny" # !', '"colony"'),
        (ABILITY + 'use = "self"\neffects = [{ hurt = 3 }] # !', "none of these keys"),
        (ABILITY + 'use = "self"\neffects = [] # !', "can affect nothing"),
        ('[abilities.a] # !\nuse = "point"\neffects = [{ damage = 3 }]', "can affect nothing"),
        (
            ABILITY + 'use = "aura"\nradius = 0 # !\naffects = "enemies"\neffects = [{ damage = 3 }]',
            "can affect nothing",
        ),
        (ABILITY + 'use = "death"\neffects = [{ heal = 3 }] # !', "can affect nothing"),
        (
            ABILITY + 'use = "unit"\ntargets = ["air"]\ncategory = "building" # !\neffects = [{ heal = 3 }]',
            "affect nothing",
        ),
        (RAIDERS + SCAVENGER + WASP + 'built_at = "factory" # !', '"raiders" can\'t make this'),
        (
            RAIDERS + SCAVENGER + WASP + 'built_at = "den"\nrequires = ["lab"] # !',
            '"raiders" can\'t make this',
        ),
        (RAIDERS + SCAVENGER + WASP.replace("wasp]", "wasp] # !"), '"raiders" can\'t make this'),
        (RAIDERS + SCAVENGER + WASP + 'built_at = "den"\nrequires = ["uplink"] # !', "this one's `requires`"),
        ('[upgrades.x]\nbuilt_at = "lab"\nrequires = ["x"] # !', "in a circle"),
        (
            '[upgrades.x]\nbuilt_at = "lab"\nrequires = ["sonic_drills"] # !\nexcludes = ["sonic_drills"]',
            "never be had",
        ),
        ('[kinds.tank]\nrequires = ["shield_emitters", "rail_barrels"] # !', "exclude one another"),
        (ABILITY + 'use = "unit"\neffects = [{ capture = true, on = "user" }] # !', "can't capture itself"),
        (
            ABILITY + 'use = "point"\neffects = [{ teleport = true }] # !\n[kinds.lab]\nabilities = ["a"]',
            "only a unit can teleport",
        ),
        (
            ABILITY + 'use = "self" # !\neffects = [{ credits = 1 }]\n[kinds.crystal]\nabilities = ["a"]',
            "only resources and props",
        ),
        (
            RAIDERS.replace("kinds.den]", "kinds.den] # !").replace("den = 1", "den = 1, scavenger = 4")
            + SCAVENGER.replace('faction = "raiders"', ""),
            'Give "scavenger" faction = "raiders"',
        ),
    ],
)
def test_check_names_the_line(text, cause):
    text = f"format = 1\nterrain.size = [16, 16]\n{text}\n"
    (problem,) = check_level("a.toml", MemorySource({"a.toml": text.encode()}), Folder(STOCK_ASSETS))

    assert cause in str(problem)
    assert (problem.file, problem.line) == ("a.toml", text[: text.index("# !")].count("\n") + 1)


def test_a_faction_that_can_build_its_tree_passes():
    text = f"format = 1\nterrain.size = [16, 16]\n{RAIDERS}{SCAVENGER}{WASP}built_at = 'den'"
    assert check_level("a.toml", MemorySource({"a.toml": text.encode()}), Folder(STOCK_ASSETS)) == []

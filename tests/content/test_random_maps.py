from dataclasses import replace

import pytest

from game.checks.playable import find_problems
from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.generator.generate import GeneratorSettings, generate_map
from game.content.generator.random_map import FILE_NAME, RandomMap
from game.content.levels.scenario import open_scenario, read_scenario

RULES = open_scenario("tutorial", STOCK_ASSETS).rules


def problems(**choices):
    scenario = read_scenario(FILE_NAME, RandomMap(**choices).files(RULES), Folder(STOCK_ASSETS))
    assert len(scenario.start_places) == choices["players"]
    return find_problems(scenario)


@pytest.mark.parametrize(("players", "biome"), [(2, "alien"), (4, "snow"), (6, "desert"), (8, "grassland")])
def test_a_random_map_passes_every_check(players, biome):
    assert problems(players=players, size="small", biome=biome, seed=players) == []


@pytest.mark.long
@pytest.mark.parametrize("size", ["small", "medium", "large"])
@pytest.mark.parametrize("players", [2, 4, 6, 8])
def test_so_do_many(players, size):
    assert [seed for seed in range(25) if problems(players=players, size=size, seed=seed)] == []


def test_rules_without_factions_get_bases_placed_outright():
    made = generate_map(GeneratorSettings(size=(64, 64)), replace(RULES, factions={}), "grassland")
    assert made.starts == [None, None]
    assert sorted(each.kind for each in made.entities if each.player == 2) == [*["harvester"] * 4, "hq"]

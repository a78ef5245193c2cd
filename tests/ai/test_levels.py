import numpy as np
import pytest
from PIL import Image

from game.checks.layout import LevelLayout
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.sim.economy.sites import buildable
from game.sim.navigation.reach import driving_distances
from game.sim.shapes import free_squares

SKIRMISHES = {
    "two_fords": 2,
    "dust_crown": 2,
    "cold_causeway": 2,
    "four_shores": 4,
    "red_maze": 4,
    "caldera": 6,
    "winter_front": 6,
    "high_table": 8,
}


@pytest.fixture(params=SKIRMISHES, scope="module")
def scenario(request):
    found = open_scenario(request.param, STOCK_ASSETS)
    assert len(found.start_places) == len(found.level.players) == SKIRMISHES[request.param]
    return found


def test_a_turn_of_the_map_leaves_it_as_it_was(scenario):
    terrain, quarters = scenario.terrain, 2 if len(scenario.level.players) % 4 else 1
    for grid in (terrain.heights, terrain.surfaces, terrain.blocked):
        assert np.array_equal(grid, np.rot90(grid, quarters))

    def placed(spin):
        centre = complex(*terrain.size) / 2
        return {
            (each.kind, each.amount, np.round((complex(*each.at) - centre) * spin, 2))
            for each in scenario.level.entities
        }

    assert placed(1) == placed(1j**quarters)


def test_heights_have_sixteen_bits(scenario):
    with Image.open(STOCK_ASSETS / "levels" / scenario.level.terrain.heightmap) as image:
        assert len(np.unique(np.asarray(image))) > 1000


def test_the_richest_crystal_is_the_most_contested(scenario):
    entities, terrain = scenario.level.entities, scenario.terrain
    drives = [driving_distances(terrain.blocked, 1.2, each.at) for each in entities if each.kind == "hq"]
    crystals = [each for each in entities if each.kind == "crystal"]
    nearest, second = np.sort([[drive[int(c.at[1]), int(c.at[0])] for c in crystals] for drive in drives], 0)[
        :2
    ]
    rich = np.array([each.amount for each in crystals]) == max(each.amount for each in crystals)

    assert (nearest / second)[rich].min() > max(0.6, (nearest / second)[~rich].mean())


def test_every_prize_can_be_driven_to_and_every_field_has_room_for_a_base(scenario):
    layout = LevelLayout(scenario)
    prizes = [each for each in layout.entities if each.kind.category == "building" and not each.player]
    cut_off = [
        it.name for it in prizes if layout.driving_distance(layout.starts[1], it, layout.gatherer) == np.inf
    ]
    assert prizes and cut_off == (["derrick"] * 4 if scenario.level.name == "Cold Causeway" else [])

    vital = np.array([entity.kind.vital or entity.kind.mobile for entity in layout.entities] + [True])
    sites = (
        np.argwhere(free_squares(~buildable(scenario.terrain) | ~vital[layout.occupant], 5))[:, ::-1] + 2.5
    )
    assert max(np.hypot(*(sites - (it.x, it.y)).T).min() for it in layout.resources) < 9


def test_the_mass_battle_starts_by_itself(playtest):
    game = playtest("mass_battle")
    assert len(game.entities(player=1)) == len(game.entities(player=2)) == 2500

    game.run(4)

    assert len(game.entities(player=1)) < 2500 and len(game.entities(player=2)) < 2500

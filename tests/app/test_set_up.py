import random

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.match.saving.saves import load_match, save_match
from game.match.seat_choices import CHOICES_FILE, Seating, SetUpChoices
from game.view.palette import PALETTE

RAIDERS = "format = 1\n[factions.raiders]\nstarts_with = { hq = 1, buggy = 2 }\n"


def test_a_random_map_is_set_up_played_saved_and_remembered(start, assets, tmp_path):
    (assets / "rules" / "raiders.toml").write_text(RAIDERS)
    user = start()
    user.click("skirmish", "level.random map", "seed")
    user.press("4", "2", "enter")
    user.choose("players.4", "size.small", "biome.snow")
    user.choose("faction1.raiders", "colour1.red", "credits1.2,500", "seat3.closed", "start2.random")
    user.click("place.4", "start")

    scenario, view = user.screen.match.world.scenario, user.screen.match_view
    level = scenario.level
    assert (level.name, level.biome, len(scenario.start_places)) == ("Random 42", "snow", 4)
    assert [each.colour for each in level.players] == ["red", "blue", "pink"]
    assert (level.players[0].faction, level.players[0].credits) == ("raiders", 2500)
    assert tuple(level.players[0].start) == scenario.start_places[3]
    assert np.allclose(view.camera.target[:2], scenario.start_places[3])
    user.frame()
    drawn = view.renderer.shown.scene.instances
    assert (drawn["colour"][drawn["model"] == scenario.rules.index("buggy")] == PALETTE[2]).all(
        axis=1
    ).sum() == 2

    save_match(user.screen.match, tmp_path / "save")
    assert load_match(tmp_path / "save").world.scenario.level == level

    again = start()
    again.click("skirmish")
    assert again.screen.level.scenario.level.name == "Random 42"
    assert again.screen.seating.seats[0].player.faction == "raiders" and again.screen.seating.seats[2].closed


@pytest.mark.parametrize("stored", [b"{", b'{"level": 3}', b'{"level": "gone", "faction": "gone"}'])
def test_damaged_or_outdated_choices_give_the_defaults(tmp_path, stored):
    (tmp_path / CHOICES_FILE).write_bytes(stored)
    seating = Seating("two_fords", open_scenario("two_fords", STOCK_ASSETS), SetUpChoices.read(tmp_path))
    assert seating.seats[0].player.faction == "colony"


def test_random_starts_are_all_different_and_spare_a_chosen_one():
    seating = Seating("four_shores", open_scenario("four_shores", STOCK_ASSETS), SetUpChoices())
    for seat in (0, 2, 3):
        seating.change(seat, place=None)
    draws = [[tuple(it.start) for it in seating.overrides(random.Random(seed)).players] for seed in range(40)]
    places = seating.scenario.start_places
    assert all(sorted(draw) == sorted(places) and draw[1] == places[1] for draw in draws)
    assert len(set(map(tuple, draws))) == 6


def test_a_hand_placed_base_offers_no_other_faction_or_start(user):
    user.click("skirmish", "faction1", "start1")
    assert "by hand" in user.controls["faction1"][0].tooltip.children[0].text
    user.click("start")
    assert len(user.screen.match.world.entities) == 8

import pytest

from game.testing import Playtest
from tests.ai.arena import AWAY, field, thing
from tests.rules.arena import write_level


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard", "brutal"])
def test_a_raided_computer_cancels_a_site_to_buy_a_harvester(tmp_path, difficulty):
    level = f"""
        victory = "hq"
        fog = true
        terrain.size = [96, 48]
        players = [{{}}, {{ control = "{difficulty}", credits = 400 }}]
        entities = [
            {{ kind = "hq", player = 1, at = [10.5, 24.5] }},
            {{ kind = "hq", player = 2, at = [80.5, 24.5] }},
            {{ kind = "harvester", player = 2, at = [85, 22] }},
            {{ kind = "crystal", at = [91.5, 21.5] }},
            {{ kind = "crystal", at = [91.5, 27.5] }},
        ]"""
    with Playtest(write_level(tmp_path, level)) as game:
        game.run_until(lambda: game.entities("factory", 2), within=30)
        (site,) = game.entities("factory", 2)
        for _ in range(20):  # The raid, which also takes the harvester that was in training.
            game.set_credits(2, 0)
            for each in game.entities("harvester", 2):
                game.remove(each)
            game.run(1)
            if not site.alive:
                break
        assert not site.alive or not site.complete, "set-up: 200 credits lie in the site"
        game.run_until(lambda: game.entities("harvester", 2), within=300)


def test_it_sells_a_building_to_replace_its_last_drop_off(arena):
    own = [thing("lab", (20.5, 30.5), 1), thing("harvester", (8, 20), 1), *field(4.5)]
    game = arena([*own, thing("hq", AWAY, 2)], credits=0, victory="none")

    game.run_until(lambda: game.world.players.earned[1] > 0, within=40)

"""One busy match as each format saved it, with orders, a queue, a blueprint, memories and a dead group."""

from pathlib import Path

import pytest

from game.testing import Playtest
from tests.rules.arena import shows


@pytest.fixture(params=["format_1", "format_2"])
def game(request):
    game = Playtest.load(Path(__file__).with_name(request.param) / "busy.isosave")
    game.check_invariants()
    return game


def test_its_fog_and_memories_are_as_they_were(game):
    sight = game.match.observe(1).sight
    assert [sight[10, 25], sight[24, 72], sight[2, 94]] == [2, 1, 0]
    assert shows(game, game.entity("Outpost")) == "remembered" and game.sees(2, (80, 20))
    assert "Outpost" in game.match.observe(1).names.values()


def test_its_queue_and_its_blueprint_are_refunded_in_full(game):
    (factory,), (site,) = game.entities("factory"), game.entities("depot", 1)
    assert game.credits(1) == 720 and shows(game, site, 2) is None
    game.cancel(factory, 0), game.cancel(factory, 0), game.cancel(site)
    assert game.credits(1) == 1000


def test_its_orders_and_triggers_go_on(game):
    sentry, places = game.entity("Sentry"), []
    for _ in range(70):
        game.run(0.5)
        places.append(sentry.position[0])
    assert (min(places[-14:]), max(places[-14:])) == (pytest.approx(20, abs=0.5), pytest.approx(30, abs=0.5))
    assert game.entity("Escort").order == "guard" and game.entities("depot", 1)[0].complete
    assert [each.kind for each in game.events("trained")] == ["tank", "buggy"]
    assert game.credits(1) == 727

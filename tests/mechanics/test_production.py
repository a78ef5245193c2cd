"""Factions, batches, buildings that grow, repeating queues and rally points."""

import pytest

from game.testing import Refused

QUICK = '[kinds.pup]\nbased_on = "gun"\nbuild_seconds = 1\ncost = 300\n'


def test_a_producer_offers_only_its_own_factions_kinds_and_those_of_none(playtest):
    stray = {"model": "models/buggy.glb", "built_at": "hq"}
    kinds = {
        "den": {"based_on": "hq", "faction": "brood"},
        "stray": stray,
        "shed": {**stray, "category": "building", "built_at": "grub"},
    }
    game = playtest(size=(32, 32), rules=kinds | {"scout": {"based_on": "buggy", "built_at": "shed"}})
    game.set_credits(1, 1000)
    den = game.spawn("den", (10.5, 10.5))
    with pytest.raises(Refused, match="Den can't make Harvester"):
        game.train(den, "harvester")
    game.train(den, "stray")
    game.train(game.spawn("shed", (20.5, 20.5)), "scout")

    assert len(game.world.production) == 2


def test_a_batch_comes_for_one_price_and_needs_supply_for_all(world):
    game = world(QUICK + "batch = 3\nsupply = 3")
    hq = game.spawn("hq", (10.5, 10.5))
    game.train(hq, "pup")
    with pytest.raises(Refused, match="Not enough supply"):
        game.train(hq, "pup")
    game.run(1.1)

    assert (len(game.entities("pup")), game.credits(1), game.supply(1)) == (3, 700, (9, 15))


def test_a_living_building_grows_by_itself_but_only_near_the_roots(playtest):
    game = playtest(size=(64, 32))
    game.set_credits(1, 1000)
    game.spawn("heart", (10.5, 16.5))
    grub, kinds = game.spawn("grub", (16, 16)), game.world.rules.kinds
    edge = 10.5 + kinds["heart"].build_radius
    with pytest.raises(Refused, match="nearer"):
        game.build(grub, "bladder", (edge + 2, 16))
    site = game.build(grub, "bladder", (edge - 1, 16))
    game.run_until(lambda: grub.idle, within=5)
    game.move(grub, (5, 5))

    assert game.run_until(lambda: site.complete, within=60) == pytest.approx(
        kinds["bladder"].build_seconds, abs=0.1
    )
    assert site.health == site.max_health
    game.build(grub, "bladder", (edge + 6, 16))


def test_a_repeating_queue_waits_for_credits_and_stops_when_told(world):
    game = world(QUICK)
    hq = game.spawn("hq", (10.5, 10.5))
    game.set_repeat(hq, True)
    game.train(hq, "pup")
    game.run(8)
    assert (len(game.entities("pup")), game.credits(1)) == (3, 100)

    game.set_credits(1, 300)
    game.run(3)
    game.set_repeat(hq, False)
    game.set_credits(1, 900)
    game.run(3)
    assert (len(game.entities("pup")), game.credits(1), hq.idle) == (4, 900, True)


def test_queued_rally_points_are_driven_in_turn(world):
    game = world(QUICK)
    hq = game.spawn("hq", (10.5, 10.5))
    game.rally(hq, (10, 25))
    game.rally(hq, (30, 25), queue=True)
    game.train(hq, "pup")
    game.run(1.1)
    (pup,) = game.entities("pup")

    game.run_until(lambda: pup.distance_to((10, 25)) < 1, within=5)
    game.run_until(lambda: pup.idle and pup.distance_to((30, 25)) < 1, within=7)


def test_a_rally_point_follows_a_unit_and_stays_where_that_was_lost(world):
    game = world(QUICK)
    hq, leader = game.spawn("hq", (10.5, 10.5)), game.spawn("dummy", (20, 10))
    game.rally(hq, leader)
    game.move(leader, (40, 25))
    game.train(hq, "pup")
    game.run(12)
    assert game.entities("pup")[0].distance_to(leader) < 5

    game.remove(leader)
    game.train(hq, "pup")
    game.run(12)
    assert game.entities("pup")[1].distance_to((40, 25)) < 2

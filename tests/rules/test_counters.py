"""The counter triangle, and the fairness of fights between equals."""

import pytest

from tests.rules.arena import block, duel

TRIANGLE = [("buggy", "artillery"), ("artillery", "tank"), ("tank", "buggy")]


@pytest.mark.parametrize(("credits", "gap", "fog"), [(600, 30, False), (1800, 14, False), (4200, 30, True)])
@pytest.mark.parametrize(("winner", "loser"), TRIANGLE)
def test_a_counter_wins_at_equal_cost_with_a_third_of_its_worth_left(winner, loser, credits, gap, fog):
    kept, lost = duel(winner, loser, credits, gap=gap, fog=fog)

    assert lost == 0
    assert kept > 1 / 3


@pytest.mark.parametrize(("winner", "loser"), TRIANGLE)
def test_the_tooltips_name_the_counters(playtest, winner, loser):
    kinds = playtest(size=(8, 8)).world.rules.kinds

    assert f"Beats {loser[:4]}" in kinds[winner].description
    assert f"loses to {winner[:4]}" in kinds[loser].description


@pytest.mark.parametrize(
    ("kind", "cost"), [("buggy", 60), ("tank", 120), ("artillery", 150), ("walker", 450)]
)
def test_two_equals_destroy_each_other(kind, cost):
    assert duel(kind, kind, cost, fog=True) == (0, 0)


def test_the_player_number_makes_no_difference():
    assert duel("tank", "tank", 1200, players=(1, 2), fog=True) == duel(
        "tank", "tank", 1200, players=(2, 1), fog=True
    )


def test_the_army_in_the_first_rows_has_no_edge():
    leads = []
    for count in range(5, 11):
        for west_first in (True, False):
            west, east = duel("buggy", "buggy", 60 * count, west_first=west_first, gap=16)
            leads.append(west - east if west_first else east - west)

    assert abs(sum(leads) / len(leads)) < 0.04


@pytest.mark.parametrize("waiting", [1, 2])
@pytest.mark.parametrize(("winner", "loser"), TRIANGLE)
def test_a_counter_wins_whichever_side_waits_for_the_other(winner, loser, waiting):
    kept, lost = duel(winner, loser, 1200, waiting=waiting)

    assert lost == 0
    assert kept > 1 / 3


@pytest.mark.parametrize(("winner", "loser"), TRIANGLE)
def test_a_counter_is_not_absolute(winner, loser):
    assert duel(winner, loser, 3600)[0] < 0.85


def test_artillery_beats_tanks_that_spread_out_against_its_blast(playtest):
    game = playtest(size=(60, 40))
    guns = game.spawn_many("artillery", block(4, 18, 20, -1, spacing=4))
    tanks = game.spawn_many("tank", block(5, 42, 20, 1, spacing=4), player=2)
    game.attack_move(guns, (42, 20))
    game.attack_move(tanks, (18, 20))
    game.run_until(lambda: not game.entities("tank"), within=30)

    assert sum(gun.alive for gun in guns) >= 2

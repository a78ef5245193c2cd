"""The quick estimate of what beats what, against duels that are played out."""

from itertools import combinations

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.match.duels import arena, play_duel
from game.sim.matchups import MAX_EDGE, edges
from game.sim.state.stats import stats_for


@pytest.fixture(scope="module")
def field():
    return arena(open_scenario("drill_5v6", STOCK_ASSETS))


def estimates_and_margins(field, stride):
    rules, stats = field.rules, stats_for(field.rules)
    sold = np.flatnonzero(stats.fights & (stats.worth > 0))
    pairs = [(a, b) for a, b in combinations(sold, 2) if stats.versus[a, b] and stats.versus[b, a]][::stride]
    duels = [play_duel(field, rules.names[a], rules.names[b]) for a, b in pairs]
    return np.array([edges(stats)[pair] for pair in pairs]), np.array(
        [it.left[0] - it.left[1] for it in duels]
    )


@pytest.mark.parametrize("stride", [7, pytest.param(1, marks=pytest.mark.long)])
def test_the_estimate_names_the_winner_of_a_clear_duel(field, stride):
    estimates, margins = estimates_and_margins(field, stride)
    clear = abs(margins) > 1 / 3

    assert np.mean(np.sign(estimates[clear]) == np.sign(margins[clear])) >= 0.85
    assert np.corrcoef(estimates, margins)[0, 1] > 0.8


def test_what_cannot_shoot_back_loses_outright(field):
    index, edge = field.rules.index, edges(stats_for(field.rules))

    assert edge[index("kestrel"), index("tank")] == MAX_EDGE == edge[index("tank"), index("flak")]
    assert edge[index("flak"), index("lancer")] > 0
    assert edge[index("flak"), index("harvester")] == pytest.approx(0, abs=1e-9)
    assert np.allclose(edge, -edge.T)

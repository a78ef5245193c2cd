"""Whole matches on the stock maps. `isofront simulate` measures the rest of the balance."""

import numpy as np
import pytest

from game.ai import composition, construction, training
from game.content.files.sources import STOCK_ASSETS
from game.match.tournament import Tournament
from tests.ai.newcomer import Newcomer

pytestmark = pytest.mark.long

MAPS = ["two_fords", "dust_crown", "cold_causeway"]
KINDS = {
    "colony": ["buggy", "tank", "artillery", "walker", "skimmer", "kestrel"],
    "brood": ["skitter", "spitter", "ramhorn", "burster", "shade", "lobber", "darter", "manta"],
}
FIRST_SEED = 5000


def train_only(monkeypatch, name):
    """Player 1 trains the usual mix until it can have that kind."""

    def mix(turn):
        kind = turn.view.rules.index(name)
        if turn.seat.player == 1 and composition.on_offer(turn)[kind]:
            return np.eye(len(turn.counts))[kind]
        return composition.wanted_mix(turn)

    monkeypatch.setattr(training, "wanted_mix", mix)
    monkeypatch.setattr(construction, "wanted_mix", mix)


@pytest.mark.parametrize("enemy", KINDS)
@pytest.mark.parametrize("faction", KINDS)
def test_an_army_of_one_kind_mostly_loses_to_a_mixed_one(monkeypatch, faction, enemy):
    options = {"factions": {1: faction, 2: enemy}, "styles": {1: "balanced", 2: "balanced"}}
    winners = {}
    for seed, name in enumerate(KINDS[faction], FIRST_SEED):
        train_only(monkeypatch, name)
        tournament = Tournament(MAPS[seed % 3], STOCK_ASSETS, difficulties={1: "hard", 2: "hard"}, **options)
        winners[name] = tournament.play(seed).winner
    print(winners)

    assert list(winners.values()).count(2) >= 0.7 * len(winners)


@pytest.mark.parametrize(("level", "style"), [*zip(MAPS, ["rush", "raid", "turtle"], strict=True)])
@pytest.mark.parametrize(("faction", "enemy"), [("colony", "brood"), ("brood", "colony")])
def test_a_newcomer_beats_easy(playtest, faction, enemy, level, style):
    bots, factions = {1: Newcomer(faction), 2: "easy"}, {1: faction, 2: enemy}
    game = playtest(level, bots=bots, factions=factions, styles={2: style}, seed=FIRST_SEED)
    while not game.world.clock.over[0] and game.seconds < 1500:
        game.run(60)

    assert game.world.players.won[1]
    assert sum(getattr(command, "player", 0) == 1 for _, command in game.match.log) < game.seconds / 6

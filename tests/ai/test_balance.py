"""Whole matches on the stock maps. `isofront simulate` measures the rest of the balance."""

import numpy as np
import pytest

from game.ai import composition, construction, training
from tests.ai.newcomer import Newcomer

pytestmark = pytest.mark.long

MAPS = ["two_fords", "dust_crown", "cold_causeway"]
KINDS = {
    "colony": ["buggy", "tank", "artillery", "walker", "skimmer", "kestrel"],
    "brood": ["skitter", "spitter", "ramhorn", "burster", "shade", "lobber", "darter", "manta"],
}
TECHNOLOGY = {"colony": ["factory", "lab", "airfield"], "brood": ["warren", "ganglion", "roost", "maw"]}
FIRST_SEED = 5000


def train_only(monkeypatch, name):
    def mix(turn):
        if turn.seat.player != 1:
            return composition.wanted_mix(turn)
        return np.eye(len(turn.counts))[turn.view.rules.index(name)] * composition.on_offer(turn)

    monkeypatch.setattr(training, "wanted_mix", mix)
    monkeypatch.setattr(construction, "wanted_mix", mix)


def grant_technology(game, player, faction):
    """So that a late kind is the whole army from the start, and its counters are on offer as soon."""
    home = np.array(game.world.scenario.level.players[player - 1].start)
    inward = np.sign(np.array(game.world.scenario.terrain.size) / 2 - home)
    for kind, offset in zip(TECHNOLOGY[faction], [(9, -3), (-1, 11), (9, 4), (2, -9)], strict=False):
        game.spawn(kind, tuple(home + inward * offset), player)


def play_out(game):
    while not game.world.clock.over[0] and game.seconds < 1500:
        game.run(10)
    return next(iter(np.flatnonzero(game.world.players.won).tolist()), None)


@pytest.mark.parametrize("enemy", KINDS)
@pytest.mark.parametrize("faction", KINDS)
def test_an_army_of_one_kind_mostly_loses_to_a_mixed_one(monkeypatch, playtest, faction, enemy):
    factions, styles = {1: faction, 2: enemy}, {1: "balanced", 2: "balanced"}
    winners = {}
    for seed, name in enumerate(KINDS[faction], FIRST_SEED):
        train_only(monkeypatch, name)
        game = playtest(
            MAPS[seed % 3], bots={1: "hard", 2: "hard"}, factions=factions, styles=styles, seed=seed
        )
        for player in factions:
            grant_technology(game, player, factions[player])
        winners[name] = play_out(game)
    print(winners)

    assert list(winners.values()).count(2) >= 0.7 * len(winners)


@pytest.mark.parametrize(("level", "style"), [*zip(MAPS, ["rush", "raid", "turtle"], strict=True)])
@pytest.mark.parametrize(("faction", "enemy"), [("colony", "brood"), ("brood", "colony")])
def test_a_newcomer_beats_easy(playtest, faction, enemy, level, style):
    bots, factions = {1: Newcomer(faction), 2: "easy"}, {1: faction, 2: enemy}
    game = playtest(level, bots=bots, factions=factions, styles={2: style}, seed=FIRST_SEED)

    assert play_out(game) == 1
    assert sum(getattr(command, "player", 0) == 1 for _, command in game.match.log) < game.seconds / 6

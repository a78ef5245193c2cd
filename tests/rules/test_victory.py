import pytest

from game.sim.commands import Surrender
from game.sim.schema import Refused
from game.sim.state.events import EventType
from game.sim.victory import declare
from tests.rules.arena import level, view, witness


@pytest.fixture
def match(playtest, tmp_path):
    def start(*players, victory="hq"):
        game = playtest(level(tmp_path, players=players, top=f'victory = "{victory}"'))
        return game, [game.spawn("hq", (10 * each - 4.5, 5.5), each) for each in range(1, len(players) + 1)]

    return start


def test_losing_every_hq_loses_the_match(match):
    game, (_, first) = match("", "")
    second, tank = game.spawn("hq", (30.5, 20.5), player=2), game.spawn("tank", (36, 20))
    game.remove(first)
    game.set_health(second, 50)
    game.step()
    assert not game.over

    game.run_until(lambda: game.over, within=6)
    assert (game.winner, second.alive) == (1, False)
    with pytest.raises(Refused, match="match is over"):
        game.move(tank, (3, 3))


def test_falling_together_is_a_draw(match):
    game, hqs = match("", "")
    game.remove(hqs)
    game.step()

    assert (game.over, game.winner) == (True, None)


def test_an_hq_that_nobody_has_begun_saves_nobody(match):
    game, (hq, _) = match("credits = 900", "")
    game.build(game.spawn("harvester", (3, 20)), "hq", (40.5, 25.5))
    game.remove(hq)
    game.step()

    assert game.winner == 2


def test_a_team_fights_on_without_a_fallen_ally_and_wins_with_them(match):
    game, hqs = match("team = 1", "team = 2", "team = 1", "team = 2")
    leftover = game.spawn("harvester", (3, 20))
    game.remove(hqs[:2])
    assert witness(game, 1, player=4).count((EventType.DEFEATED, 0)) == 2
    assert (game.over, leftover.alive) == (False, False)

    game.remove(hqs[3])
    game.step()
    assert view(game).players.won.tolist() == [False, True, False, True, False]


def test_the_last_of_three_to_stay_wins(match):
    game, _ = match("", "", "")
    game.match.submit(Surrender(2))
    assert game.match.seat(2).give(Surrender(2)) == "Player 2 is out of the match."
    game.run(1)
    assert not game.over

    game.match.submit(Surrender(1))
    assert game.winner == 3


@pytest.mark.parametrize("victory", ["none", "triggers"])
@pytest.mark.parametrize("won", [True, False])
def test_other_levels_end_only_when_declared(match, victory, won):
    game, hqs = match("", "", "", victory=victory)
    game.remove(hqs)
    game.run(1)
    assert not game.over

    declare(game.world, 1, won=won)
    assert (game.over, game.winner == 1) == (True, won)


def test_nobody_loses_before_anyone_has_had_an_hq(playtest, tmp_path):
    game = playtest(level(tmp_path, top='victory = "hq"'))
    game.run(1)
    assert not game.over

    game.spawn("hq", (10.5, 10.5), player=2)
    game.step()
    assert game.winner == 2

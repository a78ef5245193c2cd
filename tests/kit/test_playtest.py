import math
import runpy
import shutil
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pytest
from PIL import Image

from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS
from game.content.files.writing import write_atomically
from game.content.problems import UserError
from game.sim import commands
from game.sim.commands.execution import COMMANDS
from game.sim.schema import Expected
from game.sim.state.entities import Stance
from game.testing import DeadEntityError, Playtest, Refused, event_log
from game.testing.replay_to_test import write_test


@pytest.mark.parametrize(
    ("misuse", "error", "advice"),
    [
        (lambda game: game.spawn("tnak", (0.5, 0.5)), ValueError, 'Did you mean "tank"'),
        (lambda game: game.entities("tnak"), ValueError, 'Did you mean "tank"'),
        (lambda game: game.spawn("buggy", (2.5, 1.5)), Refused, "(?i)rock|blocked"),
        (lambda game: game.spawn("buggy", (50, 1)), Refused, "map"),
        (lambda game: game.spawn("buggy", (math.nan, 1)), ValueError, "finite"),
        (lambda game: game.spawn("buggy", 3), ValueError, r"Give \(x, y\)"),
        (lambda game: game.spawn("buggy", (1, 1), player=7), ValueError, "1 to 2"),
        (lambda game: game.pick(1, 1), RuntimeError, r"window=\("),
        (lambda game: game.move([], (1, 1)), ValueError, "empty"),
        (lambda game: game.move(1, (1, 1)), TypeError, "not an entity"),
        (lambda game: game.run(math.nan), ValueError, "finite"),
        (lambda game: game.run_until(False, within=1), TypeError, "lambda"),
        (lambda game: game.entity("Vanguard"), LookupError, "Vanguard"),
        (lambda game: game.events("destroid"), ValueError, 'Did you mean "destroyed"'),
        (lambda game: Playtest(), ValueError, "exactly one"),
        (lambda game: Playtest(size=8), TypeError, r"size=\(8, 8\)"),
        (lambda game: Playtest("two_fords", bots="hard"), TypeError, "bots={2: 'hard'}"),
        (lambda game: Playtest("two_fords", difficulty="brutal"), ValueError, "give `bots`"),
        (lambda game: Playtest(size=(8, 8), rules={"tank": {"sped": 1}}), UserError, "speed"),
    ],
)
def test_misuse_says_what_to_do_and_changes_nothing(playtest, misuse, error, advice):
    game = playtest(rows=["..#..", "..#..", "....."])
    before = game.state_hash()
    with pytest.raises(error, match=advice):
        misuse(game)
    assert game.state_hash() == before


def test_handles_are_live_equal_and_their_own_games(playtest):
    game, other = playtest(size=(16, 16)), playtest(size=(16, 16))
    tank, crystal = game.spawn("Tank", np.array([3, 3])), game.spawn("crystal", [9.5, 9.5])
    assert (tank.player, crystal.player) == (1, 0)
    assert {game.entity(tank.id), *game.entities("tank")} == {tank}
    assert other.spawn("tank", (3, 3)) != tank
    with pytest.raises(ValueError, match="another Playtest"):
        other.move(tank, (1, 1))

    game.set_health(tank, 12)
    assert tank.health == 12
    game.remove(tank)
    assert not tank.alive
    for use in (lambda: tank.position, lambda: game.move(tank, (1, 1)), lambda: game.positions([tank])):
        with pytest.raises(DeadEntityError, match=r"tank 1 .*\.alive"):
            use()


def test_rule_overrides_hold_for_one_game(playtest):
    quick = playtest(size=(8, 8), rules={"tank": {"speed": 9}}).spawn("tank", (4, 4))
    assert quick.speed == 9 != playtest(size=(8, 8)).spawn("tank", (4, 4)).speed


def test_a_wait_that_runs_out_says_what_the_units_were_doing(playtest):
    game = playtest(size=(64, 8))
    tank = game.spawn("tank", (2, 4))
    game.move(tank, (60, 4))
    with pytest.raises(AssertionError, match=r"(?s)after 1 s.*tank 1 .*told to move to \(60.0, 4.0\)"):
        game.run_until(lambda: tank.idle, within=1)
    assert game.tick == 20


def test_always_fails_on_the_tick_that_breaks_it(playtest):
    game = playtest(size=(8, 8))
    game.always(lambda: game.tick < 7, "it is early")
    with pytest.raises(AssertionError, match="it is early"):
        game.run(5)
    assert game.tick == 7


def skirmish(playtest, **options):
    game = playtest(size=(40, 24), **options)
    tanks = game.spawn_many("tank", [(5, 8), (5, 10), (5, 12)])
    game.spawn_many("buggy", [(30, 9), (30, 11)], player=2)
    game.attack_move(tanks, (34, 10))
    return game


def test_events_that_are_no_longer_kept_are_found_again(playtest, monkeypatch):
    whole = skirmish(playtest)
    monkeypatch.setattr(event_log, "KEPT_BATCHES", 2)
    forgetful = skirmish(playtest)
    whole.run(20)
    forgetful.run(20)
    again = forgetful.events(since=3)
    monkeypatch.undo()
    assert again == whole.events(since=3)
    assert [(each.kind, each.player) for each in whole.events("destroyed")] == [("buggy", 2)] * 2
    assert whole.events("destroyed", since=whole.tick) == []


def test_a_picture_that_differs_leaves_a_difference_image(playtest, tmp_path):
    game, reference = playtest(size=(8, 8), window=(320, 200)), tmp_path / "field.png"
    game.hud = False
    with pytest.raises(AssertionError, match="does not exist"):
        game.assert_picture(reference)
    (tmp_path / "field.actual.png").rename(reference)
    game.assert_picture(reference, tolerance=0)

    x, y = game.screen_of(game.spawn("hq", (4.5, 4.5)))
    with pytest.raises(AssertionError, match=r"field\.diff\.png"):
        game.assert_picture(reference)
    marked = (np.asarray(Image.open(tmp_path / "field.diff.png")) == (255, 0, 255)).all(axis=2)
    assert marked[200 - int(y), int(x)]
    assert not marked[0].any()
    game.assert_picture(reference, tolerance=0.5)


def transcribed(game, folder):
    """The text of the match's test, and the game as that test leaves it."""
    game.save_replay(folder / "match")
    write_test(folder / "match", folder / "test_match.py")
    text = (folder / "test_match.py").read_text()
    (folder / "test_match.py").write_text(text + "    return game\n")
    return text, runpy.run_path(str(folder / "test_match.py"))["test_match"]()


def test_a_match_against_the_computer_becomes_a_test_that_plays_it_again(playtest, tmp_path):
    game = playtest("two_fords", seed=3)
    game.move(game.entities("harvester", player=1), (50, 40))
    game.run(31)
    game.save(tmp_path / "saved")
    game.run(9)
    text, again = transcribed(game, tmp_path)
    assert "Playtest('two_fords', seed=3" in text
    assert "game.train(hq_" in text
    assert again.state_hash() == game.state_hash()
    with pytest.raises(UserError, match="exists already"):
        write_test(tmp_path / "match", tmp_path / "test_match.py")


def test_the_command_line_writes_a_test_that_opens_its_level_from_the_given_assets(playtest, tmp_path):
    assets = shutil.copytree(STOCK_ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("levels"))
    write_atomically(assets / "levels" / "mine.toml", b"format = 1\nterrain.size = [8, 8]\n")
    replay, test = tmp_path / "match", tmp_path / "test_mine.py"
    playtest("mine", assets=assets).save_replay(replay)
    assert main(["replay", str(replay), "--to-test", str(test), "--assets", str(assets)]) == 0
    assert f"Playtest('mine', seed=0, assets={str(assets)!r})" in test.read_text()


@dataclass(frozen=True)
class Retreat(commands.Move):
    """Stands for an order that is added later, with a field of its own."""

    stance: Annotated[Stance, Expected("No such stance.")] = Stance.DEFEND


class Escort(commands.Guard):
    pass


def test_a_new_order_is_given_by_its_verb_and_written_into_a_test(playtest, tmp_path, monkeypatch):
    game = playtest(size=(32, 16))
    tank, friend = game.spawn_many("tank", [(20, 5), (20, 10)])
    assert not hasattr(game, "retreat")
    monkeypatch.setitem(COMMANDS, "Retreat", Retreat)
    monkeypatch.setitem(COMMANDS, "Escort", Escort)

    game.retreat(tank, to=[4, 5], stance="hold_fire")
    game.escort([friend], tank, queue=True)
    assert [command for _, command in game.match.log[-2:]] == [
        Retreat(1, (tank.id,), (4, 5), stance=Stance.HOLD_FIRE),
        Escort(1, (friend.id,), tank.id, True),
    ]
    with pytest.raises(TypeError, match=r"escort\(units, target, queue=False\): missing .* 'target'"):
        game.escort(friend)
    game.run(1)
    game.save_replay(tmp_path / "replay")
    write_test(tmp_path / "replay", tmp_path / "test_new.py")

    text = (tmp_path / "test_new.py").read_text()
    assert f"game.retreat(tank_{tank.id}, to=(4.0, 5.0), stance='hold_fire')" in text
    assert f"game.escort(tank_{friend.id}, tank_{tank.id}, queue=True)" in text
    runpy.run_path(str(tmp_path / "test_new.py"))["test_new"]()


def test_an_order_to_attack_a_remembered_building_that_is_gone_is_written_into_a_test(playtest, tmp_path):
    game = playtest(size=(96, 16), fog=True)
    tank, scout = game.spawn("tank", (4, 8)), game.spawn("harvester", (85, 8))
    depot = game.spawn("depot", (90.5, 8.5), player=2)
    for gone in (scout, depot):
        game.run(1)
        game.remove(gone)
    game.match.submit(commands.Attack(1, (tank.id,), depot.id))
    game.run(1)
    game.save_replay(tmp_path / "replay")
    write_test(tmp_path / "replay", tmp_path / "test_gone.py")

    assert "Attack" in (tmp_path / "test_gone.py").read_text()
    runpy.run_path(str(tmp_path / "test_gone.py"))["test_gone"]()


def test_entities_of_a_kind_take_in_the_kinds_based_on_it(playtest):
    game = playtest(size=(16, 16), rules={"heavy": {"based_on": "tank"}, "giant": {"based_on": "heavy"}})
    giant, _, tank = (game.spawn(kind, (3 + 4 * n, 3)) for n, kind in enumerate(["giant", "buggy", "tank"]))

    assert game.entities("tank") == [giant, tank]
    assert game.entities("heavy") == [giant]


def test_every_kind_of_command_is_transcribed(playtest, tmp_path):
    game = skirmish(playtest, rules={'it\'s "odd"': {"based_on": "buggy"}})
    one, two, three = game.entities("tank")
    game.set_credits(1, 900)
    hq, harvester = game.spawn("hq", (10.5, 19.5)), game.spawn("harvester", (15, 19))
    game.move(game.spawn('it\'s "odd"', (2, 2)), (9, 2), line=[(9, 1), (9, 4)])
    game.patrol(one, (12, 3), queue=True)
    game.guard(two, one)
    game.attack(three, game.entities("buggy")[0])
    game.run(1)
    game.set_stance([one, two], "hold_fire")
    game.hold(two)
    game.stop(three)
    game.set_health(hq, 100)
    game.repair(harvester, hq)
    game.gather(harvester, game.spawn("crystal", (22.5, 22.5)), queue=True)
    game.cancel(game.build(harvester, "depot", (20.5, 18.5)))
    game.train(hq, "harvester")
    game.rally(hq, (3, 20))
    game.remove(three)
    game.run(2)
    game.surrender(2)
    assert transcribed(game, tmp_path)[1].state_hash() == game.state_hash()

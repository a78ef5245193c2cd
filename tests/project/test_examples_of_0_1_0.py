"""The programs in the first release's manual, word for word. They must pass in every later one."""

import pytest

from game.sim.commands import AttackMove
from game.testing import Bot, Refused


def test_a_tank_beats_a_buggy(playtest):
    game = playtest(size=(32, 32))
    tank, buggy = game.spawn("tank", at=(5, 5)), game.spawn("buggy", at=(20, 5), player=2)
    game.attack(tank, buggy)
    game.run_until(lambda: not buggy.alive, within=20)


def test_a_buggy_drives_round_the_wall(playtest):
    game = playtest(rows=["..#..", "..#..", "....."])
    buggy = game.spawn("buggy", at=(0.5, 2.5))
    game.move(buggy, to=(4.5, 2.5))
    game.run_until(lambda: buggy.idle, within=10)
    assert buggy.distance_to((4.5, 2.5)) < 0.5


def test_tougher_tanks_outlast_artillery(playtest):
    game = playtest(size=(40, 20), rules={"tank": {"health": 5000}})
    game.check_invariants()
    tank = game.spawn("tank", at=(5, 10))
    gun = game.spawn("artillery", at=(30, 10), player=2)
    game.always(lambda: tank.alive, "the tank survives")

    game.attack_move(tank, to=(35, 10))
    game.run_until(lambda: not gun.alive, within=60)

    assert [event.kind for event in game.events("destroyed")] == ["artillery"]


def test_a_harvester_pays_for_its_friend(playtest):
    game = playtest(size=(32, 32))
    hq = game.spawn("hq", at=(10.5, 10.5))
    with pytest.raises(Refused, match="credits"):
        game.train(hq, "harvester")

    game.gather(game.spawn("harvester", at=(15, 10)), game.spawn("crystal", at=(20.5, 10.5)))
    game.run_until(lambda: game.credits(1) >= 50, within=90)
    game.train(hq, "harvester")
    game.run_until(lambda: len(game.entities("harvester")) == 2, within=30)


def test_a_scout_finds_the_enemy(playtest):
    game = playtest(size=(64, 16), fog=True)
    scout = game.spawn("buggy", at=(4, 8))
    depot = game.spawn("depot", at=(56.5, 8.5), player=2)
    assert not game.sees(1, depot)

    game.move(scout, to=(50, 8))
    game.run_until(lambda: game.sees(1, depot), within=10)


@pytest.mark.long
def test_the_command_card_trains_a_tank(playtest, tmp_path):
    game = playtest(size=(24, 24), window=(1024, 600))
    game.set_credits(1, 500)
    factory = game.spawn("factory", at=(12, 12))

    game.click(*game.screen_of(factory))
    game.click_control("card.tank")
    game.run_until(lambda: game.entities("tank"), within=30)

    game.screenshot(tmp_path / "tank.png")  # Keep a real reference beside your tests.
    game.assert_picture(tmp_path / "tank.png")


class Charge(Bot):
    def take_turn(self, seat):
        seen = seat.observe().entities
        if not self.memory.get("sent"):
            army = tuple(seen.id[seen.player == seat.player].tolist())
            self.memory["sent"] = seat.give(AttackMove(seat.player, army, (5.0, 5.0))) is None


def test_a_lone_depot_falls_to_the_bot(playtest):
    game = playtest(size=(40, 20), bots={2: Charge()})
    depot = game.spawn("depot", at=(8.5, 5.5))
    game.spawn_many("tank", [(35, 10), (35, 12), (35, 14)], player=2)
    game.run_until(lambda: not depot.alive, within=60)

import runpy
import shutil

import numpy as np
import pytest

from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS
from game.content.files.writing import write_atomically
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.sim.commands import Attack, Move
from game.testing import Bot, DeadEntityError, Playtest


def test_a_clone_goes_on_bit_for_bit_and_by_itself(playtest, tmp_path):
    game = playtest("two_fords", seed=2, bots={1: "hard"})
    game.run(32)
    game.spawn("tank", (50, 40))
    twin, idle = game.clone(), game.clone()
    at_the_fork = game.state_hash()
    game.run(8)
    assert twin.state_hash() == at_the_fork
    twin.run(8)

    assert twin.state_hash() == game.state_hash() != at_the_fork == idle.state_hash()
    assert twin.events() == game.events()
    assert twin.match.bots[1].memory == game.match.bots[1].memory != idle.match.bots[1].memory
    twin.save_replay(tmp_path / "replay")
    playback = Playback(read_replay(tmp_path / "replay"))
    while not playback.at_end:
        playback.step()
    assert (playback.replay.first_tick, playback.difference) == (0, None)


class Herder(Bot):
    """Keeps its state outside its memory, and holds a handle on the game."""

    def __init__(self):
        super().__init__()
        self.seen, self.unit = [], None

    def take_turn(self, seat):
        self.seen.append(self.unit.position[0])


def test_a_clones_bot_has_its_own_state_and_looks_at_the_clone(playtest):
    game = playtest(size=(32, 8), bots={2: (bot := Herder())})
    bot.unit = game.spawn("buggy", (4, 4))
    twin = game.clone()
    twin.move(twin.entity(bot.unit.id), (28, 4))
    twin.run(2)
    assert bot.seen == []
    assert twin.match.bots[2].seen[-1] > 6


def test_a_difficulty_takes_a_seat_and_a_save_remembers_it(playtest, tmp_path):
    game, other = (playtest("two_fords", bots={1: "hard", 2: second}) for second in ("hard", "easy"))
    game.run(3)
    game.save(tmp_path / "save")
    loaded = Playtest.load(tmp_path / "save")
    game.run(20), loaded.run(20), other.run(23)
    assert game.state_hash() == loaded.state_hash() != other.state_hash()
    assert any(event.player == 1 for event in game.events("trained"))
    with pytest.raises(ValueError, match='Did you mean "hard"'):
        playtest("two_fords", bots={2: "hrad"})


def test_a_seat_sees_under_fog_and_takes_numpy_arrays(playtest):
    game = playtest(size=(64, 16), fog=True)
    tanks, _ = game.spawn_many("tank", [(4, 4), (4, 8)]), game.spawn("tank", (60, 8), player=2)
    seat = game.seat(1)
    seen = seat.observe().entities
    assert seen.id.tolist() == [tank.id for tank in tanks]

    assert seat.give(Move(1, seen.id, np.array([9, 9], np.float32), line=seen.position)) is None
    assert game.match.log[-1][1] == Move(1, (tanks[0].id, tanks[1].id), (9, 9), line=((4, 4), (4, 8)))
    assert "entity ids" in seat.give(Attack(1, seen.id.astype(float), seen.id[0]))
    assert "own orders" in seat.give(Move(2, seen.id, (9, 9)))
    game.guard(seen.id[:1], seen.id[1])
    assert tanks[0].order == "guard"
    with pytest.raises(DeadEntityError, match="id 5"):
        game.stop(np.array([5]))


def test_entities_are_found_by_their_own_name_or_their_groups(playtest, tmp_path):
    (tmp_path / "a.toml").write_text("""format = 1
terrain.size = [20, 10]
entities = [{ kind = "tank", player = 1, at = [2, 2], name = "Old Faithful" }]
triggers = [{ when = [{ time = 1 }], do = [{ spawn = "buggy", count = 3, at = [9, 5], group = "Relief" }] }]
""")
    game = playtest(tmp_path / "a.toml")
    assert game.entities(name="relief") == []
    with pytest.raises(LookupError, match="not been spawned"):
        game.entity("Relief")
    game.run(1)
    assert game.entities(name="Relief") == game.entities("buggy") != []
    assert game.entity("Relief") == game.entities("buggy")[0]
    assert game.entities(name="old faithful") == game.entities("tank")
    assert game.entities("tank", name="Relief") == []
    with pytest.raises(LookupError, match='Did you mean "relief"'):
        game.entities(name="Releif")


def test_a_written_test_finds_its_assets_from_any_folder(playtest, tmp_path, monkeypatch):
    assets = tmp_path / "project" / "assets"
    shutil.copytree(STOCK_ASSETS, assets, ignore=shutil.ignore_patterns("levels", "music", "sounds"))
    write_atomically(assets / "levels" / "mine.toml", b"format = 1\nterrain.size = [8, 8]\n")
    monkeypatch.chdir(assets.parent)
    playtest("mine", assets="assets").save_replay("match")
    assert main(["replay", "match", "--to-test", "tests/test_mine.py", "--assets", "assets"]) == 0

    monkeypatch.chdir(tmp_path)
    assets.parent.rename("moved")
    runpy.run_path("moved/tests/test_mine.py")["test_mine"]()

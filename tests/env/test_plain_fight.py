"""The quick way through a plain fight gives what ordinary ticks do, bit for bit."""

import numpy as np
import pytest

from game.sim import commands, plain_fight
from game.sim.plain_fight import PlainFight, Stage, is_plain

KINDS = {
    "gunner": {"weapons": [{"damage": 9, "reload": 0.5, "range": 4}], "shield": 10, "regeneration": 1},
    "mortar": {"weapons": [{"damage": 20, "reload": 1, "range": 9, "splash": 2, "shot_speed": 3}]},
    "skater": {"weapons": [{"damage": 2, "reload": 0.1, "range": 1}], "moves": "hover", "radius": 0.7},
}
PLAIN = {"based_on": "buggy", "abilities": [], "ranks": [], "vital": True, "health": 150}
MAP = ["." * 24] * 4 + ["..........##....~~......"] * 6 + ["." * 24] * 4


def test_it_keeps_in_step_with_ordinary_ticks_under_random_orders(playtest, tmp_path, monkeypatch):
    rows = "\n".join(MAP)
    (tmp_path / "a.toml").write_text(
        f'format = 1\nvictory = "hq"\nplayers = [{{}}, {{}}, {{}}]\nterrain.rows = """\n{rows}"""'
    )
    game = playtest(tmp_path / "a.toml", rules={name: PLAIN | kind for name, kind in KINDS.items()})
    random, stages, run = np.random.default_rng(0), set(), plain_fight._run
    monkeypatch.setattr(plain_fight, "_run", lambda *given: stages.add((result := run(*given))[0]) or result)
    game.spawn("tree", (5.5, 1.5))
    for player, x in ((1, 7), (2, 14), (3, 21)):
        for kind in KINDS:
            game.spawn_many(kind, random.uniform((x - 1, 4), (x + 1, 10), (5, 2)), player)
    quick = game.clone()
    assert is_plain(quick.world)
    fight = PlainFight(quick.world)

    for step in range(400):
        ids = game.world.entities.id
        for player in (1, 2, 3):
            orders = [
                (it, random.integers(5), random.choice(ids), *random.uniform(0, (24, 14))) for it in ids
            ]
            command = commands.OrderEach(player, orders[step % 4 :: 4] if step % 40 < 20 else ())
            if step == 10:
                command = commands.Guard(1, ids[1:2], ids[2])
            elif step == 20:
                command = commands.Move(player, ids[1::8], (12, 2))
            game.seat(player).give(command), quick.seat(player).give(command)
        ticks = quick.tick
        fight.advance(1 + step % 9)
        game.step(quick.tick - ticks)
        assert quick.state_hash() == game.state_hash(), f"At tick {game.tick}"
    assert game.over
    assert stages == set(Stage)


@pytest.mark.parametrize(
    "change",
    [{"cloaked": True}, {"moves": "air"}, {"seats": 2}, {"category": "building"}, {"abilities": ["nitro"]}],
)
def test_a_world_with_more_in_it_is_not_plain(playtest, change):
    game = playtest(size=(8, 8), rules={"odd": PLAIN | KINDS["gunner"] | change})
    assert is_plain(game.world)
    game.spawn("odd", (4.5, 4.5))
    assert not is_plain(game.world)

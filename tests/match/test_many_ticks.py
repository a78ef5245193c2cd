"""Several ticks at once give what single ticks do, bit for bit."""

import numpy as np
import pytest

from game.sim import commands
from game.sim.tick import advance

KINDS = {
    "gunner": {"weapons": [{"damage": 9, "reload": 0.5, "range": 4}], "shield": 10, "regeneration": 1},
    "mortar": {"weapons": [{"damage": 2, "reload": 0.05, "range": 9, "splash": 2, "shot_speed": 3}]},
    "flyer": {"weapons": [{"damage": 2, "reload": 0.1, "range": 1}], "moves": "air"},
}
MAP = "\n".join(["." * 24] * 4 + ["..........##....~~......"] * 6 + ["." * 24] * 4)


def events_of(world):
    return [(each.what, each.id.tolist(), each.position.tolist()) for each in world.recent]


@pytest.mark.parametrize("fog", ["false", "true"])
def test_they_keep_in_step_under_random_orders(playtest, tmp_path, fog):
    level = (
        f'format = 1\nvictory = "hq"\nfog = {fog}\nplayers = [{{}}, {{}}, {{}}]\nterrain.rows = """\n{MAP}"""'
    )
    (tmp_path / "a.toml").write_text(level)
    rules = {name: {"based_on": "buggy", "vital": True, "health": 40} | kind for name, kind in KINDS.items()}
    game, random = playtest(tmp_path / "a.toml", rules=rules), np.random.default_rng(0)
    for player, x in ((1, 7), (2, 14), (3, 21)):
        for kind in KINDS:
            game.spawn_many(kind, random.uniform((x - 1, 4), (x + 1, 10), (3, 2)), player)
    quick = game.clone()

    for step in range(300):
        ids = game.world.entities.id
        for player in (1, 2, 3) if step % 40 < 10 else ():
            orders = [
                (it, random.integers(5), random.choice(ids), *random.uniform(0, (24, 14))) for it in ids
            ]
            command = commands.OrderEach(player, orders[step % 4 :: 4])
            if step == 5:
                command = commands.Patrol(player, ids[::4], (12, 2))
            game.seat(player).give(command), quick.seat(player).give(command)
        advance(quick.world, 1 + step % 9)
        game.step(quick.tick - game.tick)
        assert quick.state_hash() == game.state_hash(), f"At tick {game.tick}"
        assert events_of(quick.world) == events_of(game.world)
    assert len(game.events("destroyed")) > 10

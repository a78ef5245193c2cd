"""A match in full swing goes on under changed rules, and through a save and a replay."""

from game.match.reloading import reloaded
from game.sim.invariants import broken_invariant
from game.testing import Playtest
from tests.match.golden import mixed_armies
from tests.mechanics.rules import caster

BOMB = 'use = "point"\nrange = 30\nradius = 2\nshot_speed = 5\neffects = [{ status = "slow" }]'


def test_statuses_keep_their_names_and_lost_abilities_end_their_orders(world, tmp_path):
    game = world(caster(BOMB))
    mage, victim = game.spawn("mage", (5, 5)), game.spawn("dummy", (7, 5), 2)
    game.use(mage, "spell", victim)
    game.run(1.2)
    game.use(mage, "spell", (30, 5))
    game.use(mage, "spell", (45, 30), queue=True)
    game.step(2)
    path = tmp_path / "level.toml"
    text = path.read_text().replace('abilities = ["spell"]', "").replace("health = 100", "health = 300")
    path.write_text(
        text.replace("[statuses.slow]", "[statuses.first]\n[statuses.slow]").replace(
            "speed = 0.5", "speed = 0.25"
        )
    )
    game._handle.follow(reloaded(game.match))
    game.step(2)

    assert game.tick == 28 and broken_invariant(game.world) is None
    assert (victim.statuses, victim.speed, victim.health) == ({"slow"}, 1, 300)
    assert mage.idle and not len(game.world.shots)


def test_a_save_in_mid_battle_goes_on_bit_for_bit(tmp_path):
    game = mixed_armies()
    game.run(6)
    game.save(tmp_path / "battle.isosave")
    loaded = Playtest.load(tmp_path / "battle.isosave")
    assert game.world.entities.carrier.any() and (game.world.entities.statuses >= 0).any()
    for each in (game, loaded):
        each.run(8)

    assert loaded.state_hash() == game.state_hash()

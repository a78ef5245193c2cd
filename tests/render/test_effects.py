import numpy as np
import pytest

from game.render.scene import CHARRED, UNBUILT
from tests.render.studio import differs


def scene_of(game):
    game.frame()
    return game.window.match_view.renderer.shown.scene


def duel(playtest, kind="tank", apart=7):
    game = playtest(size=(32, 32), window=(320, 200), rules={"depot": {"health": 100}})
    game.hud = False
    game.camera.look(target=(16, 16), span=14)
    shooter, victim = game.spawn(kind, (20 - apart, 16.5)), game.spawn("depot", (20.5, 16.5), player=2)
    game.attack(shooter, victim)
    return game, victim


def test_the_same_match_makes_the_same_picture_whatever_was_drawn_before(playtest):
    (watched, victim), (unwatched, _) = duel(playtest), duel(playtest)
    while victim.alive:
        watched.step(4)
        watched.frame()
    unwatched.step(watched.tick)
    assert len(scene_of(watched).sprites) > 10
    np.testing.assert_array_equal(watched.screenshot(), unwatched.screenshot())


@pytest.mark.parametrize(
    ("kind", "apart", "lowest_peak"), [("buggy", 6, 0), ("walker", 9, 0), ("artillery", 13, 3)]
)
def test_a_shot_is_drawn_on_its_way(playtest, kind, apart, lowest_peak):
    game, _ = duel(playtest, kind, apart)
    game.run_until(lambda: len(game.world.shots), within=5)
    shots = game.world.shots
    game.step(int(shots.arrival_tick[0] - shots.fired_tick[0] - 1) // 2)
    x, y, z = scene_of(game).sprites["position"].T
    assert ((x > 22 - apart) & (x < 19) & (abs(y - 16.5) < 0.5) & (z > lowest_peak)).any()


def test_damage_smokes_and_death_leaves_a_wreck_and_a_scorch_that_fade(playtest):
    game, victim = duel(playtest)
    spot = game.screen_of((20.5, 16.5))
    game.run_until(lambda: victim.health < 50, within=20)
    game.stop(game.entities("tank"))
    game.remove(game.entities("tank")[0])
    game.run(3)
    assert len(scene_of(game).sprites) >= 3
    game.attack(game.spawn("tank", (13, 16.5)), victim)
    game.run_until(lambda: not victim.alive, within=20)
    game.run(7)
    scene, after = scene_of(game), game.screenshot()
    assert scene.instances["state"][-1, CHARRED] == 255
    assert len(scene.marks)
    assert game.pick(*spot).entity is None
    game.run(40)
    scene = scene_of(game)
    assert (len(scene.instances), len(scene.marks), len(scene.sprites)) == (1, 0, 0)
    assert differs(after, game.screenshot()).sum() > 200


def test_a_fight_in_the_fog_shows_nothing(playtest, tmp_path):
    path = tmp_path / "three.toml"
    path.write_text(
        "format = 1\nfog = true\n[terrain]\nsize = [64, 64]\n[[players]]\n"
        + '[[players]]\ncontrol = "none"\n' * 2
    )
    game = playtest(path, window=(320, 200))
    game.spawn("buggy", (4, 4))
    game.attack(game.spawn("tank", (50, 50), player=2), victim := game.spawn("buggy", (55, 50), player=3))
    while victim.alive:
        game.step(5)
        scene = scene_of(game)
        assert (len(scene.instances), len(scene.marks), len(scene.sprites)) == (1, 0, 0)


def test_construction_rises_and_mining_sparkles(playtest):
    game = playtest(size=(24, 24), window=(640, 400))
    game.set_credits(1, 1000)
    game.gather(game.spawn("harvester", (4, 4)), game.spawn("crystal", (5.5, 4.5)))
    game.build(game.spawn("harvester", (14, 11)), "depot", (14.5, 14.5))
    game.run(2)
    early = scene_of(game)
    assert (np.linalg.norm(early.sprites["position"][:, :2] - (5, 4.3), axis=1) < 1.5).any()
    game.run(6)
    later = scene_of(game).instances[-1]
    assert 0 < later["state"][UNBUILT] < early.instances[-1]["state"][UNBUILT]
    assert later["frames"][0] > early.instances[-1]["frames"][0]


def test_walls_join_straight_and_diagonally_and_trees_vary(playtest):
    game = playtest(size=(16, 16), window=(320, 200))
    walls = game.spawn_many("wall", [(2.5, 2.5), (3.5, 2.5), (3.5, 3.5), (4.5, 4.5), (9.5, 9.5)])
    game.spawn_many("tree", [(x + 0.5, 12.5) for x in range(8)])
    instances = scene_of(game).instances
    assert sorted(instances["position"][13:, :2].tolist()) == [[3, 2.5], [3.5, 3], [4, 4]]
    assert set(instances["id"][13:]) <= {wall.id for wall in walls}
    assert len(set(instances["angles"][5:13, 0])) == len(set(instances["stretch"][5:13, 2])) == 8

"""Which clip plays when, in a real match with the stock models."""

import numpy as np
import pytest

from game.content.models.kind_meshes import read_meshes
from game.content.models.mesh import Action
from game.sim.observation import EVERYONE
from game.view.camera import Camera
from game.view.scene_builder import SceneBuilder


class Watcher:
    """Follows a game as the window would, with no GL."""

    def __init__(self, game, player=EVERYONE):
        self.game, self.player, self.meshes = game, player, read_meshes(game.world.rules)
        self.builder = SceneBuilder(game.match.observe(player), self.meshes)
        self.lens = Camera(game.world.terrain, (64, 64)).lens

    def follow(self, entity, ticks, blends=(1.0,)):
        """Its instance at each moment; with no entity, that of a wreck."""
        found = []
        for _ in range(ticks):
            self.game.step()
            self.builder.update(self.game.match.observe(self.player))
            for blend in blends:
                instances = self.builder.build(self.lens, blend).instances
                found.append(instances[instances["id"] == (entity.id if entity else 0)])
        return np.concatenate(found)

    def playing(self, instances, slot=0):
        """Each one's action, and how far through its clip it is."""
        clips, frames = self.meshes[instances["model"][0]].poses.clips, instances["frames"][:, slot]
        started = np.where(clips["first"] <= frames[:, None], clips["first"], -1)
        actions = started.argmax(axis=1)
        return actions, (frames - clips["first"][actions]) / np.maximum(clips["steps"][actions], 1)


@pytest.mark.parametrize("speed", [1.0, 3.0])
def test_a_walk_keeps_step_with_the_ground_and_fades_in_and_out(playtest, speed):
    game = playtest(size=(24, 16), rules={"walker": {"speed": speed}})
    walker, watcher = game.spawn("walker", (4, 8)), Watcher(game)
    assert (watcher.playing(watcher.follow(walker, 5))[0] == Action.IDLE).all()
    game.move(walker, (4 + 1.5 * speed, 8))
    seen = watcher.follow(walker, 60, blends=(0.3, 1.0))
    actions, phases = watcher.playing(seen)
    walking = np.flatnonzero(actions == Action.MOVE)
    loops, stride = np.unwrap(phases[walking], period=1), watcher.meshes[seen["model"][0]].poses.stride
    assert np.ptp(seen["position"][walking, 0]) > speed
    assert np.ptp(seen["position"][walking, 0] - loops * stride) < 0.03

    for first, left_behind in ((walking[0], Action.IDLE), (walking[-1] + 1, Action.MOVE)):
        shares = seen["frames"][first : first + 10, 2]
        assert shares[0] > 0.85 and shares[-1] == 0 and (np.diff(shares) <= 0).all()
        assert watcher.playing(seen[first : first + 1], slot=1)[0] == left_behind
    assert actions[-1] == Action.IDLE


def test_an_attack_plays_once_for_each_shot_and_does_not_stop_the_legs(playtest):
    game = playtest(size=(32, 16), rules={"hq": {"health": 1e6}})
    walker, watcher = game.spawn("walker", (4, 8)), Watcher(game)
    game.spawn("hq", (10.5, 12.5), player=2)
    actions, phases = watcher.playing(watcher.follow(walker, 90))
    starts = (actions == Action.ATTACK) & (phases < 0.2) & (np.diff(phases, prepend=1) < 0)
    assert starts.sum() == len(game.events("fired")) > 1
    game.move(walker, (16, 8))
    actions, _ = watcher.playing(watcher.follow(walker, 70)[15:])
    assert set(actions) == {Action.MOVE, Action.MOVING_ATTACK}


@pytest.mark.parametrize("player", [1, 2])
def test_miners_and_builders_work_and_a_site_follows_its_progress(playtest, player):
    game = playtest(size=(24, 24), fog=False)
    game.set_credits(1, 1000)
    miner, builder, idler = game.spawn_many("harvester", [(4, 4), (14, 12), (20, 4)])
    game.gather(miner, game.spawn("crystal", (5.5, 4.5)))
    site, watcher = game.build(builder, "depot", (14.5, 14.5)), Watcher(game, player)
    watcher.follow(miner, 25)
    for unit, action in ((miner, Action.WORK), (builder, Action.WORK), (idler, Action.IDLE)):
        assert set(watcher.playing(watcher.follow(unit, 12))[0]) == {action}
    seen = watcher.follow(site, 1)
    assert np.concatenate(watcher.playing(seen)) == pytest.approx(
        [Action.BUILD, game.world.entities.progress[-1]], abs=1e-4
    )
    assert not seen["stretch"].any()


def test_a_building_works_while_it_trains_and_only_its_own_side_can_tell(playtest):
    for player, action in ((1, Action.WORK), (2, Action.IDLE)):
        game = playtest(size=(16, 16), fog=False)
        game.set_credits(1, 1000)
        hq, watcher = game.spawn("hq", (8.5, 8.5)), Watcher(game, player)
        game.train(hq, "harvester")
        assert watcher.playing(watcher.follow(hq, 8))[0][-1] == action


def test_a_death_plays_once_from_where_it_stood_and_its_last_frame_sinks_away(playtest):
    game = playtest(size=(24, 16))
    victim = game.spawn("harvester", (8, 8), player=2, facing=90)
    game.set_health(victim, 1)
    game.spawn("tank", (4, 8))
    watcher = Watcher(game)
    wreck = watcher.follow(None, 340)
    actions, phases = watcher.playing(wreck)
    assert set(actions) == {Action.DEATH}
    assert phases[0] < 0.1 and (np.diff(phases) >= 0).all() and (phases[60:] == 1).all()
    assert wreck["angles"][:, 0] == pytest.approx(np.pi / 2, abs=0.01)
    assert wreck["position"][100, 2] == 0
    assert wreck["position"][-1, 2] < -0.95 * watcher.meshes[wreck["model"][0]].wreck_height
    assert len(wreck) < 300

"""While the camera is still, the ground's picture is kept. A frame that keeps nothing is the truth."""

from dataclasses import replace

import numpy as np
import pytest

from game.render.biomes import BIOMES
from game.render.daylight import DAYLIGHTS
from game.render.gl.objects import Framebuffer, Target
from game.render.gl.programs import Programs
from game.render.passes.land import LandPass
from game.render.terrain.mesh import TerrainMesh
from tests.render.studio import plain, rugged


def changes(stage):
    """Makes each change in turn, and yields the scene's fields."""
    random, models = (
        np.random.default_rng(0),
        stage.pose(["tank", "tree", "boulder"], [(30, 30), (33, 31), (36, 36)]),
    )
    scene = {"instances": models, "seconds": 60.0}
    yield scene
    for _ in range(6):
        scene["seconds"] += 0.07
        yield scene
    scene["sight"] = np.full((64, 64), 2, np.uint8)
    yield scene
    for x, y in [(29, 20), (30, 40), (33, 29), (34, 34), *random.integers(12, 52, (4, 2))]:
        scene["sight"] = scene["sight"].copy()
        scene["sight"][y, x] = 0
        yield scene
    scene["instances"] = models[:1]
    yield scene
    heights = stage.terrain.heights.copy()
    heights[28:34, 28:34] += 2
    stage.terrain = replace(stage.terrain, heights=heights)
    yield scene
    stage.camera.shift(0.3, 0)
    yield scene
    for change in (
        {"sight": None},
        {"biome": BIOMES["desert"]},
        {"daylight": DAYLIGHTS["night"]},
        {"daylight": replace(DAYLIGHTS["noon"], elevation=30.0)},
    ):
        scene |= change
        yield scene
    stage.target.release()
    stage.target, stage.camera.size = Framebuffer((130, 100)), (130, 100)
    yield scene


@pytest.mark.parametrize("perspective", [False, True])
def test_a_kept_picture_is_the_same_as_a_fresh_one_after_any_change(studio, monkeypatch, perspective):
    land = replace(rugged(64), water_level=None)  # Chunks near water, as by its pond, are never kept.
    kept, fresh = (studio(land, target=(32, 32), span=40, perspective=perspective) for _ in range(2))
    monkeypatch.setattr(fresh.renderer._colour._land, "_kept_for", lambda *_: None)
    for step, (one, other) in enumerate(zip(changes(kept), changes(fresh), strict=True)):
        truth = fresh.draw(**other)
        for _ in range(2):
            np.testing.assert_array_equal(kept.draw(**one), truth, f"step {step}")


def test_a_still_camera_redraws_a_quarter_of_the_ground_a_tick(studio, monkeypatch):
    stage, drawn, draw = studio(plain(64), span=120), [], TerrainMesh.draw
    monkeypatch.setattr(
        TerrainMesh, "draw", lambda self, chunks, view: drawn.append(len(chunks)) or draw(self, chunks, view)
    )
    for seconds in (0.0, 0.0, 0.0, 0.05, 0.1):
        stage.draw(seconds=seconds)
    assert drawn == [16, 16, 0, 4, 4]


def test_a_reloaded_shader_repaints_the_kept_ground(studio):
    stage = studio(plain(32), span=8)
    programs = stage.renderer._programs = Programs()
    before = [stage.draw() for _ in range(2)][-1]
    programs._sources["ground.frag"] = programs._sources["ground.frag"].replace("0.975", "0.5")
    programs._compiled.clear()
    assert stage.draw().mean() < 0.7 * before.mean()


def test_a_window_gets_the_same_picture_through_a_stand_in(studio, monkeypatch):
    stage, started, start = studio(rugged(32), span=20), [], LandPass.draw
    monkeypatch.setattr(LandPass, "draw", lambda *them: started.append(start(*them)) or started[-1])
    tanks, real = stage.pose(["tank"], [(16, 16), (20, 18)]), stage.target
    truth = stage.draw(instances=tanks)
    stage.target = Target(real.size)
    stage.target.id = real.id
    stage.draw()
    np.testing.assert_array_equal(stage.draw(instances=tanks), truth)
    assert started[0] is None and started[-1] not in (None, real)
    stage.target = real

"""A unit among thousands is drawn as an impostor. Its own full mesh, alone, is the truth to compare with."""

from dataclasses import replace

import numpy as np
import pytest

from game.content.models.mesh import Action
from game.render.gl.objects import Framebuffer, gl
from game.render.models import impostors
from game.render.models.batches import Models
from game.render.models.culling import IMPOSTOR
from game.render.passes.picking import draw_ids
from game.render.quality import PRESETS
from game.render.terrain.overlays import NO_FOG
from tests.render.studio import plain, rugged, stock

VEHICLES = ["harvester", "buggy", "tank", "artillery", "walker"]
THIN_LIMBED = ["weaver", "lobber", "matriarch", "skitter"]
SIZE = (420, 300)


def ids_of(stage):
    target, ids = Framebuffer(SIZE, (gl.GL_R32UI,)), np.empty(SIZE[::-1], np.uint32)
    draw_ids(stage.renderer.shown, stage.camera.lens.matrix)
    gl.glReadPixels(0, 0, *SIZE, gl.GL_RED_INTEGER, gl.GL_UNSIGNED_INT, ids.ctypes.data)
    target.release()
    return ids


def in_action(stage, points, seed=0, kinds=VEHICLES):
    """Each kind by turns, facing and aiming anywhere, somewhere in one of its clips."""
    random, units = np.random.default_rng(seed), stage.pose(kinds, points)
    units["angles"] = random.uniform(0, 7, (len(units), 2))
    actions = random.choice([Action.IDLE, Action.MOVE, Action.MOVE, Action.ATTACK, Action.WORK], len(units))
    for model in np.unique(units["model"]):
        rows = np.flatnonzero(units["model"] == model)
        clips = stage.renderer.meshes[model].poses.clips[actions[rows]]
        units["frames"][rows, 0] = clips["first"] + random.random(len(rows)) * clips["steps"]
    return units


def watched_among_5000(stage, kinds=VEHICLES):
    """25 units that stand clear of each other, and all with them: the rest are heaped in a corner."""
    watched = in_action(stage, np.mgrid[8:25:4, 8:25:4].reshape(2, -1).T, kinds=kinds)
    heap = np.resize(watched, 4975)
    heap["position"], heap["id"] = stage.pose(["tank"], [(27, 19)])["position"], 99
    return watched, np.concatenate([watched, heap])


def draw_in_full(stage, monkeypatch, units):
    with monkeypatch.context() as patch:
        name = stage.renderer.quality
        patch.setitem(PRESETS, name, replace(PRESETS[name], pixels_per_cluster=0))
        picture = stage.draw(instances=units)
        assert not stage.renderer.shown.bodies.shapes.any()
        return picture, ids_of(stage)


@pytest.mark.parametrize(
    ("terrain", "look", "kinds"),
    [
        (plain, {"span": 21}, VEHICLES),
        (plain, {"span": 21}, THIN_LIMBED),
        (rugged, {"span": 16, "yaw": 200, "pitch": 58, "perspective": True}, VEHICLES),
    ],
)
def test_a_unit_keeps_its_outline_and_colours_among_5000(studio, monkeypatch, terrain, look, kinds):
    stage = studio(terrain(32), SIZE, target=(16, 16), **look)
    watched, everyone = watched_among_5000(stage, kinds)
    true_picture, alone = draw_in_full(stage, monkeypatch, watched)
    picture, crowded = stage.draw(instances=everyone), ids_of(stage)
    shapes = stage.renderer.shown.bodies.shapes
    assert len(shapes) > 4990 and (shapes == IMPOSTOR).all()

    for kind in kinds:
        ids = watched["id"][watched["model"] == stage.rules.index(kind)]
        one, other = (np.isin(each, ids) & (crowded != 99) for each in (alone, crowded))
        assert one.sum() > 150
        assert (one & other).sum() / (one | other).sum() >= 0.85, kind
        assert np.abs(picture[other].mean(axis=0) - true_picture[one].mean(axis=0)).max() < 12, kind


@pytest.mark.parametrize("quality", ["medium", "high"])
def test_a_gpu_draws_meshes_while_it_can_afford_them_and_never_coarse_ones(studio, quality):
    stage = studio(plain(32), SIZE, target=(16, 16), span=21)
    watched, everyone = watched_among_5000(stage)
    models, programs = Models(stage.renderer.meshes), stock()[2]
    for units, shapes in ((watched, {0, 1}), (np.resize(everyone, 20_000), {0, 1, IMPOSTOR})):
        batch, _ = models.batches(units, stage.camera.lens, PRESETS[quality], NO_FOG, programs=programs)
        assert max(shapes) in set(batch.shapes) <= shapes
    models.release()


def test_a_full_atlas_draws_the_same_picture_as_an_empty_one(studio):
    stage = studio(rugged(32), SIZE, target=(16, 16), span=24, perspective=True)
    points = np.random.default_rng(0).uniform(6, 26, (2500, 2))
    first = stage.draw(instances=in_action(stage, points[:200]))
    atlas = stage.renderer.shown.bodies.models.impostors
    keys = atlas._keys.copy()
    for seed in range(1, 4):
        stage.draw(instances=in_action(stage, points, seed))
    assert (atlas._keys >= 0).sum() == impostors.ACROSS**2
    assert not np.isin(keys[keys >= 0], atlas._keys).all()
    np.testing.assert_array_equal(stage.draw(instances=in_action(stage, points[:200])), first)

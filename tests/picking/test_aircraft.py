"""An aircraft is picked where it is drawn."""

import numpy as np
import pytest

from game.content.levels.terrain import Terrain
from tests.render.studio import plain, rugged
from tests.ui.fields import WINDOW, project


def placed(mesh, instance):
    """Its triangles in the world: turned to its heading, and leaning so that its floor has its slope."""
    heading, slope = instance["angles"][0], instance["slope"].astype(float)
    ahead = np.array([np.cos(heading), np.sin(heading), 0])
    ahead[2] = ahead[:2] @ slope
    up = np.array([*-slope, 1])
    axes = np.array([ahead, np.cross(up, ahead), up])
    return (mesh.points @ (axes / np.linalg.norm(axes, axis=1)[:, None]) + instance["position"]).reshape(
        -1, 3, 3
    )


def first_hit(triangles, ids, lens, x, y):
    """By solving for where the pixel's ray crosses each triangle."""
    near, far = (
        np.linalg.solve(lens.matrix, (2 * x / lens.size[0] - 1, 2 * y / lens.size[1] - 1, z, 1))
        for z in (-1, 1)
    )
    start, end = near[:3] / near[3], far[:3] / far[3]
    edges = triangles[:, 1:] - triangles[:, :1]
    system = np.concatenate([edges, np.broadcast_to(start - end, (len(edges), 1, 3))], axis=1).transpose(
        0, 2, 1
    )
    u, v, distance = np.linalg.solve(system, (start - triangles[:, 0])[..., None])[..., 0].T
    hits = np.flatnonzero((u >= 0) & (v >= 0) & (u + v <= 1))
    return int(ids[hits[distance[hits].argmin()]]) if len(hits) else 0


@pytest.mark.parametrize("perspective", [False, pytest.param(True, marks=pytest.mark.long)])
def test_picks_of_banked_and_cloaked_aircraft_over_a_crowd_agree_with_ray_casting(studio, perspective):
    stage = studio(plain(32), (240, 240), target=(18.5, 18.5), span=7, perspective=perspective)
    aircraft = stage.pose(
        ["lifter", "kestrel", "lancer", "manta"], [(15, 16.5), (17, 15), (14.6, 14.8), (16.4, 16.4)]
    )
    aircraft["slope"] = (0.5, 0), (0, -0.4), (0.3, 0.3), (0, 0)
    below = stage.pose(["tank"], [(x, y) for x in (18, 19.5, 21) for y in (18, 19.5, 21)], first_id=10)
    instances = np.concatenate([aircraft, below])
    stage.draw(instances=instances, cloaked=np.array([0]))

    shapes = [placed(stage.renderer.meshes[each["model"]], each) for each in instances]
    triangles, ids = np.concatenate(shapes), instances["id"].repeat([len(each) for each in shapes])
    pixels = np.mgrid[40:200:8, 40:200:8].reshape(2, -1).T
    truth = np.array([first_hit(triangles, ids, stage.camera.lens, x + 0.5, y + 0.5) for x, y in pixels])
    picked = np.array([stage.renderer.pick(x, y).entity or 0 for x, y in pixels])
    assert {0, 1, 2, 3, 4} < set(truth.tolist())
    assert (picked != truth).sum() <= 2  # GL snaps corners to a grid, so a ray along an edge may differ.


def test_an_aircraft_clears_every_cliff_and_lake_and_never_jumps(studio):
    land = rugged(48)
    heights = land.heights.copy()
    heights[20:23, 30:33] += 6
    stage = studio(Terrain(heights, land.surfaces, 1.5))
    for line in range(0, 49, 3):
        points = np.column_stack([np.linspace(0, 48, 481), np.full(481, line)])
        flown = stage.pose(["lancer"], points)["position"][:, 2]
        assert (flown[::10] - np.maximum(heights[line], 1.5)).min() > 3
        assert np.abs(np.diff(flown)).max() < 0.15 < np.abs(np.diff(heights[21])).max() / 10


def test_a_click_a_box_and_a_bar_are_at_the_aircraft_and_not_at_its_shadow(playtest):
    game = playtest(size=(32, 32), window=WINDOW)
    game.hud = False
    game.camera.look(target=(17, 17), span=12)
    lifter = game.spawn("lifter", (16, 16))
    shadow, body = project(game, (16, 16, 0)), project(game, (16, 16, 4.2))
    game.click(*shadow)
    assert game.selection == []
    game.drag(shadow - 25, shadow + 25)
    assert game.selection == []
    game.drag(body - 25, body + 25)
    assert game.selection == [lifter]
    game.frame()
    x, y = game.window.match_view.labels[lifter.id]
    assert abs(x - body[0]) < 2 and 0 < y - body[1] < 40
    game.click(*shadow)
    game.click(*body)
    assert game.selection == [lifter]

import math

import numpy as np
import pytest

from game.geometry import rays
from game.geometry.frustum import boxes_in_view, side_planes, spheres_in_view
from game.geometry.heightfield import hit_heightfield
from game.geometry.projection import Lens, clamp_to_border, orthographic, perspective, view_axes, view_matrix
from game.geometry.rays import Ray

BASE, TOP = np.array([-0.8, 0.2, -0.9]), np.array([0.7, -0.3, 1.1])
STEPS = np.linspace(0, 12, 12_001)


def tapered(points, base_radius, top_radius):
    share = (points - BASE) @ (TOP - BASE) / math.dist(TOP, BASE) ** 2
    across = np.linalg.norm(points - BASE - share[:, None] * (TOP - BASE), axis=1)
    return (share >= 0) & (share <= 1) & (across <= base_radius + share * (top_radius - base_radius))


SHAPES = {
    "plane": (lambda ray: rays.hit_plane(ray, BASE, TOP), lambda points: (points - BASE) @ TOP < 0),
    "box": (
        lambda ray: rays.hit_box(ray, (-1, -0.5, -1), (1, 1, 0.7)),
        lambda points: ((points > (-1, -0.5, -1)) & (points < (1, 1, 0.7))).all(axis=1),
    ),
    "sphere": (
        lambda ray: rays.hit_sphere(ray, BASE, 1.3),
        lambda points: np.linalg.norm(points - BASE, axis=1) < 1.3,
    ),
    "cylinder": (
        lambda ray: rays.hit_cylinder(ray, BASE, TOP, 0.8),
        lambda points: tapered(points, 0.8, 0.8),
    ),
    "cone": (lambda ray: rays.hit_cone(ray, BASE, TOP, 1.2), lambda points: tapered(points, 1.2, 0)),
}


def random_rays(count):
    random = np.random.default_rng(5)
    for index in range(count):
        origin = random.uniform(-2.5, 2.5, 3)
        direction = random.uniform(-1.5, 1.5, 3) - origin
        direction[index % 3] *= index % 4 > 0  # Some run along the shapes' faces.
        yield Ray(origin, direction / np.linalg.norm(direction))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_hit_is_where_a_march_first_crosses_the_surface(shape):
    hit, inside = SHAPES[shape]
    outcomes = set()
    for ray in random_rays(150):
        within = inside(ray.origin + STEPS[:, None] * ray.direction)
        crossings, distance = np.flatnonzero(within != within[0]), hit(ray)
        if len(crossings):
            assert distance == pytest.approx(STEPS[crossings[0]], abs=0.002)
        else:
            assert distance is None or distance > STEPS[-1]
        outcomes.add(distance is None)
    assert outcomes == {True, False}


def test_a_ray_meets_the_nearest_triangle_of_a_heightfield():
    heights = np.random.default_rng(2).uniform(0, 2, (6, 8)).astype(np.float32)
    corners = np.dstack([*np.meshgrid(np.arange(8), np.arange(6)), heights])
    south_west, north_east = corners[:-1, :-1].reshape(-1, 3), corners[1:, 1:].reshape(-1, 3)
    first = np.tile(south_west, (2, 1))
    second = np.concatenate([corners[:-1, 1:].reshape(-1, 3), north_east]) - first
    third = np.concatenate([north_east, corners[1:, :-1].reshape(-1, 3)]) - first
    hits = 0
    for aimed in random_rays(200):
        ray = Ray(aimed.origin * 1.5 + (3.5, 2.5, 6), aimed.direction * (1, 1, -np.sign(aimed.direction[2])))
        if not ray.direction[2]:
            continue
        system = np.stack([second, third, np.broadcast_to(-ray.direction, first.shape)], axis=2)
        u, v, distance = np.linalg.solve(system, (ray.origin - first)[..., None])[..., 0].T
        met = (
            (u >= 0)
            & (v >= 0)
            & (u + v <= 1)
            & (distance >= 0)
            & (np.cross(second, third) @ ray.direction < 0)
        )
        expected = pytest.approx(distance[met].min(), abs=1e-6) if met.any() else None
        assert hit_heightfield(ray, heights, 0, 2) == expected
        hits += met.any()
    assert hits > 15


@pytest.fixture(params=[orthographic(20, 1.6, 0, 200), perspective(0.7, 1.6, 1, 200)], ids=["flat", "deep"])
def lens(request):
    return Lens(view_matrix(np.array([-20.0, -20, 25]), view_axes(45, 40)), request.param, (800, 500))


def test_a_pixels_ray_projects_back_to_it(lens):
    for pixel in [(0, 0), (799.5, 3), (123.4, 456.7)]:
        points = np.array([lens.ray(*pixel).at(distance) for distance in (1, 30, 150)])
        assert np.allclose(lens.project(points)[0], pixel)


def test_culling_keeps_all_that_is_on_screen_and_little_else(lens):
    points = np.random.default_rng(1).uniform(-30, 30, (2000, 3)) * (1, 1, 0.1)
    shown = set(np.flatnonzero(lens.on_screen(*lens.project(points))))
    planes = side_planes(lens.matrix)
    spheres = np.vstack([points.T, np.full(len(points), 0.1)]).astype(np.float32, order="C")
    boxes = np.stack([points - 0.1, points + 0.1], axis=1).astype(np.float32)
    for kept in (spheres_in_view(planes, spheres), boxes_in_view(planes, boxes)):
        assert shown <= set(kept)
        assert len(kept) < 1.1 * len(shown) < len(points)


def test_a_point_behind_the_eye_clamps_to_the_side_it_is_on():
    lens = Lens(
        view_matrix(np.array([0.0, 0, 5]), view_axes(90, 10)), perspective(0.7, 1.6, 1, 200), (800, 500)
    )
    pixels, depth = lens.project(np.array([(40.0, -3, 5), (-40.0, -3, 5)]))
    assert (depth < 0).all()
    assert clamp_to_border(pixels, (0, 0), (800, 500))[0][:, 0] == pytest.approx([800, 0])

"""The stock models, as the game loads, scales and poses them."""

import itertools
import runpy

import numpy as np
import pytest
from PIL import Image, ImageDraw

from game.content.files.sources import STOCK_ASSETS, MemorySource
from game.content.levels.level import OpeningView
from game.content.levels.scenario import open_scenario
from game.content.models.kind_meshes import read_mesh
from game.content.models.mesh import TEAM, TURRET, Action, skinned
from game.geometry.projection import view_axes

RULES = open_scenario("tutorial", STOCK_ASSETS).rules
UNITS = [name for name, kind in RULES.kinds.items() if kind.mobile]
BUILDINGS = [name for name, kind in RULES.kinds.items() if kind.category == "building"]
ARMED = [name for name, kind in RULES.kinds.items() if kind.arsenal]
CASTERS = ["mender", "uplink", "weaver"]
"""Unarmed, but their attack clip shows an ability."""
LIVING = [name for name, kind in RULES.kinds.items() if kind.faction == "brood"]
FLYING = [name for name in UNITS if RULES.kinds[name].moves == "air"]
LEGGED = [name for name in UNITS if name in LIVING and name not in FLYING]
DRIVEN = [name for name in UNITS if RULES.kinds[name].moves == "ground" and RULES.kinds[name].speed]
LOOPS = (Action.IDLE, Action.MOVE, Action.WORK)
YAWS = range(0, 360, 45)

# Measured in version 0.1.
OLD_SPANS = {
    "dust_crown": 28,
    "four_shores": 28,
    "last_light": 34,
    "mass_battle": 38,
    "tutorial": 22,
    "two_fords": 28,
    None: 40,
}
OLD_TANK_AREA = 1.555
"""Square metres on the screen, from the default pitch."""


def mesh_of(name):
    return read_mesh(RULES.kinds[name], RULES.model_sources[name])


def vertices_of(name):
    return mesh_of(name).levels[0].ravel()


def turret_of(name):
    return vertices_of(name)["traits"][:, TURRET] > 0


def frames(name, action):
    """(frames, vertices, 3), or no frames if there is no such clip."""
    poses = mesh_of(name).poses
    first, steps, _ = poses.clips[action].tolist()
    return skinned(vertices_of(name), poses.bones[first : first + steps + bool(steps)])


def outline(points, pixels_per_metre, side=256):
    picture = Image.new("1", (side, side))
    draw = ImageDraw.Draw(picture)
    for corners in (points[:, :2] * pixels_per_metre + side / 2).reshape(-1, 6).tolist():
        draw.polygon(corners, fill=1)
    return np.array(picture)


def from_camera(name, yaw):
    """Across, up and away from the default camera, about the model's middle."""
    points = mesh_of(name).points @ view_axes(yaw, 35.264).T
    return points - (points.min(axis=0) + points.max(axis=0)) / 2


def nearest_triangles(points, side=40):
    """The triangle that each covered point of a grid shows, by a depth test."""
    grid = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].reshape(2, -1) * np.abs(points[:, :2]).max()
    corners = points.reshape(-1, 3, 3).astype(float)
    flat = np.concatenate([corners[..., :2], np.ones((len(corners), 3, 1))], axis=2).transpose(0, 2, 1)
    rows = np.flatnonzero(np.abs(np.linalg.det(flat)) > 1e-9)
    weights = np.linalg.inv(flat[rows]) @ np.vstack([grid, np.ones(side * side)])
    depths = np.where((weights >= 0).all(axis=1), (weights * corners[rows, :, 2:]).sum(axis=1), np.inf)
    return rows[depths.argmin(axis=0)[np.isfinite(depths.min(axis=0))]]


@pytest.mark.parametrize("name", UNITS)
def test_nine_tenths_of_a_unit_lie_inside_its_collision_circle(name):
    circle = np.hypot(*np.mgrid[-128:128, -128:128]) <= 70
    pivot, turret = mesh_of(name).pivot, turret_of(name)
    for action in (*LOOPS, Action.ATTACK):
        some = frames(name, action)[:: 15 if action == Action.MOVE else 40]
        for points, aim in itertools.product(some, np.radians([0, 90, 135, 180])):
            flat, cos, sin = points[:, :2].copy(), np.cos(aim), np.sin(aim)
            flat[turret] = (flat[turret] - pivot) @ [(cos, sin), (-sin, cos)] + pivot
            covered = outline(flat, 70 / RULES.kinds[name].radius)
            assert (covered & circle).sum() >= 0.9 * covered.sum(), action


def test_a_tank_is_as_large_on_each_opening_screen_as_when_it_overhung_its_circle():
    area = np.mean([outline(from_camera("tank", yaw), 200, 512).sum() for yaw in YAWS]) / 200**2
    for level, old_span in OLD_SPANS.items():
        view = open_scenario(level, STOCK_ASSETS).level.view if level else OpeningView(target=[0, 0])
        assert area / view.span**2 >= OLD_TANK_AREA / old_span**2, level


@pytest.mark.parametrize("name", UNITS + BUILDINGS)
def test_team_colour_is_an_accent_that_shows_from_every_side(name):
    painted = mesh_of(name).levels[0]["traits"][:, 0, TEAM] > 0
    for yaw in (0, 45, 135, 270):
        share = painted[nearest_triangles(from_camera(name, yaw))].mean()
        assert (0.15 if name in UNITS else 0.08) < share < 0.45, yaw


def test_no_two_units_share_a_silhouette():
    shapes = {name: np.array([outline(from_camera(name, yaw), 60) for yaw in YAWS]) for name in UNITS}
    for (one, first), (other, second) in itertools.combinations(shapes.items(), 2):
        assert (first & second).sum() / (first | second).sum() < 0.7, (one, other)


@pytest.mark.parametrize("name", UNITS + BUILDINGS)
def test_a_model_has_a_clip_for_all_that_it_does_and_each_shows(name):
    kind = RULES.kinds[name]
    makers = {each.built_at for each in (*RULES.kinds.values(), *RULES.upgrades.values())}
    wanted = {
        Action.IDLE: not kind.in_lines,
        Action.MOVE: kind.speed > 0,
        Action.ATTACK: name in {*ARMED, *CASTERS} - {"sapper_mine"},
        Action.WORK: name in makers,
        Action.DEATH: True,
        Action.BUILD: not kind.mobile,
    }
    for action, present in wanted.items():
        points = frames(name, action)
        assert (len(points) > 0) == present, action
        if present:
            assert np.ptp(points, axis=0).max() > 0.05, action
        if present and action not in (Action.DEATH, Action.BUILD):
            assert np.abs(points[-1] - points[0]).max() < 1e-3, f"{action.name} would jump as it ends"


@pytest.mark.parametrize("name", [name for name in DRIVEN if name not in LEGGED])
def test_what_touches_the_ground_does_not_slide(name):
    points, stride = frames(name, Action.MOVE), mesh_of(name).poses.stride
    step = stride / (len(points) - 1)
    touching = np.maximum(points[1:, :, 2], points[:-1, :, 2]) < points[..., 2].min(axis=1).max() + 0.006
    slips = np.diff(points[..., 0], axis=0) + step
    assert touching.any(axis=1).mean() > 0.5
    assert np.abs(slips[touching]).mean() < 0.08 * step


def test_a_planted_foot_stays_put_and_the_walker_always_stands_on_two():
    points, stride = frames("walker", Action.MOVE), mesh_of("walker").poses.stride
    points[..., 0] += np.linspace(0, stride, len(points))[:, None]
    rest, feet_down = mesh_of("walker").points, 0
    for ahead, left in itertools.product((1, -1), repeat=2):
        sole = points[:, (rest[:, 2] < 1e-3) & (rest[:, 0] * ahead > 0) & (rest[:, 1] * left > 0)]
        planted = sole[..., 2].max(axis=1) < 1e-3
        assert np.abs(np.diff(sole, axis=0)[planted[1:] & planted[:-1]]).max() < 1e-3
        assert sole[..., 2].min() > -1e-3
        assert sole[..., 2].max() > 0.2
        feet_down += planted
    assert feet_down.min() >= 2


@pytest.mark.parametrize("name", LEGGED)
def test_each_foot_of_a_creature_stays_put_while_it_is_down_and_one_always_is(name):
    points, stride = frames(name, Action.MOVE), mesh_of(name).poses.stride
    points[..., 0] += np.linspace(0, stride, len(points))[:, None]
    on_the_ground = np.flatnonzero(mesh_of(name).points[:, 2] < 1e-3)
    feet = points[
        :, on_the_ground[np.unique(mesh_of(name).points[on_the_ground], axis=0, return_index=True)[1]]
    ]
    planted = np.maximum(feet[1:, :, 2], feet[:-1, :, 2]) < 1e-3
    assert feet.shape[1] in (4, 6)
    assert planted.any(axis=0).all() and planted.any(axis=1).all()
    assert np.abs(np.diff(feet, axis=0)[planted]).max() < 1e-3
    assert points[..., 2].min() > -1e-3
    assert feet[..., 2].max(axis=0).min() > 0.1 * RULES.kinds[name].radius


@pytest.mark.parametrize("name", LEGGED)
def test_a_stride_lasts_several_frames_at_full_speed(name):
    assert 30 * mesh_of(name).poses.stride / RULES.kinds[name].speed > 3.5


@pytest.mark.parametrize("name", [name for name in FLYING if name in LIVING])
def test_a_flying_creature_beats_its_wings_or_its_bell_whatever_it_does(name):
    for action in (Action.IDLE, Action.MOVE, *[Action.ATTACK] * (name in ARMED)):
        points = frames(name, action)
        outermost = points[:, mesh_of(name).points[:, 1].argmax()]
        # The width changes only if something bends: a body that bobs or pitches keeps it.
        assert np.ptp(outermost[:, 1]) > 0.02 * RULES.kinds[name].radius, action


@pytest.mark.parametrize("name", [name for name in ARMED if name in LIVING])
def test_a_creature_strikes_at_once(name):
    points = frames(name, Action.ATTACK)
    moved = np.linalg.norm(points - points[0], axis=2).max(axis=1)
    assert moved[: len(moved) // 3].max() > max(0.15 * RULES.kinds[name].extent, 0.8 * moved.max())


@pytest.mark.parametrize("name", [name for name in ARMED if name not in {*LIVING, "lancer", "sapper_mine"}])
def test_a_gun_recoils_at_once(name):
    points = frames(name, Action.ATTACK)[:, turret_of(name)]
    muzzle = points[:, points[0, :, 0].argmax(), 0]
    assert muzzle[0] - muzzle.min() > 0.15 * RULES.kinds[name].extent
    assert muzzle.argmin() < len(muzzle) / 3


@pytest.mark.parametrize("name", UNITS + BUILDINGS)
def test_a_wreck_lies_still_on_the_ground(name):
    points, extent = frames(name, Action.DEATH), RULES.kinds[name].extent
    assert np.abs(points[-1] - points[-2]).max() < 0.06 * extent
    assert points[-1, :, 2].min() < 0.01
    assert (points[-1, :, 2] < -0.1 * extent).mean() < 0.1


@pytest.mark.parametrize("name", ["walker", "artillery", *BUILDINGS])
def test_what_is_tall_comes_down(name):
    points = frames(name, Action.DEATH)
    assert points[-1, :, 2].max() < 0.75 * points[0, :, 2].max()


def test_a_buggy_ends_on_its_back():
    before, after = frames("buggy", Action.DEATH)[[0, -1]][:, ~turret_of("buggy"), 2]
    assert np.corrcoef(before, after)[0, 1] < -0.3


def test_a_tank_loses_its_turret():
    turret = frames("tank", Action.DEATH)[:, turret_of("tank")]
    assert turret[..., 2].min(axis=1).max() > 1
    assert np.hypot(*turret[-1, :, :2].mean(axis=0)) > RULES.kinds["tank"].radius
    assert turret[-1, :, 2].min() < 0.01


@pytest.mark.parametrize("name", BUILDINGS)
def test_a_building_rises_in_stages_to_its_finished_shape(name):
    points, finished = frames(name, Action.BUILD), mesh_of(name).points
    in_place = (np.abs(points - finished).max(axis=2) < 0.02)[:: (len(points) - 1) // 4].mean(axis=1)
    assert in_place[0] < 0.4
    assert in_place[0] < in_place[2] < in_place[-1] == 1
    assert np.abs(points[..., :2]).max() <= 1.01 * max(RULES.kinds[name].extent, finished[:, :2].max())


def test_lamps_and_crystal_give_off_light():
    for name in {*UNITS, *BUILDINGS, "crystal", "fungus", "spire"} - {"wall", "bramble"}:
        assert 0 < vertices_of(name)["emission"][:, :3].any(axis=1).mean() < 0.9, name


def test_models_stay_cheap_enough_for_crowds():
    for name, kind in RULES.kinds.items():
        of_a_unit = 700 if kind.radius > 1.5 else 480 if kind.radius >= 1 else 310
        budget = of_a_unit if kind.mobile else 720 if name in BUILDINGS else 140
        assert len(mesh_of(name).levels[0]) <= budget, name


@pytest.mark.parametrize("name", ["tank", "walker", "depot", "pine", "skitter", "thorn"])
def test_the_script_makes_the_model_that_is_shipped(monkeypatch, name):
    monkeypatch.syspath_prepend(STOCK_ASSETS / "scripts")
    script, shipped = runpy.run_path(str(STOCK_ASSETS / "scripts" / "make_models.py")), mesh_of(name)
    make = next(each for each in script["MAKERS"] if each.__name__ == name)
    made = read_mesh(RULES.kinds[name], MemorySource({f"models/{name}.glb": script["glb"](make())}))
    assert np.allclose(made.points, shipped.points, atol=1e-3)
    assert made.poses is shipped.poses or np.allclose(made.poses.bones, shipped.poses.bones, atol=1e-3)

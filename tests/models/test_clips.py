"""Skins and node animations, against skinning that is worked out here, a vertex at a time."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from trimesh.transformations import quaternion_matrix, quaternion_slerp, rotation_matrix

from game.cli.main import main
from game.content.models.clip_names import choose_clips
from game.content.models.mesh import Action, skinned
from game.content.rules.kinds import Kind
from game.render.scene import INSTANCE
from tests.models.gltf import Gltf, about, box
from tests.render.studio import differs, plain

X, Y, Z = np.eye(3)
HIP, ELBOW, TURRET, BARREL = range(4)
TRACKS = [
    (HIP, "rotation", "LINEAR", [0, 0.4, 1], [about(Z, 0), np.negative(about(Z, 25)), about(X, -20)]),
    (ELBOW, "rotation", "LINEAR", [0.2, 1], [about(Z, 0), about(Z, 130)]),
    (ELBOW, "scale", "STEP", [0, 0.5], [(1, 1, 1), (1.3, 1.5, 1.3)]),
    (BARREL, "translation", "CUBICSPLINE", [0, 1], [0 * Z, 0 * Z, 3 * Y, 2 * Z, -0.4 * Z, 0 * Z]),
]
BODY, GUN = box((-1, 0, -1), (1, 0.4, 1)), box((-0.15, -0.15, 0), (0.15, 0.15, 1.6))
ARM = np.concatenate([box((x, 0.9, -0.3), (x + 0.5, 1.3, 0.3)) for x in (-1, -0.5, 0, 0.5)])
BENDING = (ARM[:, 0] + 0.5).clip(0, 1)
"""The weight of the elbow."""
BINDS = [np.eye(4), np.eye(4)]
BINDS[0][1, 3], BINDS[1][:3, 3] = -0.5, (0, -1.1, 0)


def rigged():
    """A still body, a skinned arm, and a gun that hangs from a bone."""
    file = Gltf()
    file.add("nodes", name="hip", translation=[0, 0.5, 0], children=[ELBOW, TURRET])
    file.add("nodes", name="elbow", translation=[0, 0.6, 0])
    file.add("nodes", name="turret", translation=[-0.6, 1.1, 0.2], children=[BARREL])
    file.add("nodes", name="barrel", mesh=file.mesh(GUN))
    skin = file.add("skins", joints=[HIP, ELBOW], inverseBindMatrices=file.accessor([it.T for it in BINDS]))
    weights = np.column_stack([0 * BENDING, BENDING, 1 - BENDING, 0 * BENDING])
    arm = file.mesh(ARM, JOINTS_0=file.accessor([(0, 1, 0, 0)] * len(ARM), "uint8"), WEIGHTS_0=weights)
    file.add("nodes", mesh=arm, skin=skin, translation=[5, 5, 5])  # A skinned mesh's own place is ignored.
    file.add("nodes", mesh=file.mesh(BODY))
    for number in range(30):
        file.clip(f"Dance {number}", TRACKS[1])
    file.clip("Rig|Attack", *TRACKS)
    return file


def value_at(way, times, values, time):
    key = min(max(np.searchsorted(times, time, "right") - 1, 0), len(times) - 2)
    t = np.clip((time - times[key]) / (times[key + 1] - times[key]), 0, 1)
    if way == "STEP":
        return values[key + int(t)]
    if way == "CUBICSPLINE":
        basis = [2 * t**3 - 3 * t**2 + 1, t**3 - 2 * t**2 + t, t**3 - t**2, 3 * t**2 - 2 * t**3]
        return np.dot(basis, values[1:5])
    return quaternion_slerp(values[key], values[key + 1], t)


def true_corners(time, aim=0.0):
    """In the game's axes. The model is already 2 m across and stands on the ground."""
    nodes = rigged()["nodes"]
    for node, path, *keys in TRACKS:
        nodes[node][path] = value_at(*keys, time)

    def matrix(index):
        node = nodes[index]
        own = quaternion_matrix(np.roll(node.get("rotation", (0, 0, 0, 1)), 1))
        own[:3, :3] *= node.get("scale", 1)
        own[:3, 3] = node.get("translation", 0)
        own = own @ rotation_matrix(aim * (index == TURRET), Y)
        parents = [n for n, each in enumerate(nodes) if index in each.get("children", ())]
        return matrix(parents[0]) @ own if parents else own

    gun = [matrix(BARREL) @ (*point, 1) for point in GUN]
    hip, elbow = matrix(HIP) @ BINDS[0], matrix(ELBOW) @ BINDS[1]
    arm = [((1 - w) * hip + w * elbow) @ (*point, 1) for point, w in zip(ARM, BENDING, strict=True)]
    return np.vstack([np.array(gun + arm)[:, :3], BODY])[:, [2, 0, 1]]


def frame_at(mesh, action, share):
    first, steps, _ = mesh.poses.clips[action]
    return first + share * steps


@pytest.mark.parametrize("time", [0, 0.3, 0.5, 0.8, 1])
def test_baked_frames_put_each_vertex_where_the_specification_does(time):
    mesh = rigged().load()
    bones = mesh.poses.bones[round(frame_at(mesh, Action.ATTACK, time))]
    np.testing.assert_allclose(skinned(mesh.levels[0].ravel(), bones), true_corners(time), atol=2e-4)


def outline(stage, corners):
    """Where the triangles cover the centres of pixels."""
    picture = Image.new("1", tuple(9 * side for side in stage.target.size))
    for triangle in 9 * stage.camera.lens.project(np.add(corners, (8, 8, 0)))[0].reshape(-1, 3, 2):
        ImageDraw.Draw(picture).polygon(triangle.ravel().tolist(), 1)
    return np.asarray(picture)[4::9, 4::9]


def one_at(*frames, aim=0.0):
    instance = np.zeros(1, INSTANCE)
    instance["position"], instance["id"], instance["angles"] = (8, 8, 0), 7, (0, aim)
    instance["frames"], instance["colour"] = frames, (255, 0, 255, 255)
    return instance


def magenta(picture):
    return picture[..., 0].astype(int) > 2 * picture[..., 1].astype(int) + 20


@pytest.mark.parametrize("quality", ["software", "medium"])
def test_the_picture_the_pick_and_the_shadow_share_the_pose_and_the_turret_aims_on_top(
    studio, quality, monkeypatch
):
    monkeypatch.setattr("game.render.light_map.CONTACT_SHADE", 0)
    stage, mesh = studio(plain(16), (200, 200), quality, target=(8, 8), span=7, yaw=160), rigged().load()
    stage.renderer.set_meshes([mesh])
    bare, rest, shadows = stage.draw(), outline(stage, true_corners(0)), []
    for time, aim in ((0.417, 0), (0.75, 2.0)):
        picture = stage.draw(instances=one_at(frame_at(mesh, Action.ATTACK, time), 0, 0, aim=aim))
        expected, shown = outline(stage, true_corners(time, aim)), magenta(picture)
        assert (expected ^ rest).sum() > 0.1 * expected.sum()
        assert (expected ^ shown).sum() < 0.035 * expected.sum()
        for where, entity in ((expected & shown & ~rest, 7), (rest & ~expected & ~shown, None)):
            picks = [stage.renderer.pick(x, y).entity for y, x in np.argwhere(where)[::20]]
            assert picks and picks.count(entity) >= 0.9 * len(picks)

        corners, to_sun = true_corners(time, aim), np.array(stage.renderer.shown.scene.daylight.to_sun)
        cast = outline(stage, corners - np.outer(corners[:, 2] / to_sun[2], to_sun)) & ~expected
        shadows.append((cast, differs(picture, bare) & ~expected))
    for (cast, dark), (other, _) in zip(shadows, shadows[::-1], strict=True):
        assert (cast ^ dark).sum() < 0.6 * (other ^ dark).sum()


def cart(**extras):
    """A wheel of radius 0.5 under a body that is 4 long, which the kind makes 2."""
    file, turns = Gltf(), np.linspace(0, 2 * np.pi, 24, endpoint=False)
    rim = 0.5 * np.column_stack([0 * turns, np.cos(turns), np.sin(turns)])
    disc = np.stack([0 * rim, rim, np.roll(rim, -1, axis=0)], axis=1).reshape(-1, 3)
    file.add("nodes", mesh=file.mesh(disc, {"name": "team", "doubleSided": True}), translation=[0, 0.5, 0])
    file.add("nodes", mesh=file.mesh(box((-0.01, 1.9, -2), (0.01, 2, 2))))
    spin = [about(X, 90 * quarter) for quarter in range(5)]
    file.clip("move", (0, "rotation", "LINEAR", np.linspace(0, 2, 5), spin), extras=extras)
    return file


def test_a_stride_is_the_files_or_else_what_the_wheels_roll_or_the_clip_travels():
    assert cart(stride=7).load().poses.stride == pytest.approx(3.5)
    assert cart().load().poses.stride == pytest.approx(np.pi / 2, rel=0.04)
    file = Gltf()
    file.add("nodes", mesh=file.mesh(BODY))
    file.clip("Walk", (0, "translation", "LINEAR", [0, 1], [0 * Z, 3 * Z]))
    mesh = file.load()
    assert mesh.poses.stride == pytest.approx(3)
    assert mesh.moving_reaches[0] == pytest.approx(mesh.reach, abs=1e-3)


def test_a_wheel_keeps_its_size_while_one_clip_fades_into_another(studio):
    stage, mesh = studio(plain(16), target=(8, 8), span=2, yaw=90, pitch=25), cart().load()
    stage.renderer.set_meshes([mesh])
    turned = frame_at(mesh, Action.MOVE, 0.45)
    areas = [magenta(stage.draw(instances=one_at(0, turned, share))).sum() for share in (0, 0.5, 1)]
    assert min(areas) > 0.95 * max(areas) > 500


@pytest.mark.parametrize(
    ("names", "given", "expected"),
    [
        (
            "Robot_WalkJump Robot_Running Robot_Walking Robot_Standing Robot_Idle Robot_Punch Robot_Death",
            {},
            {"IDLE": "Robot_Idle", "MOVE": "Robot_Walking", "ATTACK": "Robot_Punch", "DEATH": "Robot_Death"},
        ),
        ("2H_Melee_Idle Idle Death_A_Pose Death_A Diet", {}, {"IDLE": "Idle", "DEATH": "Death_A"}),
        ("Survey Walk Run", {"move": "run", "idle": ""}, {"MOVE": "Run"}),
        ("Take001", {}, {"MOVE": "Take001"}),
        ("build", {}, {"WORK": "build"}),
    ],
)
def test_clips_are_found_by_their_usual_names_unless_the_kind_names_them(names, given, expected):
    chosen = choose_clips(Kind.model_validate({"model": "a", "animations": given}), names.split(), "a")
    assert {action.name: name for action, name in chosen.items()} == expected


def test_check_names_the_line_of_an_unknown_clip(tmp_path, capsys):
    (tmp_path / "a.gltf").write_bytes(cart().encode())
    lines = ["format = 1", "terrain.size = [16, 16]", "[kinds.cart]", 'model = "a.gltf"', "speed = 1"]
    lines += ["[kinds.cart.animations]", 'idle = "move"', 'move = "mvoe"']
    (tmp_path / "a.toml").write_text("\n".join(lines))
    assert main(["check", str(tmp_path / "a.toml")]) == 1
    (line,) = [each for each in capsys.readouterr().out.splitlines() if "mvoe" in each]
    assert "a.toml:8: kinds.cart.animations.move" in line and 'Did you mean "move"?' in line

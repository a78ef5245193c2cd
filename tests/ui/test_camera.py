import math

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS
from game.testing.window import Window
from tests.input.macos import mac_input
from tests.ui.fields import WINDOW, hills, project, shown_text, use_controls

both_projections = pytest.mark.parametrize("perspective", [False, True])


@pytest.fixture
def hilly(playtest, tmp_path):
    game = playtest(hills(tmp_path, 128), window=(400, 260))
    game.hud = False
    game.camera.look(target=(60, 60), span=40)
    return game


def eye_of(game):
    return np.linalg.inv(game.camera.view)[:3, 3]


def test_the_default_is_true_isometric(game):
    assert (game.camera.yaw, round(game.camera.pitch, 2), game.camera.perspective) == (45, 35.26, False)
    origin = project(game, (20, 20, 0))
    lengths = [math.dist(project(game, np.add((20, 20, 0), axis)), origin) for axis in np.identity(3)]
    assert np.ptp(lengths) < 1e-6
    assert math.dist(project(game, (20, 20, 0)), project(game, (21, 19, 0))) == pytest.approx(
        2**0.5 * 300 / 24
    )


@both_projections
@pytest.mark.parametrize(("button", "modifiers"), [("middle", []), ("left", ["alt"])])
def test_a_long_pan_keeps_the_grabbed_ground_under_the_cursor(hilly, perspective, button, modifiers):
    hilly.camera.look(perspective=perspective)
    grabbed = hilly.pick(150, 100).ground
    hilly.mouse_down(150.5, 100.5, button, modifiers)
    for x, y in np.random.default_rng(1).uniform((20, 20), (380, 220), (200, 2)):
        hilly.window.move(x, y, modifiers)
        assert math.dist(project(hilly, grabbed), (x, y)) < 1


@both_projections
def test_twenty_zoom_steps_keep_the_ground_under_the_cursor(hilly, perspective):
    hilly.camera.look(perspective=perspective)
    grabbed, span = hilly.pick(310, 70).ground, hilly.camera.span
    for steps in (1, -1):
        for _ in range(20):
            hilly.window.shell.on_mouse_scroll(310.5, 70.5, 0, steps)
            hilly.window.match_view.advance(0.016)
        hilly.frame()
        assert math.dist(project(hilly, grabbed), (310.5, 70.5)) < 1
        assert (hilly.camera.span < span / 8) == (steps > 0)


@both_projections
def test_zooming_out_stops_before_the_whole_map_would_slide_from_under_the_cursor(hilly, perspective):
    hilly.camera.look(perspective=perspective)
    hilly.camera.show_all()
    grabbed, span = hilly.pick(250, 150).ground, hilly.camera.span
    for steps in (-20, 20):
        hilly.scroll(250.5, 150.5, steps)
        assert math.dist(project(hilly, grabbed), (250.5, 150.5)) < 1
        assert (hilly.camera.span > span) == (steps < 0)


@pytest.mark.parametrize("span", [10, 40, 150])
@pytest.mark.parametrize("steps", [-3, 3])
def test_a_zoom_in_perspective_changes_the_field_of_view_and_not_the_eye(hilly, span, steps):
    hilly.camera.look(span=span, perspective=True)
    eye, focal_length = eye_of(hilly), hilly.camera.projection[1, 1]
    hilly.scroll(200, 130, steps)
    assert math.dist(eye_of(hilly), eye) < 1e-3
    assert hilly.camera.projection[1, 1] / focal_length == pytest.approx(1.15**steps)


@both_projections
@pytest.mark.parametrize("button", ["middle", "right"])
def test_orbit_keeps_the_target_and_turns_the_near_ground_with_the_pointer(hilly, perspective, button):
    hilly.camera.look(perspective=perspective)
    target, near, pitch = hilly.camera.target, hilly.pick(200, 40).ground, hilly.camera.pitch
    hilly.drag((200, 40), (230, 30), button, ["alt"])
    assert hilly.camera.target == target and math.dist(project(hilly, target), (200, 130)) < 0.01
    assert project(hilly, near)[0] > 215 and hilly.camera.pitch > pitch


@both_projections
def test_free_look_keeps_the_eye_and_follows_the_pointer(hilly, perspective):
    hilly.camera.look(perspective=perspective)
    hilly.hover(200, 130)
    hilly.key_down("v")
    eye, yaw = eye_of(hilly), hilly.camera.yaw
    for x, y in [*np.random.default_rng(2).uniform(0, (400, 260), (60, 2)), (260, 130)]:
        hilly.window.move(x, y)
        assert math.dist(eye_of(hilly), eye) < 1e-6
    assert hilly.camera.perspective and hilly.camera.yaw < yaw - 5
    hilly.key_up("v")
    pose = hilly.camera.pose
    hilly.hover(20, 20)
    assert hilly.camera.pose == pose


def test_free_look_over_a_small_map_turns_as_far_as_its_edge(playtest):
    game = playtest(size=(12, 12), window=WINDOW)
    game.camera.look(target=(6, 6), perspective=True)
    game.hover(200, 150)
    game.key_down("v")
    eye = eye_of(game)
    game.hover(400, 150)
    assert 25 < game.camera.yaw < 40 and math.dist(eye_of(game), eye) < 1e-6
    assert all(-1e-6 <= each <= 12 + 1e-6 for each in game.camera.target[:2])


@pytest.mark.parametrize(
    ("key", "way"), [("left", (1, 0)), ("right", (-1, 0)), ("up", (0, -1)), ("down", (0, 1))]
)
def test_arrows_pan_along_the_screen_at_any_yaw(game, key, way):
    game.camera.look(yaw=200)
    before = project(game, (18, 18, 0))
    game.key_down(key)
    game.run(0.2)
    game.key_up(key)
    game.run(0.2)
    moved = project(game, (18, 18, 0)) - before
    assert np.allclose(moved, np.multiply(way, 66), atol=1)


def test_keys_orbit_tilt_zoom_and_reset(game):
    camera = game.camera
    for key, name, sign in (
        ("e", "yaw", 1),
        ("q", "yaw", -1),
        ("r", "pitch", 1),
        ("f", "pitch", -1),
        ("+", "span", -1),
        ("-", "span", 1),
        ("e", "yaw", 1),
    ):
        before = getattr(camera, name)
        game.press(key)
        assert (getattr(camera, name) - before) * sign > 0
    game.press("f4")
    assert camera.perspective
    game.press("backspace")
    assert (camera.yaw, camera.perspective) == (45, False)


def test_a_zoom_key_released_under_shift_does_not_stick(game):
    with mac_input(game.window.shell) as mac:
        mac.down(0x1B, "-")
        with mac.shift():
            mac.up(0x1B, "_")
    game.frame()
    span = game.camera.span
    game.run(0.5)
    assert game.camera.span == span


def test_the_screen_edge_pans_until_the_pointer_leaves(game):
    app = game.window.app
    app.settings = app.settings.model_copy(update={"edge_scroll": True})
    game.hover(WINDOW[0] - 1, 150)
    game.run(0.2)
    assert project(game, (18, 18, 0))[0] < WINDOW[0] / 2 - 50
    game.window.shell.on_mouse_leave(WINDOW[0], 150)
    target = game.camera.target
    game.run(0.2)
    assert game.camera.target == target


def test_the_trackpad_pans_zooms_and_orbits_by_scrolling(game):
    use_controls(game, "trackpad")
    changes = []
    for held in ("capslock", "ctrl", "shift"):
        before = game.camera.pose
        game.key_down(held)
        game.scroll(260, 150, 2, sideways=1)
        game.key_up(held)
        changes.append(
            {name for name, value in game.camera.pose.items() if not np.allclose(value, before[name])}
        )
    assert changes == [{"target"}, {"span"}, {"yaw", "pitch"}]


@both_projections
def test_the_view_stays_over_the_map_and_out_of_the_ground(playtest, tmp_path, perspective):
    game, random = playtest(hills(tmp_path, 64, 40), window=(200, 130)), np.random.default_rng(3)
    game.camera.look(target=(32, 32), span=0.01, pitch=0, perspective=perspective)
    control, corners = (
        game.window.match_view.context.camera_control,
        [(x, y, -1, 1) for x in (-1, 1) for y in (-1, 1)],
    )
    for step in range(300):
        match step % 4:
            case 0:
                game.camera.shift(*random.normal(0, 30, 2))
            case 1:
                game.camera.look(yaw=random.uniform(0, 360))
            case 2:
                game.camera.zoom(random.uniform(0.2, 2), *random.uniform(0, 130, 2))
            case 3:
                control.jump_to((32, 32) if step % 8 == 3 else random.uniform(-20, 90, 2))
        assert all(0 <= each <= 64 for each in game.camera.target[:2])
        near_plane = corners @ np.linalg.inv(game.camera.projection @ game.camera.view).T
        assert (near_plane[:, 2] / near_plane[:, 3]).min() > 40
    game.camera.look(target=(32, 32), span=0.01)
    assert game.pick(100, 64).ground == pytest.approx((32, 32, 40), abs=0.2)


@pytest.mark.parametrize(
    ("size", "window"), [((5, 3), (1024, 600)), ((200, 20), (320, 240)), ((16, 90), (400, 700))]
)
def test_the_whole_map_opens_clear_of_the_panels(playtest, size, window):
    game = playtest(size=size, window=window)
    game.spawn("harvester", (1, 1)), game.spawn("tank", (3, 2))
    game.press("ctrl+a")
    game.press("ctrl+1")
    game.frame()
    panels = game.window.controls.values()
    assert len(panels) > 10
    for x in np.linspace(0, size[0], 12):
        for y in np.linspace(0, size[1], 12):
            at = project(game, (x, y, 0))
            assert (at > 0).all() and (at < window).all() and not any(each.contains(*at) for each in panels)


def test_a_person_in_a_later_seat_opens_on_their_own_base(playtest):

    game = playtest("two_fords")
    window = Window.playing(game.match, (64, 64), STOCK_ASSETS, player=2)
    assert game.entities("hq", 2)[0].distance_to(window.match_view.camera.target) < 1
    window.shell.close()


def test_a_bookmark_brings_back_the_whole_view(game):
    game.press("bracketleft")
    assert "Ctrl+[ sets it" in shown_text(game)
    pose = game.camera.pose
    game.press("ctrl+bracketleft")
    game.camera.look(target=(3, 30), yaw=10, span=50)
    game.press("bracketleft")
    assert game.camera.pose == pose


def test_the_base_key_goes_round_the_bases_and_outposts(playtest):
    game = playtest(size=(80, 80), window=WINDOW)
    outpost, _ = game.spawn("depot", (70.5, 10.5)), game.spawn("depot", (20.5, 10.5))
    home, _ = game.spawn("hq", (10.5, 10.5)), game.spawn("hq", (70.5, 70.5), player=2)
    for base in (home, outpost, home):
        game.press("grave")
        assert base.distance_to(game.camera.target) < 0.1

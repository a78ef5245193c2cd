"""Picks and frames, against Panda3D and against plainer ways to draw the same."""

import importlib
import itertools
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import game.app.offscreen  # noqa: F401 (before anything imports GL)
from game.ai.stock import stock_bots
from game.app.platform.gl_context import offscreen_context
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.level import Player
from game.content.levels.scenario import Overrides, open_scenario
from game.content.models.mesh import Action
from game.content.rules.kinds import Animations
from game.render.gl.limits import read_limits
from game.render.gl.objects import Buffer, Framebuffer, VertexArray, gl
from game.render.passes.picking import draw_ids, draw_positions
from game.render.scene import INSTANCE
from game.testing import Playtest
from game.view.camera import Camera
from tests.benchmarks.armies import BOTH_FACTIONS, UNDYING, VEHICLES, battle, block
from tests.benchmarks.timing import compare, once, side_by_side

SIZE = (1280, 720)


def apart(name, *arguments):
    """Run a function of the Panda3D peer in a process of its own. The other rows don't need Panda3D."""
    work = getattr(importlib.import_module("tests.benchmarks.panda_peer"), name)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def parade(count):
    """Tanks on a 256 x 256 map, all in view, and a function that picks one after another."""
    game = Playtest(size=(256, 256), window=SIZE)
    points = block(count)
    points += 128 - points.mean(axis=0)
    tanks = game.spawn_many("tank", points)
    game.frame()
    pixels = itertools.cycle(
        game.camera.lens.project(game.positions(tanks[::37]) + np.array([0, 0, 0.3]))[0].tolist()
    )
    renderer = game.window.match_view.renderer

    def pick():
        assert renderer.pick(*next(pixels)).nearby

    return game, points, pick


def picks():
    (_, _, pick_among_few), (game, points, pick) = parade(100), parade(10_000)
    opaque = game.window.match_view.renderer.shown
    positions, ids = Framebuffer(SIZE, (gl.GL_RGBA16F,) * 2), Framebuffer(SIZE, (gl.GL_R32UI,))
    pixel = np.zeros(4, np.uint32)

    def at_window_size():
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_BLEND)
        positions.bind()
        draw_positions(opaque, opaque.scene.lens.matrix)
        gl.glReadPixels(640, 360, 1, 1, gl.GL_RGBA, gl.GL_HALF_FLOAT, pixel.ctypes.data)
        ids.bind()
        draw_ids(opaque, opaque.scene.lens.matrix)
        gl.glReadPixels(640, 360, 1, 1, gl.GL_RED_INTEGER, gl.GL_UNSIGNED_INT, pixel.ctypes.data)

    ours, few = side_by_side(pick, pick_among_few, repeats=300)
    work = "Both pick passes and their read, 10,000 units"
    compare(work, ours, "The same at window size", side_by_side(at_window_size, repeats=20)[0], 0.02)
    compare(work, ours, "Panda3D ray pick", apart("ray_picks", points), 0.5)
    picker = game.window.match_view.renderer.picker
    buffers = (2 * 8 + 4) + picker.side**2 * (4 + 4) + 3 * picker.layout.itemsize
    compare(f"{work} ({buffers:,} bytes of buffers)", ours, "The same, 100 units", few, 2)


def frame_times(game, frames):
    """Each frame follows a tick, so it pays for observing the new state."""
    game.hover(SIZE[0] / 2, SIZE[1] / 2)
    return [(game.step(), once(game.frame))[1] for _ in range(frames + 5)][5:]


def covered_by_meshes(game, kinds, points):
    """The share of the picture that units cover as meshes, placed and framed as the peer has them."""
    instances, camera = np.zeros(len(points), INSTANCE), Camera(game.world.terrain, SIZE)
    instances["model"], instances["position"][:, :2] = [game.world.rules.index(it) for it in kinds], points
    camera.look(target=points.mean(axis=0), span=game.camera.span)
    target = Framebuffer(SIZE)
    gl.glClearColor(0, 0, 0, 0)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
    game.window.match_view.renderer.draw_models(instances, camera.lens)
    share = (target.pixels()[..., 3] > 0).mean()
    target.release()
    return share


def crowd_frames():
    for name, armies in (("vehicles", VEHICLES), ("units of both factions", BOTH_FACTIONS)):
        game = battle(5000, armies, window=SIZE)
        units = game.entities()
        points, kinds = game.positions(units)[:, :2], np.array([unit.kind for unit in units])
        game.run(1)
        ours = frame_times(game, 60)
        lens = game.camera.lens
        assert lens.on_screen(*lens.project(game.positions(units))).all()
        meshes = game.window.match_view.renderer.meshes
        models = {kind: meshes[game.world.rules.index(kind)].levels[0].ravel() for kind in set(kinds)}
        covered = covered_by_meshes(game, kinds, points)
        for peer, instanced in (("a node a unit", False), ("hardware instancing", True)):
            theirs = apart("frames", models, kinds, points, SIZE, game.camera.span, covered, instanced)
            compare(f"Frame, 5,000 moving {name}, terrain and HUD", ours, f"Panda3D, {peer}", theirs, 0.33)


def actor_frames():
    """1,000 tanks on the march, as models and not as icons."""
    game, points = Playtest(size=(128, 128), window=SIZE), block(1000, (40, 40))
    tanks = game.spawn_many("tank", points)
    game.move(tanks, (100, 63))
    game.run(1)
    game.camera.look(target=(68, 63), span=44)
    ours = frame_times(game, 40)
    shown, mesh = (
        game.window.match_view.renderer.shown,
        game.window.match_view.renderer.meshes[game.world.rules.index("tank")],
    )
    first, steps, _ = mesh.poses.clips[Action.MOVE].tolist()
    frames = shown.bodies.instances["frames"][:, 0]
    assert len(frames) == 1000 and ((first <= frames) & (frames <= first + steps)).mean() > 0.9
    model = mesh.levels[0].ravel(), mesh.poses.bones[first : first + steps]
    covered = covered_by_meshes(game, ["tank"] * len(points), points)
    bare = Playtest(size=(128, 128), window=SIZE)
    bare.camera.look(**game.camera.pose)
    added = np.subtract(ours, np.median(frame_times(bare, 40)))
    for peer, on_gpu in (("skinned on the CPU", False), ("skinned in a shader", True)):
        theirs = apart("actor_frames", *model, points, SIZE, game.camera.span, covered, on_gpu)
        for work, times in (("terrain and HUD", ours), ("less the frame without them", added)):
            compare(f"Frame, 1,000 animated units, {work}", times, f"Panda3D's Actors, {peer}", theirs, 0.1)


def packed_battle(**changes):
    """5,000 units that drive and fire, near enough to be drawn as models and not as icons."""
    game = Playtest(size=(128, 128), window=SIZE, rules={kind: UNDYING[kind] | changes for kind in UNDYING})
    points = np.mgrid[-36:36, -35:35].reshape(2, -1).T[:5000] * 1.12 + 64
    kinds, players = np.resize(["buggy", "tank", "buggy"], 5000), 1 + (points[:, 0] > 64)
    for player in (1, 2):
        for kind in ("buggy", "tank"):
            own = points[(players == player) & (kinds == kind)]
            game.attack_move(game.spawn_many(kind, own, player, facing=180 * (player - 1)), (64, 64))
    game.camera.look(target=(64, 64), span=50, yaw=90, pitch=30)
    game.hover(SIZE[0] / 2, SIZE[1] / 2)
    return game


def animated_frames():
    moving = packed_battle()
    still = packed_battle(animations=dict.fromkeys(Animations.model_fields, ""))
    _, ours, _, theirs = side_by_side(
        moving.step, moving.frame, still.step, still.frame, repeats=40, warm_up=10
    )
    for each in (moving, still):
        assert len(each.window.match_view.renderer.shown.bodies) == 5000
    compare("Frame, 5,000 animated models in view", ours, "The same with no clips", theirs, 1.25)


def ordinary_match(**options):
    """`two_fords`, with the computer in both seats."""
    both = open_scenario("two_fords", STOCK_ASSETS, Overrides(players=[Player(control="normal")] * 2))
    return Playtest("two_fords", bots=stock_bots(both, 0), **options)


def plain_terrain():
    """A function that draws 256 x 256 cells at full detail, all in view, in one call and with no texture."""
    from pyglet.graphics.shader import Shader, ShaderProgram

    offscreen_context()
    y, x = np.mgrid[:257, :257]
    vertices = np.dstack([x, y, 3 * np.sin(x / 9) * np.cos(y / 11)]).astype(np.float32)
    corners = (y[:-1, :-1] * 257 + x[:-1, :-1])[..., None] + np.array([0, 1, 258, 0, 258, 257])
    array, points, indices = VertexArray(), Buffer(), Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
    points.fill(vertices, gl.GL_STATIC_DRAW)
    array.feed(points, np.dtype([("position", np.float32, 3)]))
    indices.fill(corners.astype(np.uint32), gl.GL_STATIC_DRAW)
    vertex = """layout(location = 0) in vec3 p; uniform mat4 m; out float z;
        void main() { gl_Position = m * vec4(p, 1); z = p.z; }"""
    fragment = "in float z; out vec4 pixel; void main() { pixel = vec4(0.3, 0.6 + z / 10, 0.3, 1); }"
    program = ShaderProgram(
        Shader(f"#version 330\n{vertex}", "vertex"), Shader(f"#version 330\n{fragment}", "fragment")
    )
    camera = Camera(Playtest(size=(256, 256)).world.terrain, SIZE)
    camera.show_all()
    program["m"] = camera.lens.matrix.T.ravel().tolist()
    target = Framebuffer(SIZE)

    def draw():
        target.bind()
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_BLEND)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        program.use()
        array.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, corners.size, gl.GL_UNSIGNED_INT, None)
        gl.glFinish()

    return draw


def skirmish_frames():
    game = ordinary_match(window=SIZE)
    game.run(240)
    game.drag((300, 200), (1000, 600))
    game.hover(SIZE[0] / 2, SIZE[1] / 2)
    turns, peer = itertools.count(), plain_terrain()

    def pan():
        """Round a circle, so that it stays over the base."""
        game.step()
        game.camera.shift(0.3 * np.cos(angle := next(turns) / 8), 0.3 * np.sin(angle))

    for camera, advance in (("still", game.step), ("panning", pan)):
        # Means of four, since a still camera redraws the ground a quarter at a time.
        _, ours, theirs = side_by_side(advance, game.frame, peer, repeats=100).reshape(3, -1, 4).mean(axis=2)
        compare(f"Frame of a skirmish, software preset, {camera}", ours, "Plain 256 x 256 terrain", theirs, 1)
    slowest = max(once(game.step) for _ in range(3600))
    compare("Slowest tick in three minutes of it, keyframes included", [slowest], "Its frame", ours, 1)


def presets():
    """For a machine with a GPU: each preset at 1920 x 1080, against 60 frames a second."""
    skirmish, crowd = ordinary_match(window=(1920, 1080)), battle(5000, BOTH_FACTIONS, window=(1920, 1080))
    skirmish.run(240)
    crowd.run(3)
    frames = 3 if read_limits().software else 100
    for name, each in (("a skirmish", skirmish), ("5,000 of both factions", crowd)):
        renderer = each.window.match_view.renderer
        for renderer.quality in ("medium", "high"):
            times = frame_times(each, frames)
            compare(f"Frame of {name}, {renderer.preset_name} preset", times, "60 a second", [1000 / 60], 1)

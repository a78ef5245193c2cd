import numpy as np
import pytest
from PIL import Image

from game.render.gl.objects import gl
from game.render.passes import picking
from tests.render.studio import rugged


def hills(folder, side):
    """Write a hilly level; return its path and its corner heights, as the file format defines them."""
    y, x = np.mgrid[: side + 1, : side + 1]
    wave = min(side, 200) / 14
    pixels = ((np.sin(x / wave) * np.cos(y / wave / 1.3) + 1) / 2 * 65535).astype(np.uint16)
    Image.fromarray(pixels[::-1]).save(folder / "hills.png")
    path = folder / "hills.toml"
    top = wave * 1.5
    path.write_text(
        f'format = 1\n[terrain]\nsize = [{side}, {side}]\nheightmap = "hills.png"\nmax_height = {top}'
    )
    return path, pixels / 65535 * top


def true_ground(game, heights, column, row, size):
    """March a float64 ray over the two triangles of each cell, then bisect."""
    inverse = np.linalg.inv(game.camera.projection @ game.camera.view)
    near, far = (
        inverse @ (2 * (column + 0.5) / size[0] - 1, 2 * (row + 0.5) / size[1] - 1, z, 1) for z in (-1, 1)
    )
    near, far, side = near[:3] / near[3], far[:3] / far[3], len(heights) - 1

    def clearance(shares):
        x, y, z = (near + shares[:, None] * (far - near)).T
        i, j = np.clip(x, 0, side - 1).astype(int), np.clip(y, 0, side - 1).astype(int)
        u, v = x - i, y - j
        middle = np.where(u >= v, heights[j, i + 1], heights[j + 1, i])
        ground = (
            heights[j, i] * (1 - np.maximum(u, v))
            + middle * abs(u - v)
            + heights[j + 1, i + 1] * np.minimum(u, v)
        )
        return np.where((x >= 0) & (y >= 0) & (x <= side) & (y <= side), z - ground, np.nan)

    shares = np.linspace(0, 1, 40_000)
    for _ in range(3):
        above = clearance(shares)
        crossings = np.flatnonzero((above[:-1] > 0) & (above[1:] <= 0))
        if not len(crossings):
            return None
        shares = np.linspace(*shares[crossings[0] : crossings[0] + 2], 200)
    return near + shares[0] * (far - near)


@pytest.mark.parametrize("side", [16, 200, 1024])
@pytest.mark.parametrize("hilly", [False, True])
def test_ground_is_within_a_centimetre_of_the_truth(playtest, tmp_path, side, hilly):
    size, random = (320, 200), np.random.default_rng(side)
    path, heights = hills(tmp_path, side)
    game = playtest(path, window=size) if hilly else playtest(size=(side, side), window=size)
    hits = misses = 0
    for perspective in (False, True):
        for span in (3, side / 3, side * 1.5):
            target, yaw, pitch = (
                random.uniform(0.3, 0.7, 2) * side,
                random.uniform(0, 360),
                random.uniform(25, 90),
            )
            game.camera.look(target=target, span=span, yaw=yaw, pitch=pitch, perspective=perspective)
            for column, row in random.integers(0, size, (6, 2)):
                truth = true_ground(game, heights * hilly, column, row, size)
                ground = game.pick(column, row).ground
                if truth is None:
                    assert ground is None
                    misses += 1
                else:
                    assert np.linalg.norm(truth - ground) < 0.01
                    hits += 1
    assert hits > 12
    assert misses > 0


def test_the_attachment_is_rgba16f_and_holds_normalized_xyz(playtest, tmp_path):
    path, heights = hills(tmp_path, 40)
    game = playtest(path, window=(320, 200))
    game.camera.look(target=(12, 27), span=10)
    game.pick(160, 100)

    game.window.match_view.renderer.picker.positions.bind()
    name, storage, texel = gl.GLint(), gl.GLint(), np.zeros(4, np.float32)
    gl.glGetFramebufferAttachmentParameteriv(
        gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, name
    )
    gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, name.value)
    gl.glGetRenderbufferParameteriv(gl.GL_RENDERBUFFER, gl.GL_RENDERBUFFER_INTERNAL_FORMAT, storage)
    gl.glReadBuffer(gl.GL_COLOR_ATTACHMENT0)
    gl.glReadPixels(0, 0, 1, 1, gl.GL_RGBA, gl.GL_FLOAT, texel.ctypes.data)

    x, y, z = true_ground(game, heights, 160, 100, (320, 200))
    assert storage.value == gl.GL_RGBA16F
    assert texel == pytest.approx([x / 40, y / 40, (z - heights.min()) / np.ptp(heights), 1], abs=0.0011)


def test_it_is_read_on_every_frame_under_a_still_pointer(playtest):
    game = playtest(size=(64, 64), window=(640, 400))
    game.hover(320, 200)
    for target in ((20, 20), (21, 20), (40, 33)):
        game.camera.look(target=target, span=10)
        game.frame()
        assert game.cursor.ground == pytest.approx((*target, 0), abs=0.05)


def test_the_pass_decides_where_a_right_click_sends_units(playtest, monkeypatch):
    game = playtest(size=(32, 32), window=(640, 400))
    buggy, draw = game.spawn("buggy", (16, 16)), picking.draw_positions
    game.click(*game.screen_of(buggy))
    # If the pass draws the map 5 m to the west, the order must land 5 m to the east.
    shift = np.identity(4)
    shift[0, 3] = -5
    monkeypatch.setattr(picking, "draw_positions", lambda solids, matrix: draw(solids, matrix @ shift))
    game.click(*game.screen_of((18, 22)), button="right")
    game.run_until(lambda: buggy.idle, within=10)
    assert buggy.distance_to((23, 22)) < 0.5


def test_the_ground_goes_on_under_water_and_rock(studio):
    stage = studio(rugged(32), pitch=90, span=34)
    stage.draw()
    lake = np.unravel_index(stage.terrain.heights.argmin(), (33, 33))[::-1]
    for x, y in ((12.5, 9.5), np.clip(lake, 1, 31)):
        row, column = stage.pixel_of((x, y, 0))
        height = stage.terrain.heights[int(y), int(x)]
        assert stage.renderer.pick(column, row).ground == pytest.approx((x, y, height), abs=0.3)
    assert height < stage.terrain.water_level - 0.5


def test_the_skirt_is_off_the_map(studio):
    stage = studio(rugged(32), target=(0, 16), yaw=0, pitch=10, span=12)
    stage.draw()
    row, column = stage.pixel_of((0, 16, 1.3))
    assert stage.renderer.pick(column, row).ground is None

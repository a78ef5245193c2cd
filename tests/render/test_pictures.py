import numpy as np
import pytest

from game.content.models.mesh import GLOW, VERTEX, Mesh, flat_shaded
from game.geometry.heightfield import on_ground
from game.render.canvas import Canvas, Rect
from game.render.daylight import DAYLIGHTS, SUN_BEARING
from game.render.models import culling
from game.render.models.culling import LEVELS
from game.render.portraits import draw_portrait
from game.render.quality import PRESETS
from game.render.scene import DECAL, HIGHLIGHT, INSTANCE, DecalShape
from tests.render.studio import differs, plain, rugged, stock

MAGENTA = (255, 0, 255, 255)


def is_magenta(pixels):
    return ~differs(pixels, MAGENTA[:3], by=70)


@pytest.mark.parametrize("quality", PRESETS)
def test_every_preset_draws_models_with_shadows_away_from_the_sun(studio, quality):
    stage = studio(plain(24), quality=quality, target=(12, 12), pitch=90, span=10)
    bare, picture = (
        stage.draw().astype(int),
        stage.draw(instances=stage.pose(["lab"], [(12, 12)])).astype(int),
    )
    y, x = np.nonzero((picture < 0.8 * bare).all(axis=-1) & (picture[..., 1] > picture[..., 2] + 10))
    assert len(x) > 30
    shadow = stage.camera.anchor_at(x.mean(), y.mean())[:2] - 12
    assert shadow @ SUN_BEARING / np.linalg.norm(shadow) < -0.72
    assert differs(bare, picture)[stage.pixel_of((12, 12, 0))]


def test_presets_can_be_switched_and_only_those_for_a_gpu_are_antialiased(studio):
    stage, colours = studio(plain(16), target=(8, 8), span=2), {}
    for quality in (*PRESETS, "software"):
        stage.renderer.quality = quality
        colours[quality] = len(
            np.unique(stage.draw(instances=stage.pose(["wall"], [(8, 8)])).reshape(-1, 3), axis=0)
        )
    assert min(colours["high"], colours["medium"]) > 1.2 * colours["software"]


@pytest.mark.parametrize("perspective", [False, True])
def test_rings_and_lines_follow_the_ground(studio, perspective):
    stage = studio(rugged(64), (400, 300), target=(24, 30), pitch=65, span=24, perspective=perspective)
    ring = ((24, 30), (8, 8), 0, 5, MAGENTA, DecalShape.ELLIPSE)
    line = ((24, 33), (6, 0.2), 0, 0, MAGENTA, DecalShape.RECTANGLE)
    picture = is_magenta(stage.draw(decals=np.array([ring, line], DECAL)))
    angles = np.linspace(0, 6.28, 40)
    points = [
        *zip(24 + 7.8 * np.cos(angles), 30 + 7.8 * np.sin(angles), strict=True),
        *((x, 33) for x in range(19, 30)),
    ]
    for point in on_ground(stage.terrain.heights, np.array(points)):
        assert picture[stage.pixel_of(np.maximum(point, (0, 0, stage.terrain.water_level)))]
    assert not picture[stage.pixel_of(on_ground(stage.terrain.heights, np.array([(24.0, 28)]))[0])]


def test_fog_has_three_shades_and_soft_edges(studio):
    stage = studio(plain(48), (192, 60), yaw=90, pitch=90, span=14)
    sight = np.tile(np.repeat(np.arange(3, dtype=np.uint8), 16), (48, 1))
    light = stage.draw(sight=sight)[..., 1].mean(axis=0) / stage.draw()[..., 1].mean(axis=0)
    assert light[30] < light[96] - 0.2 < light[160] - 0.4
    assert light[160] == pytest.approx(1, abs=0.01)
    assert np.abs(np.diff(light)).max() < 0.05


def test_tint_grid_and_highlight_show(studio):
    stage = studio(plain(16), target=(8, 8), yaw=90, pitch=90, span=8)
    tank, tint = stage.pose(["tank"], [(8, 8)]), np.zeros((16, 16, 4), np.uint8)
    tint[5, 10] = MAGENTA
    bare, tinted = stage.draw(instances=tank), is_magenta(stage.draw(tint=tint))
    assert tinted[stage.pixel_of((10.5, 5.5, 0))]
    assert tinted.sum() == pytest.approx(15**2, rel=0.1)
    lined = differs(bare, stage.draw(instances=tank, grid=True), by=5)
    assert lined[stage.pixel_of((6, 6.5, 0))]
    assert not lined[stage.pixel_of((6.5, 6.5, 0))]
    tank["state"][:, HIGHLIGHT] = 255
    centre = stage.pixel_of((8, 8, 0))
    assert stage.draw(instances=tank)[centre].sum() > bare[centre].sum() + 50


def test_either_pass_shows_across_the_window(studio):
    stage = studio(plain(20), target=(10, 10), pitch=90, span=20)
    tanks = stage.pose(["tank"], [(8, 10), (12, 10)])
    stage.renderer.visible_pass = "position"
    colour = stage.draw(instances=tanks)[stage.pixel_of((5, 15, 0))].tolist()  # uint8 would wrap round.
    assert colour == pytest.approx((64, 191, 0), abs=3)
    stage.renderer.visible_pass = "id"
    picture = stage.draw(instances=tanks)
    assert len({tuple(picture[stage.pixel_of((x, 10, 0))]) for x in (8, 10, 12)}) == 3


def test_a_portrait_shows_a_kind_in_the_team_colour_on_a_clear_ground(studio):
    stage = studio(plain(4), (32, 32))
    portrait, canvas = (
        draw_portrait(stage.renderer, stage.rules.index("tank"), MAGENTA, 32),
        Canvas(stock()[2]),
    )
    canvas.box(Rect(0, 0, 32, 32), (0, 255, 0, 255))
    canvas.image(Rect(0, 0, 32, 32), portrait)
    canvas.flush(stage.target)
    picture = stage.target.picture().astype(int)
    assert tuple(picture[1, 1]) == (0, 255, 0)
    assert (picture[..., 0] > picture[..., 1] + 100).sum() > 60


def test_the_canvas_draws_later_things_on_top(studio):
    target, canvas = studio(plain(4), (120, 80)).target, Canvas(stock()[2])
    canvas.box(Rect(0, 0, 120, 80), (0, 0, 0, 255))
    canvas.text("HHHHHHHH", 0, 40, 20)
    canvas.box(Rect(60, 0, 60, 80), MAGENTA)
    canvas.line((70, 10), (110, 50), (0, 255, 0, 255), 4)
    canvas.flush(target)
    picture = target.picture()[::-1]
    assert (picture[30:50, :58] > 200).all(axis=-1).sum() > 50
    assert tuple(picture[30, 90]) == (0, 255, 0)
    assert is_magenta(picture[30:50, 61:80]).all()


def test_a_texture_lies_the_right_way_round(studio):
    stage = studio(plain(8), target=(4, 4), yaw=90, pitch=90, span=4)
    corners = np.array([[(-1.5, -1.5, 0.1), (1.5, -1.5, 0.1), (0, 1.5, 0.1)]])
    sheet = flat_shaded(corners, np.zeros((), VERTEX))
    sheet["colour"], sheet["traits"][..., GLOW], sheet["uv"][..., 0] = 255, 255, corners[..., 0] / 3 + 0.5
    skin = np.array([[MAGENTA] * 4 + [(0, 0, 0, 255)] * 4], np.uint8)
    stage.renderer.set_meshes([Mesh((sheet,) * LEVELS, skin, (0, 0))])
    instance = np.zeros(1, INSTANCE)
    instance["position"] = 4, 4, 0
    picture = stage.draw(instances=instance)
    assert is_magenta(picture[stage.pixel_of((3.4, 3, 0))])
    assert picture[stage.pixel_of((4.6, 3, 0))].max() < 20


@pytest.mark.parametrize(("quality", "light"), [("software", "dusk"), ("medium", "noon")])
def test_culling_drops_nothing_that_shows_at_the_edge_of_the_picture(studio, monkeypatch, quality, light):
    stage, random = studio(rugged(32), quality=quality, target=(16, 16), span=7), np.random.default_rng(0)
    models = stage.pose(["tree", "artillery", "manta", "watchtower"], random.uniform(4, 28, (60, 2)))
    models["angles"][:, 1] = random.uniform(0, 7, len(models))
    culled = stage.draw(instances=models, daylight=DAYLIGHTS[light])
    assert len(stage.renderer.shown.bodies) < len(stage.renderer.shown.casters[0]) < 50
    monkeypatch.setattr(culling, "side_planes", lambda matrix: np.zeros((4, 4)))
    assert differs(stage.draw(instances=models, daylight=DAYLIGHTS[light]), culled).sum() < 3

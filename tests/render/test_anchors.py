"""Smoke, fire and shots come from where they would on the model."""

import numpy as np
import pytest

from game.content.models.mesh import VERTEX, Mesh, flat_shaded
from game.geometry.projection import Lens, orthographic, view_axes, view_matrix
from game.render.scene import SpriteShape
from game.view.anchors import roof_of
from game.view.scene_builder import SceneBuilder

AXES = view_axes(45, 35)
LENS = Lens(view_matrix((16, 16, 0) - 40 * AXES[2], AXES), orthographic(20, 1, 0, 90), (900, 900))


def sprites(builder, shape):
    every = builder.build(LENS, 0).sprites
    return every["position"][every["shape"] == shape] - (16, 16, 0)


def test_the_roof_is_the_highest_surface_over_each_spot():
    ramp = np.array([(-2, -2, 0), (2, -2, 4), (2, 2, 4), (-2, 2, 0)])[[(0, 1, 2), (0, 2, 3)],]
    triangles = flat_shaded(np.concatenate([ramp * (1, 1, 0.5), ramp]), np.zeros(1, VERTEX))
    roof = roof_of(Mesh((triangles,), None, (0, 0)))
    assert roof[:, 2] == pytest.approx(roof[:, 0] + 2)


@pytest.mark.parametrize(
    ("kind", "roof"), [("tank", 0.55), ("walker", 1.9), ("turret", 1.4), ("depot", 0.8), ("hq", 1.6)]
)
def test_the_damaged_smoke_and_then_burn_on_top_where_it_shows(playtest, kind, roof):
    game = playtest(size=(32, 32))
    entity = game.spawn(kind, (16, 16))
    full, found = entity.health, []
    for share in (0.9, 0.45, 0.05):
        game.set_health(entity, share * full)
        builder = SceneBuilder(game.match.seat(1).observe())
        found.append([sprites(builder, shape) for shape in (SpriteShape.PUFF, SpriteShape.FIREBALL)])
    assert [[len(each) > 0 for each in pair] for pair in found] == [[0, 0], [1, 0], [1, 1]]
    assert np.concatenate(found[2])[:, 2].min() > roof
    assert (len(found[2][0]) > len(found[1][0])) == (kind in ("depot", "hq"))


@pytest.mark.parametrize(("kind", "muzzle"), [("tank", (0, 0.8, 0.56)), ("artillery", (0, 0.6, 1.6))])
def test_a_shot_flashes_at_the_muzzle(playtest, kind, muzzle):
    game = playtest(size=(32, 32))
    game.attack(game.spawn(kind, (16, 16), facing=90), game.spawn("depot", (16, 24), 2))
    builder = SceneBuilder(game.match.seat(1).observe())
    while not game.events("fired"):
        assert game.seconds < 5
        game.step()
        builder.update(game.match.seat(1).observe())
    assert sprites(builder, SpriteShape.STAR)[0] == pytest.approx(muzzle, abs=0.12)

"""A renderer with no match around it, for scenes that a test makes by hand."""

from functools import cache

import numpy as np
import pytest

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.scenario import open_scenario
from game.content.levels.terrain import Surface, Terrain
from game.content.models.kind_meshes import read_meshes
from game.render.gl.objects import Framebuffer
from game.render.gl.programs import Programs
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.sim.state.stats import Stats
from game.view.camera import Camera
from game.view.palette import PALETTE
from game.view.posing import pose


@cache
def stock():
    rules = open_scenario("two_fords", STOCK_ASSETS).rules
    return rules, read_meshes(rules), Programs()


def plain(width, depth=None):
    depth = depth or width
    return Terrain(np.zeros((depth + 1, width + 1), np.float32), np.zeros((depth, width), np.uint8))


def rugged(width, depth=None):
    """Hills, a cliff, a lake, rock and a pond."""
    y, x = np.mgrid[: (depth or width) + 1, : width + 1]
    heights = 2 + 2 * np.sin(x / 5) * np.cos(y / 6) + 3 * (x + y > 1.2 * width)
    surfaces = np.zeros_like(x[1:, 1:], np.uint8)
    surfaces[8:11, 12:14], surfaces[3:6, 5:9] = Surface.ROCK, Surface.WATER
    return Terrain(heights.astype(np.float32), surfaces, 0.8)


def differs(one, other, by=12):
    return np.abs(one.astype(int) - other).max(axis=-1) > by


class Studio:
    def __init__(self, terrain, size=(160, 120), quality="software", **look):
        self.rules, meshes, programs = stock()
        self.terrain, self.target = terrain, Framebuffer(size)
        self.renderer, self.camera = Renderer(programs, meshes, quality), Camera(terrain, size)
        self.camera.look(**look)

    def pose(self, kinds, points, first_id=1):
        kinds = np.resize([self.rules.index(kind) for kind in kinds], len(points))
        ids = first_id + np.arange(len(points))
        return pose(self.terrain, Stats(self.rules), ids, kinds, PALETTE[1], np.array(points, float), ids % 7)

    def draw(self, **scene):
        """The picture, indexed [y, x] as the screen is."""
        self.renderer.draw(Scene(self.camera.lens, self.terrain, **scene), self.target)
        return self.target.picture()[::-1]

    def pixel_of(self, point):
        x, y = self.camera.lens.project(np.array(point, float))[0].astype(int)
        return y, x


@pytest.fixture
def studio(graphics):
    made = []

    def make(*arguments, **options):
        made.append(Studio(*arguments, **options))
        return made[-1]

    yield make
    for each in made:
        each.renderer.release()
        each.target.release()

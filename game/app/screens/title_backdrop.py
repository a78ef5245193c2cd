"""The living scene behind the title: the computer plays itself, under a slowly circling camera."""

import math

import numpy as np

from game.content.levels.scenario import Scenario
from game.content.models.kind_meshes import read_meshes
from game.match.match import Match
from game.render.renderer import Renderer
from game.sim.observation import EVERYONE
from game.sim.state.world import TICK_SECONDS
from game.ui.screen import AppContext
from game.view.camera import Camera
from game.view.scene_builder import SceneBuilder

DEGREES_PER_SECOND = 2.0
SPAN = 28.0


class TitleBackdrop:
    """A match between computer players, drawn with no HUD."""

    def __init__(self, app: AppContext, scenario: Scenario) -> None:
        self._app = app
        self._match = Match.start(scenario)
        self._camera = Camera(scenario.terrain, app.size)
        self._renderer = Renderer(app.graphics.programs, read_meshes(scenario.rules), app.settings.quality)
        self._scene_builder = SceneBuilder(self._match.observe(EVERYONE), self._renderer.meshes)
        view = scenario.level.view
        middle = np.array(self._camera.target[:2])
        # A little inland from the first base, so that the map's edge stays out of the picture.
        self._centre = middle + 0.88 * (view.target - middle) if view else middle
        self._seconds = self._ticks_due = 0.0

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, 0.1)
        self._seconds += seconds
        self._ticks_due += seconds / TICK_SECONDS
        while self._ticks_due >= 1:
            self._ticks_due -= 1
            self._match.step()
            self._scene_builder.update(self._match.observe(EVERYONE))

    def draw(self) -> None:
        camera, yaw = self._camera, 45 + 25 * math.sin(math.radians(DEGREES_PER_SECOND * self._seconds * 2))
        # The menu covers the left, so the base stands to the right of the middle.
        left = np.array([-math.sin(math.radians(yaw)), math.cos(math.radians(yaw))])
        camera.size = self._app.size
        camera.look(target=self._centre + left * SPAN / 4, yaw=yaw, pitch=29, span=SPAN, perspective=True)
        self._renderer.quality = self._app.settings.quality
        self._renderer.draw(
            self._scene_builder.build(camera.lens, self._ticks_due), self._app.graphics.target
        )

    def release(self) -> None:
        self._renderer.release()

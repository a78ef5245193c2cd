"""Blends a player's last two observations, and the events that led to them, into a scene."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import Lens
from game.render.scene import UNBUILT, Scene
from game.sim.observation import Observation
from game.sim.state.world import TICK_SECONDS
from game.view.posing import pose


class Director:
    def __init__(self, observation: Observation) -> None:
        self._before = self._now = observation

    def watch(self, observation: Observation) -> None:
        """Call after every tick and before every frame. Any jump in time or player is a cut."""
        if observation.player != self._now.player or not 0 <= observation.tick - self._now.tick <= 1:
            self._before = observation
        elif observation.tick != self._now.tick:
            self._before = self._now
        self._now = observation

    def scene(self, lens: Lens, blend: float) -> Scene:
        """`blend` is 0 at the earlier tick and 1 at the later. Instances match `entities` by row."""
        now, before = self._now.entities, self._before.entities
        earlier = before.rows_of(now.id)
        known = np.flatnonzero(earlier >= 0)
        earlier = earlier[known]

        points = now.position.copy()
        points[known] += (before.position[earlier] - points[known]) * (1 - blend)

        def turned(angles: Floats, earlier_angles: Floats) -> Floats:
            blended = angles.copy()
            blended[known] += ((earlier_angles[earlier] - angles[known] + math.pi) % math.tau - math.pi) * (
                1 - blend
            )
            return blended

        terrain, headings = self._now.scenario.terrain, turned(now.heading, before.heading)
        instances = pose(terrain, self._now.stats, now.id, now.kind, now.player, points, headings)
        instances["angles"][:, 1] = turned(now.turret, before.turret)
        instances["state"][:, UNBUILT] = 255 * (1 - now.progress)
        return Scene(
            lens, terrain, instances, sight=self._now.sight, seconds=(self._now.tick + blend) * TICK_SECONDS
        )

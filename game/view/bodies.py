"""The size and the stuff of each kind, by which its effects are placed, scaled and coloured."""

from collections.abc import Sequence

import numpy as np

from game.content.models.mesh import Mesh
from game.geometry.arrays import Floats, Ints
from game.sim.observation import Observation
from game.view.anchors import ROOF_SPOTS, muzzle_of, roof_of
from game.view.posing import drawn_at


class Bodies:
    """Arrays by kind."""

    def __init__(self, observation: Observation, meshes: Sequence[Mesh]) -> None:
        """Kinds past the end of `meshes` have no height."""
        self._terrain, self._stats = observation.scenario.terrain, observation.stats
        kinds = observation.rules.kinds.values()
        self.radii = np.array([kind.extent * kind.model_scale for kind in kinds])
        self.sizes = self.radii**0.7
        """Effects grow more slowly than what makes them, or a large building's would fill the screen."""
        self.alive = np.array([kind.blood is not None for kind in kinds], bool)
        self.blood = np.array([kind.blood or (0, 0, 0) for kind in kinds], float).reshape(-1, 3)
        self.heights, self.muzzles = np.zeros(len(kinds)), np.zeros((len(kinds), 2))
        self.roofs = np.zeros((len(kinds), len(ROOF_SPOTS), 3))
        for kind, mesh in enumerate(meshes[: len(kinds)]):
            self.heights[kind], self.muzzles[kind], self.roofs[kind] = (
                mesh.height,
                muzzle_of(mesh),
                roof_of(mesh),
            )
        self.bubbles = 1.1 * np.hypot(self.radii, self.heights / 2)
        """The radius of a ball around the whole model."""

    def places(self, kinds: Ints, points: Floats, up: float = 0) -> Floats:
        """On entities that stand at (n, 2) points, at the share `up` of their height."""
        places = drawn_at(self._terrain, self._stats, kinds, points)
        places[:, 2] += up * self.heights.take(kinds)
        return places


def facings(observation: Observation, ids: Ints, turret: bool) -> Floats:
    """The unit vectors along which entities, or their turrets, point; east for any that is not in sight."""
    entities = observation.entities
    rows, angles = entities.rows_of(ids), np.zeros(len(ids))
    found = rows[rows >= 0]
    angles[rows >= 0] = entities.heading[found] + turret * entities.turret[found]
    return directions(angles)


def directions(angles: Floats) -> Floats:
    vectors = np.zeros((len(angles), 3))
    vectors[:, 0], vectors[:, 1] = np.cos(angles), np.sin(angles)
    return vectors

"""The rings that show on the ground where an order was given."""

from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Array, Floats
from game.render.canvas import Colour
from game.sim.observation import Sightings
from game.ui.feedback.timed import Timed, TimedList
from game.ui.graphics.decals import rings, shadowed
from game.ui.widgets import theme

MARKER_SECONDS = 0.8
MAX_RINGS = 64


@dataclass(eq=False)
class Marker(Timed):
    places: Floats
    colour: Colour
    radius: float
    target: int
    """The entity that it follows while that is in sight, or 0."""


class Markers(TimedList[Marker]):
    def __init__(self) -> None:
        super().__init__(limit=12)

    def mark(self, places: Floats, colour: Colour, radius: float = 0.0, target: int = 0) -> None:
        places = np.reshape(places, (-1, 2))
        self.add(Marker(subsample(places, MAX_RINGS), colour, radius, target, seconds=MARKER_SECONDS))

    def decals(self, entities: Sightings, instances: Array, min_radius: float, scale: float) -> list[Array]:
        decals = []
        for marker in self:
            if marker.target and len(rows := entities.living_rows([marker.target])):
                marker.places = instances["position"][rows, :2]
            closing = (1 - marker.age / marker.seconds) ** 3
            radius, colour = max(marker.radius, min_radius), theme.faded(marker.colour, marker.opacity)
            decals.append(
                shadowed(
                    rings(marker.places, radius + closing * min_radius, colour, outline=3 * max(scale, 1))
                )
            )
            decals.append(
                rings(marker.places, radius * (1 if marker.radius else 0.45), theme.faded(colour, 0.5), 0)
            )
        return decals


def subsample(items: Array, limit: int) -> Array:
    """Evenly chosen from all along `items`, if there are more than `limit`."""
    return items if len(items) <= limit else items[np.linspace(0, len(items) - 1, limit).astype(int)]

"""A handle on one entity of a `Playtest`, whose values are always the current ones."""

import math
from dataclasses import dataclass, field

from game.geometry.arrays import Point
from game.geometry.heightfield import ground_at
from game.sim.state.entities import Order
from game.sim.state.rows import row_of
from game.sim.state.world import World


class DeadEntityError(LookupError):
    pass


@dataclass(frozen=True)
class Entity:
    world: World = field(repr=False)
    id: int
    kind: str
    player: int

    @property
    def alive(self) -> bool:
        return row_of(self.world.entities.id, self.id) >= 0

    @property
    def row(self) -> int:
        """Its place in the world's columns, until the next tick or command."""
        row = row_of(self.world.entities.id, self.id)
        if row < 0:
            raise DeadEntityError(f"{self.kind} {self.id} is no longer there. Check `.alive` first.")
        return row

    @property
    def position(self) -> tuple[float, float, float]:
        x, y = self.world.entities.position[self.row].tolist()
        return x, y, ground_at(self.world.terrain.heights, x, y)[0]

    @property
    def radius(self) -> float:
        return self.world.rules.kinds[self.kind].extent

    @property
    def speed(self) -> float:
        """The top speed."""
        return self.world.rules.kinds[self.kind].speed

    @property
    def health(self) -> float:
        """0 once it is dead."""
        return float(self.world.entities.health[self.row]) if self.alive else 0.0

    @property
    def idle(self) -> bool:
        """False from the moment that an order is given, until it is done."""
        ordered = self.world.entities.order[self.row] != Order.NONE
        return not (ordered or self.id in self.world.production.building)

    @property
    def complete(self) -> bool:
        return bool(self.world.entities.progress[self.row] >= 1)

    def distance_to(self, point: "Point | Entity") -> float:
        """Metres on the map, leaving height aside."""
        other = point.position if isinstance(point, Entity) else point
        return math.dist(self.position[:2], (other[0], other[1]))

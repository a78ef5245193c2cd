"""A handle on one entity of a `Playtest`, whose values are always the current ones."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from game.geometry.arrays import Point
from game.geometry.heightfield import ground_at
from game.sim.state.effective_stats import effective_stats
from game.sim.state.entities import Order
from game.sim.state.ids import row_of
from game.sim.state.world import World


class DeadEntityError(LookupError):
    """A test used an entity that has been destroyed or removed."""


@dataclass(frozen=True, slots=True, repr=False)
class Entity:
    """A unit, building, resource or prop. Two handles on the same one are equal."""

    _world: Callable[[], World]
    id: int
    _last_seen: dict[str, int] = field(compare=False)
    """The numbers of its kind and its player, which an effect may change, for when it is gone."""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id} of player {self.player}: {self.doing}>"

    @property
    def kind(self) -> str:
        return self._world().rules.names[self._latest("kind")]

    @property
    def player(self) -> int:
        return self._latest("player")

    @property
    def alive(self) -> bool:
        return row_of(self._world().entities.index, self.id) >= 0

    @property
    def position(self) -> tuple[float, float, float]:
        world = self._world()
        x, y = world.entities.position[self._row].tolist()
        return x, y, ground_at(world.terrain.heights, x, y)[0]

    @property
    def facing(self) -> float:
        """Degrees anticlockwise from east."""
        return math.degrees(self._world().entities.heading[self._row]) % 360

    @property
    def radius(self) -> float:
        return self._world().rules.kinds[self.kind].extent

    @property
    def speed(self) -> float:
        """The top speed, with upgrades and statuses."""
        world = self._world()
        if not self.alive:
            return world.rules.kinds[self.kind].speed
        return float(effective_stats(world).records["speed"][world.entities.stats_row[self._row]])

    @property
    def health(self) -> float:
        """0 once it is dead."""
        return float(self._world().entities.health[self._row]) if self.alive else 0.0

    @property
    def max_health(self) -> float:
        """With upgrades and statuses."""
        return float(self._world().entities.max_health[self._row])

    @property
    def shield(self) -> float:
        """What is left of it; 0 once it is dead."""
        return float(self._world().entities.shield[self._row]) if self.alive else 0.0

    @property
    def statuses(self) -> set[str]:
        world = self._world()
        names = list(world.rules.statuses)
        return {names[each] for each in world.entities.statuses[self._row].tolist() if each >= 0}

    @property
    def rank(self) -> int:
        """How many of its kind's `ranks` it has earned."""
        return int(self._world().entities.rank[self._row])

    @property
    def carrier(self) -> "Entity | None":
        """The transport that it is in."""
        entities = self._world().entities
        row = row_of(entities.index, entities.carrier[self._row].item())
        return entity_at(self._world, row) if row >= 0 else None

    @property
    def cargo(self) -> float:
        """The credits that a harvester carries, or that a crystal has left."""
        return float(self._world().entities.cargo[self._row])

    @property
    def order(self) -> str:
        """Such as "none", "move" or "gather"."""
        return Order(self._world().entities.order[self._row]).name.lower()

    @property
    def idle(self) -> bool:
        """False from the moment that an order is given, until it is done."""
        world = self._world()
        if world.entities.order[self._row] or world.entities.casting[self._row]:
            return False
        return world.rules.kinds[self.kind].mobile or self.id not in world.production.building

    @property
    def complete(self) -> bool:
        return bool(self._world().entities.progress[self._row] >= 1)

    @property
    def doing(self) -> str:
        """Where it is and what it is about, for a report."""
        if not self.alive:
            return "gone"
        entities, row = self._world().entities, self._row
        place = "at ({:.1f}, {:.1f})".format(*entities.position[row])
        if carrier := self.carrier:
            return f"in {carrier.kind} {carrier.id} {place}"
        if not self.complete:
            return f"{entities.progress[row]:.0%} built {place}"
        if self.order == "none":
            return f"{'idle' if self.idle else 'producing'} {place}"
        target = entities.order_target[row]
        aim = f"entity {target}" if target else "to ({:.1f}, {:.1f})".format(*entities.order_goal[row])
        return f"{place}, told to {self.order} {aim}, going {math.hypot(*entities.velocity[row]):.1f} m/s"

    def distance_to(self, point: "Point | Entity") -> float:
        """Metres on the map, leaving height aside."""
        return math.dist(self.position[:2], as_point(point))

    def _latest(self, column: str) -> int:
        entities = self._world().entities
        if (row := row_of(entities.index, self.id)) >= 0:
            self._last_seen[column] = getattr(entities, column).item(row)
        return self._last_seen[column]

    @property
    def _row(self) -> int:
        row = row_of(self._world().entities.index, self.id)
        if row < 0:
            raise dead_entity_error(self)
        return row


def entity_at(world: Callable[[], World], row: int) -> Entity:
    entities = world().entities
    return Entity(
        world, entities.id.item(row), {"kind": entities.kind.item(row), "player": entities.player.item(row)}
    )


def dead_entity_error(entity: Entity) -> DeadEntityError:
    return DeadEntityError(f"{entity.kind} {entity.id} is dead or was removed. Check `.alive` first.")


def as_point(point: Point | Entity) -> tuple[float, float]:
    """The (x, y) of an entity, or of any two or three finite numbers."""
    coordinates = point.position if isinstance(point, Entity) else point
    try:
        if len(coordinates) in (2, 3) and all(map(math.isfinite, coordinates)):
            return float(coordinates[0]), float(coordinates[1])
    except TypeError:
        pass
    raise ValueError(f"{point!r} is not a point. Give (x, y) as finite numbers, in metres.")

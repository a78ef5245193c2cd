"""A level laid out as arrays, once, for all the checks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.content.levels.references import on_map
from game.content.levels.scenario import Scenario
from game.content.problems import Problem, Severity
from game.content.rules.kinds import Kind
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.navigation.lattice import width_of
from game.sim.navigation.reach import driving_distances
from game.sim.shapes import snap

Cells = tuple[slice, slice]


@dataclass(slots=True)
class PlacedEntity:
    """An entity of the level, where a match would put it."""

    index: int
    name: str
    kind: Kind
    player: int
    x: float
    y: float

    def cells(self, margin: int = 0) -> Cells:
        """Its footprint or a unit's one cell, and `margin` more each way, as an index into the map."""
        side = 1 if self.kind.mobile else self.kind.footprint
        west, south = (int((each - side / 2 + 0.5) // 1) - margin for each in (self.x, self.y))
        side += 2 * margin
        return slice(max(south, 0), south + side), slice(max(west, 0), west + side)


class LevelLayout:
    """It leaves out the entities that a match can't hold: the unknown, the unseated and those off the map."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.level, self.rules, self.terrain = scenario.level, scenario.rules, scenario.terrain
        self.document = scenario.document
        kinds, seats, size = self.rules.kinds, len(self.level.players), self.terrain.size
        placed = [
            (index, each, kinds[each.kind])
            for index, each in enumerate(self.level.entities)
            if each.kind in kinds and each.player <= seats and on_map(each.at, size)
        ]
        points = np.minimum(
            np.array([each.at for _, each, _ in placed]).reshape(-1, 2), np.subtract(size, 1e-6)
        )
        footprints = np.array([0 if kind.mobile else kind.footprint for _, _, kind in placed], int)
        self.entities = [
            PlacedEntity(index, each.kind, kind, each.player, x, y)
            for (index, each, kind), (x, y) in zip(placed, snap(footprints, points).tolist(), strict=True)
        ]
        self._distances: dict[tuple[int, int], Floats] = {}

    def whole(self, *sections: str) -> bool:
        """Whether all that the designer wrote there is here, so that what is absent is truly missing."""
        strays = "entities" in sections and len(self.entities) < len(self.level.entities)
        return not strays and self.document.whole(*sections)

    @cached_property
    def standing(self) -> Ints:
        """For each cell, the place in `entities` of the first whose footprint covers it, or -1."""
        grid = np.full(self.terrain.blocked.shape, -1, np.int32)
        for place, entity in reversed(list(enumerate(self.entities))):
            if not entity.kind.mobile:
                grid[entity.cells()] = place
        return grid

    @cached_property
    def barriers(self) -> Mask:
        """What stops units for good. Buildings can be shot away, and resources mined out."""
        lasting = np.array([entity.kind.category == "prop" for entity in self.entities] + [False])
        return np.asarray(self.terrain.blocked | lasting[self.standing])

    @cached_property
    def starts(self) -> dict[int, PlacedEntity]:
        """Each player's first vital building, or else their first building, or else their first unit."""
        owned = [entity for entity in self.entities if entity.player and not entity.kind.neutral]
        ranked = sorted(owned, key=lambda entity: (not entity.kind.vital, entity.kind.mobile))
        return dict(sorted({entity.player: entity for entity in reversed(ranked)}.items()))

    @cached_property
    def resources(self) -> list[PlacedEntity]:
        return [entity for entity in self.entities if entity.kind.category == "resource"]

    @cached_property
    def gatherer_radius(self) -> float | None:
        return min((kind.radius for kind in self.rules.kinds.values() if kind.capacity), default=None)

    @cached_property
    def smallest_radius(self) -> float:
        return min((kind.radius for kind in self.rules.kinds.values() if kind.mobile), default=0.5)

    def hostile(self, one: int, other: int) -> bool:
        team = self.level.players[one - 1].team
        return one != other and (team is None or team != self.level.players[other - 1].team)

    def distances(self, start: PlacedEntity, radius: float) -> Floats:
        """The metres that a unit drives from a thing to each cell; inf where it can't."""
        key = start.index, width_of(radius)
        if key not in self._distances:
            self._distances[key] = driving_distances(self.barriers, radius, (start.x, start.y))
        return self._distances[key]

    def drive(self, start: PlacedEntity, goal: PlacedEntity, radius: float) -> float:
        """The metres that a unit drives from one thing until it touches another."""
        return float(self.distances(start, radius)[goal.cells(margin=1)].min())

    def problem(self, entity: PlacedEntity, cause: str, fix: str, severity: Severity = "error") -> Problem:
        return self.document.problem(
            ("entities", entity.index, "at"), cause, fix, (entity.x, entity.y), severity
        )

"""A level's placed entities and walkable cells, shared by the checks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.content.files.toml_positions import KeyPath
from game.content.levels.level import Placement, StartingPlacement
from game.content.levels.references import on_map
from game.content.levels.scenario import Scenario
from game.content.levels.trigger_actions import SpawnGroup
from game.content.problems import Problem, Severity
from game.content.rules.kinds import Kind
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.navigation.lattice import width_of
from game.sim.navigation.reach import driving_distances
from game.sim.shapes import cells_of, snap
from game.sim.state.stats import stats_for

Cells = tuple[slice, slice]
FREEDOM = {"ground": 0, "hover": 1, "air": 2}
"""Each goes wherever those before it do."""


@dataclass(slots=True)
class PlacedEntity:
    """One of a level's entities, at the place where a match would put it."""

    index: int
    name: str
    kind: Kind
    player: int
    x: float
    y: float
    path: KeyPath
    """Where the file places it: at an entity's `at`, or at a player's `start`."""

    @property
    def by_hand(self) -> bool:
        return self.path[0] == "entities"

    def cells(self, margin: int = 0) -> Cells:
        """Its footprint or a unit's one cell, and `margin` more each way, as an index into the map."""
        return cells_of((self.x, self.y), self.kind.cells_across, margin)


class LevelLayout:
    """Where a level's entities stand, and how far units must drive between them.

    Entities of unknown kinds or players, and those off the map, are left out: `names.py` reports them.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.level, self.rules, self.terrain = scenario.level, scenario.rules, scenario.terrain
        self.document, self.stats = scenario.document, stats_for(scenario.rules)
        kinds, seats, size = self.rules.kinds, len(self.level.players), self.terrain.size
        placed = [
            (index, each, kinds[each.kind])
            for index, each in enumerate(self.level.entities)
            if each.kind in kinds and each.player <= seats and on_map(each.at, size)
        ]
        points = np.minimum(
            np.array([each.at for _, each, _ in placed]).reshape(-1, 2), np.subtract(size, 1e-6)
        )
        footprints = np.array([kind.cells_across for _, _, kind in placed], int)
        self.entities = [
            PlacedEntity(index, each.kind, kind, each.player, x, y, _path(index, each))
            for (index, each, kind), (x, y) in zip(placed, snap(footprints, points).tolist(), strict=True)
        ]
        self._distances: dict[tuple[int, int, str], Floats] = {}

    def fully_read(self, *sections: str) -> bool:
        """Whether all that the designer wrote there is here, so that what is absent is truly missing."""
        left_out = "entities" in sections and len(self.entities) < len(self.level.entities)
        return not left_out and self.document.whole(*sections)

    @cached_property
    def occupant(self) -> Ints:
        """For each cell, the place in `entities` of the first whose footprint covers it, or -1."""
        grid = np.full(self.terrain.blocked.shape, -1, np.int32)
        for place, entity in reversed(list(enumerate(self.entities))):
            if not entity.kind.mobile:
                grid[entity.cells()] = place
        return grid

    def barriers(self, moves: str) -> Mask:
        """What stops units for good. Buildings can be shot away, and resources mined out."""
        lasting = [entity.kind.category == "prop" and moves != "air" for entity in self.entities]
        return np.asarray(self.terrain.blocked_for(moves) | np.array([*lasting, False])[self.occupant])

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
    def playable(self) -> dict[str, Kind]:
        """The kinds of every faction that somebody here can play, and those of none."""
        level, kinds = self.level, self.rules.kinds
        factions = {entity.kind.faction for entity in self.entities if entity.player}
        spawned = (action.spawn for action in level.actions if isinstance(action, SpawnGroup))
        factions |= {kinds[name].faction for name in spawned if name in kinds}
        if level.victory != "triggers" and any(seat.start for seat in level.players):
            factions |= set(self.rules.factions)
        factions = (factions or {self.rules.default_faction}) | {None}
        return {name: kind for name, kind in kinds.items() if kind.faction in factions}

    @cached_property
    def gatherer(self) -> Kind | None:
        """Of each faction's that gets to the most places, the one that gets to the fewest."""
        gatherers = sorted((kind for kind in self.playable.values() if kind.gathers), key=hindrance)
        return max({kind.faction: kind for kind in reversed(gatherers)}.values(), key=hindrance, default=None)

    @cached_property
    def smallest_unit(self) -> Kind:
        """Of those that the terrain hinders most."""
        units = (kind for kind in self.playable.values() if kind.mobile and kind.speed)
        return min(units, key=lambda kind: (FREEDOM[kind.moves], kind.radius), default=Kind(model=""))

    def kinds(self, chosen: Mask) -> dict[str, Kind]:
        """The playable ones in a mask of `Stats`, by name."""
        names = (self.rules.names[index] for index in np.flatnonzero(chosen).tolist())
        return {name: self.playable[name] for name in names if name in self.playable}

    def hostile(self, one: int, other: int) -> bool:
        team = self.level.players[one - 1].team
        return one != other and (team is None or team != self.level.players[other - 1].team)

    def distances(self, start: PlacedEntity, unit: Kind) -> Floats:
        """The metres that a unit drives from an entity to each cell; inf where it can't."""
        key = start.index, width_of(unit.radius), unit.moves
        if key not in self._distances:
            self._distances[key] = driving_distances(
                self.barriers(unit.moves), unit.radius, (start.x, start.y)
            )
        return self._distances[key]

    def driving_distance(self, start: PlacedEntity, goal: PlacedEntity, unit: Kind) -> float:
        """The metres that a unit drives from one entity until it touches another."""
        return float(self.distances(start, unit)[goal.cells(margin=1)].min())

    def problem(self, entity: PlacedEntity, cause: str, fix: str, severity: Severity = "error") -> Problem:
        """A problem that points at the entity's line in the level file."""
        return self.document.problem(entity.path, cause, fix, (entity.x, entity.y), severity)


def hindrance(unit: Kind) -> tuple[int, float]:
    """A key by which those that get to fewer places come later."""
    return -FREEDOM[unit.moves], unit.radius


def _path(index: int, placement: Placement) -> KeyPath:
    starting = isinstance(placement, StartingPlacement)
    return ("players", placement.player - 1, "start") if starting else ("entities", index, "at")

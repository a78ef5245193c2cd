"""Lays a faction's `starts_with` out around a start place.

Every choice is measured from the start, along the way to its field and across it, so the starts of a
mirrored or turned map get mirrored or turned forces.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.levels.level import Level, Placement, StartingPlacement
from game.content.levels.references import on_map
from game.content.levels.terrain import Terrain
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Floats, Mask, Point
from game.geometry.exact import dots, lengths

REACH = 14
"""The metres from a start within which a small force must find room. A larger one gets more."""
FIELD_RADIUS = 10.0
"""Resources this near to the nearest one are its field."""


@dataclass(frozen=True)
class Obstacles:
    """What a level places by hand, as arrays."""

    points: Floats
    halves: Floats
    """Metres from the centre to the edge."""
    resource: Mask

    @classmethod
    def of(cls, placements: Sequence[Placement], kinds: Mapping[str, Kind]) -> "Obstacles":
        known = [(each.at, kinds[each.kind]) for each in placements if each.kind in kinds]
        points = np.array([at for at, _ in known], float).reshape(-1, 2)
        halves = np.array([kind.extent for _, kind in known], float)
        fixed = np.array([not kind.mobile for _, kind in known], bool)
        points[fixed] = (np.floor(points - halves[:, None] + 0.5) + halves[:, None])[fixed]
        return cls(points, halves, np.array([kind.category == "resource" for _, kind in known], bool))

    def plus(self, other: "Obstacles") -> "Obstacles":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Obstacles(*map(np.concatenate, pairs))


def with_start_forces(level: Level, rules: Rules, terrain: Terrain) -> Level:
    """The level with every start's forces after its own entities."""
    if all(seat.start is None for seat in level.players):
        return level
    starts = [(seat.start, seat.faction) for seat in level.players]
    forces = start_forces(starts, rules, terrain, Obstacles.of(level.entities, rules.kinds))
    return level.model_copy(update={"entities": [*level.entities, *forces]})


def start_forces(
    starts: Sequence[tuple[Point | None, str | None]], rules: Rules, terrain: Terrain, obstacles: Obstacles
) -> list[StartingPlacement]:
    """For each player's start and faction. One that is off the map or unknown gets nothing."""
    forces: list[StartingPlacement] = []
    for player, (start, faction) in enumerate(starts, 1):
        name = faction or rules.default_faction or ""
        if start is not None and on_map(start, terrain.size) and name in rules.factions:
            own = lay_out(start, player, starting_kinds(rules, name), terrain, obstacles)
            forces, obstacles = forces + own, obstacles.plus(Obstacles.of(own, rules.kinds))
    return forces


def starting_kinds(rules: Rules, faction: str) -> list[tuple[str, Kind, int]]:
    """Names, kinds and counts, in the order of their claim to room. The first stands on the spot."""
    counts = rules.factions[faction].starts_with.items()
    known = [(name, rules.kinds[name], count) for name, count in counts if name in rules.kinds]
    return sorted(known, key=lambda it: (it[1].mobile, not it[1].vital, not it[1].gathers))


def lay_out(
    start: Point, player: int, kinds: list[tuple[str, Kind, int]], terrain: Terrain, obstacles: Obstacles
) -> list[StartingPlacement]:
    """Gatherers stand towards the field, fighters towards the map's middle, and other buildings behind."""
    if not kinds:
        return []
    area = sum(count * (2 * kind.extent + 2) * (2 * kind.extent + 2) for _, kind, count in kinds)
    ground = _StartArea(np.array(start, float), REACH + int(math.sqrt(area)), terrain, obstacles)
    placed: list[StartingPlacement] = []
    for name, kind, count in kinds:
        way = ground.to_field if kind.gathers else ground.front if kind.mobile else ground.back
        facing = _degrees(way) if kind.mobile else 0
        goal = way * (kinds[0][1].extent + kind.extent + (1.5 if kind.gathers else 3))
        places = ground.places(kind, goal)
        for _ in range(count):
            at = next(places, None) if placed else ground.on_the_spot(kind)
            spot = (ground.start if at is None else at).tolist()
            placed.append(
                StartingPlacement(kind=name, player=player, at=spot, facing=facing, cramped=at is None)
            )
    return placed


def free_places(
    around: Point, kinds: Sequence[Kind], terrain: Terrain, obstacles: Obstacles
) -> Iterator[tuple[list[float], int]]:
    """A place and a facing for each unit in turn, for as long as there is room."""
    ground = _StartArea(np.array(around, float), REACH, terrain, obstacles)
    for kind in kinds:
        if (at := next(ground.places(kind, np.zeros(2)), None)) is None:
            return
        yield at.tolist(), _degrees(ground.front)


class _StartArea:
    """The ground around a start, in squares of half a metre."""

    def __init__(self, start: Floats, reach: int, terrain: Terrain, obstacles: Obstacles) -> None:
        self.start = start
        self._corner = np.maximum(np.ceil(start).astype(int) - reach, 0)
        (west, south), (east, north) = self._corner, np.floor(start).astype(int) + reach
        self._taken = terrain.blocked[south:north, west:east].repeat(2, axis=0).repeat(2, axis=1)
        self._taken |= ~_connected(~self._taken, ((start - self._corner) * 2).astype(int))
        near = abs(obstacles.points - start).max(axis=1, initial=0) < reach + obstacles.halves
        for point, half in zip(obstacles.points[near], obstacles.halves[near], strict=True):
            self._take(point, half)

        inwards = _unit(np.divide(terrain.size, 2) - start, np.array([0.0, 1.0]))
        self.to_field = _unit(_field(start, obstacles.points[obstacles.resource]), -inwards)
        left = np.array([-self.to_field[1], self.to_field[0]])
        self._across = left if dots(left, inwards) > -1e-9 else -left
        self.front = inwards if dots(inwards, self.to_field) < 0.3 else self._across
        self.back = -self._across

    def on_the_spot(self, kind: Kind) -> Floats | None:
        """A footprint covers whole cells, so it may shift by up to half of one."""
        return next(self._places(kind, np.zeros(2), margin=0, within=0.5), None)

    def places(self, kind: Kind, goal: Floats) -> Iterator[Floats]:
        """Takes free places one by one, the nearest to `start + goal` first. Buildings leave lanes."""
        yield from self._places(kind, goal, margin=0 if kind.mobile else 2, within=math.inf)

    def _places(self, kind: Kind, goal: Floats, margin: int, within: float) -> Iterator[Floats]:
        half = math.ceil(2 * kind.radius + 0.2) if kind.mobile else kind.footprint
        side = 2 * (half + 2 * margin)
        if side > min(self._taken.shape):
            return
        blocked = sliding_window_view(self._taken, side, axis=0).any(axis=-1)
        corners = np.argwhere(~sliding_window_view(blocked, side, axis=1).any(axis=-1))
        if not kind.mobile:
            corners = corners[(corners % 2 == 0).all(axis=1)]
        offsets = self._corner + (corners[:, ::-1] + side / 2) / 2 - self.start
        near = abs(offsets).max(axis=1, initial=0) <= within
        corners, offsets = corners[near], offsets[near]
        keys = (dots(offsets, self._across), -dots(offsets, self.to_field), lengths(offsets - goal))
        for index in np.lexsort(np.round(keys, 6)):
            y, x = corners[index]
            if not self._taken[y : y + side, x : x + side].any():
                point = np.round(2 * (self.start + offsets[index])) / 2
                self._take(point, half / 2)
                yield point

    def _take(self, point: Floats, half: float) -> None:
        west, south = np.maximum(np.floor((point - half - self._corner) * 2 + 1e-6), 0).astype(int)
        east, north = np.maximum(np.ceil((point + half - self._corner) * 2 - 1e-6), 0).astype(int)
        self._taken[south:north, west:east] = True


def _field(start: Floats, resources: Floats) -> Floats:
    """The way from a start to the middle of its nearest field."""
    if not len(resources):
        return np.zeros(2)
    offsets = resources - start
    distances = lengths(offsets)
    # All that tie for the nearest count, so that the order of the level's entities makes no difference.
    nearest = offsets[distances <= distances.min() + 1e-6]
    return np.asarray(offsets[(lengths(offsets[:, None] - nearest) <= FIELD_RADIUS).any(axis=1)].sum(axis=0))


def _connected(free: Mask, seed: Point) -> Mask:
    """The free squares that can be reached from one."""
    reached = np.zeros_like(free)
    reached[min(int(seed[1]), free.shape[0] - 1), min(int(seed[0]), free.shape[1] - 1)] = True
    while True:
        grown = reached.copy()
        grown[1:] |= reached[:-1]
        grown[:-1] |= reached[1:]
        grown[:, 1:] |= reached[:, :-1]
        grown[:, :-1] |= reached[:, 1:]
        grown = reached | grown & free
        if np.array_equal(grown, reached):
            return reached
        reached = grown


def _unit(vector: Floats, otherwise: Floats) -> Floats:
    size = float(lengths(vector))
    return vector / size if size > 1e-6 else otherwise


def _degrees(way: Floats) -> int:
    """To the nearest eighth of a turn, which needs no trigonometry."""
    steps = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    return 45 * int((dots(steps, way) / lengths(steps)).argmax())

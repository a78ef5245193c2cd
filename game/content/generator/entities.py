"""What stands on a generated map. Kinds are chosen by what they do."""

import math
from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.generator.plan import MapPlan
from game.content.generator.terrain import GeneratedTerrain, at_cells, noise, threshold
from game.content.levels.level import MAX_ENTITIES, Placement
from game.content.levels.start_forces import Obstacles, lay_out
from game.content.levels.terrain import Terrain
from game.content.problems import UserError
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Floats

HARVESTERS = 4
CRYSTALS = 7
FIELD_METRES = 9.0
"""From a site to its arc of crystal."""
NEUTRAL_BUILDING_METRES = 6.0
RICHNESS = 1.5
"""How much more contested crystal holds."""


class EntityPlacer:
    """Gathers a map's entities, each with its images."""

    def __init__(self, plan: MapPlan, rules: Rules) -> None:
        self.entities: list[Placement] = []
        self._plan, self._rules = plan, rules
        self._taken = np.zeros(plan.symmetry.size[::-1], bool)

    def add(self, kind: str, at: Floats, facing: float = 0, amount: float | None = None) -> None:
        """One that doesn't move, at every image of a place; or, if one of those has no room, at none."""
        symmetry, side = self._plan.symmetry, self._rules.kinds[kind].footprint
        points = symmetry.cell_points(at, side)
        facings = dict(
            zip(map(tuple, points.tolist()), symmetry.facings(np.array([facing]))[:, 0], strict=True)
        )
        corners = (np.array(list(facings)) - side / 2).round().astype(int)
        plots = [np.s_[y : y + side, x : x + side] for x, y in corners.tolist()]
        overlaps = (abs(corners[:, None] - corners).max(axis=2) < side).sum() > len(corners)
        outside = corners.min() < 0 or (corners + side > symmetry.size).any()
        if overlaps or outside or any(self._taken[plot].any() for plot in plots):
            return
        for plot, (point, turned) in zip(plots, facings.items(), strict=True):
            self._taken[plot] = True
            self.entities.append(Placement(kind=kind, at=list(point), facing=float(turned), amount=amount))

    def add_fields(self) -> None:
        """An arc of crystal at each site."""
        name, kind = self._first("a resource", lambda kind: kind.category == "resource")
        for index, site in enumerate(self._plan.sites):
            arc = _arc(site, FIELD_METRES, self._plan.back_of(site), CRYSTALS, 1.6 * kind.footprint)
            for place, at in enumerate(arc):
                self.add(name, at, place * 137 % 360, RICHNESS * kind.amount if index > 1 else None)

    def add_neutral_buildings(self, kinds: dict[str, int]) -> None:
        """Neutral buildings: one that fits the very centre, and one before each field but the base's."""
        plan = self._plan
        for name in kinds:
            self.add(name, np.divide(plan.symmetry.size, 2))
        others = [name for name in kinds if all(each.kind != name for each in self.entities)]
        for site, name in zip(plan.sites[:0:-1], cycle(others or kinds)):
            self.add(name, _arc(site, NEUTRAL_BUILDING_METRES, plan.back_of(site) + math.pi, 1, 0)[0])

    def add_starts(self, terrain: Terrain) -> list[list[float] | None]:
        """The start places. Rules with no faction can't use them, and get bases placed outright."""
        starts = self._plan.symmetry.cell_points(self._plan.sites[0], 1).tolist()
        if self._rules.factions:
            return list(starts)
        base = [
            (*self._first("a vital building", lambda kind: kind.vital and not kind.mobile), 1),
            (*self._first("a unit that gathers", lambda kind: kind.gathers), HARVESTERS),
        ]
        obstacles = Obstacles.of(self.entities, self._rules.kinds)
        for player, start in enumerate(starts, 1):
            for each in lay_out(start, player, base, terrain, obstacles):
                self.entities.append(Placement(**each.model_dump(exclude={"cramped"})))
        return [None] * len(starts)

    def _first(self, role: str, has_role: Callable[[Kind], bool]) -> tuple[str, Kind]:
        for name, kind in self._rules.kinds.items():
            if has_role(kind):
                return name, kind
        raise UserError(f"The generator needs {role} in the rules.")


def native_kinds(rules: Rules, category: str, biome: str | None) -> dict[str, int]:
    """The footprint of each kind of a category that belongs in `biome`, or with None, of each."""
    return {
        name: kind.footprint
        for name, kind in rules.kinds.items()
        if kind.category == category and (biome is None or biome in kind.biomes)
    }


def woods(
    plan: MapPlan, ground: GeneratedTerrain, share: float, props: dict[str, int], random: np.random.Generator
) -> Iterator[tuple[str, Floats, float]]:
    """Thickets of the smallest props, and a few of the largest. Each has a plot to itself, off the routes."""
    if not props:
        return
    plot, symmetry = max(*props.values(), 2), plan.symmetry
    usable = ~ground.terrain.blocked & (ground.terrain.slopes < 0.45) & (ground.route_distance > 0.5)
    usable = symmetry.grids(usable).all(axis=0) & (
        symmetry.depth_in_part_grid(plan.sites[0], corners=False) > 1
    )
    corners = np.argwhere(sliding_window_view(usable, (plot, plot))[::plot, ::plot].all(axis=(2, 3))) * plot
    density = at_cells(noise(plan, 13, random))
    depth = density[corners[:, 0], corners[:, 1]] - threshold(density, 0.6 * share)
    roll = random.random(len(corners))
    small, large = roll < np.clip(0.35 + 2 * depth, 0.03 * share, 0.85), roll > 1 - 0.02 * share
    for footprint, chosen in ((min(props.values()), small), (max(props.values()), large)):
        places = random.permutation(corners[chosen, ::-1])[: MAX_ENTITIES // 5 // len(symmetry)]
        points = places + random.integers(plot - footprint + 1, size=places.shape) + footprint / 2
        names = cycle(name for name in props if props[name] == footprint)
        yield from zip(names, points, random.integers(24, size=len(points)) * 15.0, strict=False)


def _arc(centre: Floats, radius: float, middle: float, count: int, spacing: float) -> Floats:
    angles = middle + (np.arange(count) - (count - 1) / 2) * spacing / radius
    return np.asarray(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]))

"""The lie of the land, as the map's preview shows it to a person: the terrain, and nothing on it."""

import copy
from functools import cached_property
from itertools import pairwise

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Floats, Ints, Point
from game.geometry.exact import lengths
from game.sim.economy.sites import buildable
from game.sim.navigation.clearance import clearance_of
from game.sim.navigation.grid import NavGrid
from game.sim.navigation.lattice import width_of
from game.sim.navigation.nearest import nearest
from game.sim.navigation.reach import driving_distances

ROUTE_RADIUS = 0.9
LOOKOUT_SPACING = 14
MAX_LOOKOUTS_ACROSS = 24


class TerrainAnalysis:
    """A cache: it follows from the terrain and the start."""

    def __init__(self, terrain: Terrain, start: tuple[float, float]) -> None:
        self.start = start
        self.size = np.array(terrain.size)
        self.distances = driving_distances(terrain.blocked, ROUTE_RADIUS, start)
        """The metres of driving from the start to each cell."""
        self._blocked = terrain.blocked
        self._grid.lattices(width_of(ROUTE_RADIUS))
        self.open = np.isfinite(self.distances)
        self.buildable = buildable(terrain) & self.open
        self.lookouts = self._spread_lookouts()
        """Places that it can drive to, from which together it sees about all that it can reach."""
        self._road = (-1, -1), np.array([start])
        self.lookout_cells = self.cells(self.lookouts)

    def __deepcopy__(self, _: object) -> "TerrainAnalysis":
        """Its arrays never change, and so are shared. The grid is written to by searches."""
        twin = copy.copy(self)
        vars(twin).pop("_grid", None)
        return twin

    @cached_property
    def _grid(self) -> NavGrid:
        return NavGrid(self._blocked, clearance_of(self._blocked), width_of(ROUTE_RADIUS))

    def cells(self, points: Point) -> tuple[Ints, Ints]:
        """An index into any grid."""
        cells = np.minimum(np.maximum(points, 0), self.size - 1).astype(int)
        return cells[..., 1], cells[..., 0]

    def drive(self, points: Point) -> Floats:
        """The metres from the start; inf where it can't get."""
        return self.distances[self.cells(points)]

    def nearest(self, start: Point, points: Floats, extra: Floats | float = 0.0) -> int:
        """The point with the shortest drive, with `extra` metres added to each."""
        found = nearest(self._grid, ROUTE_RADIUS, start, points, np.zeros(len(points)), extra)
        return int((lengths(points - start) + extra).argmin()) if found is None else found

    def road(self, goal: Point) -> Floats:
        """Places a few metres apart on the way from the start to a goal; just the start, if there is none."""
        y, x = map(int, self.cells(goal))
        if self._road[0] != (y, x):
            self._road = (y, x), self._trace_road(y, x)
        return self._road[1]

    def _trace_road(self, y: int, x: int) -> Floats:
        stride, cells = max(3, int(self.size.max()) // 64), list[tuple[int, int]]()
        while self.open[y, x] and (x, y) not in cells[-1:]:
            cells.append((x, y))
            south, west = max(y - stride, 0), max(x - stride, 0)
            around = self.distances[south : y + stride + 1, west : x + stride + 1]
            north, east = divmod(int(around.argmin()), around.shape[1])
            if around[north, east] < self.distances[y, x]:
                y, x = south + north, west + east
        return np.array(cells[::-1]) + 0.5 if cells else np.array([self.start])

    def open_run(self, origin: Floats, direction: Floats, most: float) -> float:
        """How many metres of open ground lie that way, up to `most`."""
        points = origin + direction * np.arange(1, int(most) + 1)[:, None]
        clear = self.open[self.cells(points)] & ((points > 0) & (points < self.size)).all(axis=1)
        return most if clear.all() else float(clear.argmin())

    def _spread_lookouts(self) -> Floats:
        step = max(LOOKOUT_SPACING, -(-int(self.size.max()) // MAX_LOOKOUTS_ACROSS))
        # The same number of squares from each edge, so that no seat of a symmetric map is favoured.
        xs, ys = (np.linspace(0, side, -(-side // step) + 1).round().astype(int) for side in self.size)
        lookouts = []
        for south, north in pairwise(ys):
            for west, east in pairwise(xs):
                off_y, off_x = np.ogrid[south:north, west:east]
                off_centre = (2 * off_y + 1 - south - north) ** 2 + (2 * off_x + 1 - west - east) ** 2
                fits = np.where(self.open[south:north, west:east], off_centre, np.inf)
                y, x = divmod(int(fits.argmin()), east - west)
                if fits[y, x] < np.inf:
                    lookouts.append((west + x + 0.5, south + y + 0.5))
        return np.array(lookouts or [self.start], float)

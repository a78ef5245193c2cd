"""One turn's reading of the observation, with the purse and the means of giving orders."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from game.ai.difficulty import Difficulty
from game.ai.kind_analysis import KindAnalysis
from game.ai.memory import Memory
from game.ai.terrain_analysis import TerrainAnalysis
from game.geometry.arrays import Floats, Ints, Mask, Point
from game.geometry.exact import lengths
from game.sim.commands import Build, PlayerCommand, Repair
from game.sim.seat import Seat
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND

MINING_RANGE = 14
DANGER_RANGE = 18
NEARLY_DONE = 0.85


def place(point: Point) -> tuple[float, float]:
    return float(point[0]), float(point[1])


def away(points: Floats, point: Point) -> Floats:
    return lengths(points - point)


def gaps(points: Floats, others: Floats) -> Floats:
    """The metres from each point to the nearest of the others; of a few hundred of them, if they are more."""
    if not len(points) or not len(others):
        return np.full(len(points), np.inf)
    others = others[:: 1 + len(others) * len(points) // 60_000]
    east, north = points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1]
    return np.asarray(np.sqrt((east * east + north * north).min(axis=1)))


class Turn:
    """Groups of entities are arrays of rows in `seen`, as they stood when the turn began."""

    def __init__(
        self,
        seat: Seat,
        memory: Memory,
        roles: KindAnalysis,
        land: TerrainAnalysis,
        level: Difficulty,
        seed: int,
    ) -> None:
        self.seat, self.memory, self.roles, self.land, self.level = seat, memory, roles, land, level
        self.view = view = seat.observe()
        self.seed, self.seen, self.stats = seed, view.entities, view.stats
        self.kind, self.at = self.seen.kind, self.seen.position
        self.now = view.tick / TICKS_PER_SECOND
        self.credits, self.supply_used = view.credits, view.supply_used

        owners, teams = self.seen.player, view.players.team
        hostile = (teams != teams[seat.player]) & (teams != 0)
        self.own = np.flatnonzero(owners == seat.player)
        self.enemies = np.flatnonzero(hostile[owners])
        self.foes = self.of(roles.worth > 0, self.enemies)
        """The enemies that are armed."""
        self.buildings = self.of(self.stats.building)
        self.finished = self.buildings[self.seen.progress[self.buildings] >= 1]
        self.fighters = self.of(roles.fighter)
        self.engaged = self.seen.order == int(Order.BUILD)
        """For each row, whether it is building or repairing, or was told to on this turn."""

    def of(self, kinds: Mask, rows: Ints | None = None) -> Ints:
        """Those of `rows`, or of its own entities, that are of some kinds."""
        rows = self.own if rows is None else rows
        return rows[kinds[self.kind[rows]]]

    def idle(self, rows: Ints) -> Ints:
        return rows.compress(self.seen.order[rows] == int(Order.NONE))

    def near(self, rows: Ints, point: Point, metres: float) -> Ints:
        return rows[away(self.at[rows], point) < metres]

    def nearest(self, rows: Ints, point: Point) -> int:
        return int(rows[self.land.nearest(point, self.at[rows])])

    def nearest_to_base(self, rows: Ints) -> int:
        return int(rows[np.lexsort((away(self.at[rows], self.home), self.land.drive(self.at[rows])))[0]])

    def strength(self, rows: Ints) -> float:
        kinds = self.kind[rows]
        return float((self.roles.worth[kinds] * self.seen.health[rows] / self.stats.health[kinds]).sum())

    @cached_property
    def chance(self) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.seat.player, self.view.tick])

    def scatter(self, metres: float) -> Floats:
        """A random offset with that standard deviation. numpy's `normal` would call libm."""
        return np.asarray((self.chance.random((3, 2)).sum(axis=0) - 1.5) * 2 * metres)

    @cached_property
    def home(self) -> Floats:
        """Its oldest vital building, or else its oldest, or else where it began."""
        best = [*self.of(self.stats.vital, self.buildings)[:1], *self.buildings[:1]]
        return self.at[best[0]] if best else np.array(self.land.start)

    @cached_property
    def counts(self) -> Ints:
        """How many it has of each kind, with those being built and trained."""
        production = self.view.production
        queued = production.kind[(production.player == self.seat.player) & (production.kind >= 0)]
        kinds = np.concatenate([self.kind[self.own], queued])
        return np.bincount(kinds, minlength=len(self.roles.names))

    @cached_property
    def busy(self) -> set[int]:
        """The ids of its buildings that need nothing more in their queues yet."""
        production = self.view.production
        return set(production.building[production.progress < NEARLY_DONE].tolist())

    @cached_property
    def makeable(self) -> Mask:
        """The kinds for which it has the maker and all that they require."""
        owned = np.unique(self.kind[self.own[self.seen.progress[self.own] >= 1]])
        makeable, kinds = self.stats.makes[owned].any(axis=0), self.view.rules.kinds.values()
        return np.asarray(makeable & [not self.stats.unmet_requirements(kind, owned) for kind in kinds])

    @cached_property
    def crystals(self) -> Ints:
        """Those that it knows of and can reach, and that no enemy guards."""
        rows = np.flatnonzero(self.stats.resource[self.kind])
        rows = rows[self.land.drive(self.at[rows]) < np.inf]
        guarded = gaps(self.at[rows], self.at[self.foes]) < MINING_RANGE
        return rows[~guarded]

    @cached_property
    def worked(self) -> Ints:
        """The crystals near a finished drop-off of its own."""
        drop_offs = self.at[self.of(self.roles.drop_off, self.finished)]
        return self.crystals[gaps(self.at[self.crystals], drop_offs) < MINING_RANGE]

    @cached_property
    def threats(self) -> Ints:
        """The armed enemies in sight near its buildings."""
        foes = self.foes[~self.seen.remembered[self.foes]]
        return foes[gaps(self.at[foes], self.at[self.buildings]) < DANGER_RANGE]

    def waiting(self, job: str) -> bool:
        return self.memory.postponed.get(job, 0) > self.now

    def postpone(self, job: str, seconds: float) -> None:
        current = {name: until for name, until in self.memory.postponed.items() if until > self.now}
        self.memory.postponed = {**current, job: self.now + seconds}

    def set_aside(self, cost: float) -> bool:
        """Whether it can pay now. Either way, what it wants less this turn can't have those credits."""
        self.credits -= cost
        return self.credits >= 0 or cost == 0

    def order(self, command: Callable[..., PlayerCommand], rows: Ints | list[int], *details: object) -> bool:
        """Whether the units took the order."""
        units = tuple(self.seen.id[rows].tolist())
        taken = bool(units) and self.seat.give(command(self.seat.player, units, *details)) is None
        if taken and command in (Build, Repair):
            self.engaged[rows] = True
        return taken

"""One turn's reading of the observation, with the purse and the means of giving orders."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from game.ai.kind_analysis import KindAnalysis
from game.ai.memory import Memory
from game.ai.plan import GamePlan
from game.ai.technology_tree import Options
from game.ai.terrain_analysis import TerrainAnalysis
from game.geometry.arrays import Floats, Ints, Mask, Point
from game.geometry.exact import dots, exp, lengths
from game.sim.orders.base import UnitCommand
from game.sim.schema import PlayerCommand
from game.sim.seat import Seat
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND

MINING_RANGE = 14
DANGER_RANGE = 18
RICH = 6
"""Unspent credits, in `unit_price`s, that call for more ways to spend them."""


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


def towards(origin: Floats, goal: Floats, metres: float) -> Floats:
    """So far from the origin, straight at the goal; away from it, if negative."""
    return np.asarray(origin + (goal - origin) * metres / max(float(lengths(goal - origin)), 1e-6))


class Turn:
    """Groups of entities are arrays of rows in `seen`, as they stood when the turn began."""

    def __init__(
        self,
        seat: Seat,
        memory: Memory,
        roles: KindAnalysis,
        land: TerrainAnalysis,
        plan: GamePlan,
        seed: int,
    ) -> None:
        self.seat, self.memory, self.roles, self.land, self.plan = seat, memory, roles, land, plan
        self.view = view = seat.observe()
        self.seed, self.seen, self.stats = seed, view.entities, view.stats
        # Columns are strided, and indexing a packed copy is several times as quick.
        self.kind, self.at = self.seen.kind.astype(np.intp), self.seen.position.copy()
        self.now = view.tick / TICKS_PER_SECOND
        self.credits, self.supply_used = view.credits, view.supply_used
        self.commands_given = self.sites_sought = 0
        self.orders = self.seen.order.copy()
        """Each row's order, kept up to date with those that it gives on this turn."""

        owners, teams = self.seen.player, view.players.team
        self.allied = teams == teams[seat.player]
        self.hostile = ~self.allied & (teams != 0)
        """By player. It is its own ally."""
        self.own = (owners == seat.player).nonzero()[0]
        self.enemies = self.hostile.take(owners).nonzero()[0]
        self.armed_enemies = self.of(roles.worth > 0, self.enemies)
        self.buildings = self.of(self.stats.building)
        self.finished = self.buildings[self.seen.progress[self.buildings] >= 1]
        self.soldiers = self.of(roles.soldier)

    def of(self, kinds: Mask, rows: Ints | None = None) -> Ints:
        """Those of `rows`, or of its own entities, that are of some kinds."""
        rows = self.own if rows is None else rows
        return rows[kinds[self.kind[rows]]]

    def doing(self, order: Order, rows: Ints) -> Ints:
        return rows.compress(self.orders[rows] == order.value)

    def idle(self, rows: Ints) -> Ints:
        return self.doing(Order.NONE, rows)

    def unengaged(self, rows: Ints) -> Ints:
        """Those that are neither building nor using an ability."""
        orders = self.orders[rows]
        return rows.compress((orders != Order.BUILD.value) & (orders != Order.USE.value))

    def near(self, rows: Ints, point: Point, metres: float) -> Ints:
        return rows[away(self.at[rows], point) < metres]

    def close_to(self, rows: Ints, others: Ints, metres: float) -> Ints:
        return rows[gaps(self.at[rows], self.at[others]) < metres]

    def nearest(self, rows: Ints, point: Point) -> int:
        return int(rows[self.land.nearest(point, self.at[rows])])

    def nearest_to_base(self, rows: Ints) -> int:
        return int(rows[np.lexsort((away(self.at[rows], self.home), self.land.drive(self.at[rows])))[0]])

    def middle(self, rows: Ints) -> Floats:
        """Where the one in the thick of them stands."""
        points = self.at[rows]
        return np.asarray(points[away(points, np.sort(points, axis=0)[len(rows) // 2]).argmin()])

    def health_left(self, rows: Ints) -> Floats:
        return np.asarray(self.seen.health[rows].astype(float) / self.seen.max_health[rows])

    def worth_by_kind(self, rows: Ints) -> Floats:
        kinds = self.kind[rows]
        worths = self.roles.worth[kinds] * self.health_left(rows)
        return np.asarray(np.bincount(kinds, worths, len(self.roles.names)), float)

    def strength(self, rows: Ints) -> float:
        return float(dots(self.roles.worth[self.kind[rows]], self.health_left(rows)))

    def odds(self, rows: Ints, enemies: Ints) -> float:
        """Above 1, some of its units should beat some enemies: by their worth, and by what beats what."""
        ours, theirs = self.worth_by_kind(rows), self.worth_by_kind(enemies)
        if not (ours.any() and theirs.any()):
            return np.inf if ours.any() else 0.0
        edge = dots(dots(self.roles.edge, theirs), ours) / (ours.sum() * theirs.sum())
        return float(ours.sum() / theirs.sum() * exp(0.6 * edge))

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
        """How many it has of each kind, with passengers, and with those being built, trained or moulted."""
        production, carried, count = self.view.production, self.view.passengers, len(self.roles.names)
        queued = production.kind[(production.player == self.seat.player) & (production.kind >= 0)]
        kinds = np.concatenate([self.kind[self.own], carried.kind[carried.player == self.seat.player]])
        counts = np.bincount(kinds, minlength=count) + np.bincount(queued, minlength=count) * self.stats.batch
        using = self.doing(Order.USE, self.own)
        for moult in self.roles.tree.moults if len(using) else ():
            changing = (
                (self.kind[using] == moult.source) & (self.seen.order_ability[using] == moult.slot)
            ).sum()
            counts[moult.source] -= changing
            counts[moult.result] += changing
        return np.asarray(counts)

    @cached_property
    def options(self) -> Options:
        owned = np.zeros(len(self.roles.names), bool)
        owned[self.kind[self.own[self.seen.progress[self.own] >= 1]]] = True
        return self.roles.tree.options(owned, self.view.upgrades, self.view.direction.forbidden)

    @cached_property
    def free_makers(self) -> list[int]:
        """Its finished buildings whose queues will be empty before it next looks at them."""
        queue, seconds = self.view.production, self.stats.build_seconds
        busy = (queue.kind < 0) | ((1 - queue.progress) * seconds[queue.kind] > self.plan.round_seconds)
        taken = set(queue.building[busy].tolist())
        pairs = zip(self.finished.tolist(), self.seen.id[self.finished].tolist(), strict=True)
        return [row for row, building in pairs if building not in taken]

    @cached_property
    def crystals(self) -> Ints:
        """Those that it knows of and can reach, and that no enemy guards."""
        rows = self.stats.resource[self.kind].nonzero()[0]
        rows = rows[self.land.drive(self.at[rows]) < np.inf]
        guards = self.at[self.of(self.stats.hits_ground, self.armed_enemies)]
        return rows[gaps(self.at[rows], guards) >= MINING_RANGE]

    @cached_property
    def worked(self) -> Ints:
        """The crystals near a finished drop-off of its own."""
        return self.close_to(self.crystals, self.of(self.roles.drop_off, self.finished), MINING_RANGE)

    @cached_property
    def threats(self) -> Ints:
        """The armed enemies in sight near its buildings."""
        return self.close_to(
            self.armed_enemies[~self.seen.remembered[self.armed_enemies]], self.buildings, DANGER_RANGE
        )

    @cached_property
    def pressed(self) -> bool:
        """Whether it needs fighters before anything that pays off later."""
        army = self.strength(self.soldiers)
        outnumbered = self.memory.enemy_strength > 1.5 * army + 4 * self.roles.unit_price
        return (outnumbered or self.strength(self.threats) > 0.3 * army) and self.riches < 2

    @property
    def riches(self) -> float:
        """Above 1, it has more than it is managing to spend."""
        return self.credits / (RICH * self.roles.unit_price)

    def waiting(self, job: str) -> bool:
        return self.memory.postponed.get(job, 0) > self.now

    def postpone(self, job: str, seconds: float) -> None:
        self.memory.postponed[job] = self.now + seconds

    def set_aside(self, cost: float) -> bool:
        """Whether it can pay now. Either way, what it wants less this turn can't have those credits."""
        self.credits -= cost
        return self.credits >= 0 or cost == 0

    def give(self, command: PlayerCommand) -> bool:
        """Whether the command was carried out."""
        done = self.seat.give(command) is None
        self.commands_given += done
        return done

    def order(self, command: Callable[..., UnitCommand], rows: Ints | list[int], *details: object) -> bool:
        """Whether the units took the order."""
        if not len(rows):
            return False
        given = command(self.seat.player, tuple(self.seen.id[rows].tolist()), *details)
        if not self.give(given):
            return False
        self.orders[rows] = given.order.value
        return True

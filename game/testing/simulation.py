"""The half of a `Playtest` that needs no window: set-up, orders, time and questions."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from game.geometry.arrays import Floats, Point
from game.geometry.heightfield import ground_at, on_ground
from game.match.match import Match
from game.sim import commands
from game.sim.state.entities import Order
from game.sim.state.world import TICKS_PER_SECOND
from game.testing.entity import Entity

Units = Entity | Iterable[Entity]


def place(point: Point | Entity) -> tuple[float, float]:
    coordinates = point.position if isinstance(point, Entity) else point
    if len(coordinates) not in (2, 3) or not all(map(math.isfinite, coordinates)):
        raise ValueError(f"{point!r} is not a point. Give (x, y) as finite numbers, in metres.")
    return float(coordinates[0]), float(coordinates[1])


class Simulation:
    def __init__(self, match: Match) -> None:
        self.match, self.world = match, match.world

    def spawn(self, kind: str, at: Point, player: int | None = None, *, facing: float = 0) -> Entity:
        """There at once, finished and free. It is player 1's, unless the kind is neutral."""
        return self.spawn_many(kind, [at], player, facing=facing)[0]

    def spawn_many(
        self, kind: str, points: Iterable[Point], player: int | None = None, *, facing: float = 0
    ) -> list[Entity]:
        kind, kinds, before = kind.casefold(), self.world.rules.kinds, len(self.world.entities)
        if player is None:
            player = 0 if kind in kinds and kinds[kind].neutral else 1
        self.match.submit(commands.Spawn(int(player), kind, tuple(map(place, points)), float(facing)))
        return self._handles(range(before, len(self.world.entities)))

    def remove(self, entity: Units) -> None:
        self.match.submit(commands.Remove(tuple(each.id for each in self._living(entity))))

    def set_credits(self, player: int, amount: float) -> None:
        self.match.submit(commands.SetCredits(int(player), float(amount)))

    def set_health(self, entity: Entity, health: float) -> None:
        self.match.submit(commands.SetHealth(self._id(entity), float(health)))

    def entities(self, kind: str | None = None, player: int | None = None) -> list[Entity]:
        entities = self.world.entities
        wanted = np.ones(len(entities), bool) if player is None else entities.player == player
        if kind is not None:
            wanted &= entities.kind == self.world.rules.index(kind.casefold())
        return self._handles(np.flatnonzero(wanted).tolist())

    def entity(self, id_or_name: int | str) -> Entity:
        entities, placements = self.world.entities, self.world.scenario.level.entities
        if isinstance(id_or_name, str):
            found = np.isin(
                entities.name, [index for index, each in enumerate(placements) if each.name == id_or_name]
            )
        else:
            found = entities.id == id_or_name
        if not found.any():
            raise LookupError(f"No living entity is {id_or_name!r}. `entities()` lists those there are.")
        return self._handles([int(found.argmax())])[0]

    def positions(self, entities: Units) -> Floats:
        rows = [each.row for each in self._living(entities)]
        return on_ground(self.world.terrain.heights, self.world.entities.position[rows])

    def move(self, units: Units, to: Point, queue: bool = False, *, line: Sequence[Point] = ()) -> None:
        """`line` spreads them along it, as a right drag does."""
        self._order(units, commands.Move, place(to), queue, tuple(map(place, line)))

    def attack_move(self, units: Units, to: Point, queue: bool = False) -> None:
        self._order(units, commands.AttackMove, place(to), queue)

    def patrol(self, units: Units, to: Point, queue: bool = False) -> None:
        self._order(units, commands.Patrol, place(to), queue)

    def attack(self, units: Units, target: Entity, queue: bool = False) -> None:
        self._order(units, commands.Attack, self._id(target), queue)

    def guard(self, units: Units, friend: Entity, queue: bool = False) -> None:
        self._order(units, commands.Guard, self._id(friend), queue)

    def gather(self, units: Units, crystal: Entity, queue: bool = False) -> None:
        self._order(units, commands.Gather, self._id(crystal), queue)

    def repair(self, units: Units, building: Entity, queue: bool = False) -> None:
        self._order(units, commands.Repair, self._id(building), queue)

    def stop(self, units: Units) -> None:
        self._order(units, commands.Stop)

    def hold(self, units: Units) -> None:
        self._order(units, commands.Hold)

    def build(self, units: Units, kind: str, at: Point, queue: bool = False) -> Entity:
        """Returns the building site."""
        self._order(units, commands.Build, kind.casefold(), place(at), queue)
        return self._handles([len(self.world.entities) - 1])[0]

    def train(self, building: Entity, kind: str) -> None:
        """Queue a unit or an upgrade."""
        self.match.submit(commands.Train(building.player, self._id(building), kind.casefold()))

    def cancel(self, building: Entity, index: int = -1) -> None:
        self.match.submit(commands.Cancel(building.player, self._id(building), index))

    def rally(self, buildings: Units, at: Point | Entity) -> None:
        self._order(buildings, commands.SetRally, place(at))

    def step(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            self.match.step()

    def run(self, seconds: float) -> None:
        self.step(round(seconds * TICKS_PER_SECOND))

    def run_until(self, condition: Callable[[], object], within: float) -> float:
        """Returns the seconds that it took."""
        __tracebackhide__ = True
        start = self.tick
        while not condition():
            if self.tick - start >= round(within * TICKS_PER_SECOND):
                raise AssertionError(f"The condition was still false after {within} s.\n{self._doings()}")
            self.step()
        return (self.tick - start) / TICKS_PER_SECOND

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def over(self) -> bool:
        return bool(self.world.clock.over[0])

    @property
    def winner(self) -> int | None:
        """The first player of the winning side; None before the end, and after a draw."""
        return next(iter(np.flatnonzero(self.world.players.won).tolist()), None)

    def credits(self, player: int) -> float:
        return float(self.world.players.credits[player])

    def height_at(self, x: float, y: float) -> float:
        return ground_at(self.world.terrain.heights, *place((x, y)))[0]

    def state_hash(self) -> str:
        return self.world.state_hash()

    def _doings(self) -> str:
        entities = self.world.entities
        return "\n".join(
            f"{each.kind} {each.id} is on {Order(entities.order[each.row]).name}"
            for each in self.entities()[:12]
        )

    def _handles(self, rows: Iterable[int]) -> list[Entity]:
        entities, names = self.world.entities, self.world.rules.names
        return [
            Entity(self.world, int(entities.id[row]), names[entities.kind[row]], int(entities.player[row]))
            for row in rows
        ]

    def _id(self, entity: Entity) -> int:
        return int(self.world.entities.id[entity.row])

    def _living(self, units: Units) -> list[Entity]:
        listed = [units] if isinstance(units, Entity) else list(units)
        for each in listed:
            self._id(each)
        return listed

    def _order(self, units: Units, command: Callable[..., commands.Command], *details: object) -> None:
        listed = self._living(units)
        for player in sorted({each.player for each in listed}):
            self.match.submit(
                command(player, tuple(each.id for each in listed if each.player == player), *details)
            )

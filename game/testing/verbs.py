"""A test's set-up and orders. Each is a logged command, and one that the rules forbid raises `Refused`."""

from collections.abc import Callable, Iterable

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.geometry.arrays import Point
from game.sim import commands
from game.sim.state.entities import Stance
from game.testing.entity import Entity, place
from game.testing.questions import Questions, Units


class Orders(Questions):
    def spawn(self, kind: str, at: Point, player: int | None = None, *, facing: float = 0) -> Entity:
        """There at once, finished and free. It is player 1's, unless the kind is neutral."""
        return self.spawn_many(kind, [at], player, facing=facing)[0]

    def spawn_many(
        self, kind: str, points: Iterable[Point], player: int | None = None, *, facing: float = 0
    ) -> list[Entity]:
        kind, before = self._kind(kind), len(self.world.entities)
        if player is None:
            player = 0 if self.world.rules.kinds[kind].neutral else 1
        if places := tuple(map(place, points)):
            self.match.submit(commands.Spawn(self._player(player), kind, places, float(facing)))
        return self._handles(np.arange(before, len(self.world.entities)))

    def remove(self, entity: Units) -> None:
        self.match.submit(commands.Remove(self._ids(entity)))

    def set_credits(self, player: int, amount: float) -> None:
        self.match.submit(commands.SetCredits(self._player(player), float(amount)))

    def set_health(self, entity: Entity, health: float) -> None:
        self.match.submit(commands.SetHealth(self._id(entity), float(health)))

    def checkpoint(self) -> None:
        """Give the command that saving gives, and write no file."""
        self.match.submit(commands.Checkpoint())

    def move(self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()) -> None:
        """`line` spreads them along it, as a right drag does."""
        self._send(units, commands.Move, to, queue, line)

    def attack_move(
        self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()
    ) -> None:
        self._send(units, commands.AttackMove, to, queue, line)

    def patrol(self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()) -> None:
        self._send(units, commands.Patrol, to, queue, line)

    def attack(self, units: Units, target: Entity, queue: bool = False) -> None:
        self._order(units, commands.Attack, self._id(target), bool(queue))

    def guard(self, units: Units, friend: Entity, queue: bool = False) -> None:
        self._order(units, commands.Guard, self._id(friend), bool(queue))

    def gather(self, units: Units, crystal: Entity, queue: bool = False) -> None:
        self._order(units, commands.Gather, self._id(crystal), bool(queue))

    def repair(self, units: Units, building: Entity, queue: bool = False) -> None:
        self._order(units, commands.Repair, self._id(building), bool(queue))

    def stop(self, units: Units) -> None:
        self._order(units, commands.Stop)

    def hold(self, units: Units) -> None:
        self._order(units, commands.Hold)

    def set_stance(self, units: Units, stance: str) -> None:
        stances = {each.name.lower(): each for each in Stance}
        if stance not in stances:
            raise ValueError(f'No stance is called "{stance}". {suggest(stance, stances)}')
        self._order(units, commands.SetStance, stances[stance])

    def build(self, units: Units, kind: str, at: Point, queue: bool = False) -> Entity:
        """Returns the building site."""
        self._order(units, commands.Build, self._kind(kind), place(at), bool(queue))
        return self._handles(np.array([len(self.world.entities) - 1]))[0]

    def train(self, building: Entity, kind: str) -> None:
        """Queue a unit or an upgrade."""
        entity = self._id(building)
        self.match.submit(commands.Train(building.player, entity, fold_name(kind)))

    def cancel(self, building: Entity, index: int = -1) -> None:
        """Refund an unfinished building, or else an item in its queue."""
        entity = self._id(building)
        self.match.submit(commands.Cancel(building.player, entity, int(index)))

    def rally(self, buildings: Units, at: Point | Entity) -> None:
        self._order(buildings, commands.SetRally, place(at))

    def surrender(self, player: int) -> None:
        self.match.submit(commands.Surrender(self._player(player)))

    def _id(self, entity: Entity) -> int:
        return self._ids([entity])[0]

    def _send(
        self, units: Units, order: type[commands.Command], to: Point, queue: bool, line: Iterable[Point]
    ) -> None:
        self._order(units, order, place(to), bool(queue), tuple(map(place, line)))

    def _order(self, units: Units, command: Callable[..., commands.Command], *details: object) -> None:
        """One command from each owner."""
        ids = np.array(self._ids(units), int)
        if not len(ids):
            raise ValueError("There are no units to give the order to: the list is empty.")
        owners = self.world.entities.player[self.world.entities.rows_of(ids)]
        for player in sorted(set(owners.tolist())):
            self.match.submit(command(player, tuple(ids[owners == player].tolist()), *details))

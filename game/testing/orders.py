"""The members of `Playtest` that set a match up and give orders."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from game.geometry.arrays import Point
from game.sim import commands
from game.testing.entity import Entity
from game.testing.handles import MatchHandle, Units
from game.testing.verbs import commands_by_verb, give


class PlaytestOrders:
    """Logged commands. One that the rules forbid raises `Refused`.

    A command that has no method here is given by its verb all the same: see `verbs.py`.
    """

    _handle: MatchHandle

    def __getattr__(self, verb: str) -> Callable[..., None]:
        if command := commands_by_verb().get(verb):
            return partial(give, self._handle, command)
        return super().__getattribute__(verb)  # type: ignore[no-any-return]

    def spawn(self, kind: str, at: Point, player: int | None = None, *, facing: float = 0) -> Entity:
        """There at once, finished and free. It is player 1's, unless the kind is neutral."""
        return self.spawn_many(kind, [at], player, facing=facing)[0]

    def spawn_many(
        self, kind: str, points: Iterable[Point], player: int | None = None, *, facing: float = 0
    ) -> list[Entity]:
        kind, before = self._handle.kind(kind), len(self._handle.world().entities)
        if player is None:
            player = 0 if self._handle.world().rules.kinds[kind].neutral else 1
        if points := list(points):
            give(self._handle, commands.Spawn, player, kind, points, float(facing))
        return self._handle.entities_at(np.arange(before, len(self._handle.world().entities)))

    def remove(self, entity: Units) -> None:
        give(self._handle, commands.Remove, entity)

    def set_credits(self, player: int, amount: float) -> None:
        give(self._handle, commands.SetCredits, player, float(amount))

    def set_health(self, entity: Entity, health: float) -> None:
        give(self._handle, commands.SetHealth, entity, float(health))

    def checkpoint(self) -> None:
        """Give the command that saving gives, and write no file."""
        give(self._handle, commands.Checkpoint)

    def move(self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()) -> None:
        """`line` spreads them along it, as a right drag does."""
        give(self._handle, commands.Move, units, to, queue, line)

    def attack_move(
        self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()
    ) -> None:
        give(self._handle, commands.AttackMove, units, to, queue, line)

    def patrol(self, units: Units, to: Point, queue: bool = False, *, line: Iterable[Point] = ()) -> None:
        give(self._handle, commands.Patrol, units, to, queue, line)

    def attack(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Attack, units, target, queue)

    def guard(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Guard, units, target, queue)

    def gather(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Gather, units, target, queue)

    def repair(self, units: Units, target: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Repair, units, target, queue)

    def stop(self, units: Units) -> None:
        give(self._handle, commands.Stop, units)

    def hold(self, units: Units) -> None:
        give(self._handle, commands.Hold, units)

    def set_stance(self, units: Units, stance: str) -> None:
        give(self._handle, commands.SetStance, units, stance)

    def build(self, units: Units, kind: str, at: Point, queue: bool = False) -> Entity:
        """Returns the building site."""
        give(self._handle, commands.Build, units, kind, at, queue)
        return self._handle.entities_at(np.array([len(self._handle.world().entities) - 1]))[0]

    def train(self, building: Entity, kind: str) -> None:
        """Queue a unit or an upgrade."""
        give(self._handle, commands.Train, building, kind)

    def cancel(self, building: Entity, index: int = -1) -> None:
        """Refund an unfinished building, or else an item in its queue."""
        give(self._handle, commands.Cancel, building, int(index))

    def sell(self, building: Entity) -> None:
        give(self._handle, commands.Sell, building)

    def rally(self, buildings: Units, at: Point | Entity, queue: bool = False) -> None:
        """What they make follows `at`, if that is a friendly unit."""
        target = {"target": at} if isinstance(at, Entity) else {}
        give(self._handle, commands.SetRally, buildings, at, queue=queue, **target)

    def use(
        self,
        units: Units,
        ability: str,
        target: Point | Entity | None = None,
        queue: bool = False,
        *,
        at: Point | None = None,
    ) -> None:
        """`target` is an entity or a point; `at` is a point. Each of the units that is ready uses it."""
        aim = {"target": target} if isinstance(target, Entity) else {"at": at if target is None else target}
        give(self._handle, commands.Use, units, ability, queue=queue, **aim)

    def board(self, units: Units, transport: Entity, queue: bool = False) -> None:
        give(self._handle, commands.Board, units, transport, queue)

    def unload(self, transport: Units, at: Point | Entity | None = None, queue: bool = False) -> None:
        give(self._handle, commands.Unload, transport, at, queue)

    def attack_ground(self, units: Units, to: Point | Entity, queue: bool = False) -> None:
        give(self._handle, commands.AttackGround, units, to, queue)

    def set_autocast(self, units: Units, ability: str, on: bool) -> None:
        give(self._handle, commands.SetAutocast, units, ability, on)

    def set_repeat(self, buildings: Units, on: bool) -> None:
        give(self._handle, commands.SetRepeat, buildings, on)

    def surrender(self, player: int) -> None:
        give(self._handle, commands.Surrender, player)

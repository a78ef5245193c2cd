"""A seat in a hosted match, for a person: it answers at once, from its own observation."""

from collections.abc import Callable
from dataclasses import replace

from game.net.guest_session import ReceivedFrame
from game.net.known_world import KnownWorld
from game.net.requests import ONLY_OWN_ORDERS
from game.sim.commands import PlayerCommand, Train
from game.sim.commands.execution import execute, refusal
from game.sim.economy.purchases import supply
from game.sim.observation import Observation
from game.sim.schema import Refused
from game.sim.state.world import World


class WindowSeat:
    """A `Seat`. What it is told to train shows in the queues before the host has heard of it."""

    def __init__(self, first: ReceivedFrame, send: Callable[[PlayerCommand], int]) -> None:
        """`send` returns the command's number, or raises `Refused`."""
        self.player, self._send = first.seen.player, send
        self._seen, self._world, self._filled = first.seen, KnownWorld(first.seen.scenario), False
        self._on_their_way: dict[int, Train] = {}

    @property
    def world(self) -> World:
        """As far as the player knows it."""
        if not self._filled:
            self._world.fill_from(self._seen)
            self._filled = True
        return self._world

    def show(self, arrival: ReceivedFrame) -> None:
        self._seen, self._filled = arrival.seen, False
        self._on_their_way = {key: it for key, it in self._on_their_way.items() if key > arrival.handled}
        for command in self._on_their_way.values():
            if self.refusal(command) is None:
                self._foresee(command)

    def observe(self) -> Observation:
        return self._seen

    def refusal(self, command: PlayerCommand) -> str | None:
        if command.player != self.player:
            return ONLY_OWN_ORDERS.format(self.player)
        return refusal(self.world, command)

    def give(self, command: PlayerCommand) -> str | None:
        """The host may yet refuse it."""
        if reason := self.refusal(command):
            return reason
        try:
            number = self._send(command)
        except Refused as refused:
            return str(refused)
        if isinstance(command, Train):
            self._on_their_way[number] = command
            self._foresee(command)
        return None

    def _foresee(self, command: Train) -> None:
        """Or quick clicks would spend the same credits, and all go to one building."""
        world = self.world
        before = supply(world, self.player)[1]
        execute(world, command)
        self._seen = replace(
            self._seen,
            production=world.production.copy(),
            players=world.players.copy(),
            supply_used=self._seen.supply_used + supply(world, self.player)[1] - before,
        )

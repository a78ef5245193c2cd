"""One running match. Every outside change passes through `submit`, and so into the log."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.ai.bot import Bot
from game.ai.stock import stock_bots
from game.content.scenario import Scenario
from game.sim.commands import Command, PlayerCommand
from game.sim.execution import execute
from game.sim.lifecycle import populate
from game.sim.observation import Observation, observe
from game.sim.refusals import Refused, refusal
from game.sim.state.world import World
from game.sim.tick import advance

TICKS_PER_TURN = 10


class Match:
    def __init__(self, world: World, bots: Mapping[int, Bot]) -> None:
        self.world = world
        self.bots = dict(bots)
        self.log: list[tuple[int, Command]] = []
        """Each command, with the tick after which it was given."""
        self.after_tick: list[Callable[[], None]] = []
        self._observations: dict[int, Observation] = {}

    @classmethod
    def start(cls, scenario: Scenario, seed: int = 0) -> "Match":
        return cls(populate(scenario, seed), stock_bots(scenario, seed))

    def submit(self, command: Command) -> None:
        """Carry out a command now. Raises `Refused`."""
        execute(self.world, command)
        self.log.append((self.world.tick, command))
        self._observations.clear()

    def step(self) -> None:
        for player, bot in sorted(self.bots.items()):
            # Seats take their turns on different ticks, which spreads the cost.
            if (self.world.tick - player) % TICKS_PER_TURN == 0:
                bot.take_turn(self.seat(player))
        advance(self.world)
        self._observations.clear()
        for listener in self.after_tick:
            listener()

    def observe(self, player: int) -> Observation:
        """The same object until a tick or a command changes the world."""
        if player not in self._observations:
            self._observations[player] = observe(self.world, player)
        return self._observations[player]

    def seat(self, player: int) -> "MatchSeat":
        return MatchSeat(self, player)


@dataclass(frozen=True)
class MatchSeat:
    _match: Match
    player: int

    def observe(self) -> Observation:
        return self._match.observe(self.player)

    def refusal(self, command: PlayerCommand) -> str | None:
        return self._foreign(command) or refusal(self._match.world, command)

    def give(self, command: PlayerCommand) -> str | None:
        if reason := self._foreign(command):
            return reason
        try:
            self._match.submit(command)
        except Refused as refused:
            return str(refused)
        return None

    def _foreign(self, command: Command) -> str | None:
        if isinstance(command, PlayerCommand) and command.player == self.player:
            return None
        return f"Player {self.player} can only give their own orders."

"""One running match. Every outside change passes through `submit`, and so into the log."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.ai.bot import Bot
from game.content.levels.scenario import Scenario
from game.match.history import History
from game.match.seating import Bots, seat_bots
from game.match.storage.identity import MatchId, SavedView
from game.match.storage.keyframes import Keyframe, memories_of
from game.match.storage.log import Entry
from game.match.storage.recording import KEYFRAME_TICKS, Recording
from game.sim.commands import Checkpoint, Command, PlayerCommand
from game.sim.commands.execution import execute, refusal
from game.sim.missions.triggers import prepare_triggers
from game.sim.observation import EVERYONE, Observation, observe
from game.sim.opening import opening_world
from game.sim.schema import Refused
from game.sim.state.world import World
from game.sim.tick import advance

TICKS_PER_TURN = 10
"""More than there are players, so that each has a tick of its own."""


class WorldRunner:
    """Steps a world and hands out observations of it. A `Match` and a replay's `Playback` are both one."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.history = History()
        self.after_tick: list[Callable[[], None]] = []
        self._observations: dict[int, Observation] = {}

    def step(self) -> None:
        raise NotImplementedError

    def observe(self, player: int) -> Observation:
        """The same object until a tick or a command changes the world."""
        if player not in self._observations:
            self._observations[player] = observe(self.world, player)
        return self._observations[player]

    def _execute(self, command: Command) -> Command:
        executed = execute(self.world, command)
        self._observations.clear()
        return executed

    def _advance(self) -> None:
        advance(self.world)
        self._observations.clear()
        self.history.follow(self.world)

    def _announce_tick(self) -> None:
        for listener in self.after_tick:
            listener()


class LiveRunner(WorldRunner):
    """A world with computer players, which takes commands from seats. A subclass says how they are kept."""

    def __init__(self, world: World, bots: Mapping[int, Bot]) -> None:
        super().__init__(world)
        self.bots = dict(bots)

    def keep(self, command: Command) -> None:
        raise NotImplementedError

    def submit(self, command: Command) -> None:
        """Carry out a command now. Raises `Refused`."""
        self.keep(self._execute(command))

    def seat(self, player: int) -> "MatchSeat":
        return MatchSeat(self, player)

    def _give_turns(self) -> None:
        # Seats take their turns on different ticks, which spreads the cost.
        player = self.world.tick % TICKS_PER_TURN
        if player in self.bots:
            self.bots[player].take_turn(self.seat(player))


class Match(LiveRunner):
    """A world, its computer players, and the recording of every command that it is given."""

    def __init__(self, world: World, bots: Mapping[int, Bot], history: History | None = None) -> None:
        super().__init__(world, bots)
        prepare_triggers(world)
        self.id = MatchId()
        self.view: Callable[[], SavedView | None] = lambda: None
        """Gives the camera and the control groups for a save. A loaded match gives those that it had."""
        if history is not None:
            self.history = history
        self.after_keyframe: list[Callable[[Keyframe], None]] = []
        self.recording = Recording(world.scenario, self.keyframe())

    @classmethod
    def start(cls, scenario: Scenario, seed: int = 0, bots: Bots | None = None) -> "Match":
        """`bots` take their seats in place of the stock ones."""
        return cls(opening_world(scenario, seed), seat_bots(scenario, seed, bots or {}))

    @classmethod
    def resume(cls, scenario: Scenario, keyframe: Keyframe, bots: Bots | None = None) -> "Match":
        """A match that goes on from a keyframe. `bots` take their seats in place of the stock ones."""
        world = World(scenario)
        world.restore(keyframe.arrays)
        seated = seat_bots(scenario, int(world.clock.seed[0]), bots or {})
        keyframe.restore_memories(seated)
        return cls(world, seated, keyframe.history())

    def copy(self) -> "Match":
        """With the same state and the same past, but no bots and no listeners."""
        world = World(self.world.scenario)
        world.restore(self.world.arrays())
        world.events, world.recent = copy.copy(self.world.events), self.world.recent
        twin = Match(world, {}, self.history.copy())
        twin.recording = self.recording.copy()
        return twin

    @property
    def log(self) -> list[Entry]:
        """Each command, with the tick after which it was given. It is read back from the recording."""
        return self.recording.log()

    @property
    def human(self) -> int:
        """The seat of the person at the window; `EVERYONE` if the computer has them all."""
        players = self.world.scenario.level.players
        return next((number for number, each in enumerate(players, 1) if each.control == "human"), EVERYONE)

    def keep(self, command: Command) -> None:
        self.recording.recent.append((self.world.tick, command))

    def step(self) -> None:
        self._give_turns()
        self._advance()
        if self.world.tick % KEYFRAME_TICKS == 0:
            self.submit(Checkpoint())
            keyframe = self.keyframe()
            self.recording.add_keyframe(keyframe)
            for listener in self.after_keyframe:
                listener(keyframe)
        self._announce_tick()

    def keyframe(self) -> Keyframe:
        """A copy of all that changes, as it is now."""
        return Keyframe.of(self.world, self.history, memories_of(self.bots))


@dataclass(frozen=True)
class MatchSeat:
    """One player's `Seat` in a match: it observes for them, and gives only their commands."""

    _match: LiveRunner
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

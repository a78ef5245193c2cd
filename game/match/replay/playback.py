"""Plays a replay. It runs no computer player, and rejoins the recording at every keyframe."""

import bisect
from collections import deque
from dataclasses import dataclass

from game.match.match import Match, WorldRunner
from game.match.replay.differences import first_difference
from game.match.replay.replays import Replay
from game.match.seating import with_controls
from game.match.storage.files import reporting_errors
from game.match.storage.keyframes import Keyframe
from game.match.storage.log import Entry
from game.sim.commands import PlayerCommand
from game.sim.observation import Observation
from game.sim.schema import Refused
from game.sim.state.events import NO_EVENTS
from game.sim.state.world import World


class Playback(WorldRunner):
    def __init__(self, replay: Replay) -> None:
        super().__init__(World(replay.scenario))
        self.replay = replay
        self.difference: str | None = None
        """Where the simulation first strayed from the recording."""
        self.strayed: set[tuple[int, int]] = set()
        """The ticks of the pairs of keyframes between which it has been found to stray."""
        self._ticks = [each.tick for each in replay.keyframes]
        self._jump_to(0)

    @property
    def at_end(self) -> bool:
        return self._index == len(self._ticks) - 1

    def step(self) -> None:
        if not self.at_end:
            self.give_due_commands()
            self._advance()
            self._meet_keyframes()
            self._announce_tick()

    def give_due_commands(self) -> None:
        """Those given after this tick, which the next step would begin with."""
        while self._due and self._due[0][0] <= self.world.tick:
            try:
                self._execute(self._due.popleft()[1])
            except Refused:  # It was carried out in the match, so the world has strayed.
                self._note_straying()

    def approach(self, tick: int) -> None:
        """Jump to the last keyframe at or before `tick`, unless stepping from here is the shorter way."""
        index = max(bisect.bisect_right(self._ticks, tick) - 1, 0)
        if index != self._index or tick < self.world.tick:
            self._jump_to(index)

    def seek(self, tick: int) -> None:
        self.approach(tick)
        while self.world.tick < tick and not self.at_end:
            self.step()

    def seat(self, player: int) -> "SpectatorSeat":
        return SpectatorSeat(self, player)

    def take_control(self, player: int) -> Match:
        """A new match that goes on from here. The computer takes the seats of other people."""
        seats = enumerate(self.replay.scenario.level.players, 1)
        people = {number: "normal" for number, seat in seats if seat.control == "human"}
        scenario = with_controls(self.replay.scenario, people | {player: "human"})
        with reporting_errors(self.replay.path, "replay"):
            return Match.resume(scenario, Keyframe.of(self.world, self.history, self._memories))

    def _meet_keyframes(self) -> None:
        while not self.at_end and self._ticks[self._index + 1] == self.world.tick:
            self.give_due_commands()
            keyframe = self.replay.keyframe(self._index + 1)
            if difference := first_difference(self.world, keyframe.arrays):
                place = f"keyframe {self._index + 1} (tick {keyframe.tick})"
                self.difference = self.difference or f"{place} differs: {difference}"
                self._note_straying()
            self._take_up(self._index + 1, keyframe, restore=difference is not None)

    def _note_straying(self) -> None:
        self.strayed.add((self._ticks[self._index], self._ticks[self._index + 1]))

    def _jump_to(self, index: int) -> None:
        self._take_up(index, self.replay.keyframe(index), restore=True)
        self._meet_keyframes()

    def _take_up(self, index: int, keyframe: Keyframe, restore: bool) -> None:
        self._due: deque[Entry] = deque(self.replay.commands_after(index))
        self._index, self._memories, self.history = index, keyframe.memories, keyframe.history()
        if restore:
            self.world.restore(keyframe.arrays)
            self.world.events.end_tick()
            self.world.recent = NO_EVENTS
            self._observations.clear()


@dataclass(frozen=True)
class SpectatorSeat:
    """A seat that sees what its player saw, and gives no orders."""

    _playback: Playback
    player: int

    def observe(self) -> Observation:
        return self._playback.observe(self.player)

    def refusal(self, command: PlayerCommand) -> str | None:
        return "This is a replay. Take control to give orders."

    def give(self, command: PlayerCommand) -> str | None:
        return self.refusal(command)

"""A match as a host runs it: its clock, its pauses, its stand-ins and its saves."""

import math

from game.content.problems import ContentError
from game.match.match import Match
from game.match.saving.saver import MatchSaver
from game.match.seating import seat_bots
from game.net.members import Member
from game.net.messages import Absence
from game.sim.state.world import TICK_SECONDS, TICKS_PER_SECOND

STAND_IN = "normal"
WINDOW_LOADING_SECONDS, PROGRAM_LOADING_SECONDS = 45, 3
MAX_SECONDS_BEHIND = 0.25
"""A host that can't keep up slows the match down."""
CLOSING_TICKS = 2 * TICKS_PER_SECOND
"""It runs on this long after it is decided, for the last explosions."""


class HostedMatch:
    def __init__(self, match: Match, saver: MatchSaver | None, now: float) -> None:
        self.match, self.saver = match, saver
        self.paused_by = ""
        self.halted = ""
        """Why it stands still, if it does."""
        self.replay: bytes | None = None
        """Once it has ended. Empty if none could be made."""
        self._began_at, self._due_at, self._loading = now, now, True
        self._ticks_left, self._in_tick = CLOSING_TICKS, False
        self._stand_ins: set[int] = set()
        seats = enumerate(match.world.scenario.level.players, 1)
        self._people = [number for number, each in seats if each.control == "human"]

    @property
    def over(self) -> bool:
        """It is, too, once every person is out: nobody need wait for the computers to finish."""
        world = self.match.world
        return bool(world.clock.over[0] or (self._people and world.players.defeated[self._people].all()))

    @property
    def due_at(self) -> float:
        return math.inf if self.halted or self.replay is not None else self._due_at

    def missing(self, members: list[Member]) -> list[int]:
        """The people's seats that are still in the match, and have nobody connected."""
        defeated, present = self.match.world.players.defeated, {each.player for each in members if each.peer}
        return [number for number in self._people if number not in present and not defeated[number]]

    def review(self, now: float, members: list[Member], absence: Absence) -> None:
        """Settle whether it stands still, and whom the computer plays for."""
        missing, waited = self.missing(members), now - self._began_at
        loading = [
            each.name
            for each in members
            if self._loading and each.peer and each.seat is not None and not each.loaded
            if waited < (WINDOW_LOADING_SECONDS if each.window else PROGRAM_LOADING_SECONDS)
        ]
        self._loading = bool(loading)
        self._seat_stand_ins(set(missing if absence == "computer" else ()))
        if self.over:
            self.halted = self.paused_by = ""
        elif loading:
            self.halted = f"Loading: {', '.join(loading)}."
        elif missing and absence == "wait":
            names = {each.player: each.name for each in members}
            self.halted = f"Waiting for {', '.join(names.get(it, f'Player {it}') for it in missing)}."
        else:
            self.halted = self.paused_by and f"Paused by {self.paused_by}."
        if self.halted:
            self._due_at = now

    def advance(self, now: float, speed: float) -> None:
        """Run one tick, if it is due."""
        if now < self.due_at:
            return
        self._due_at = max(self._due_at, now - MAX_SECONDS_BEHIND) + TICK_SECONDS / speed
        self._in_tick = True
        self.match.step()
        self._in_tick = False
        self._ticks_left -= self.over
        if not self._ticks_left:
            try:
                self.replay = b"".join(self.match.recording.replay(self.match.keyframe()))
            except ContentError as error:
                self.replay = b""
                self.match.recording.problems.append(error)

    def save_progress(self) -> None:
        """Raises `ContentError`."""
        if self.saver and self._in_tick:
            saver, self.saver = self.saver, None
            saver.save_after_crash()
        elif self.saver:
            self.saver.save_progress()

    def _seat_stand_ins(self, players: set[int]) -> None:
        world, bots = self.match.world, self.match.bots
        for player in players - self._stand_ins:
            bots[player] = seat_bots(world.scenario, int(world.clock.seed[0]), {player: STAND_IN})[player]
        for player in self._stand_ins - players:
            bots.pop(player, None)
        self._stand_ins = players

"""What has happened in a test's match. Keeping it costs a tick next to nothing, and its memory is bounded."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from game.content.problems import suggest
from game.content.rules.ruleset import Rules
from game.match.match import Match
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay, write_replay
from game.sim.state.events import Events, EventType, TickEvents
from game.sim.state.world import World

KEPT_BATCHES = 2400
"""Of each type of event. Older events are found again by replaying the match."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened to one entity or player, as `Playtest.events` lists it."""

    tick: int
    what: str
    """Such as "destroyed", "trained" or "message"."""
    id: int
    kind: str | None
    player: int
    at: tuple[float, float]
    text: str

    def __str__(self) -> str:
        subject = f"{self.kind} {self.id} of player {self.player}" if self.id else f"player {self.player}"
        return f"{self.what} {subject} at ({self.at[0]:.1f}, {self.at[1]:.1f}) {self.text}".rstrip()


class EventLog:
    """Collects a match's events from now on."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._kept = {what: deque[tuple[int, TickEvents]](maxlen=KEPT_BATCHES) for what in EventType}
        match.after_tick.append(self._keep)

    def take_over(self, other: "EventLog") -> None:
        """Start from what another has collected."""
        self._kept = {what: batches.copy() for what, batches in other._kept.items()}

    def since(self, tick: int, what: str | None = None) -> list[Event]:
        """The events after a tick: of one type, by its name, or of all."""
        named = {each.name.lower(): each for each in EventType}
        if what is not None and what not in named:
            raise ValueError(f'No event is called "{what}". {suggest(what, named)}')
        world, types = self._match.world, [named[what]] if what else list(EventType)
        kept = [self._kept[each] for each in types]
        ticks: Iterable[tuple[int, TickEvents]]
        if any(len(each) == KEPT_BATCHES and each[0][0] > tick for each in kept):
            ticks = ((past.tick, past.recent) for past in replayed(self._match, tick))
        else:
            ticks = sorted({at: recent for each in kept for at, recent in each if at > tick}.items())
        wanted = ((at, each) for at, recent in ticks if at > tick for each in recent if each.what in types)
        return [event for at, events in wanted for event in unpack(at, events, world.rules)]

    def _keep(self) -> None:
        if (recent := self._match.world.recent).types:
            latest = self._match.world.tick, recent
            for what in _types_among(recent.types):
                self._kept[what].append(latest)


@cache
def _types_among(bits: int) -> list[EventType]:
    return [what for what in EventType if bits >> what & 1]


def unpack(tick: int, events: Events, rules: Rules) -> Iterator[Event]:
    columns = (events.id, events.kind, events.player, events.position)
    for entity, kind, player, (x, y) in zip(*(each.tolist() for each in columns), strict=True):
        name = rules.names[kind] if kind >= 0 else None
        yield Event(tick, events.what.name.lower(), entity, name, player, (x, y), events.text)


def replayed(match: Match, since: int) -> Iterator[World]:
    """The match's world as it was after tick `since` and each later one. It is the same object each time."""
    with TemporaryDirectory() as folder:
        write_replay(match, Path(folder) / "replay")
        playback = Playback(read_replay(Path(folder) / "replay"))
    playback.seek(since)
    yield playback.world
    while not playback.at_end:
        playback.step()
        yield playback.world

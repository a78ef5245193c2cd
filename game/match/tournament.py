"""Plays seeded matches between computer players. A result depends on its seed alone, never on the process."""

import multiprocessing
import signal
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from game.ai.difficulty import DIFFICULTIES
from game.ai.stock import stock_bots
from game.ai.user_bots import UserBot
from game.content.levels.level import Control
from game.content.levels.scenario import Overrides, Scenario, open_scenario
from game.content.problems import UserError
from game.match.match import Match
from game.sim.lifecycle import populate
from game.sim.state.events import EventType
from game.sim.state.stats import stats_for
from game.sim.state.world import TICKS_PER_SECOND

ALL_SEATS = 0


@dataclass(frozen=True)
class Result:
    """How one match of a tournament ended."""

    seed: int
    winner: int | None
    """The first player of the winning side; None for a draw."""
    winners: list[int]
    seconds: float
    mined: dict[int, int]
    built: dict[int, dict[str, int]]
    """For each player, the units and buildings finished, and the upgrades researched."""


@dataclass(frozen=True)
class Tournament:
    """A level, who plays each of its seats, and a time limit. `isofront simulate` plays it."""

    level: str | Path
    assets: Path
    limit_seconds: float = 1800
    difficulties: Mapping[int, Control] = field(default_factory=dict)
    """By seat, or for `ALL_SEATS`. Other seats keep the level's difficulty, or else play at normal."""
    user_bots: Mapping[int, UserBot] = field(default_factory=dict)

    @cached_property
    def scenario(self) -> Scenario:
        players = open_scenario(self.level, self.assets).level.players
        if (last := max((*self.difficulties, *self.user_bots), default=0)) > len(players):
            raise UserError(f"{self.level} has no seat {last}: its seats are 1 to {len(players)}.")
        seated = []
        for seat, player in enumerate(players, 1):
            own = player.control if player.control in DIFFICULTIES else "normal"
            control = self.difficulties.get(seat, self.difficulties.get(ALL_SEATS, own))
            seated.append(player.model_copy(update={"control": control}))
        return open_scenario(self.level, self.assets, Overrides(players=seated))

    @property
    def seats(self) -> dict[int, str]:
        """Who plays each seat."""
        players = enumerate(self.scenario.level.players, 1)
        return {seat: str(self.user_bots.get(seat, player.control)) for seat, player in players}

    def play(self, seed: int) -> Result:
        user_bots = {seat: user_bot.make() for seat, user_bot in self.user_bots.items()}
        match = Match(populate(self.scenario, seed), {**stock_bots(self.scenario, seed), **user_bots})
        world, rules = match.world, self.scenario.rules
        built: dict[int, Counter[str]] = {seat: Counter() for seat in self.seats}
        while not world.clock.over[0] and world.tick < self.limit_seconds * TICKS_PER_SECOND:
            match.step()
            for events in world.recent:
                if events.what in (EventType.TRAINED, EventType.CONSTRUCTED):
                    for player, kind in zip(events.player, events.kind, strict=True):
                        built[player][rules.names[kind]] += 1
        for player, upgrade in zip(world.research.player, world.research.upgrade, strict=True):
            built[player][list(rules.upgrades)[upgrade]] += 1
        winners = np.flatnonzero(world.players.won).tolist()
        return Result(
            seed=seed,
            winner=next(iter(winners), None),
            winners=winners,
            seconds=world.tick / TICKS_PER_SECOND,
            mined={seat: round(world.players.earned[seat]) for seat in built},
            built={seat: dict(sorted(counts.items())) for seat, counts in built.items()},
        )

    def play_all(self, seeds: Sequence[int], jobs: int) -> Iterator[Result]:
        """The results, in the order of the seeds."""
        if min(jobs, len(seeds)) == 1:
            yield from map(self.play, seeds)
            return
        # Ctrl+C reaches the whole process group; the workers die of it without a traceback each.
        with ProcessPoolExecutor(
            min(jobs, len(seeds)),
            multiprocessing.get_context("spawn"),
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_DFL),
        ) as pool:
            try:
                yield from pool.map(self.play, seeds)
            except BrokenExecutor as error:
                raise UserError(
                    "A match's process was killed. If memory is short, use fewer --jobs."
                ) from error


@dataclass(frozen=True)
class Summary:
    """The win rates, match lengths and production of a tournament's results."""

    win_rates: dict[int, float]
    draw_rate: float
    seconds: dict[str, float]
    built: dict[str, dict[int, float]]
    """For all that the rules let a player make, each seat's mean a match."""

    @classmethod
    def of(cls, results: Sequence[Result], scenario: Scenario) -> "Summary":
        seats, rules = range(1, len(scenario.level.players) + 1), scenario.rules
        lengths = [result.seconds for result in results]
        kinds = np.flatnonzero(stats_for(rules).makes.any(axis=0))
        makeable = [*(rules.names[kind] for kind in kinds), *rules.upgrades]
        return cls(
            {seat: statistics.fmean(seat in result.winners for result in results) for seat in seats},
            statistics.fmean(result.winner is None for result in results),
            {"shortest": min(lengths), "median": statistics.median(lengths), "longest": max(lengths)},
            {
                name: {
                    seat: statistics.fmean(each.built[seat].get(name, 0) for each in results)
                    for seat in seats
                }
                for name in makeable
            },
        )

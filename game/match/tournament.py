"""Plays seeded matches between computer players. A result depends on its seed alone, never on the process."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Literal

import numpy as np

from game.ai.bot import Bot
from game.ai.commander import Commander
from game.ai.user_bots import UserBot
from game.content.levels.level import Level
from game.content.levels.scenario import Overrides, Scenario, open_scenario, read_scenario
from game.content.levels.seats import ALL_SEATS, faction_of
from game.content.levels.trigger_actions import Lose, Win
from game.content.problems import UserError
from game.match.match import Match
from game.match.seating import with_difficulties, with_styles
from game.sim.missions.objectives import objectives_of
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World
from game.sim.technology import attainable

MAKING = (EventType.TRAINED, EventType.CONSTRUCTED, EventType.TRANSFORMED)


@dataclass(frozen=True)
class Result:
    """How one match of a tournament ended. A player goes by the seat that it was given, wherever it sat."""

    seed: int
    winner: int | None
    """The first player of the winning side; None if nobody won."""
    winners: list[int]
    mission: Literal["won", "lost", "unfinished"] | None
    """For the first "human" seat of a level that its triggers can end; None on other levels."""
    objectives: dict[str, str]
    """That seat's, each with its status."""
    seconds: float
    sat_in: dict[int, int]
    factions: dict[int, str | None]
    styles: dict[int, str]
    """Of the stock computer players."""
    mined: dict[int, int]
    built: dict[int, dict[str, int]]
    """For each player, the units and buildings finished, and the upgrades researched."""


@dataclass(frozen=True)
class Tournament:
    """A level, who plays each of its seats, and a time limit. `isofront simulate` plays it."""

    level: str | Path
    assets: Path
    limit_seconds: float = 1800
    difficulties: Mapping[int, str] = field(default_factory=dict)
    """By seat, or for `ALL_SEATS` but the level's "none" ones. A "human" seat plays at normal by default."""
    user_bots: Mapping[int, UserBot] = field(default_factory=dict)
    factions: Mapping[int, str] = field(default_factory=dict)
    """By seat, or for `ALL_SEATS`."""
    styles: Mapping[int, str] = field(default_factory=dict)
    """By seat, or for `ALL_SEATS`. Where neither this nor the level gives one, each match draws it."""
    swap: bool = False
    """Whether the players move on by a seat with each seed."""

    @cached_property
    def scenario(self) -> Scenario:
        scenario = open_scenario(self.level, self.assets, Overrides(factions=dict(self.factions)))
        count = len(scenario.level.players)
        if (last := max((*self.difficulties, *self.user_bots, *self.styles), default=0)) > count:
            raise UserError(f"{self.level} has no seat {last}: its seats are 1 to {count}.")
        if self.swap and _hero(scenario.level):
            raise UserError(f"{self.level} is a mission, whose seats can't be swapped.")
        return scenario

    @cached_property
    def controls(self) -> dict[int, str]:
        controls = {}
        for seat, player in enumerate(self.scenario.level.players, 1):
            own = "normal" if player.control == "human" else player.control
            controls[seat] = self.difficulties.get(
                seat, own if own == "none" else self.difficulties.get(ALL_SEATS, own)
            )
        return controls

    @property
    def seats(self) -> dict[int, str]:
        """Who plays each seat."""
        return {seat: str(self.user_bots.get(seat, control)) for seat, control in self.controls.items()}

    def play(self, seed: int) -> Result:
        sat_in = self._seating(seed)
        bots: dict[int, Bot | str] = {sat_in[player]: name for player, name in self.controls.items()}
        bots |= {sat_in[player]: user_bot.make() for player, user_bot in self.user_bots.items()}
        scenario = self._moved(sat_in) if self.swap else self.scenario
        styles = {
            sat_in[player]: style
            for player in sat_in
            if (style := self.styles.get(player, self.styles.get(ALL_SEATS)))
        }
        match = Match.start(with_difficulties(with_styles(scenario, styles), bots), seed, bots)
        built, world = self._play_out(match), match.world
        winners = [player for player, seat in sat_in.items() if world.players.won[seat]]
        hero = _hero(self.scenario.level)
        return Result(
            seed=seed,
            winner=next(iter(winners), None),
            winners=winners,
            mission=_outcome(world, hero) if hero else None,
            objectives={each.text: each.status for each in objectives_of(world, hero)} if hero else {},
            seconds=world.tick / TICKS_PER_SECOND,
            sat_in=sat_in,
            factions={
                player: faction_of(scenario.level, scenario.rules, seat) for player, seat in sat_in.items()
            },
            styles={
                player: bot.style
                for player, seat in sat_in.items()
                if isinstance(bot := match.bots.get(seat), Commander)
            },
            mined={player: round(world.players.earned[seat]) for player, seat in sat_in.items()},
            built={player: dict(sorted(built[seat].items())) for player, seat in sat_in.items()},
        )

    def _seating(self, seed: int) -> dict[int, int]:
        """Each player's seat. Those that the level leaves to nobody stay where they are."""
        players = self.scenario.level.players
        movers = [seat for seat, player in enumerate(players, 1) if self.swap and player.control != "none"]
        moved = {seat: movers[(place + seed) % len(movers)] for place, seat in enumerate(movers)}
        return {seat: moved.get(seat, seat) for seat in self.controls}

    def _moved(self, sat_in: dict[int, int]) -> Scenario:
        """Players take their teams and styles along, and their factions to where there is a start place."""
        scenario, level = self.scenario, self.scenario.level
        players = list(level.players)
        for player, seat in sat_in.items():
            own = level.players[player - 1]
            change: dict[str, object] = {"team": own.team, "style": own.style}
            if players[seat - 1].start:
                change["faction"] = faction_of(level, scenario.rules, player)
            players[seat - 1] = players[seat - 1].model_copy(update=change)
        return read_scenario(scenario.file_name, scenario.folder, scenario.assets, Overrides(players=players))

    def _play_out(self, match: Match) -> dict[int, Counter[str]]:
        """Returns what each seat made. One that is played also lists what it could have made, with 0."""
        world, rules = match.world, match.world.rules
        built = {seat: Counter[str]() for seat in range(len(world.players))}
        for seat in match.bots:
            built[seat].update(dict.fromkeys(_makeable(world, seat), 0))
        while not world.clock.over[0] and world.tick < self.limit_seconds * TICKS_PER_SECOND:
            match.step()
            for what in MAKING:
                for events in world.recent.of(what):
                    for player, kind in zip(events.player, events.kind, strict=True):
                        built[player][rules.names[kind]] += 1
            for events in world.recent.of(EventType.SPAWNED):
                rows = world.entities.living_rows(events.id)
                for row in rows[world.entities.generation[rows] > 0].tolist():
                    built[world.entities.player[row]][rules.names[world.entities.kind[row]]] += 1
        for player, upgrade in zip(world.research.player, world.research.upgrade, strict=True):
            built[player][list(rules.upgrades)[upgrade]] += 1
        return built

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


def _hero(level: Level) -> int | None:
    """Whose mission it is; None if the level isn't one."""
    if not any(isinstance(action, Win | Lose) for action in level.actions):
        return None
    return next((seat for seat, player in enumerate(level.players, 1) if player.control == "human"), 1)


def _outcome(world: World, seat: int) -> Literal["won", "lost", "unfinished"]:
    if world.players.won[seat]:
        return "won"
    return "lost" if world.clock.over[0] or world.players.defeated[seat] else "unfinished"


def _makeable(world: World, seat: int) -> list[str]:
    """All that can come of what a seat has, in however many steps."""
    rules = world.rules
    made, upgrades = attainable(
        rules, np.isin(np.arange(len(rules.names)), world.entities.kind[world.entities.player == seat])
    )
    return [*compress(rules.names, made), *upgrades]

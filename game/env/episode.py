"""One episode's match. It keeps only its commands, and is played again if a replay is wanted."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from game.ai.bot import Bot
from game.content.levels.scenario import Scenario
from game.match.match import TICKS_PER_TURN, LiveRunner, Match
from game.match.replay.replays import write_replay
from game.match.storage.log import Entry
from game.sim.census import census_of
from game.sim.commands import Command
from game.sim.movement.exits import move_off_blocked_ground
from game.sim.opening import opening_world
from game.sim.schema import onto_map
from game.sim.state.world import World
from game.sim.tick import advance
from game.sim.vision.fog import update_sight


class Episode(LiveRunner):
    """It serves for one episode after another, so that a plain fight keeps its world's caches."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(opening_world(scenario, seed), {})
        self._is_new = True
        tables = self.world.tables().values() if _is_plain_fight(self.world) else ()
        self._opening = [(table, table.copy()) for table in tables]
        self._log: list[Entry] = []

    def restart(self, seed: int, bots: Mapping[int, Bot]) -> None:
        if self._opening:
            for table, opening in self._opening:
                if len(table) or len(opening):
                    table.become(opening)
            self.world.clock.seed[0] = seed
            self.world.entity_changes += 1
        elif not self._is_new:
            self.world = opening_world(self.world.scenario, seed)
        self._is_new = False
        _scatter(self.world, seed)
        self.bots, self._log = dict(bots), []
        self._observations.clear()

    def keep(self, command: Command) -> None:
        self._log.append((self.world.tick, command))

    def run(self, ticks: int) -> None:
        """It stops when the match is over."""
        world = self.world
        last = world.tick + ticks
        while (tick := world.tick) < last and not world.clock.over.item():
            self._give_turns()
            until_turns = [(player - tick - 1) % TICKS_PER_TURN + 1 for player in self.bots]
            advance(world, min([last - tick, *until_turns]))
            self._observations.clear()

    def save_replay(self, path: Path) -> None:
        seed = int(self.world.clock.seed[0])
        world = opening_world(self.world.scenario, seed)
        _scatter(world, seed)
        match = Match(world, {})  # The log holds the computer's commands too.
        for tick, command in [*self._log, (self.world.tick, None)]:
            while world.tick < tick:
                match.step()
            if command:
                match.submit(command)
        write_replay(match, path)


def _is_plain_fight(world: World) -> bool:
    """Whether it has only armed units in plain sight, so that nothing in play can outdate its caches."""
    rules, stats, present = world.rules, world.stats, np.unique(world.entities.kind)
    kinds = [rules.kind_at(kind) for kind in present.tolist()]
    return not (
        len(world.fog)
        or len(world.triggers)
        or (stats.gathers | stats.works | stats.carries | stats.flies | stats.cloaked)[present].any()
        or not (stats.mobile | stats.prop)[present].all()
        or any(kind.abilities or kind.ranks or any(it.effects for it in kind.arsenal) for kind in kinds)
    )


def _scatter(world: World, seed: int) -> None:
    if (drill := world.scenario.level.drill) and drill.scatter:
        entities, units = world.entities, census_of(world).units
        shifts = np.random.default_rng(seed).uniform(-drill.scatter, drill.scatter, (len(units), 2))
        entities.position[units] = entities.post[units] = onto_map(world, entities.position[units] + shifts)
        move_off_blocked_ground(world, units)
        if len(world.fog):
            update_sight(world)

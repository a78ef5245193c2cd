"""The stock computer player: its jobs, in the order of their claim on its credits."""

from collections.abc import Callable, Sequence
from typing import Any

from game.ai import construction, defence, recovery, scouting, training, waves, workers
from game.ai.bot import Bot
from game.ai.difficulty import Difficulty
from game.ai.kind_analysis import KindAnalysis
from game.ai.memory import Memory
from game.ai.terrain_analysis import TerrainAnalysis
from game.ai.turn import Turn
from game.content.levels.scenario import Scenario
from game.sim.seat import Seat
from game.sim.state.world import TICKS_PER_SECOND

ECONOMY: Sequence[Callable[[Turn], None]] = (
    workers.assign_miners,
    workers.repair,
    recovery.raise_credits,
    training.train_workers,
    construction.replace_essentials,
    construction.raise_supply,
    construction.expand,
    construction.build_laboratory,
    construction.fortify,
    training.research,
    training.note_enemy_army,
    training.train_fighters,
    construction.add_factory,
)
WAR: Sequence[Callable[[Turn], None]] = (
    scouting.note_what_is_in_sight,
    scouting.scout,
    waves.launch_wave,
    defence.defend,
    waves.lead_wave,
)


class Commander(Bot):
    """Turns alternate between the economy and the war, which halves the cost of each."""

    def __init__(self, scenario: Scenario, player: int, level: Difficulty, seed: int) -> None:
        super().__init__()
        self._terrain, self._level, self._seed = scenario.terrain, level, seed % 2**64
        self._roles = KindAnalysis(scenario.rules)
        own = [each for each in scenario.level.entities if each.player == player]
        first = max(own, key=lambda each: scenario.rules.kinds[each.kind].vital, default=None)
        # Made now where it can be, since a large map's would be a hitch in the first turn.
        self._land = TerrainAnalysis(self._terrain, (first.at[0], first.at[1])) if first else None

    def recall(self, memory: dict[str, Any]) -> None:
        self.memory = Memory.model_validate(memory).model_dump(mode="json") if memory else {}

    def take_turn(self, seat: Seat) -> None:
        view = seat.observe()
        own = view.entities.player == seat.player
        if view.over or not own.any():
            return
        memory = Memory.model_validate(self.memory)
        if memory.start is None:
            x, y = self._land.start if self._land else view.entities.position[own.argmax()].tolist()
            memory.start = x, y
        if self._land is None or self._land.start != memory.start:
            self._land = TerrainAnalysis(self._terrain, memory.start)
        turn = Turn(seat, memory, self._roles, self._land, self._level, self._seed)
        for job in ECONOMY if 2 * view.tick // TICKS_PER_SECOND % 2 == 0 else WAR:
            job(turn)
        self.memory = memory.model_dump(mode="json")

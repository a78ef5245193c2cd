"""The stock computer player: its jobs, and the turns on which it does them."""

from collections.abc import Callable, Sequence
from typing import Any

from game.ai import (
    abilities,
    captures,
    composition,
    construction,
    defence,
    expansion,
    fortification,
    intelligence,
    micro,
    raids,
    recovery,
    repairs,
    research,
    scouting,
    training,
    waves,
    workers,
)
from game.ai.bot import Bot
from game.ai.kind_analysis import KindAnalysis
from game.ai.memory import Memory
from game.ai.plan import GamePlan
from game.ai.terrain_analysis import TerrainAnalysis
from game.ai.turn import Turn
from game.content.levels.scenario import Scenario
from game.sim.seat import Seat

Jobs = Sequence[Callable[[Turn], None]]

ECONOMY: Jobs = (
    composition.draw_taste,
    workers.assign_miners,
    repairs.repair,
    recovery.raise_credits,
    training.keep_for_abilities,
    training.train_workers,
    construction.replace_essentials,
    construction.raise_supply,
    expansion.expand,
    research.build_laboratory,
    fortification.fortify,
    research.research,
    training.train_soldiers,
    construction.add_factory,
)
"""In the order of their claim on its credits."""
STRATEGY: Jobs = (
    scouting.note_what_is_in_sight,
    intelligence.note_enemy_army,
    intelligence.watch_for_cloaks,
    scouting.scout,
    captures.capture,
    raids.launch_raid,
    waves.launch_wave,
)
BATTLE: Jobs = (defence.defend, waves.lead_wave, raids.lead_raid, abilities.use_abilities)
ROUND: Sequence[Jobs] = (ECONOMY, (), (), (*STRATEGY, *BATTLE))
"""What it does on each of the four turns of two seconds."""
BATTLE_ROUND: Sequence[Jobs] = ((), BATTLE, (), ())
"""What it does besides, while an armed enemy is in sight."""


class Commander(Bot):
    def __init__(self, scenario: Scenario, player: int, plan: GamePlan, seed: int, style: str) -> None:
        super().__init__()
        self.style = style
        self._terrain, self._plan, self._seed = scenario.terrain, plan, seed % 2**64
        self._roles = KindAnalysis(scenario.rules)
        own = [each for each in scenario.level.entities if each.player == player]
        first = max(own, key=lambda each: scenario.rules.kinds[each.kind].vital, default=None)
        # Made now where it can be, since a large map's would be a hitch in the first turn.
        self._land = TerrainAnalysis(self._terrain, (first.at[0], first.at[1])) if first else None

    @property
    def memory(self) -> dict[str, Any]:
        """Written out only when a save asks for it."""
        return self._memory.model_dump(mode="json")

    @memory.setter
    def memory(self, memory: dict[str, Any]) -> None:
        self._memory = Memory.model_validate(memory)

    def take_turn(self, seat: Seat) -> None:
        memory = self._memory
        fighting = BATTLE_ROUND[memory.beat] if memory.in_contact else ()
        handling = (micro.micromanage,) if memory.in_contact and self._plan.micro else ()
        jobs = (*ROUND[memory.beat], *fighting, *handling)
        memory.beat = (memory.beat + 1) % len(ROUND)
        if not jobs:
            return
        view = seat.observe()
        if view.over or not (own := view.entities.player == seat.player).any():
            return
        if memory.start is None:
            x, y = self._land.start if self._land else view.entities.position[own.argmax()].tolist()
            memory.start = float(x), float(y)
        if self._land is None or self._land.start != memory.start:
            self._land = TerrainAnalysis(self._terrain, memory.start)
        turn = Turn(seat, memory, self._roles, self._land, self._plan, self._seed)
        if len(memory.visited) != len(self._land.lookouts):
            memory.visited = [scouting.NEVER] * len(self._land.lookouts)
        memory.in_contact = not view.entities.remembered[turn.foes].all()
        for job in jobs:
            job(turn)

"""The stock computer player: its jobs, and the turns on which it does them."""

from collections.abc import Callable
from typing import Any, NamedTuple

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


class Job(NamedTuple):
    run: Callable[[Turn], None]
    rest: float = 0
    """The seconds for which it is left out, after a turn on which it gave no order and claimed no credits."""


ECONOMY = (
    Job(composition.draw_taste, rest=600),
    Job(workers.assign_miners),
    Job(workers.spread_miners, rest=5),
    Job(repairs.repair, rest=5),
    Job(recovery.raise_credits, rest=5),
    Job(training.keep_for_abilities),
    Job(training.train_workers),
    Job(construction.replace_essentials, rest=3),
    Job(expansion.add_headquarters, rest=4),
    Job(construction.raise_supply),
    Job(expansion.expand, rest=8),
    Job(research.build_laboratory, rest=8),
    Job(fortification.fortify, rest=8),
    Job(research.research, rest=8),
    Job(training.train_soldiers),
    Job(construction.add_factory),
)
"""In the order of their claim on its credits."""
STRATEGY = (
    Job(scouting.note_what_is_in_sight),
    Job(intelligence.note_enemy_army),
    Job(intelligence.watch_for_cloaks, rest=5),
    Job(scouting.scout),
    Job(captures.capture, rest=12),
    Job(raids.launch_raid, rest=5),
    Job(waves.launch_wave),
)
BATTLE = (Job(defence.defend), Job(waves.lead_wave), Job(raids.lead_raid), Job(abilities.use_abilities))
MICRO = (Job(micro.micromanage),)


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
        memory, jobs = self._memory, self._jobs_due()
        memory.beat = (memory.beat + 1) % self._plan.round_turns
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
        memory.in_contact = not view.entities.remembered[turn.armed_enemies].all()
        memory.postponed = {name: until for name, until in memory.postponed.items() if until > turn.now}
        for run, rest in jobs:
            if not turn.waiting(name := run.__name__):
                before = turn.credits, turn.commands_given
                run(turn)
                if rest and (turn.credits, turn.commands_given) == before:
                    turn.postpone(name, rest)

    def _jobs_due(self) -> tuple[Job, ...]:
        """Each list comes once a round, and the battle's twice while an armed enemy is in sight."""
        beat, last, in_contact = self._memory.beat, self._plan.round_turns - 1, self._memory.in_contact
        return (
            ECONOMY * (beat == 0)
            + STRATEGY * (beat == last)
            + BATTLE * (beat == last or (in_contact and beat == last // 2))
            + MICRO * (in_contact and self._plan.micro)
        )

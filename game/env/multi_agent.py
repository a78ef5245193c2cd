"""The PettingZoo environment: each seat is an agent, and all act at once."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from game.env.access import MatchAccess
from game.env.encoding import Encoded
from game.env.engine import Engine, Opponent, Transition
from game.env.layout import ActionSpace
from game.env.options import RENDER_MODES, EnvOptions
from game.geometry.arrays import Array, Ints
from game.sim.observation import EVERYONE
from game.sim.state.world import TICKS_PER_SECOND


class IsofrontParallelEnv(ParallelEnv, MatchAccess):  # type: ignore[misc]
    def __init__(
        self,
        level: str | Path = "drill_5v6",
        *,
        players: Iterable[int] | None = None,
        opponent: Opponent = None,
        **options: Any,
    ) -> None:
        self._engine = engine = Engine(level, players, opponent, EnvOptions(**options))
        self._players = {f"player_{player}": player for player in engine.players}
        self.possible_agents, self.agents = list(self._players), list[str]()
        self.observation_spaces = {agent: engine.layout.observation_space() for agent in self._players}
        self.action_spaces = {agent: engine.layout.action_space() for agent in self._players}
        self.render_mode = engine.options.render_mode
        self.metadata = {
            "name": "isofront_v0",
            "render_modes": RENDER_MODES,
            "render_fps": TICKS_PER_SECOND / engine.options.ticks_per_step,
        }
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> ActionSpace:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Encoded], dict[str, dict[str, Any]]]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        first, self.agents = self._engine.reset(seed, self._random), list(self._players)
        return (
            {agent: first[player][0] for agent, player in self._players.items()},
            {agent: first[player][1] for agent, player in self._players.items()},
        )

    def step(self, actions: Mapping[str, Ints]) -> tuple[dict[str, Any], ...]:
        if unknown := actions.keys() - self._players.keys():
            raise ValueError(f"There is no agent {unknown.pop()!r}. The agents are {self.possible_agents}.")
        by_player = self._engine.step({self._players[agent]: action for agent, action in actions.items()})
        after = {agent: by_player[self._players[agent]] for agent in self.agents}
        self.agents = [agent for agent, it in after.items() if not (it.terminated or it.truncated)]
        return tuple(
            {agent: it[part] for agent, it in after.items()} for part in range(len(Transition._fields))
        )

    def render(self) -> Array | None:
        """Through the fog, unless there is only one agent."""
        players = self._engine.players
        return self._engine.render(players[0] if len(players) == 1 else EVERYONE)

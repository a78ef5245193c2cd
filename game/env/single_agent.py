"""The Gymnasium environment: one seat is the agent's, and the computer has the rest."""

from pathlib import Path
from typing import Any

import gymnasium

from game.env.access import MatchAccess
from game.env.encoding import Encoded
from game.env.engine import Engine, Opponent
from game.env.options import RENDER_MODES, EnvOptions
from game.geometry.arrays import Ints
from game.sim.state.world import TICKS_PER_SECOND


class IsofrontEnv(gymnasium.Env[Any, Any], MatchAccess):
    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self, level: str | Path = "drill_5v6", *, player: int = 1, opponent: Opponent = None, **options: Any
    ) -> None:
        self._engine, self._player = Engine(level, [player], opponent, EnvOptions(**options)), player
        self.observation_space = self._engine.layout.observation_space()
        self.action_space = self._engine.layout.action_space()
        self.render_mode = self._engine.options.render_mode
        self.metadata = {
            **self.metadata,
            "render_fps": TICKS_PER_SECOND / self._engine.options.ticks_per_step,
        }

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Encoded, dict[str, Any]]:
        super().reset(seed=seed)
        return self._engine.reset(seed, self.np_random)[self._player]

    def step(self, action: Ints) -> tuple[Encoded, float, bool, bool, dict[str, Any]]:
        return self._engine.step({self._player: action})[self._player]

    def render(self) -> Any:
        return self._engine.render(self._player)

"""The keyword arguments that both environments take."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from game.content.files.sources import STOCK_ASSETS
from game.content.levels.level import MAX_CELLS, MAX_ENTITIES
from game.content.levels.scenario import Overrides, Scenario, open_scenario
from game.env.rewards import Reward, outcome

MAX_TICKS_PER_STEP = 1200
RENDER_MODES = ["rgb_array"]


@dataclass(frozen=True, kw_only=True)
class EnvOptions:
    ticks_per_step: int = 10
    max_seconds: float | None = None
    reward: Reward = outcome
    factions: Mapping[int, str] = field(default_factory=dict)
    fog: bool | None = None
    rules: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    assets: str | Path = STOCK_ASSETS
    own_slots: int | None = None
    other_slots: int | None = None
    map_cell: int | None = None
    render_mode: str | None = None

    def __post_init__(self) -> None:
        _check_count("ticks_per_step", self.ticks_per_step, MAX_TICKS_PER_STEP)
        for name, most in (
            ("own_slots", MAX_ENTITIES),
            ("other_slots", MAX_ENTITIES),
            ("map_cell", MAX_CELLS),
        ):
            if getattr(self, name) is not None:
                _check_count(name, getattr(self, name), most)
        if not (self.max_seconds is None or (isinstance(self.max_seconds, Real) and self.max_seconds > 0)):
            raise ValueError(f"max_seconds must be a number above 0, not {self.max_seconds!r}.")
        if not callable(self.reward):
            raise TypeError("reward must be a function of two observations, as in reward(before, after).")
        if self.render_mode not in (None, *RENDER_MODES):
            raise ValueError(f'render_mode must be "rgb_array" or None, not {self.render_mode!r}.')

    def open(self, level: str | Path) -> Scenario:
        overrides = Overrides(fog=self.fog, kinds=dict(self.rules), factions=dict(self.factions))
        return open_scenario(level, Path(self.assets), overrides)


def _check_count(name: str, value: object, most: int) -> None:
    if not (isinstance(value, Integral) and 1 <= int(value) <= most):
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")

"""Gameplay tests. The names load on first use, so that the pytest plugin costs other runs nothing."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.ai.bot import Bot
    from game.sim.schema import Refused
    from game.sim.seat import Seat
    from game.testing.entity import DeadEntityError, Entity
    from game.testing.event_log import Event
    from game.testing.playtest import Playtest

__all__ = ["Bot", "DeadEntityError", "Entity", "Event", "Playtest", "Refused", "Seat"]

_MODULES = {
    "Bot": "game.ai.bot",
    "DeadEntityError": "game.testing.entity",
    "Entity": "game.testing.entity",
    "Event": "game.testing.event_log",
    "Playtest": "game.testing.playtest",
    "Refused": "game.sim.schema",
    "Seat": "game.sim.seat",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name]), name)

"""One player's whole access to a match, for a person at the HUD and a computer player alike."""

from typing import Protocol

from game.sim.commands import PlayerCommand
from game.sim.observation import Observation


class Seat(Protocol):
    @property
    def player(self) -> int: ...

    def observe(self) -> Observation: ...

    def refusal(self, command: PlayerCommand) -> str | None:
        """Why the command would be refused, or None."""

    def give(self, command: PlayerCommand) -> str | None:
        """Carry the command out now, or return why not."""

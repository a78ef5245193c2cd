"""What a computer player must be, whether it is the stock one or a user's."""

from typing import Any

from game.sim.seat import Seat


class Bot:
    """Takes a turn twice a second. Given the same seat and memory, a turn must give the same commands."""

    def __init__(self) -> None:
        self.memory: dict[str, Any] = {}
        """All that it carries from turn to turn, as JSON values. Saves keep it."""

    def take_turn(self, seat: Seat) -> None:
        raise NotImplementedError

    def recall(self, memory: dict[str, Any]) -> None:
        """Take up the memory from a save. Raises `ValueError` if it makes no sense."""
        self.memory = memory

"""Things that show for a while, in real time."""

from dataclasses import dataclass
from typing import Generic, TypeVar

FADE_SECONDS = 0.5


@dataclass(eq=False, kw_only=True)
class Passing:
    seconds: float
    age: float = 0.0

    @property
    def opacity(self) -> float:
        return min((self.seconds - self.age) / FADE_SECONDS, 1.0)


PassingT = TypeVar("PassingT", bound=Passing)


class Fading(list[PassingT], Generic[PassingT]):
    """The newest few, oldest first."""

    def __init__(self, most: int) -> None:
        self._most = most

    def add(self, item: PassingT) -> None:
        self[:] = [*self, item][-self._most :]

    def advance(self, seconds: float) -> None:
        for item in self:
            item.age += seconds
        self[:] = [item for item in self if item.age < item.seconds]

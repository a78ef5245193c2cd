"""Items that show for a few seconds of real time, and then fade out."""

from dataclasses import dataclass
from typing import Generic, TypeVar

FADE_SECONDS = 0.5


@dataclass(eq=False, kw_only=True)
class Timed:
    """Something that shows for `seconds`, and fades out at the end."""

    seconds: float
    age: float = 0.0

    @property
    def opacity(self) -> float:
        return min((self.seconds - self.age) / FADE_SECONDS, 1.0)


TimedT = TypeVar("TimedT", bound=Timed)


class TimedList(list[TimedT], Generic[TimedT]):
    """Up to `limit` of the newest timed items, oldest first. Expired ones drop out."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def add(self, item: TimedT) -> None:
        self[:] = [*self, item][-self._limit :]

    def advance(self, seconds: float) -> None:
        for item in self:
            item.age += seconds
        self[:] = [item for item in self if item.age < item.seconds]

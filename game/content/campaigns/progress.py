"""What a player has achieved in a campaign, and how a new result adds to it."""

from typing import Literal, get_args

from pydantic import Field

from game.content.campaigns.campaign import SCORE
from game.content.files.documents import Name, Spec
from game.content.levels.trigger_fields import Value

FORMAT = 1
Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Veteran(Spec):
    kind: Name
    rank: int = Field(ge=1, le=255)


class Ending(Spec):
    """How a mission stood as it ended. The campaign's file says what of it is used."""

    variables: dict[Name, Value] = Field(default_factory=dict)
    joined: list[Veteran] = Field(default_factory=list)
    """The veterans that it took in."""
    survivors: list[Veteran] = Field(default_factory=list)
    """The player's units that had a rank at its end."""


class LevelRecord(Spec):
    """All plays of one level."""

    fastest: dict[Difficulty, float] = Field(default_factory=dict)
    """The seconds of the quickest win, at each difficulty at which it has been won."""
    objectives: list[Name] = Field(default_factory=list)
    """Those that were done in any win."""
    scores: dict[Difficulty, float] = Field(default_factory=dict)
    """The best, won or lost."""
    ending: Ending = Ending()
    """That of the latest win."""

    @property
    def hardest(self) -> Difficulty | None:
        return next((each for each in reversed(DIFFICULTIES) if each in self.fastest), None)


class MissionResult(Spec):
    """One play of a level."""

    level: Name
    difficulty: Difficulty
    won: bool
    seconds: float
    objectives: list[Name]
    ending: Ending

    @property
    def score(self) -> float | None:
        return None if (value := self.ending.variables.get(SCORE)) is None else float(value)


class Progress(Spec):
    format: Literal[1]
    difficulty: Difficulty = "normal"
    """The one that the menu offers."""
    levels: dict[Name, LevelRecord] = Field(default_factory=dict)

    def record(self, level: str) -> LevelRecord:
        return self.levels.get(level, LevelRecord())

    def won(self, level: str) -> bool:
        return bool(self.record(level).fastest)

    def plus(self, result: MissionResult, latest: bool = True) -> "Progress":
        """No win, medal or best is taken away. A result that isn't the `latest` replaces no ending."""
        old, difficulty, changes = self.record(result.level), result.difficulty, dict[str, object]()
        if (score := result.score) is not None:
            changes["scores"] = old.scores | {difficulty: max(score, old.scores.get(difficulty, score))}
        if result.won:
            seconds = min(result.seconds, old.fastest.get(difficulty, result.seconds))
            changes["fastest"] = old.fastest | {difficulty: seconds}
            changes["objectives"] = sorted({*old.objectives, *result.objectives})
            changes["ending"] = result.ending if latest or not old.fastest else old.ending
        if not changes:
            return self
        return self.model_copy(
            update={"levels": self.levels | {result.level: old.model_copy(update=changes)}}
        )


NO_PROGRESS = Progress(format=1)

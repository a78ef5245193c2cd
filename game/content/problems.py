"""What is wrong with a user's file: where, why, and how to mend it."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    cause: str
    field: str = ""
    line: int | None = None
    fix: str = ""
    at: tuple[float, float] | None = None
    """Its place on the map, if it has one."""
    severity: Severity = "error"
    """A level that has only warnings can be played."""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        warning = "warning" if self.severity == "warning" else ""
        return ": ".join(filter(None, (place, warning, self.field, f"{self.cause} {self.fix}".strip())))


class UserError(Exception):
    """A fault in what the user gave or asked for. Its text is all they need: it never shows a traceback."""


class ContentError(UserError):
    """Every problem that was found in the files being read."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or all of them when none is near."""
    choices = sorted(known)
    if near := difflib.get_close_matches(word.casefold(), choices, n=1):
        return f'Did you mean "{near[0]}"?'
    return f"Choose from: {', '.join(choices[:24])}." if choices else ""

"""What is wrong with a user's file: where, why, and how to mend it."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Severity = Literal["error", "warning"]
MAX_CHOICES = 24
MAX_QUOTED = 80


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
        text = ": ".join(filter(None, (place, warning, self.field, f"{self.cause} {self.fix}".strip())))
        return printable(text)


class UserError(Exception):
    """A fault in what the user gave or asked for. Its text is all they need: it never shows a traceback."""


class ContentError(UserError):
    """Every problem that was found in the files being read."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def printable(text: str) -> str:
    """A stranger's file, or its name, must not send control codes to the terminal."""
    return text if text.isprintable() else "".join(it if it.isprintable() else repr(it)[1:-1] for it in text)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Each problem once, by file and line."""
    return sorted(dict.fromkeys(problems), key=lambda each: (each.file, each.line or 0))


def quoted(text: str) -> str:
    return json.dumps(text if len(text) <= MAX_QUOTED else f"{text[:MAX_QUOTED]}...", ensure_ascii=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of."""
    return _nearest(word[:MAX_QUOTED].casefold(), tuple(known))


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or all of them when none is near."""
    choices = sorted(known)
    if near := nearest(word, choices):
        return f"Did you mean {quoted(near)}?"
    more = ", ..." if len(choices) > MAX_CHOICES else "."
    return f"Choose from: {', '.join(choices[:MAX_CHOICES])}{more}" if choices else ""


@lru_cache(maxsize=64)
def _nearest(word: str, known: tuple[str, ...]) -> str | None:
    spellings = {each.casefold(): each for each in known}
    # difflib finds two swapped letters no nearer than a different word, when the word is short.
    swapped = [each for each in spellings if len(each) == len(word) and sorted(each) == sorted(word)]
    near = difflib.get_close_matches(word, spellings, n=1) or swapped
    return spellings[near[0]] if near else None

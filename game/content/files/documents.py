"""TOML files read into validated models, with each problem traced to its line and field."""

import bisect
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, TypeVar, Union, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, GetPydanticSchema, Tag

from game.content.files.error_messages import explain_syntax
from game.content.files.partial_parse import leading_key, leading_key_in, original_path, parse_partially
from game.content.files.sources import Source
from game.content.files.toml_positions import KeyPath, scan
from game.content.problems import ContentError, Problem, Severity, in_order, quoted, suggest

ANY_TOML = "[!.]*.[tT][oO][mM][lL]"
"""For `glob`: no hidden file, and the suffix in any letter case, as Windows takes it."""
MAX_TEXT_BYTES = 16 * 2**20
MAX_SYNTAX_ERRORS = 10
MAX_DEPTH = 8
"""No key of any format lies deeper."""
# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""[\n{,][ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){64}"""
)


def fold_name(name: str) -> str:
    """One spelling for names that differ only in letter case, outer spaces or how letters are stored."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


Pair = Annotated[list[float], Field(min_length=2, max_length=2)]
Name = Annotated[str, AfterValidator(fold_name)]
"""The name of a kind or the like, in which letter case makes no difference."""


class Spec(BaseModel):
    """The base of all that users write: frozen, and strict about keys and types."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


SpecT = TypeVar("SpecT", bound=Spec)


def one_of(union: Any) -> GetPydanticSchema:
    """Annotates a union of specs, so that a table is read as the one whose leading key it has."""
    models = {leading_key(model): model for model in get_args(union)}

    def tag_of(table: Any) -> str | None:
        if isinstance(table, Spec):
            return f"<{leading_key(type(table))}>"
        key = leading_key_in(table, models) if isinstance(table, dict) else None
        return key and f"<{key}>"

    choice = Discriminator(
        tag_of,
        custom_error_type="leading_key",
        custom_error_message="it needs one of these keys: {keys}",
        custom_error_context={"keys": " ".join(models)},
    )
    tagged: Any = Union[tuple(Annotated[model, Tag(f"<{key}>")] for key, model in models.items())]  # noqa: UP007
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(Annotated[tagged, choice]))


@dataclass(frozen=True)
class Document:
    """A parsed TOML file, which can tell the line of any key for a problem's message."""

    label: str
    text: str
    data: dict[str, Any]
    dropped: frozenset[KeyPath] = frozenset()
    """The faulty parts that were left out of the model that was read from it."""
    kept: Mapping[KeyPath, list[int]] = field(default_factory=dict)
    """For each list that lost items that way, the places in the file of those that are left."""

    @classmethod
    def read(cls, source: Source, name: str) -> "Document":
        return cls.parse(source.label(name), source.read(name))

    @classmethod
    def parse(cls, label: str, content: bytes) -> "Document":
        if len(content) > MAX_TEXT_BYTES:
            raise ContentError(Problem(label, f"it is larger than the limit of {MAX_TEXT_BYTES >> 20} MB."))
        try:
            text = content.decode("utf-8-sig")
            if found := _ENDLESS_KEY.search(f"\n{text}"):
                line = text.count("\n", 0, found.start()) + 1
                raise ContentError(Problem(label, "this key has too many parts to read.", line=line))
            return cls(label, text, tomllib.loads(text))
        except UnicodeDecodeError as error:
            line, fix = content.count(b"\n", 0, error.start) + 1, "If it is a TOML file, save it as UTF-8."
            raise ContentError(Problem(label, "this is not UTF-8 text.", line=line, fix=fix)) from error
        except (ValueError, RecursionError) as error:
            raise ContentError(*_syntax_problems(label, text)) from error

    def refuse_if_empty(self) -> None:
        if not self.text.strip():
            raise ContentError(
                Problem(self.label, "the file is empty.", line=1, fix="Begin it with format = 1.")
            )

    def whole(self, *sections: str) -> bool:
        """Whether nothing was dropped from those sections."""
        return self._damaged.isdisjoint(sections)

    def problem(
        self,
        path: KeyPath,
        cause: str,
        fix: str = "",
        at: Iterable[float] | None = None,
        severity: Severity = "error",
    ) -> Problem:
        """A problem at a key path of the model that was read from this file."""
        path = original_path(path, self.kept)
        place = None
        if at is not None:
            x, y = at
            place = float(x), float(y)
        return Problem(self.label, cause, path_text(path), self.line(path), fix, place, severity)

    def unknown(self, path: KeyPath, name: str, known: Iterable[str], noun: str = "nothing") -> Problem:
        cause = f"{noun} is called {quoted(name)}." if name else f"{noun} is chosen."
        return self.problem(path, cause, suggest(name, known))

    def unusable(self, path: KeyPath, name: str, error: ContentError) -> list[Problem]:
        """The problems of a file that this one names, reported at the line that names it."""
        return [
            self.problem(path, f"{quoted(name)} can't be used: {it.cause}", it.fix) for it in error.problems
        ]

    def line(self, path: KeyPath) -> int | None:
        """The line of a key path in the file, or else of the nearest table around it."""
        if not self.text:
            return None
        for keys in (path[:depth] for depth in range(len(path), 0, -1)):
            offset = self._offsets.get(keys, self._offsets.get(folded(keys)))
            if offset is not None:
                return bisect.bisect_left(self._line_ends, offset) + 1
        return 1

    def validate(self, model: type[SpecT], data: Any, at: KeyPath = ()) -> SpecT:
        """Validate `data`, which stands at the key path `at` in this file, as a `model`."""
        result = parse_partially(model, data)
        if result.spec is None or result.faults:
            raise ContentError(
                *in_order(self.problem((*at, *path), cause, fix) for path, cause, fix in result.faults)
            )
        return result.spec

    @cached_property
    def _damaged(self) -> set[str | int]:
        return {path[0] for path in self.dropped}

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    @cached_property
    def _offsets(self) -> dict[KeyPath, int]:
        places = scan(self.text)
        offsets = {path: place.key for path, place in places.items()}
        for path, place in places.items():
            # A table may be known only by its members, and a name by its folded spelling.
            if len(path) > 1 and (isinstance(path[1], str) or path[:-1] not in offsets):
                for depth in range(1, min(len(path), MAX_DEPTH) + 1):
                    offsets.setdefault(path[:depth], place.key)
                    offsets.setdefault(folded(path[:depth]), place.key)
        return offsets


def path_text(path: KeyPath) -> str:
    """Such as "entities[4].kind"."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).removeprefix(".")


def folded(path: KeyPath) -> KeyPath:
    return tuple(fold_name(key) if isinstance(key, str) else key for key in path)


def _syntax_problems(label: str, text: str) -> list[Problem]:
    """Several syntax errors, where tomllib gives one: it goes on without a faulty key's line."""
    lines, problems = text.split("\n"), list[Problem]()
    while len(problems) < MAX_SYNTAX_ERRORS:
        try:
            tomllib.loads("\n".join(lines))
            break
        except tomllib.TOMLDecodeError as error:
            message, _, place = str(error).rpartition(" (at ")
        except (ValueError, RecursionError):
            return [*problems, Problem(label, "it holds a number too long, or brackets too deep, to read.")]
        number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        line = lines[number - 1]
        cause, fix = explain_syntax(message, line)
        key = re.match(r"\s*([\w.-]+)\s*=", line)
        problems.append(Problem(label, cause, key[1] if key else "", number, fix))
        spills = re.search(r'"""|\'\'\'|\{', line) or line.count("[") != line.count("]")
        if not (found and key) or spills or message.startswith(("Cannot", "Unclosed")):
            break
        lines[number - 1] = ""
    return problems

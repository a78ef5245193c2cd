"""TOML files read into validated models, with each problem traced to its field."""

import tomllib
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from game.content.problems import ContentError, Problem
from game.content.sources import Source

KeyPath = tuple[str | int, ...]
Pair = Annotated[list[float], Field(min_length=2, max_length=2)]
Name = Annotated[str, AfterValidator(str.casefold)]
"""The name of a kind or the like, in which letter case makes no difference."""


class Spec(BaseModel):
    """The base of all that users write: frozen, and strict about keys and types."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


SpecT = TypeVar("SpecT", bound=Spec)


@dataclass(frozen=True)
class Document:
    label: str
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, source: Source, name: str) -> "Document":
        label = source.label(name)
        try:
            text = source.read(name).decode("utf-8-sig")
            return cls(label, text, tomllib.loads(text))
        except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
            raise ContentError(Problem(label, f"{error}.")) from error

    def problem(self, path: KeyPath, cause: str, fix: str = "") -> Problem:
        field = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")
        return Problem(self.label, cause, field, None, fix)

    def validate(self, model: type[SpecT], data: Any, at: KeyPath = ()) -> SpecT:
        """`data`, which stands at the key path `at` in this file, as a `model`."""
        try:
            return model.model_validate(data)
        except ValidationError as error:
            problems = [self.problem((*at, *each["loc"]), f"{each['msg']}.") for each in error.errors()]
            raise ContentError(*problems) from error

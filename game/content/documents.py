"""TOML files read into validated models, with each problem traced to its field."""

import tomllib
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, Union, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    GetPydanticSchema,
    Tag,
    ValidationError,
)

from game.content.problems import ContentError, Problem
from game.content.sources import Source


def fold(name: str) -> str:
    """One spelling for names that differ only in letter case, outer spaces or how accents are stored."""
    return unicodedata.normalize("NFC", name.strip().casefold())


KeyPath = tuple[str | int, ...]
Pair = Annotated[list[float], Field(min_length=2, max_length=2)]
Name = Annotated[str, AfterValidator(fold)]
"""The name of a kind or the like, in which letter case makes no difference."""


class Spec(BaseModel):
    """The base of all that users write: frozen, and strict about keys and types."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


SpecT = TypeVar("SpecT", bound=Spec)


def leading_key(model: type[Spec]) -> str:
    return next(key for key, field in model.model_fields.items() if field.is_required())


def one_of(union: Any) -> GetPydanticSchema:
    """Annotates a union of specs, so that a table is read as the one whose leading key it has."""
    tags = {leading_key(model): model for model in get_args(union)}

    def tag_of(table: Any) -> str | None:
        if isinstance(table, Spec):
            return f"<{leading_key(type(table))}>"
        return next((f"<{key}>" for key in table if key in tags), None) if isinstance(table, dict) else None

    tagged: Any = Union[tuple(Annotated[model, Tag(f"<{key}>")] for key, model in tags.items())]  # noqa: UP007
    return GetPydanticSchema(
        lambda _, handler: handler.generate_schema(Annotated[tagged, Discriminator(tag_of)])
    )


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

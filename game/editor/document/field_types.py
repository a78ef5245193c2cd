"""What each key of a spec may hold, read from its annotations. The forms are made from this alone."""

from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic.fields import FieldInfo

from game.content.files.documents import Spec
from game.content.files.key_descriptions import key_descriptions
from game.content.files.partial_parse import leading_key, leading_key_in
from game.content.levels.marks import Mark
from game.content.rules.references import KEY_REFERS_TO
from game.editor.document.trees import Table

Form = Literal[
    "switch",
    "whole",
    "number",
    "text",
    "choice",
    "name",
    "player",
    "expression",
    "place",
    "point",
    "colour",
    "flags",
    "list",
    "map",
    "table",
]
UNBOUNDED = 10**9
FINEST = 0.001
SUGGESTED = ("armour", "model")
"""Keys of the rules that are free text, with known values to offer."""


@dataclass(frozen=True)
class FieldType:
    form: Form
    sort: str = ""
    """What a name names."""
    defines: bool = False
    choices: tuple[Any, ...] = ()
    limits: tuple[float, float] = (-UNBOUNDED, UNBOUNDED)
    lengths: tuple[int, int] = (0, UNBOUNDED)
    item: "FieldType | None" = None
    models: tuple[type[Spec], ...] = ()
    """Of a table; several are told apart by their leading keys."""
    literals: tuple[type, ...] = ()
    """What may stand in place of an expression."""

    def fits(self, value: Any) -> bool:
        """Whether its control can show the value, which may still be wrong."""
        match self.form:
            case "switch":
                return isinstance(value, bool)
            case "whole" | "number" | "player":
                return _is_number(value)
            case "expression":
                return isinstance(value, str | bool) or _is_number(value)
            case "place" if isinstance(value, str):
                return True
            case "place" | "point" | "colour":
                length = 3 if self.form == "colour" else 2
                return isinstance(value, list) and len(value) == length and all(map(_is_number, value))
            case "flags" | "list":
                return isinstance(value, list)
            case "map":
                return isinstance(value, dict)
            case "table":
                return isinstance(value, dict) and self.model_of(value) is not None
        return isinstance(value, str) or value in self.choices

    def model_of(self, table: Table) -> type[Spec] | None:
        if len(self.models) == 1:
            return self.models[0]
        models = _by_leading_key(self.models)
        return models.get(leading_key_in(table, models) or "")

    def leading_key(self, table: Table) -> str:
        """Of a table that `fits`."""
        return leading_key(self.model_of(table) or self.models[0])

    def blank(self) -> Any:
        """What it holds when it is added. A name is left empty, since a guess might go unnoticed."""
        one = min(max(1, self.limits[0]), self.limits[1])
        match self.form:
            case "switch":
                return True
            case "whole" | "number" | "player":
                return one
            case "expression" if {int, float} & set(self.literals):
                return one
            case "choice":
                return self.choices[0]
            case "flags":
                return list(self.choices[:1])
            case "point":
                return [0, 0]
            case "colour":
                return [255, 160, 40]
            case "list":
                return [self.item.blank()] * self.lengths[0] if self.item else []
            case "map":
                return {}
            case "table":
                return blank_table(self.models[0])
        return ""


@dataclass(frozen=True)
class SpecField:
    type: FieldType
    required: bool
    default: Any
    about: str

    def added(self) -> Any:
        """Its default, unless that would add nothing."""
        if isinstance(self.default, bool):
            return not self.default
        return self.type.blank() if self.default is None or isinstance(self.default, Spec) else self.default


@cache
def fields_of(model: type[Spec]) -> dict[str, SpecField]:
    hints, about, fields = get_type_hints(model, include_extras=True), key_descriptions(model), {}
    for key, info in model.model_fields.items():
        sort = KEY_REFERS_TO.get(key, "") if model.__module__.startswith("game.content.rules") else ""
        found = _type_of(hints[key], info.metadata, sort)
        default = None if info.is_required() else info.get_default(call_default_factory=True)
        found = replace(found, sort=key) if key in SUGGESTED else found
        fields[key] = SpecField(found, info.is_required(), default, " ".join(about.get(key, "").split()))
    return fields


def table_type(model: type[Spec]) -> FieldType:
    return FieldType("table", models=(model,))


def blank_table(model: type[Spec]) -> Table:
    return {key: field.type.blank() for key, field in fields_of(model).items() if field.required}


def loosely(kind: FieldType, value: Any) -> Any:
    """The value with its tables as specs, unchecked, and None for what has the wrong form."""
    if not kind.fits(value):
        return None
    if kind.form == "list" and kind.item:
        items = [loosely(kind.item, each) for each in value]
        return items if kind.item.form == "table" or None not in items else None
    if kind.form == "table" and (model := kind.model_of(value)):
        fields = fields_of(model)
        return model.model_construct(
            **{key: loosely(fields[key].type, each) for key, each in value.items() if key in fields}
        )
    return value


@cache
def _by_leading_key(models: tuple[type[Spec], ...]) -> dict[str, type[Spec]]:
    return {leading_key(model): model for model in models}


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e30


def _members(annotation: Any, notes: list[Any]) -> list[tuple[Any, list[Any]]]:
    """Each type of a union, with all that annotates it, the outermost last."""
    if get_origin(annotation) is Annotated:
        inner, *own = get_args(annotation)
        own = [each for it in own for each in (it.metadata if isinstance(it, FieldInfo) else [it])]
        return _members(inner, [*own, *notes])
    if get_origin(annotation) in (Union, UnionType):
        return [each for member in get_args(annotation) for each in _members(member, notes)]
    return [] if annotation is NoneType else [(annotation, notes)]


def _type_of(annotation: Any, notes: list[Any], sort: str) -> FieldType:
    members = _members(annotation, notes)
    first, notes = members[0]

    def note(name: str, default: Any, shift: float = 0) -> Any:
        return next((getattr(it, name) + shift for it in notes[::-1] if hasattr(it, name)), default)

    step = 1 if first is int else FINEST
    found = FieldType(
        "text",
        sort,
        limits=(note("ge", note("gt", -UNBOUNDED, step)), note("le", note("lt", UNBOUNDED, -step))),
        lengths=(note("min_length", 0), note("max_length", UNBOUNDED)),
    )
    if mark := next((each for each in notes[::-1] if isinstance(each, Mark)), None):
        forms: dict[str, Form] = {it: it for it in ("text", "player", "expression", "place", "point")}
        form = "text" if mark.defines else forms.get(mark.sort, "name")
        literals = tuple(each for each, _ in members if each is not str)
        return replace(found, form=form, sort=mark.sort, defines=mark.defines, literals=literals)
    if get_origin(first) is Literal:
        return replace(found, form="choice", choices=get_args(first))
    if get_origin(first) in (list, dict):
        item = _type_of(get_args(first)[-1], [], sort)
        if get_origin(first) is dict:
            return replace(found, form="map", item=item)
        if item.form == "choice":
            return replace(found, form="flags", choices=item.choices)
        if item.form in ("whole", "number") and found.lengths in ((2, 2), (3, 3)):
            return replace(found, form="colour" if found.lengths[0] == 3 else "point")
        return replace(found, form="list", item=item)
    if isinstance(first, type) and issubclass(first, Spec):
        return FieldType("table", models=tuple(each for each, _ in members))
    plain: dict[type, Form] = {bool: "switch", int: "whole", float: "number", str: "name" if sort else "text"}
    return replace(found, form=plain.get(first, "text"))

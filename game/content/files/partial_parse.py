"""Validates data against a model, and keeps the valid parts, so that later checks can still run on it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import UnionType
from typing import Annotated, Any, Generic, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from game.content.files.error_messages import explain
from game.content.files.toml_positions import KeyPath
from game.content.problems import nearest

ModelT = TypeVar("ModelT", bound=BaseModel)
Fault = tuple[KeyPath, str, str]
"""A place, a cause and a fix."""
_DROP = object()


@dataclass
class PartialParse(Generic[ModelT]):
    """The valid parts of some data as a model, and the faults of the rest."""

    spec: ModelT | None = None
    faults: list[Fault] = field(default_factory=list)
    dropped: set[KeyPath] = field(default_factory=set)
    """What `spec` lacks."""
    kept: dict[KeyPath, list[int]] = field(default_factory=dict)
    """For each list that lost items, the places in the data of those that are left."""


def leading_key(model: type[BaseModel]) -> str:
    return next(key for key, each in model.model_fields.items() if each.is_required())


def leading_key_in(table: Iterable[str], models: Mapping[str, type[BaseModel]]) -> str | None:
    """Which of some models, by their leading keys, a table is read as."""
    keys = [key for key in table if key in models]
    # One's leading key may be another's ordinary one, as `status` is an objective's.
    fitting = [key for key in keys[:8] if models[key].model_fields.keys() >= set(keys)]
    return next(iter(fitting or keys), None)


def original_path(path: KeyPath, kept: Mapping[KeyPath, list[int]]) -> KeyPath:
    """Where a part of the partial result stood in the data."""
    original: KeyPath = ()
    for key in path:
        original = (*original, kept[original][key] if isinstance(key, int) and original in kept else key)
    return original


def parse_partially(
    model: type[ModelT], data: Any, placeholders: Mapping[str, Any] | None = None
) -> PartialParse[ModelT]:
    """`placeholders` take the place of required keys at the top that are missing or faulty."""
    result, current = PartialParse[ModelT](), data
    changes: dict[KeyPath, Any] = {}
    while True:
        try:
            result.spec = model.model_validate(current)
            return result
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if fault := _newer_format(errors):
            return PartialParse(faults=[fault])
        located = [(original_path(_path_in(current, each), result.kept), each) for each in errors]
        respelt = {path: value for path, each in located if (value := _obvious_correction(each)) is not None}
        if respelt.keys() - changes.keys():
            changes |= respelt
        else:
            # What fails after the first cut fails because of it.
            result.faults = result.faults or list(_faults(model, located))
            for path, error in located:
                if len(path) == 1 and placeholders and path[0] in placeholders and path not in result.dropped:
                    changes[path] = placeholders[str(path[0])]
                elif path := path[:-1] if error["type"] == "missing" else path:
                    changes[path] = _DROP
                else:
                    return result
                result.dropped.add(path)
        result.kept = {}
        current = _changed(data, changes, result.kept)


def _newer_format(errors: list[ErrorDetails]) -> Fault | None:
    """A newer file's other faults mean nothing."""
    for error in errors:
        if (
            error["loc"] == ("format",)
            and type(number := error["input"]) in (int, float)
            and 2 <= number < 1e6
        ):
            return ("format",), f"format {number:g} is newer than this release can read.", "Update Isofront."
    return None


def _obvious_correction(error: ErrorDetails) -> int | str | None:
    """What was plainly meant: 128 for 128.0, or "hard" for "Hard"."""
    value = error["input"]
    if error["type"] == "int_type" and isinstance(value, float) and value.is_integer():
        return int(value)
    if error["type"] == "literal_error" and isinstance(value, str):
        word = value.strip().casefold()
        return word if repr(word) in error["ctx"]["expected"] else None
    return None


def _path_in(data: Any, error: ErrorDetails) -> KeyPath:
    """The error's place, without the labels that pydantic gives to the members of unions."""
    path: list[str | int] = []
    for key in error["loc"]:
        if (isinstance(data, dict) and key in data) or (isinstance(data, list) and isinstance(key, int)):
            path.append(key)
            data = data[key]  # type: ignore[index]
    return (*path, error["loc"][-1]) if error["type"] == "missing" else tuple(path)


def _faults(model: type[BaseModel], located: list[tuple[KeyPath, ErrorDetails]]) -> Iterator[Fault]:
    keys = {
        path: _keys_at(model, each["loc"][:-1]) for path, each in located if each["type"] == "extra_forbidden"
    }
    meant = {(*path[:-1], nearest(str(path[-1]), sorted(known))) for path, known in keys.items()}
    for path, error in located:
        if error["type"] == "missing" and path in meant:
            continue
        cause, fix = explain(error, keys.get(path, ()))
        if path in keys and path[-1] in model.model_fields and "format" in model.model_fields:
            fix = "It belongs at the top of the file, above the first [header]."
        elif path in keys and path[-1] in _leading_keys_at(model, error["loc"][:-1]):
            fix = f"To have both, give it a {{ }} of its own. {fix}"
        yield path, cause, fix


def _keys_at(model: type[BaseModel], location: KeyPath) -> list[str]:
    return list(getattr(_members_at(model, location)[0], "model_fields", ()))


def _leading_keys_at(model: type[BaseModel], location: KeyPath) -> list[str]:
    """Those of all the models that the table there might have been read as."""
    tagged = location and str(location[-1]).startswith("<")
    members = _members_at(model, location[:-1]) if tagged else []
    return [leading_key(each) for each in members] if len(members) > 1 else []


def _members_at(annotation: Any, location: KeyPath) -> list[Any]:
    for key in location:
        members = _members(annotation)
        if str(key).startswith("<") and len(members) > 1:
            annotation = next(each for each in members if key == f"<{leading_key(each)}>")
        elif key in (fields := getattr(members[0], "model_fields", {})):
            annotation = fields[key].annotation
        elif get_args(members[0]):
            annotation = get_args(members[0])[-1]
    return _members(annotation)


def _members(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [
            member for each in get_args(annotation) if each is not type(None) for member in _members(each)
        ]
    return [annotation]


def _changed(data: Any, changes: Mapping[KeyPath, Any], kept: dict[KeyPath, list[int]]) -> Any:
    """A copy of `data` with the changes made. It shares all that they leave alone."""
    touched = {path[:depth] for path in changes for depth in range(len(path))}

    def copy(value: Any, path: KeyPath) -> Any:
        if path in changes or path not in touched:
            return changes.get(path, value)
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        items = {key: new for key, item in pairs if (new := copy(item, (*path, key))) is not _DROP}
        if isinstance(value, dict):
            return items
        if len(items) < len(value):
            kept[path] = list(items)
        return list(items.values())

    added = {path[0]: None for path, value in changes.items() if len(path) == 1 and value is not _DROP}
    return copy(added | data, ())

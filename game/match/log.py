"""A match's commands in a file. Reading checks their types; the rules' refusals check their values."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter

from game.content.problems import ContentError
from game.match.records import DamagedError, Record, pack_record
from game.sim.commands import Command

Entry = tuple[int, Command]
"""A command, with the tick after which it was given."""

_COMMANDS: dict[str, type[Command]] = {each.__name__: each for each in get_args(Command)}
_LARGEST_NUMBER = 2**31 - 1


def pack_log(log: Sequence[Entry], tick: int) -> bytes:
    """One record, or several if one can't hold them all."""
    try:
        return pack_record(b"CMDS", tick, [[when, type(each).__name__, _fields(each)] for when, each in log])
    except ContentError:
        if not (half := len(log) // 2):
            raise
        return pack_log(log[:half], tick) + pack_log(log[half:], tick)


def unpack_log(record: Record) -> list[Entry]:
    rows = _adapter(list[tuple[int, str, dict[str, Any]]]).validate_python(record.unpack()[0])
    return [(tick, _command(name, fields)) for tick, name, fields in rows]


def _fields(command: Command) -> dict[str, Any]:
    """A caller may have given a flag as anything that is true or false."""
    types = _field_types(type(command).__name__)
    values = {name: getattr(command, name) for name in types}
    return {name: bool(value) if types[name] is bool else value for name, value in values.items()}


def _command(name: str, fields: dict[str, Any]) -> Command:
    try:
        types = _field_types(name)
        values = {field: _adapter(types[field]).validate_python(value) for field, value in fields.items()}
        command = _COMMANDS[name](**values)
    except (KeyError, TypeError) as error:
        raise DamagedError(f"it holds a command that this release doesn't know ({name[:40]!r})") from error
    for value in values.values():
        if any(isinstance(each, int) and abs(each) > _LARGEST_NUMBER for each in _items(value)):
            raise DamagedError(f"a number in a {name} command is out of range")
    return command


def _items(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


@cache
def _field_types(name: str) -> dict[str, Any]:
    return get_type_hints(_COMMANDS[name])


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation, config=ConfigDict(allow_inf_nan=False))

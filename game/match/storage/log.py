"""A match's commands in a file. Reading checks their types; the rules' refusals check their values."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from game.content.problems import ContentError
from game.match.storage.records import DamagedError, Record, pack_record
from game.sim.commands.execution import COMMANDS
from game.sim.schema import Command, Refused

Entry = tuple[int, Command]
"""A command, with the tick after which it was given."""

_ROWS = TypeAdapter(list[tuple[int, str, dict[str, Any]]])


def pack_log(log: Sequence[Entry], tick: int) -> bytes:
    """One record, or several if one can't hold them all."""
    try:
        return pack_record(b"CMDS", tick, [[when, type(each).__name__, vars(each)] for when, each in log])
    except ContentError:
        if not (half := len(log) // 2):
            raise
        return pack_log(log[:half], tick) + pack_log(log[half:], tick)


def unpack_log(record: Record) -> list[Entry]:
    rows = _ROWS.validate_python(record.unpack()[0])
    return [(tick, _command(name, fields)) for tick, name, fields in rows]


def _command(name: str, values: dict[str, Any]) -> Command:
    try:
        return COMMANDS[name](**values).validated(None)
    except (KeyError, TypeError) as error:
        raise DamagedError(f"it holds a command that this release doesn't know ({name[:40]!r})") from error
    except Refused as error:
        raise DamagedError(f"a value in a {name} command is out of range") from error

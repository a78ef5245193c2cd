"""Gives any command as a test's call, such as `game.attack(tanks, hq)`.

The call's name is the command's verb, and its parameters are the command's fields. So a new command needs
nothing here, and `replay_to_test.py` can write the same calls.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from enum import Enum
from functools import cache
from inspect import Parameter, Signature
from typing import Any, get_type_hints

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.sim import schema
from game.sim.commands.execution import COMMANDS
from game.sim.schema import Command, PlayerCommand
from game.testing.entity import Entity, as_point
from game.testing.handles import MatchHandle

_PARAMETER_NAMES = {"goal": "to", "queued": "queue"}
_CONVERSIONS: tuple[tuple[object, Callable[[MatchHandle, Any], object]], ...] = (
    (schema.EntityId, MatchHandle.id),
    (schema.EntityIds, MatchHandle.ids),
    (schema.Owner, MatchHandle.player),
    (schema.PlayerNumber, MatchHandle.player),
    (schema.KindName, MatchHandle.kind),
    (schema.ProductName, lambda _, name: fold_name(name)),
    (schema.AbilityName, lambda _, name: fold_name(name)),
    (schema.MaybeLocation, lambda _, point: None if point is None else as_point(point)),
    (schema.Location, lambda _, point: as_point(point)),
    (schema.Locations, lambda _, points: tuple(map(as_point, points))),
)


@dataclass(frozen=True)
class VerbParameter:
    name: str
    field: str
    annotation: Any
    default: object
    """`Parameter.empty` if it must be given."""

    @property
    def names_entities(self) -> bool:
        return self.annotation in (schema.EntityId, schema.EntityIds)

    def convert(self, handle: MatchHandle, value: Any) -> Any:
        """From what a test gives to what the command holds. The command's own schema checks the rest."""
        for annotation, conversion in _CONVERSIONS:
            if self.annotation == annotation:
                return conversion(handle, value)
        plain = self.annotation.__origin__
        if isinstance(plain, type) and issubclass(plain, Enum) and not isinstance(value, plain):
            members = {each.name.lower(): each for each in plain}
            if value not in members:
                raise ValueError(f'No {self.name} is called "{value}". {suggest(str(value), members)}')
            return members[value]
        return value


def commands_by_verb() -> dict[str, type[Command]]:
    return {command.verb(): command for command in COMMANDS.values()}


@cache
def parameters_of(command: type[Command]) -> tuple[VerbParameter, ...]:
    """A command to entities takes no player: it comes from their owner."""
    hints = get_type_hints(command, include_extras=True)
    parameters = tuple(
        VerbParameter(
            _PARAMETER_NAMES.get(each.name, each.name),
            each.name,
            hints[each.name],
            Parameter.empty if each.default is MISSING else each.default,
        )
        for each in fields(command)
    )
    from_owner = issubclass(command, PlayerCommand) and len(parameters) > 1 and parameters[1].names_entities
    return parameters[1:] if from_owner else parameters


def give(handle: MatchHandle, command: type[Command], /, *arguments: object, **options: object) -> None:
    """Raises `Refused` if the rules forbid it. Entities of several players get a command from each owner."""
    parameters = parameters_of(command)  # type: ignore[arg-type]
    signature = Signature(
        [Parameter(each.name, Parameter.POSITIONAL_OR_KEYWORD, default=each.default) for each in parameters]
    )
    try:
        given = signature.bind(*arguments, **options).arguments
    except TypeError as error:
        raise TypeError(f"{command.verb()}{signature}: {error}") from None
    values = {each.field: each.convert(handle, given[each.name]) for each in parameters if each.name in given}
    if "player" in values or not issubclass(command, PlayerCommand):
        handle.match.submit(command(**values))
        return
    subject, entities = parameters[0].field, handle.world().entities
    several = isinstance(values[subject], tuple)
    ids = values[subject] if several else (values[subject],)
    if not ids:
        raise ValueError("There are no units to give the order to: the list is empty.")
    owners = entities.player[entities.rows_of(ids)].tolist()
    for player in sorted(set(owners)):
        own = tuple(id_ for id_, owner in zip(ids, owners, strict=True) if owner == player)
        handle.match.submit(command(player, **values | {subject: own if several else own[0]}))


def create(handle: MatchHandle, command: type[Command], /, *arguments: object) -> list[Entity]:
    """Gives a command that makes entities, and returns them."""
    before = len(handle.world().entities)
    give(handle, command, *arguments)
    return handle.entities_at(np.arange(before, len(handle.world().entities)))

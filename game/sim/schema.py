"""What a command is: plain data whose annotations are its schema, with a refusal and an effect."""

import operator
import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Self, get_type_hints

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo

from game.content.levels.level import MAX_ENTITIES
from game.content.problems import suggest
from game.geometry.arrays import Floats, Ints
from game.sim.state.world import World

MAX_COORDINATE = 1e6
MAX_ID = 2**31 - 1


class Refused(ValueError):  # noqa: N818
    """The rules forbid a command; the text says why."""


@dataclass(frozen=True)
class Expected:
    """Annotates a field with the refusal that a wrong type or range gets."""

    refusal: str


def _whole(value: Any) -> Any:
    """numpy's integers will do, but not a float or a string."""
    return operator.index(value) if isinstance(value, np.integer) else value


def _seated(player: int, info: ValidationInfo) -> int:
    if info.context and player >= len(info.context.players):
        raise ValueError(
            f"There is no player {player}. This match has players 1 to {len(info.context.players) - 1}."
        )
    return player


def _in_rules(name: str, info: ValidationInfo, *sections: str) -> str:
    if world := info.context:
        names = [each for section in sections for each in getattr(world.rules, section)]
        if name not in names:
            raise ValueError(f'Nothing is called "{name[:64]}". {suggest(name[:64], names)}')
    return name


Whole = Annotated[int, Field(strict=True, ge=-MAX_ID, le=MAX_ID), BeforeValidator(_whole)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Flag = Annotated[bool, BeforeValidator(bool)]
_PlainId = Annotated[int, Field(strict=True, ge=0, le=MAX_ID)]
"""Thousands of these are checked with no call to Python."""
_Id = Annotated[_PlainId, BeforeValidator(_whole)]
_Coordinate = Annotated[Number, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_POINT = f"(x, y): two finite numbers of metres, within {MAX_COORDINATE:,.0f} of 0"

EntityId = Annotated[_Id, Expected("`{name}` must be an entity's id.")]
EntityIds = Annotated[
    tuple[_PlainId, ...] | tuple[_Id, ...],
    Field(union_mode="left_to_right"),
    Expected("`{name}` must be a tuple of entity ids."),
]
Location = Annotated[tuple[_Coordinate, _Coordinate], Expected(f"`{{name}}` must be {_POINT}.")]
MaybeLocation = Annotated[Location | None, Expected(f"`{{name}}` must be None, or {_POINT}.")]
Locations = Annotated[
    tuple[Location, ...],
    Field(max_length=MAX_ENTITIES),
    Expected(f"`{{name}}` must be a tuple of at most {MAX_ENTITIES:,} points, each {_POINT}."),
]
Owner = Annotated[_Id, AfterValidator(_seated), Expected("There is no player {value}.")]
"""A player's number, or 0 for nobody."""
PlayerNumber = Annotated[Owner, Field(ge=1)]
_Name = Annotated[str, Expected("`{name}` must be a name from the rules.")]
KindName = Annotated[_Name, AfterValidator(lambda name, info: _in_rules(name, info, "kinds"))]
ProductName = Annotated[_Name, AfterValidator(lambda name, info: _in_rules(name, info, "kinds", "upgrades"))]
AbilityName = Annotated[_Name, AfterValidator(lambda name, info: _in_rules(name, info, "abilities"))]


@dataclass(frozen=True)
class Command:
    """A change that comes from outside the simulation. It takes effect at once, and a match logs it."""

    @classmethod
    def verb(cls) -> str:
        """Its name in key bindings and in `Playtest`, such as "attack_move"."""
        return re.sub(r"(?<!^)([A-Z])", r"_\1", cls.__name__).lower()

    def validated(self, world: World | None) -> Self:
        """A copy whose fields are plain values of their types. Raises `Refused` if one can't be.

        Without a world, players and names go unchecked.
        """
        adapter, expectations = _schema(type(self))  # type: ignore[arg-type]
        values = [getattr(self, name) for name in expectations]
        values = [each.tolist() if isinstance(each, np.ndarray) else each for each in values]
        try:
            return type(self)(*adapter.validate_python(values, context=world))
        except ValidationError as error:
            fault = error.errors()[0]
            name = list(expectations)[int(fault["loc"][0])]
            wrong_type = expectations[name].format(name=name, value=repr(fault["input"])[:64])
            raise Refused(str(fault.get("ctx", {}).get("error", wrong_type))) from None

    def refusal(self, world: World) -> str | None:
        """A sentence for the player, or None if the rules allow it. It changes nothing."""
        return None

    def execute(self, world: World) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class PlayerCommand(Command):
    """One that a seat may give. Its refusals must follow only from what the player's side knows."""

    player: PlayerNumber

    def own_rows(self, world: World, ids: tuple[int, ...]) -> Ints:
        """Oldest first. The dead and the foreign are skipped."""
        rows = world.entities.living_rows(ids)
        rows = rows[world.entities.player[rows] == self.player]
        return rows if len(rows) < 2 or (rows[1:] > rows[:-1]).all() else np.unique(rows)


def onto_map(world: World, points: Any) -> Floats:
    width, height = world.terrain.size
    return np.asarray(np.minimum(np.maximum(np.array(points, float), 0.0), (width - 1e-6, height - 1e-6)))


@cache
def _schema(command: type[Command]) -> tuple[TypeAdapter[Any], dict[str, str]]:
    """An adapter for the tuple of a command's fields, and the `Expected` text of each."""
    hints = get_type_hints(command, include_extras=True)
    types = {field.name: hints[field.name] for field in fields(command)}
    expectations = {
        name: next((each.refusal for each in reversed(hint.__metadata__) if isinstance(each, Expected)), "")
        for name, hint in types.items()
    }
    return TypeAdapter(tuple[*types.values()]), expectations  # type: ignore[arg-type, misc]

"""The limits and the small types that the tables of the rules share."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.content.files.documents import Spec

MAX_STAT = 10**7
"""The limit of health, damage and prices, within which the simulation counts whole numbers exactly."""
MAX_RANGE = 64
MAX_SPEED = 12
MAX_WEAPONS = 8
MAX_ABILITIES = 8
"""Of one kind, with those that upgrades grant it."""


def _colour_as_written(value: object) -> object:
    """Refuse other ways to write a colour, for which "round it" or "put it in [ ]" would mislead."""
    if not isinstance(value, list) or any(isinstance(each, float) and 0 < each < 1 for each in value):
        raise ValueError("a colour is [red, green, blue], each from 0 to 255. Orange is [255, 128, 0].")
    return value


Seconds = Annotated[float, Field(gt=0, le=36_000)]
BiomeName = Literal["grassland", "desert", "snow", "alien"]
Rgb = Annotated[
    list[Annotated[int, Field(ge=0, le=255)]],
    Field(min_length=3, max_length=3),
    BeforeValidator(_colour_as_written),
]
Moves = Literal["ground", "hover", "air"]
Targets = Annotated[list[Literal["ground", "air"]], Field(min_length=1)]
ShotName = Literal[
    "bullet", "shell", "mortar", "plasma", "melee", "beam", "missile", "flak", "acid", "spine", "bomb"
]
INSTANT_SHOTS = ("melee", "beam")


class Titled(Spec):
    title: str = ""
    """The name that players see; by default, from the table's own."""
    description: str = ""
    """The tooltip."""


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()

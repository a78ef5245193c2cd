"""What a rules file may say of a faction and of an upgrade."""

from typing import Annotated

from pydantic import Field

from game.content.files.documents import Name
from game.content.rules.statuses import Modifiers
from game.content.rules.values import MAX_ABILITIES, MAX_STAT, Seconds, Titled

MAX_STARTING = 200


class Faction(Titled):
    starts_with: dict[Name, Annotated[int, Field(ge=1, le=MAX_STARTING)]] = Field(min_length=1, max_length=32)
    """How many of each kind stand at a start place, as in { hq = 1, harvester = 4 }."""
    default: bool = False
    """Whether a seat that names no faction has this one. With none marked, the first is."""


class Upgrade(Modifiers):
    faction: Name | None = None
    """Only that faction's buildings offer it; by default, any."""
    cost: int = Field(default=0, ge=0, le=MAX_STAT)
    """Its price, in credits."""
    build_seconds: Seconds = 30
    """The time that it takes to research."""
    built_at: Name
    """The building that researches it."""
    requires: list[Name] = Field(default_factory=list)
    """The buildings and upgrades that the player must have first."""
    excludes: list[Name] = Field(default_factory=list)
    """Upgrades that can't be had along with it. Whichever is begun first shuts the other out."""
    hotkey: Name | None = None
    """Its key on the command card; by default, or if that is taken, a free one."""
    applies_to: list[Name] = Field(default_factory=list)
    """The kinds that gain, along with those based on them; by default, every unit."""
    abilities: list[Name] = Field(default_factory=list, max_length=MAX_ABILITIES)
    """The abilities that they gain."""

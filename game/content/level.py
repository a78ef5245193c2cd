"""What a level file may say."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.documents import Name, Pair, Spec, fold
from game.content.rules import RulesFile
from game.content.triggers import Trigger

MAX_CELLS = 2048
MAX_ENTITIES = 50_000
MAX_PLAYERS = 4
MAX_REGIONS = 1000
MAX_TRIGGERS = 1000

Control = Literal["human", "easy", "normal", "hard", "none"]
Cells = Annotated[int, Field(ge=1, le=MAX_CELLS)]


class TerrainSpec(Spec):
    size: Annotated[list[Cells], Field(min_length=2, max_length=2)] | None = None
    """Cells east and north; may be left out when `rows` gives it."""
    heightmap: str | None = None
    """An image beside the level, stretched over the map, with north up."""
    max_height: float = Field(default=12.0, ge=0, le=1000)
    """The height of white; black is 0."""
    water_level: float | None = None
    """Ground below it is water."""
    rows: str | None = None
    """A text map, north row first: . open, # rock, ~ water."""
    surfaces: str | None = None
    """An image beside the level whose colours paint the cells."""


class Player(Spec):
    control: Control = "human"
    """Who gives the orders; "none" gives none, but returns fire."""
    credits: int = Field(default=0, ge=0, le=10**9)
    team: int | None = Field(default=None, ge=1, le=MAX_PLAYERS)
    """Players with one team number are allies; without one, a player stands alone."""
    name: str | None = None


class Placement(Spec):
    kind: Name
    player: int = Field(default=0, ge=0, le=MAX_PLAYERS)
    """Neutral when left out."""
    at: Pair
    """The centre, in metres from the south-west corner."""
    facing: float = 0
    """Degrees anticlockwise from east."""
    name: str | None = None
    """Shown in the HUD, and used by triggers."""
    amount: float | None = Field(default=None, gt=0)
    """The credits that a resource holds, if not its kind's."""


class Region(Spec):
    name: Name
    at: Pair
    """The centre."""
    size: Pair
    """Metres east and north."""


class OpeningView(Spec):
    target: Pair
    span: float = Field(default=40, gt=0)
    """The metres that the window's height covers."""
    yaw: float = 45
    pitch: float = Field(default=35.264, gt=0, le=90)
    perspective: bool = False


class Level(RulesFile):
    name: str = "Untitled"
    description: str = ""
    fog: bool = False
    victory: Literal["none", "hq", "triggers"] = "none"
    """With "hq", the last side that has one wins."""
    terrain: TerrainSpec
    view: OpeningView | None = None
    players: list[Player] = Field(
        default=[Player(), Player(control="none")], min_length=1, max_length=MAX_PLAYERS
    )
    entities: list[Placement] = Field(default_factory=list, max_length=MAX_ENTITIES)
    regions: list[Region] = Field(default_factory=list, max_length=MAX_REGIONS)
    triggers: list[Trigger] = Field(default_factory=list, max_length=MAX_TRIGGERS)

    def named_entities(self) -> dict[str, list[int]]:
        """The indices of the entities that bear each name, as triggers spell it."""
        named: dict[str, list[int]] = {}
        for index, each in enumerate(self.entities):
            if each.name is not None:
                named.setdefault(fold(each.name), []).append(index)
        return named

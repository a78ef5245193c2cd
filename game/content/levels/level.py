"""What a level file may say."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.files.documents import Name, Pair, Spec, fold_name
from game.content.levels.marks import Mark
from game.content.levels.seat_words import Control, StyleName
from game.content.levels.trigger_actions import Action
from game.content.levels.trigger_fields import MAX_STOPS, StanceName, Value
from game.content.levels.trigger_fields import ColourName as ColourName
from game.content.levels.trigger_fields import LightName as LightName
from game.content.levels.triggers import Trigger
from game.content.rules.ruleset import RulesFile
from game.content.rules.values import BiomeName as BiomeName

MAX_CELLS = 2048
MAX_ENTITIES = 50_000
MAX_PLAYERS = 8
MAX_REGIONS = 1000
MAX_TRIGGERS = 1000
MAX_VARIABLES = 1000
MAX_TITLE = 100
MAX_DESCRIPTION = 2000
MAX_SPAN = 4 * MAX_CELLS

Title = Annotated[str, Field(max_length=MAX_TITLE)]
Cells = Annotated[int, Field(ge=1, le=MAX_CELLS)]


class TerrainSpec(Spec):
    size: Annotated[list[Cells], Field(min_length=2, max_length=2)] | None = None
    """Cells east and north. It may be left out when `rows` gives it."""
    heightmap: str | None = None
    """An image beside the level, stretched over the map, with north up. Without it the map is flat."""
    max_height: float = Field(default=12.0, ge=0, le=1000)
    """The height of white; black is 0."""
    water_level: float | None = Field(default=None, ge=-1000, le=1000)
    """Ground below it is water."""
    rows: str | None = None
    """A text map, north row first: . open, # rock, ~ water. Indents and blank lines are ignored."""
    surfaces: str | None = None
    """An image beside the level whose colours paint the cells."""


class Player(Spec):
    control: Control = "human"
    """Who gives the orders: a person, or the computer at a difficulty. "none" only returns fire, and obeys
    triggers."""
    style: StyleName | None = None
    """How the computer plays this seat; left out, the match's seed draws one."""
    credits: int = Field(default=0, ge=0, le=10**9)
    """What the player starts with."""
    team: int | None = Field(default=None, ge=1, le=MAX_PLAYERS)
    """Players with one team number are allies; without one, a player stands alone."""
    name: Title | None = None
    """The player's name."""
    colour: ColourName | None = None
    """By default the one of its number, or if another player has chosen that, the first that is free."""
    start: Pair | None = None
    """A start place. The faction's `starts_with` is placed here, so that the seat can take any faction."""
    faction: Name | None = None
    """One of the rules' factions, such as "colony" or "brood"; by default, the rules' default one."""


class Placement(Spec):
    kind: Name
    """A kind from the rules, or from this level."""
    player: int = Field(default=0, ge=0)
    """Its owner; 0 is neutral."""
    at: Pair
    """The centre. All but units move to the nearest place where they cover whole cells."""
    facing: float = Field(default=0, ge=-3600, le=3600)
    """Degrees anticlockwise from east."""
    name: Title | None = None
    """Shown in the HUD, and used by triggers. Several entities may share one."""
    amount: float | None = Field(default=None, gt=0, le=10**7)
    """The credits that a resource holds, if not its kind's."""
    health: float = Field(default=1, gt=0, le=1)
    """The share of its full health that it starts with."""
    stance: StanceName | None = None
    """How it fights; by default, "defend"."""
    patrol: Annotated[list[Annotated[Pair, Mark("point")]], Field(max_length=MAX_STOPS)] | None = None
    """Points that it drives round, and back to where it stands, for ever."""
    hide_name: bool = False
    """Whether its name is for triggers alone."""


class StartingPlacement(Placement):
    """One of the entities that a start place stands for. They follow the level's own, and are in no file."""

    cramped: bool = False
    """It found no room, and stands on the start place itself."""


class Region(Spec):
    name: Name
    """For triggers to name."""
    at: Pair
    """The centre."""
    size: Annotated[list[Annotated[float, Field(gt=0, le=2 * MAX_CELLS)]], Field(min_length=2, max_length=2)]
    """Metres east and north."""


class OpeningView(Spec):
    target: Pair
    """The point on the ground at the centre of the window."""
    span: float = Field(default=28, ge=1, le=MAX_SPAN)
    """The metres that the window's height covers."""
    yaw: float = Field(default=45, ge=-3600, le=3600)
    """The direction faced, in degrees anticlockwise from east."""
    pitch: float = Field(default=35.264, gt=0, le=90)
    """Degrees below the horizon."""
    perspective: bool = False
    """Perspective in place of the isometric view."""


class Drill(Spec):
    seconds: float = Field(default=60, gt=0, le=36_000)
    """The time after which an episode is cut off."""
    scatter: float = Field(default=0, ge=0, le=64)
    """At the start of an episode each unit is moved at random, by up to so many metres east and north."""


class Level(RulesFile):
    name: Title = "Untitled"
    """Shown in the menus."""
    description: str = Field(default="", max_length=MAX_DESCRIPTION)
    """Shown with the level's preview."""
    fog: bool = False
    """Whether players see only what their units and buildings do."""
    victory: Literal["none", "hq", "triggers"] = "none"
    """With "hq", the last side that has a vital building wins; with "triggers", only they end the match."""
    biome: BiomeName = "grassland"
    """The look and sound of the land; it does not affect play."""
    light: LightName = "noon"
    """The time of day. It does not affect play, nor how far units see."""
    terrain: TerrainSpec
    """The ground."""
    view: OpeningView | None = None
    """Where the camera starts."""
    drill: Drill | None = None
    """Makes it an exercise for the learning environments, which the game's own menus leave out."""
    players: list[Player] = Field(
        default=[Player(), Player(control="none")], min_length=1, max_length=MAX_PLAYERS
    )
    """The seats, numbered from 1. By default player 1 is human, and player 2 is under "none"."""
    entities: list[Placement] = Field(default_factory=list, max_length=MAX_ENTITIES)
    """What stands on the map at the start."""
    regions: list[Region] = Field(default_factory=list, max_length=MAX_REGIONS)
    """Named rectangles, for triggers."""
    variables: dict[Name, Value] = Field(default_factory=dict, max_length=MAX_VARIABLES)
    """For triggers to read and set, with the numbers or the true or false that they start as."""
    triggers: list[Trigger] = Field(default_factory=list, max_length=MAX_TRIGGERS)
    """What makes it a mission."""

    @property
    def actions(self) -> list[Action]:
        """Those of all the triggers, in order."""
        return [action for trigger in self.triggers for action in trigger.do]

    @property
    def hand_placed(self) -> list[Placement]:
        """The entities that its file lists."""
        return [each for each in self.entities if not isinstance(each, StartingPlacement)]

    def named_entities(self) -> dict[str, list[int]]:
        """The indices of the entities that bear each name, as triggers spell it."""
        named: dict[str, list[int]] = {}
        for index, each in enumerate(self.entities):
            if each.name is not None:
                named.setdefault(fold_name(each.name), []).append(index)
        return named

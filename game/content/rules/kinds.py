"""What a rules file may say of a kind of unit, building, resource or prop, and of an upgrade."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.files.documents import Name, Spec

MAX_STAT = 10**7
"""The limit of health, damage and prices, within which the simulation counts whole numbers exactly."""
Seconds = Annotated[float, Field(gt=0, le=36_000)]
Factor = Annotated[float, Field(ge=0.01, le=100)]
BiomeName = Literal["grassland", "desert", "snow", "alien"]
Rgb = Annotated[list[Annotated[int, Field(ge=0, le=255)]], Field(min_length=3, max_length=3)]


class Weapon(Spec):
    damage: float = Field(gt=0, le=MAX_STAT)
    """Health taken by one shot."""
    reload: Seconds
    """Seconds between shots."""
    range: float = Field(gt=0, le=64)
    """Metres to the target's edge."""
    min_range: float = Field(default=0, ge=0)
    """Nearer targets can't be hit."""
    splash: float = Field(default=0, ge=0, le=16)
    """The radius of the blast, in metres."""
    shot: Literal["bullet", "shell", "mortar", "plasma"] = "shell"
    """How the shot looks and sounds."""
    shot_speed: float = Field(default=30, ge=1)
    """Metres a second."""
    homing: bool = True
    """Whether the shot follows its target. If not, it lands where the target was heading, and can miss."""
    fires_moving: bool = True
    """Whether it can fire without stopping."""
    high_ground: float = Field(default=0.25, ge=0, lt=1)
    """The share of damage gained when firing down from 2 m or more, and lost when firing up."""
    turn_rate: float = Field(default=240, gt=0)
    """Degrees a second that the turret turns."""
    versus: dict[Name, Annotated[float, Field(ge=0, le=100)]] = Field(default_factory=dict)
    """The damage's multiplier for each class of armour; 1 for those left out."""

    @model_validator(mode="after")
    def _has_a_reach(self) -> Self:
        if self.min_range >= self.range:
            raise ValueError("min_range leaves nothing in range. Make it less than range.")
        return self


class Animations(Spec):
    idle: str | None = None
    """The clip that loops while it has nothing to do."""
    move: str | None = None
    """The clip that loops as it travels, in step with the ground."""
    attack: str | None = None
    """The clip that plays once for each shot."""
    work: str | None = None
    """The clip that loops while it mines, builds, trains or researches."""
    death: str | None = None
    """The clip that plays once when it is destroyed. Its last frame is the wreck."""
    build: str | None = None
    """The clip that follows a building's construction, from bare ground to complete."""


class Kind(Spec):
    based_on: Name | None = None
    """The kind that gives whatever this one leaves out."""
    replaceable: bool = False
    """Whether another file's kind of this name replaces it, if that has a `model` or `based_on`."""
    title: str = ""
    """The name that players see; by default, the kind's own."""
    description: str = ""
    """The tooltip."""
    category: Literal["unit", "building", "resource", "prop"] = "unit"
    """Only a unit moves. Resources and props belong to nobody."""

    model: str
    """A .glb, .gltf or .obj file, relative to the assets; in a level, to the level."""
    model_turn: float = 0
    """Degrees to turn the model anticlockwise, if its front is not glTF's +z."""
    model_scale: float = Field(default=1, gt=0, le=16)
    """The model's size, where 1 fits the radius or the footprint."""
    team_material: str = "team"
    """The material that takes the player's colour."""
    turret_node: str = "turret"
    """The node that turns to aim."""
    animations: Animations = Animations()
    """The names of the model's clips. Those left out are found by their usual names; "" plays none."""
    sway: float = Field(default=0, ge=0, le=20)
    """The degrees by which a strong gust of wind bends it."""
    lamp: Rgb | None = None
    """The red, green and blue of the light that it casts after dark, if not its category's."""
    trail: Literal["tracks", "footprints", "none"] = "tracks"
    """What a unit leaves on the ground."""
    biomes: list[BiomeName] = Field(default_factory=list)
    """Where the editor's generator plants this prop."""
    voice: Name | None = None
    """Its sounds are sounds/VOICE_select.ogg and so on. By default, VOICE is its name, or else its base's."""

    radius: float = Field(default=0.5, ge=0.2, le=4)
    """A unit's size, in metres."""
    footprint: int = Field(default=1, ge=1, le=16)
    """The side of the square of cells that anything but a unit blocks."""
    health: float = Field(default=100, ge=1, le=MAX_STAT)
    """The damage that destroys it."""
    armour: Name = "light"
    """The class that a weapon's `versus` names."""
    sight: float = Field(default=0, ge=0, le=64)
    """Metres."""
    known_radius: float = Field(default=0, ge=0, le=256)
    """The metres around it that its owner has explored when a level begins."""
    weapon: Weapon | None = None
    """Its one weapon; without it, it is unarmed."""

    speed: float = Field(default=0, ge=0, le=12)
    """The top speed, in metres a second."""
    acceleration: float = Field(default=12, gt=0, le=1000)
    """Metres a second, each second."""
    turn_rate: float = Field(default=360, gt=0)
    """Degrees a second."""
    mass: float = Field(default=1, ge=0.01, le=10_000)
    """Lighter units don't shove heavier ones."""

    cost: int = Field(default=0, ge=0, le=MAX_STAT)
    """Credits."""
    build_seconds: Seconds = 10
    """The time that it takes to train, or for one builder to put up."""
    built_at: Name | None = None
    """The building that trains this unit, or the unit that puts up this building."""
    requires: list[Name] = Field(default_factory=list)
    """The buildings that the player must have first."""
    hotkey: Name | None = None
    """Its key on the command card; by default, or if that is taken, a free one."""
    supply: int = Field(default=0, ge=0, le=MAX_STAT)
    """The supply that it uses."""
    supply_given: int = Field(default=0, ge=0, le=MAX_STAT)
    """What it adds to the supply cap."""
    vital: bool = False
    """Under victory = "hq", a player with nothing vital left has lost."""
    drop_off: bool = False
    """Whether harvesters unload here."""
    in_lines: bool = False
    """Whether a drag places a line of them, as for walls."""
    capacity: float = Field(default=0, ge=0, le=MAX_STAT)
    """The credits that a harvester carries."""
    gather_rate: float = Field(default=0, ge=0, le=MAX_STAT)
    """Credits mined a second."""
    repair_rate: float = Field(default=0, ge=0, le=MAX_STAT)
    """The health that it gives a damaged building, each second."""
    amount: float = Field(default=0, ge=0, le=MAX_STAT)
    """The credits that a resource holds."""

    @property
    def mobile(self) -> bool:
        return self.category == "unit"

    @property
    def neutral(self) -> bool:
        return self.category in ("resource", "prop")

    @property
    def gathers(self) -> bool:
        return self.mobile and self.capacity > 0 and self.gather_rate > 0

    @property
    def cells_across(self) -> int:
        """The side of the square of cells that it blocks; 0 for a unit."""
        return 0 if self.mobile else self.footprint

    @property
    def extent(self) -> float:
        """Metres from the centre to the edge."""
        return self.radius if self.mobile else self.footprint / 2


class Upgrade(Spec):
    title: str = ""
    """The name that players see; by default, the upgrade's own."""
    description: str = ""
    """The tooltip."""
    cost: int = Field(default=0, ge=0, le=MAX_STAT)
    """Credits."""
    build_seconds: Seconds = 30
    """The time that it takes to research."""
    built_at: Name
    """The building that researches it."""
    requires: list[Name] = Field(default_factory=list)
    """The buildings that the player must have first."""
    hotkey: Name | None = None
    """Its key on the command card; by default, or if that is taken, a free one."""
    applies_to: list[Name] = Field(default_factory=list)
    """The kinds that gain, along with those based on them; by default, every unit."""
    damage: Factor = 1
    """The multiplier of the damage that they deal."""
    toughness: Factor = 1
    """The divisor of the damage that they take."""
    gathering: Factor = 1
    """The multiplier of their gather rate."""

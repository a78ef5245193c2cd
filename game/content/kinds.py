"""What a rules file may say of a kind of unit, building, resource or prop, and of an upgrade."""

from typing import Literal

from pydantic import Field

from game.content.documents import Name, Spec


class Weapon(Spec):
    damage: float = Field(gt=0)
    """Health taken by one shot."""
    reload: float = Field(gt=0)
    """Seconds between shots."""
    range: float = Field(gt=0, le=64)
    """Metres to the target's edge."""
    min_range: float = Field(default=0, ge=0)
    """Nearer targets can't be hit."""
    splash: float = Field(default=0, ge=0, le=16)
    """The radius of the blast, in metres."""
    shot: Literal["bullet", "shell", "mortar", "plasma"] = "shell"
    """How the shot looks and sounds."""
    shot_speed: float = Field(default=30, gt=0)
    """Metres a second."""
    turn_rate: float = Field(default=240, gt=0)
    """Degrees a second that the turret turns."""
    versus: dict[Name, float] = Field(default_factory=dict)
    """The damage's multiplier for each class of armour; 1 for those left out."""


class Kind(Spec):
    based_on: Name | None = None
    """The kind that gives whatever this one leaves out."""
    title: str = ""
    """The name that players see; by default, the kind's own."""
    description: str = ""
    """The tooltip."""
    category: Literal["unit", "building", "resource", "prop"] = "unit"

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

    radius: float = Field(default=0.5, ge=0.2, le=4)
    """A unit's size, in metres."""
    footprint: int = Field(default=1, ge=1, le=16)
    """The side of the square of cells that anything but a unit blocks."""
    health: float = Field(default=100, gt=0)
    armour: Name = "light"
    """The class that a weapon's `versus` names."""
    sight: float = Field(default=0, ge=0, le=64)
    """Metres."""
    weapon: Weapon | None = None

    speed: float = Field(default=0, ge=0, le=12)
    """The top speed, in metres a second."""
    acceleration: float = Field(default=12, gt=0)
    """Metres a second, each second."""
    turn_rate: float = Field(default=360, gt=0)
    """Degrees a second."""
    mass: float = Field(default=1, gt=0)
    """Lighter units don't shove heavier ones."""

    cost: int = Field(default=0, ge=0)
    """Credits."""
    build_seconds: float = Field(default=10, gt=0)
    built_at: Name | None = None
    """The building that trains this unit, or the unit that puts up this building."""
    requires: list[Name] = Field(default_factory=list)
    """The buildings that the player must have first."""
    hotkey: Name | None = None
    """Its key on the command card; by default, or if that is taken, a free one."""
    supply: int = Field(default=0, ge=0)
    """The supply that it uses."""
    supply_given: int = Field(default=0, ge=0)
    vital: bool = False
    """Under victory = "hq", a player with nothing vital left has lost."""
    drop_off: bool = False
    """Whether harvesters unload here."""
    in_lines: bool = False
    """Whether a drag places a line of them, as for walls."""
    capacity: float = Field(default=0, ge=0)
    """The credits that a harvester carries."""
    gather_rate: float = Field(default=0, ge=0)
    """Credits mined a second."""
    amount: float = Field(default=0, ge=0)
    """The credits that a resource holds."""

    @property
    def mobile(self) -> bool:
        return self.category == "unit"

    @property
    def neutral(self) -> bool:
        return self.category in ("resource", "prop")

    @property
    def extent(self) -> float:
        """Metres from the centre to the edge."""
        return self.radius if self.mobile else self.footprint / 2


class Upgrade(Spec):
    title: str = ""
    description: str = ""
    cost: int = Field(default=0, ge=0)
    build_seconds: float = Field(default=30, gt=0)
    built_at: Name
    """The building that researches it."""
    hotkey: Name | None = None
    applies_to: list[Name] = Field(default_factory=list)
    """The kinds that gain, along with those based on them; by default, every unit."""
    damage: float = Field(default=1, gt=0)
    """The multiplier of the damage that they deal."""
    toughness: float = Field(default=1, gt=0)
    """The divisor of the damage that they take."""
    gathering: float = Field(default=1, gt=0)
    """The multiplier of their gather rate."""

"""What a rules file may say of a kind of unit, building, resource or prop."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.files.documents import Name, Spec
from game.content.rules.effects import Effects
from game.content.rules.values import (
    MAX_ABILITIES,
    MAX_RANGE,
    MAX_SPEED,
    MAX_STAT,
    MAX_WEAPONS,
    BiomeName,
    Moves,
    Rgb,
    Seconds,
    ShotName,
    Targets,
    Titled,
)

MAX_RANKS = 8
MAX_SEATS = 1000


class Weapon(Spec):
    damage: float = Field(ge=0, le=MAX_STAT)
    """Health taken by one shot. It may be 0 if the weapon has effects."""
    reload: Seconds
    """Seconds between shots."""
    range: float = Field(gt=0, le=MAX_RANGE)
    """Metres to the target's edge."""
    targets: Targets = Field(default=["ground"])
    """What it can hit; "ground" includes hover units and buildings."""
    effects: Effects = Field(default_factory=list)
    """What each shot does besides, to all that it hits."""
    min_range: float = Field(default=0, ge=0)
    """Nearer targets can't be hit."""
    splash: float = Field(default=0, ge=0, le=16)
    """The radius of the blast, in metres."""
    shot: ShotName = "shell"
    """How the shot looks and sounds. "melee" and "beam" hit at once, and never miss."""
    colour: Rgb | None = None
    """The colour of a beam, plasma, acid, a spine, a bomb or a blow."""
    shot_speed: float = Field(default=30, ge=1)
    """Metres a second."""
    homing: bool = True
    """Whether the shot follows its target. If not, it lands where the target was heading, and can miss."""
    fires_moving: bool = True
    """Whether it can fire without stopping."""
    turns_body: bool = False
    """Whether the whole unit turns to face its target when it stands. With "melee", it always does."""
    high_ground: float = Field(default=0.25, ge=0, lt=1)
    """The share of damage gained when firing down from 2 m or more, and lost when firing up."""
    turn_rate: float = Field(default=240, gt=0)
    """Degrees a second that the turret turns."""
    versus: dict[Name, Annotated[float, Field(ge=0, le=100)]] = Field(default_factory=dict)
    """The damage's multiplier for each class of armour, from 0 to 100; 1 for those left out."""

    @model_validator(mode="after")
    def _can_hit(self) -> Self:
        if self.min_range >= self.range:
            raise ValueError("min_range leaves nothing in range. Make it less than range.")
        if not (self.damage or self.effects):
            raise ValueError("It does nothing. Make damage more than 0, or give it effects.")
        return self


class Animations(Spec):
    idle: str | None = None
    """The clip that loops while it has nothing to do. The model is fitted to its kind in its first frame."""
    move: str | None = None
    """The clip that loops in step with the distance travelled; for an aircraft, by the clock."""
    attack: str | None = None
    """The clip that plays once for each shot of the first weapon, and for an ability that is aimed or has a
    shot. On the move, it is added to `move`."""
    work: str | None = None
    """The clip that loops while a unit mines, builds or repairs, or a building of your side trains or
    researches."""
    death: str | None = None
    """The clip that plays once when it is destroyed. Its last frame is the wreck, which then sinks. Without
    it, the model collapses."""
    build: str | None = None
    """The clip that follows a building's progress. Without it, the model grows taller."""


class Rank(Spec):
    experience: float = Field(gt=0, le=MAX_STAT)
    """The worth that it must have destroyed, as a multiple of its own."""
    status: Name
    """The status that the rank gives, in place of the last one's."""


class Kind(Titled):
    based_on: Name | None = None
    """The kind that gives whatever this one leaves out."""
    faction: Name | None = None
    """A builder or a building of one faction makes only what is of that faction, or of none. One of no
    faction makes all that names it."""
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
    """The colour of the light that it casts after dark; [0, 0, 0] is none. By default units have headlamps,
    buildings warm floodlights, resources a cyan glow, and props none."""
    blood: Rgb | None = None
    """It makes it a creature, which bleeds, bursts and glows in this colour where a machine smokes, explodes
    and has headlamps."""
    trail: Literal["tracks", "footprints", "none"] = "tracks"
    """What a unit leaves on the ground."""
    biomes: list[BiomeName] = Field(default_factory=list)
    """Where the map generator plants this prop, or stands this building for anyone to capture."""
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
    sight: float = Field(default=0, ge=0, le=MAX_RANGE)
    """The metres that it sees."""
    known_radius: float = Field(default=0, ge=0, le=256)
    """The metres around it that its owner has explored when a level begins."""
    shield: float = Field(default=0, ge=0, le=MAX_STAT)
    """It takes damage before the health does. After 5 s without harm it recharges, from empty in 10 s."""
    regeneration: float = Field(default=0, ge=-MAX_STAT, le=MAX_STAT)
    """The health that it gains each second. Negative, it gives a summoned unit a short life."""
    cloaked: bool = False
    """Whether only enemies with a detector see it."""
    detects: bool = False
    """Whether it shows cloaked enemies within its sight."""
    weapon: Weapon | None = None
    """Its first weapon. It changes the base's `weapon` key by key."""
    weapons: list[Weapon] = Field(default_factory=list, max_length=MAX_WEAPONS)
    """Its weapons, up to 8 with `weapon`. They take the place of all the base's."""
    abilities: list[Name] = Field(default_factory=list, max_length=MAX_ABILITIES)
    """What it can do besides. Those that upgrades grant count towards the limit."""
    ranks: list[Rank] = Field(default_factory=list, max_length=MAX_RANKS)
    """The ranks that it earns as a veteran, in order."""
    seats: int = Field(default=0, ge=0, le=MAX_SEATS)
    """The room that it has for passengers, who are lost with it."""
    seats_taken: int = Field(default=1, ge=1, le=MAX_SEATS)
    """The room that it takes in a transport. Aircraft and transports can't board."""

    moves: Moves = "ground"
    """A "hover" unit crosses water too, and one in the "air" crosses everything."""
    speed: float = Field(default=0, ge=0, le=MAX_SPEED)
    """The top speed, in metres a second."""
    acceleration: float = Field(default=12, gt=0, le=1000)
    """Metres a second, each second."""
    turn_rate: float = Field(default=360, gt=0)
    """Degrees a second."""
    mass: float = Field(default=1, ge=0.01, le=10_000)
    """Lighter units don't shove heavier ones."""

    cost: int = Field(default=0, ge=0, le=MAX_STAT)
    """Its price, in credits."""
    build_seconds: Seconds = 10
    """The time that it takes to train, or for one builder to put up."""
    built_at: Name | None = None
    """The building that trains this unit, or the unit that puts up this building."""
    requires: list[Name] = Field(default_factory=list)
    """The buildings and upgrades that the player must have first."""
    batch: int = Field(default=1, ge=1, le=16)
    """How many of a unit come for one price and one build time."""
    grows: bool = False
    """Whether a building finishes by itself, once a builder has started it. Builders can't speed it up."""
    built_near: bool = False
    """Whether a building's centre must be within the `build_radius` of a finished one of its owner's."""
    build_radius: float = Field(default=0, ge=0, le=256)
    """The metres around it in which `built_near` buildings may stand."""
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

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len(self.arsenal) > MAX_WEAPONS:
            raise ValueError(f"It has too many weapons. The limit is {MAX_WEAPONS}.")
        if [each.experience for each in self.ranks] != sorted({each.experience for each in self.ranks}):
            raise ValueError("Each of its ranks must need more experience than the one before.")
        return self

    @property
    def arsenal(self) -> list[Weapon]:
        """All of its weapons."""
        return [self.weapon, *self.weapons] if self.weapon else self.weapons

    @property
    def flies(self) -> bool:
        return self.mobile and self.moves == "air"

    @property
    def worth(self) -> float:
        """The price of one."""
        return self.cost / self.batch if self.mobile else self.cost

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

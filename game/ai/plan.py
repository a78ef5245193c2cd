"""The numbers that one computer player goes by. A difficulty sets them, and a style then bends them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GamePlan:
    """Times are in seconds from the start. Armies are measured by `KindAnalysis.size`: a tank is 2."""

    round_turns: int
    """The turns, two to a second, in which it gets round to all its jobs."""
    supply: int
    """It raises its cap no further than this."""
    workers: int
    worker_gap: float
    """It allows itself one more harvester this often."""
    factories: int
    """The most buildings that train fighters."""
    factory_gap: float
    turrets: int
    """The most that fire at the ground."""
    fortifies_at: float
    expands_at: float
    """It expands sooner if its crystal runs out."""
    researches_at: float
    tier_gap: float
    """The time from one laboratory to the next."""
    first_wave_at: float
    wave_gap: float
    """The least time between waves."""
    first_wave: float
    wave_growth: float
    """What each wave adds to the one before."""
    spare_army: int
    """The most that it keeps beyond its next wave."""
    countering: float
    """How strongly what it has seen decides what it trains; 0 is not at all."""
    raid_gap: float
    """The time between raids on harvesters; inf for none."""
    tactical: bool
    """Whether it keeps a wave together, weighs the odds, uses abilities and captures things."""
    flanks: bool = False
    micro: bool = False
    """Whether it focuses fire, kites and pulls back the wounded."""
    idle_credits: float = 0.8
    """The `Turn.riches` at which it adds a factory."""
    headquarters: int = 1
    """How many it builds as soon as it can, to train harvesters side by side."""
    first_raid_at: float = 0
    raiders: int = 5
    """The size of a raid."""
    likes_speed: float = 0
    """Its leaning towards quick kinds; negative, towards slow ones."""

    @property
    def round_seconds(self) -> float:
        return self.round_turns / 2

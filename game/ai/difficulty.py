"""How the three computer players differ. None of them gets more credits, sight or speed than a person."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Difficulty:
    """Times are in seconds from the start of the match, and armies are measured by their supply."""

    supply: int
    """It raises its cap no further than this."""
    workers: int
    worker_gap: float
    """It allows itself one more harvester this often."""
    factories: int
    """The most buildings that train fighters."""
    factory_gap: float
    turrets: int
    expands_at: float
    """It expands sooner if its crystal runs out."""
    researches_at: float
    first_wave_at: float
    wave_gap: float
    """The least time between waves."""
    first_wave: int
    wave_growth: int
    """What each wave adds to the one before."""
    spare_army: int
    """The most that it keeps beyond its next wave."""
    countering: float
    """How strongly what it has seen decides what it trains; 0 is not at all."""
    tactical: bool
    """Whether it keeps a wave together, and pulls it out of a lost fight."""


DIFFICULTIES = {
    "easy": Difficulty(
        supply=50,
        workers=6,
        worker_gap=100,
        factories=4,
        factory_gap=300,
        turrets=1,
        expands_at=480,
        researches_at=540,
        first_wave_at=330,
        wave_gap=110,
        first_wave=6,
        wave_growth=7,
        spare_army=4,
        countering=0.3,
        tactical=False,
    ),
    "normal": Difficulty(
        supply=110,
        workers=16,
        worker_gap=30,
        factories=5,
        factory_gap=5,
        turrets=2,
        expands_at=170,
        researches_at=270,
        first_wave_at=240,
        wave_gap=40,
        first_wave=20,
        wave_growth=8,
        spare_army=60,
        countering=1.0,
        tactical=True,
    ),
    "hard": Difficulty(
        supply=160,
        workers=24,
        worker_gap=5,
        factories=7,
        factory_gap=5,
        turrets=3,
        expands_at=80,
        researches_at=190,
        first_wave_at=200,
        wave_gap=30,
        first_wave=30,
        wave_growth=8,
        spare_army=1000,
        countering=1.6,
        tactical=True,
    ),
}

"""The five ways in which a computer player of any difficulty can go about a match."""

from dataclasses import dataclass, replace

import numpy as np

from game.ai.plan import GamePlan

VARIETY = 0.15
"""The share by which the seed moves each time and size of an opening, either way."""


@dataclass(frozen=True, slots=True)
class Style:
    """All but the delays and `likes_speed` multiply the plan's number of the same name."""

    wave_delay: float
    raid_delay: float
    """Seconds after the plan's `first_wave_at`."""
    first_wave: float = 1
    workers: float = 1
    turrets: float = 1
    fortifies_at: float = 1
    expands_at: float = 1
    researches_at: float = 1
    raid_gap: float = 1
    raiders: float = 1
    likes_speed: float = 0


STYLES = {
    "balanced": Style(wave_delay=150, raid_delay=200),
    "rush": Style(
        wave_delay=0, raid_delay=220, first_wave=0.4, turrets=0.7, expands_at=1.2, researches_at=1.1
    ),
    "raid": Style(wave_delay=210, raid_delay=40, workers=0.96, raid_gap=0.5, raiders=1.3, likes_speed=0.5),
    "turtle": Style(
        wave_delay=300,
        raid_delay=340,
        first_wave=1.8,
        workers=1.08,
        turrets=1.7,
        fortifies_at=0.8,
        researches_at=0.8,
        raid_gap=1.5,
        likes_speed=-0.4,
    ),
    "boom": Style(
        wave_delay=250, raid_delay=280, first_wave=1.5, workers=1.2, expands_at=0.75, researches_at=1.15
    ),
}


def draw_style(seed: int, player: int) -> str:
    return list(STYLES)[np.random.default_rng([seed % 2**64, player, 0]).integers(len(STYLES))]


def styled(plan: GamePlan, style: Style, seed: int, player: int) -> GamePlan:
    """No style attacks before the plan's own time, so that `easy` leaves a newcomer in peace."""
    chance = np.random.default_rng([seed % 2**64, player, 1])

    def about(value: float) -> float:
        return value * (1 + VARIETY * (2 * chance.random() - 1))

    return replace(
        plan,
        first_wave_at=plan.first_wave_at + about(style.wave_delay),
        first_raid_at=plan.first_wave_at + about(style.raid_delay),
        first_wave=about(plan.first_wave * style.first_wave),
        workers=round(plan.workers * style.workers),
        turrets=round(plan.turrets * style.turrets),
        fortifies_at=about(plan.fortifies_at * style.fortifies_at),
        expands_at=about(plan.expands_at * style.expands_at),
        researches_at=about(plan.researches_at * style.researches_at),
        tier_gap=about(plan.tier_gap),
        raid_gap=plan.raid_gap * style.raid_gap,
        raiders=round(about(plan.raiders * style.raiders)),
        likes_speed=style.likes_speed,
    )

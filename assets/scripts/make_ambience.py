"""Synthesizes the sound of each biome: `uv run assets/scripts/make_ambience.py`.

The game crossfades a file's end into its start, so calls keep clear of both.
"""

from functools import partial

import numpy as np
from output import run
from synthesis import ogg
from synthesis.signals import (
    band,
    between,
    drift,
    eased,
    frames,
    gain_of,
    glide,
    mix,
    noise,
    panned,
    resonator,
    reverb,
    seed,
    times,
)

SECONDS = 32
DECIBELS = -41


def wind(low, high, gustiness, gusts_a_second=0.25):
    """Each gust brings more treble than bass, and is not quite the same in both ears."""
    gust, channels = drift(SECONDS, gusts_a_second), []
    for _ in range(2):
        force = np.exp(gustiness * (gust + 0.35 * drift(SECONDS, 4 * gusts_a_second)))
        # The level at both ends is the usual one, to hide the join.
        force = 1 + eased(force - 1, 3, 3)
        channels.append(
            noise(SECONDS, low, 3 * low) * force + 0.3 * noise(SECONDS, high / 3, high) * force**2
        )
    return np.column_stack(channels)


def howl(*pitches):
    """Wind over an edge: narrow bands of noise that slide with the gusts."""
    gust = drift(SECONDS, 0.3)
    return sum(
        panned(
            glide(SECONDS, *(hertz * (1 + 0.16 * gust[::4410])))
            * noise(SECONDS, 1, 22)
            * (1 + gust) ** 2
            / 3,
            between(-0.7, 0.7),
        )
        for hertz in pitches
    )


def calls(make, count, echo=1.2):
    """Spread through the file, each at its own place and distance."""
    slot = (SECONDS - 6) / count
    placed = [
        (1.5 + slot * (index + between(0, 0.8)), between(0.35, 1) * panned(make(), between(-0.9, 0.9)))
        for index in range(count)
    ]
    dry = mix(np.zeros((frames(SECONDS), 2)), *placed)[: frames(SECONDS)]
    return dry + 0.6 * reverb(dry, echo)[: len(dry)]


def bird():
    hertz, length, count = between(2400, 4200), between(0.05, 0.16), int(between(2, 7))
    shapes = hertz * between(0.75, 1.3, (2, 4))
    chirps = [
        glide(length, *shapes[int(index == count - 1)] * 0.985**index, harmonics=(1, 0.08))
        for index in range(count)
    ]
    return mix(
        *((1.6 * length * index, eased(each, length / 3, length / 2)) for index, each in enumerate(chirps))
    )


def cricket(hertz, pan):
    chirp = mix(
        *((0.032 * index, eased(glide(0.024, hertz, 0.97 * hertz), 0.008, 0.012)) for index in range(3))
    )
    starts = np.cumsum(between(0.46, 0.54, 2 * SECONDS + 8) * 4300 / hertz)
    song = mix(*((start, chirp) for start in starts))[: frames(SECONDS)]
    return panned(
        np.pad(song, (0, frames(SECONDS) - len(song))) * np.clip(0.6 + drift(SECONDS, 0.2), 0, 1), pan
    )


def owl():
    hoots = [
        (at, eased(glide(length, 370, 400, 380, harmonics=(1, 0.1)), 0.06, length / 2))
        for at, length in ((0, 0.3), (0.6, 0.16), (0.85, 0.55))
    ]
    return mix(*hoots)


def sand():
    return eased(noise(2.5, 2500, 7000) * (1 + 0.5 * drift(2.5, 30)), 1.2, 1.2)


def hawk():
    return eased(
        glide(0.9, 2300, 2900, 2600, 2300, 2000, harmonics=(1, 0.3)) * (1 + 0.6 * noise(0.9, 30, 200)),
        0.08,
        0.6,
    )


def ice():
    ticks = np.cumsum(np.geomspace(between(0.05, 0.09), 0.018, int(between(8, 18))))
    hertz = between(350, 800)
    return mix(
        *(
            (at, between(0.4, 1) * resonator(0.05, [(hertz, 1, 0.008), (2.7 * hertz, 0.6, 0.004)]))
            for at in ticks
        )
    )


def drone(*pitches):
    clock = times(SECONDS)
    return sum(
        np.column_stack([np.sin(2 * np.pi * (hertz + beat) * clock) for beat in (-0.15, 0.2)])
        * (0.6 + 0.4 * drift(SECONDS, 0.2))[:, None]
        * (pitches[0] / hertz) ** 0.7
        for hertz in pitches
    )


def creature():
    seconds = between(0.8, 1.8)
    throb = 0.6 + 0.4 * np.sin(2 * np.pi * between(9, 22) * times(seconds))
    return eased(
        glide(seconds, *between(300, 900, 3), harmonics=(1, 0.1, 0.25)) * throb, seconds / 3, seconds / 2
    )


def bubbles():
    pitches = between(500, 1400, 5)
    return mix(*((between(0, 0.7), eased(glide(0.06, each, 1.8 * each), 0.004, 0.05)) for each in pitches))


BIOMES = {
    "grassland": lambda: wind(140, 4500, 0.55) + 2.4 * calls(bird, 13),
    "grassland_night": lambda: (
        0.4 * wind(110, 2000, 0.45)
        + 0.5 * cricket(4300, -0.6)
        + 0.3 * cricket(4800, 0.7)
        + 1.2 * calls(owl, 2, 2)
    ),
    "desert": lambda: wind(90, 2400, 0.6, 0.18) + 0.4 * calls(sand, 5) + 0.6 * calls(hawk, 1, 2.2),
    "desert_night": lambda: (
        0.6 * wind(80, 1200, 0.55, 0.15) + 0.3 * cricket(3700, 0.5) + 0.15 * calls(sand, 3)
    ),
    "snow": lambda: wind(200, 3200, 0.6, 0.35) + 0.7 * howl(430, 690, 1050) + 4 * calls(ice, 4, 1.8),
    "alien": lambda: (
        0.5 * band(wind(70, 1100, 0.5), 40, 1500)
        + 0.5 * drone(110, 164.8, 293.7, 440)
        + 0.9 * calls(creature, 5, 2.8)
        + 0.9 * calls(bubbles, 6, 2)
    ),
}


def ambience_file(name):
    seed(name)
    sound = BIOMES[name]()
    return {f"{name}.1.ogg": ogg.encode(sound * gain_of(DECIBELS) / sound.std(), 0)}


if __name__ == "__main__":
    run("sounds/ambience", {name: partial(ambience_file, name) for name in BIOMES})

"""The instruments of the scores. Each makes a note from its pitch and the seconds that it is held."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from synthesis.signals import (
    between,
    drift,
    eased,
    glide,
    mix,
    noise,
    oscillator,
    panned,
    resonator,
    struck,
    times,
)

ORDERS = np.arange(1, 49)


def piano(hertz, seconds):
    """Soft hammers on two stiff strings, which beat and then ring on."""
    ring = 2.6 * (262 / hertz) ** 0.55
    modes = []
    for order in range(1, 19):
        partial = hertz * order * np.sqrt(1 + 0.00025 * order**2)
        level = abs(np.sin(np.pi * order / 8.4)) / order**1.25 / (1 + (partial / 1900) ** 2)
        decay = ring / (1 + 0.12 * order + (partial / 2200) ** 2)
        modes += [(partial * 0.9996, level, decay / 4), (partial * 1.0004, 0.55 * level, decay)]
    strings = resonator(min(seconds + 0.8, 3 * ring + 1), modes)
    return eased(mix(strings, 0.025 * struck(noise(0.06, 90, 900))), 0.003, 0.75)


def harp(hertz, seconds):
    ring = 1.1 * (262 / hertz) ** 0.6
    modes = [
        (hertz * order, np.sin(np.pi * order * 0.29) / order**1.7, ring / (1 + 0.45 * (order - 1) ** 1.2))
        for order in range(1, 15)
    ]
    return eased(resonator(min(3.5 * ring, seconds + 1.8), modes), 0.002, 0.5)


def celesta(hertz, seconds):
    modes = [(1, 1, 0.8), (1.002, 0.3, 1.2), (2, 0.12, 0.4), (4, 0.16, 0.16), (6.27, 0.03, 0.05)]
    return resonator(3, [(hertz * ratio, level, decay) for ratio, level, decay in modes])


def marimba(hertz, seconds):
    ring = 0.3 * (262 / hertz) ** 0.5
    modes = [(hertz, 1, ring), (4 * hertz, 0.22, ring / 4), (9.9 * hertz, 0.04, ring / 12)]
    return mix(resonator(5 * ring, modes), 0.05 * struck(noise(0.025, 300, 1800)))


def wavering(hertz, seconds, depth):
    """A player's pitch: a vibrato that grows into the note, and a little unsteadiness."""
    clock = times(seconds)
    vibrato = np.sin(2 * np.pi * between(4.7, 5.7) * clock + between(0, 7)) * np.clip(clock / 0.5 - 0.4, 0, 1)
    return hertz * (1 + depth * vibrato + 0.0012 * drift(seconds, 3))


def bowed(hertz, seconds, players, brightness, spread):
    """Sawtooth waves through the resonances of a wooden body, the players apart in pitch and place."""
    partials = hertz * ORDERS
    body = 1 + sum(
        height * np.exp(-((np.log(partials / centre) / 0.22) ** 2))
        for centre, height in ((290, 0.7), (480, 0.9), (1100, 0.4), (2500, 0.9))
    )
    harmonics = body / ORDERS / (1 + (partials / brightness) ** 2)
    sound = 0
    for place in np.linspace(-1, 1, players):
        pitch = wavering(hertz * (1 + between(-spread, spread)), seconds, 0.0035)
        wave = np.roll(oscillator(pitch, harmonics * between(0.7, 1.3, len(ORDERS))), int(between(0, 400)))
        # The middle player leads, or the beating of equals would make holes in the note.
        wave *= (1 - 0.55 * abs(place) ** 0.5) * (1 + 0.12 * drift(seconds, 2))
        sound = sound + panned(wave, 0.8 * place)
    return sound


def strings(hertz, seconds):
    return eased(bowed(hertz, seconds + 0.9, 5, 1700, 0.004), min(0.8, seconds / 2), 1.1)


def violins(hertz, seconds):
    return eased(bowed(hertz, seconds + 0.25, 5, 2700, 0.003), min(0.16, seconds / 3), 0.35)


def cello(hertz, seconds):
    return eased(bowed(hertz, seconds + 0.2, 3, 1900, 0.0012), min(0.13, seconds / 3), 0.32)


def spiccato(hertz, seconds):
    bite = panned(0.15 * struck(noise(0.04, 1200, 4000)), 0)
    return mix(struck(bowed(hertz, 0.42, 3, 2300, 0.003), 0.014), bite)


def bass(hertz, seconds):
    wave = oscillator(wavering(hertz, seconds + 0.2, 0.001), (1, 0.75, 0.48, 0.26, 0.15, 0.08, 0.04, 0.02))
    return eased(wave * (0.55 + 0.45 * np.exp(-times(seconds + 0.2) / 0.5)), min(0.06, seconds / 10), 0.28)


def flute(hertz, seconds):
    length = seconds + 0.1
    tone = oscillator(wavering(hertz, length, 0.0045), (1, 0.3, 0.14, 0.045, 0.02))
    breath = noise(length, 1.5 * hertz, 4500) * (0.018 + 0.06 * np.exp(-times(length) / 0.05))
    swell = 0.8 + 0.2 * np.sin(np.pi * times(length) / length) + 0.05 * drift(length, 5)
    return eased((tone + breath) * swell, min(0.07, seconds / 3), 0.2)


def horn(hertz, seconds):
    """Brass brightens as it gets louder, and comes up to its pitch from below."""
    length, sound = seconds + 0.16, 0
    clock = times(length)
    force = eased(0.7 + 0.3 * np.sin(np.pi * clock / length), min(0.14, seconds / 2), 0.3)
    for level, detune, place in ((1, 1, 0), (0.35, 0.998, -0.6), (0.35, 1.0023, 0.6)):
        pitch = wavering(hertz * detune, length, 0.001) * (1 - 0.012 * np.exp(-clock / 0.03))
        dark, bright = (
            oscillator(pitch, 1 / ORDERS**0.5 / (1 + (hertz * ORDERS / top) ** 3)) for top in (480, 1150)
        )
        sound = sound + level * panned(dark + (bright - dark) * force**2, place)
    return eased(sound, min(0.05, seconds / 3), 0.24)


def drum(hertz, seconds):
    """A big skin, whose pitch falls as it slackens."""
    skin = struck(glide(0.65, 1.4 * hertz, *[hertz] * 7))
    rim = resonator(
        0.4, [(hertz * ratio, 0.8 / ratio**0.7, 0.08) for ratio in (1.59, 2.14, 2.65, 3.5, 4.2, 5.4)]
    )
    return mix(skin, rim, 0.8 * struck(noise(0.16, 150, 1300)))


def snare(hertz, seconds):
    return mix(struck(noise(0.22, 900, 5500)), resonator(0.15, [(196, 1, 0.03), (330, 0.5, 0.025)]))


def shaker(hertz, seconds):
    return struck(noise(0.11, 4000, 8000, 3), 0.015)


def cymbal(hertz, seconds):
    """A roll that swells for as long as it is held, and then rings."""
    clock = times(seconds + 2)
    swell = np.where(clock < seconds, (clock / seconds) ** 3, np.exp((seconds - clock) / 0.45))
    return eased(np.column_stack([noise(seconds + 2, 2500, 7000) * swell for _ in range(2)]), 0.01, 0.5)


@dataclass(frozen=True)
class Instrument:
    note: Callable
    decibels: float
    pan: float
    reverb: float
    lowest: str
    """A chord's root is taken from the octave above this, and so is a whole chord. A drum's pitch."""


INSTRUMENTS = {
    "piano": Instrument(piano, -1, 0.1, 0.5, "C4"),
    "piano_left": Instrument(piano, -7, -0.2, 0.5, "F2"),
    "harp": Instrument(harp, -7, -0.4, 0.55, "A2"),
    "celesta": Instrument(celesta, -7, 0.4, 0.8, "G4"),
    "marimba": Instrument(marimba, -7, 0.35, 0.4, "F3"),
    "strings": Instrument(strings, -11.5, 0, 0.7, "G3"),
    "violins": Instrument(violins, -5, -0.25, 0.65, "G4"),
    "cello": Instrument(cello, -2, 0.25, 0.5, "C3"),
    "spiccato": Instrument(spiccato, -6, 0.3, 0.35, "A2"),
    "bass": Instrument(bass, -7, 0, 0.1, "A1"),
    "flute": Instrument(flute, -4.5, 0.15, 0.65, "C5"),
    "horn": Instrument(horn, -2, -0.15, 0.65, "F3"),
    "drum": Instrument(drum, -1.5, 0, 0.4, "A1"),
    "tom": Instrument(drum, -6, -0.35, 0.4, "A2"),
    "snare": Instrument(snare, -16, 0.2, 0.4, "C4"),
    "shaker": Instrument(shaker, -27, 0.5, 0.3, "C4"),
    "cymbal": Instrument(cymbal, -21, 0, 0.5, "C4"),
}

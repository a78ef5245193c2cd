"""The Brood's voices. Each is a function of the time that it lasts, and of a contour for its pitch."""

from functools import partial

import numpy as np

from synthesis.noises import burst, thump
from synthesis.signals import (
    band,
    between,
    curve,
    drift,
    eased,
    glide,
    in_space,
    mix,
    noise,
    oscillator,
    resonator,
    struck,
    varied,
)
from synthesis.tones import chip

BUZZY = [order**-0.8 for order in range(1, 90)]


def levelled(signal):
    return signal / signal.std()


def unsteady_tone(seconds, hertz, contour, tremor, harmonics=BUZZY):
    """A tone whose pitch wanders by the share `tremor`, as no machine's does."""
    return oscillator(
        varied(hertz, 0.06) * curve(seconds, *contour) * (1 + tremor * drift(seconds, 45)), harmonics
    )


def vowel(source, *formants):
    """A source as a mouth shapes it. Each formant is weaker than the last."""
    return levelled(
        sum(
            0.6**index * levelled(band(source, 0.85 * each, 1.15 * each, 3))
            for index, each in enumerate(formants)
        )
    )


def scattered(seconds, per_second, contour, make):
    """Short sounds in a row. Their rate, and the pitch that `make` is given, follow the contour."""
    start, layers = 0, []
    while start < seconds:
        pitch = np.interp(start / seconds, np.linspace(0, 1, len(contour)), contour)
        layers.append((start, between(0.5, 1) * make(pitch)))
        start += varied(1 / per_second / pitch, 0.3)
    return levelled(mix(*layers))


def bubble(hertz):
    """It rises in pitch as it bursts."""
    hertz = varied(hertz, 0.25)
    return struck(glide(varied(0.07, 0.3), hertz, 1.2 * hertz, 1.9 * hertz), 0.003)


def chitter(seconds, contour):
    def click(pitch):
        return resonator(0.03, [(varied(2100 * pitch, 0.06), 1, 0.004), (varied(3700 * pitch), 0.5, 0.002)])

    squeak = eased(unsteady_tone(seconds / 3, 1300, contour, 0.06, (1, 0.4, 0.15)), 0.02, 0.05)
    return mix(scattered(seconds, 34, contour, click), (0.6 * seconds, 1.2 * squeak))


def gurgle(seconds, contour):
    grunt = eased(vowel(unsteady_tone(seconds, 170, contour, 0.08), 420, 900), 0.05, seconds / 2)
    return mix(scattered(seconds, 20, contour, lambda pitch: bubble(520 * pitch)), 0.5 * grunt)


def hiss(seconds, contour):
    breath, opening = noise(seconds, 900, 7000), np.clip(curve(seconds, *contour) - 0.5, 0, 1)
    air = (1 - opening) * vowel(breath, 1500, 2700) + opening * vowel(breath, 3300, 5400)
    rattle = 1 + 0.7 * unsteady_tone(seconds, 28, contour, 0.1, (1,))
    return eased(air * rattle, 0.06, seconds / 2)


def growl(seconds, contour):
    cords = unsteady_tone(seconds, 66, contour, 0.12) * (
        1 + 0.6 * unsteady_tone(seconds, 24, contour, 0.2, (1,))
    )
    cords *= 1 + 0.5 * noise(seconds, 100, 900)
    opening = curve(seconds, 0, 1, 0.7, 0)
    return eased(
        (1 - opening) * vowel(cords, 200, 520) + opening * vowel(cords, 430, 900, 2100), 0.05, seconds / 2
    )


def buzz(seconds, contour):
    wings = unsteady_tone(seconds, 190, contour, 0.015) + 0.7 * unsteady_tone(seconds, 196, contour, 0.015)
    return eased(levelled(band(wings, 300, 2600)) * (1 + 0.4 * drift(seconds, 18)), 0.06, seconds / 2)


def moan(seconds, contour):
    song = eased(unsteady_tone(seconds, 270, contour, 0.012, (1, 0.5, 0.3, 0.08)), 0.15, seconds / 2)
    return in_space(mix(song, 0.08 * eased(noise(seconds, 300, 1400), 0.2, 0.3)), 0.8, 0.4)


def throb(seconds, contour):
    def beat(pitch):
        return mix(
            thump(0.22, 170 * pitch, 75 * pitch),
            0.3 * burst(0.1, 200, 700),
            (0.04, 0.2 * bubble(380 * pitch)),
        )

    step = 0.6 * seconds / (len(contour) - 1)
    return mix(*((index * step, 0.85**index * beat(pitch)) for index, pitch in enumerate(contour)))


VOICES = {
    "chitter": (chitter, 0.36, -23),
    "gurgle": (gurgle, 0.42, -20),
    "hiss": (hiss, 0.5, -24),
    "growl": (growl, 0.75, -18),
    "buzz": (buzz, 0.5, -21),
    "moan": (moan, 0.7, -20),
    "throb": (throb, 0.6, -18),
}
"""Each with its usual seconds, and its level in dB: the shrill ones are quieter, since they carry."""
GIANTS = ("growl", "moan", "throb")
"""The voices of what is big enough for a `big_explosion`."""
CALLS = {
    "select": (0.85, (0.9, 0.95, 1.25)),
    "order": (0.7, (1.2, 1.0)),
    "attack_order": (1.2, (1.0, 1.6, 1.45, 1.1)),
}
"""A question, an assent and a cry: each with its share of the voice's seconds, and its contour."""


def call(voice, occasion):
    (make, seconds, _), (share, contour) = VOICES[voice], CALLS[occasion]
    return in_space(make(varied(seconds * share), [varied(each, 0.04) for each in contour]), 0.35, 0.12)


def death(voice, size):
    """A wet burst under a falling cry, in place of an explosion. A `size` of 1 is a small creature's."""
    make, seconds, _ = VOICES[voice]
    cry = make(varied(seconds * size), (1.6, 1.3, 0.9, 0.6))
    splash = struck(scattered(0.4 * size, 60, (1.3, 0.6), lambda pitch: bubble(700 * pitch / size)))
    burst_open = mix(thump(0.2 * size, 190, 70), 0.6 * burst(0.16 * size, 300, 2400), (0.03, 0.5 * splash))
    return in_space(mix(burst_open, (0.04, 0.16 * levelled(cry))), 0.5 * size, 0.2)


def gnaw():
    """Jaws on crystal."""
    crunch = scattered(0.2, 26, (1.2, 0.8), lambda pitch: burst(0.04, 600 * pitch, 3000 * pitch))
    return mix(0.2 * crunch, (0.1, 0.7 * chip()))


EFFECTS = {
    **{
        f"{voice}_{occasion}": (decibels, 2, partial(call, voice, occasion))
        for voice, (_, _, decibels) in VOICES.items()
        for occasion in CALLS
    },
    **{f"{voice}_explosion": (-16, 2, partial(death, voice, 1)) for voice in VOICES},
    **{f"{voice}_big_explosion": (-11, 1, partial(death, voice, 2.2)) for voice in GIANTS},
}

"""Short runs of notes. `notes` is text, such as "C5 E5"."""

from synthesis.notation import pitch_of
from synthesis.signals import between, glide, hertz_of, mix, resonator, struck

PURE, HOLLOW, REEDY, BRASSY = (
    (1, 0.1),
    (1, 0, 0.35, 0, 0.15),
    (1, 0.6, 0.4, 0.25, 0.1),
    (0.7, 1, 0.8, 0.6, 0.4, 0.2),
)
"""Timbres: the level of each harmonic."""


def beeps(notes, timbre, step=0.075):
    """Short tones, the last of them left to ring."""
    pitches = [hertz_of(pitch_of(name)) for name in notes.split()]
    tones = [
        (
            index * step,
            struck(glide(step * (4 if index == len(pitches) - 1 else 2.2), it, it, harmonics=timbre), 0.004),
        )
        for index, it in enumerate(pitches)
    ]
    return mix(*tones)


def glass(notes, step=0.06, ring=0.12):
    modes = [(1, 1, 1), (2.76, 0.25, 0.4), (5.4, 0.08, 0.2)]
    return mix(
        *(
            (
                index * step,
                resonator(6 * ring, [(hertz_of(pitch_of(name)) * a, b, ring * c) for a, b, c in modes]),
            )
            for index, name in enumerate(notes.split())
        )
    )


def chip():
    """A piece of crystal breaks off."""
    return glass(("C7 G7", "D7 A7", "A6 E7")[int(between(0, 3))], 0.05, 0.05)

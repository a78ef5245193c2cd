"""The sounds of the interface, of the economy and of a match's end."""

from synthesis import instruments
from synthesis.noises import burst, metal, thump
from synthesis.notation import pitch_of
from synthesis.signals import drift, eased, hertz_of, in_space, loudest_power, mix, noise, panned, varied
from synthesis.tones import BRASSY, HOLLOW, PURE, REEDY, beeps, chip, glass


def played(instrument, *notes):
    """Each note is its start, its length, and one or more pitches."""
    tones = [
        (start, panned(instrument(hertz_of(pitch_of(name)), seconds), 0))
        for start, seconds, names in notes
        for name in names.split()
    ]
    sound = mix(*tones)
    return sound / loudest_power(sound)


def victory():
    call = played(
        instruments.horn,
        (0, 0.28, "G3"),
        (0.3, 0.28, "C4"),
        (0.6, 0.55, "G4"),
        (1.2, 0.28, "F4"),
        (1.5, 0.28, "A4"),
        (1.8, 1.8, "G4 C5"),
    )
    chords = played(instruments.violins, (0.6, 0.6, "C4 E4"), (1.2, 0.6, "F3 C4 F5"), (1.8, 2, "C3 G3 E4 E5"))
    drums = played(instruments.drum, (0.6, 1, "C2"), (1.5, 1, "G2"), (1.8, 1, "C2"))
    return in_space(mix(call, 0.6 * chords, 0.6 * drums), 2.2, 0.5)


def defeat():
    call = played(instruments.horn, (0, 0.7, "A4"), (0.7, 0.7, "G4"), (1.4, 0.7, "E4"), (2.1, 1.8, "D4"))
    chords = played(instruments.cello, (0, 0.7, "F3 C4"), (0.7, 1.4, "C3 G3"), (2.1, 2, "D2 A2 F3"))
    return in_space(mix(call, 0.8 * chords, 0.5 * played(instruments.drum, (2.1, 1, "D2"))), 2.4, 0.5)


def chime(sound):
    return in_space(sound, 0.9, 0.25)


def mine():
    drill = eased(noise(0.35, 500, 2800) * (1 + drift(0.35, 70)), 0.05, 0.2)
    return mix(0.3 * drill, (0.1, chip()))


def work():
    weld = eased(noise(0.3, 2000, 7000) * drift(0.3, 140) ** 2, 0.02, 0.12)
    return mix(metal(0.2, varied(900, 0.2)), (varied(0.14, 0.3), 0.35 * weld))


EFFECTS = {
    "click": (-30, 1, lambda: mix(thump(0.04, 1500, 900), 0.3 * burst(0.015, 2000, 6000))),
    "select": (-22, 1, lambda: beeps("E5 A5", PURE, 0.045)),
    "order": (-22, 1, lambda: beeps("G5 C6", PURE, 0.05)),
    "attack_order": (-20, 1, lambda: beeps("A4 D4", BRASSY, 0.07)),
    "refuse": (-19, 1, lambda: beeps("E3 D3", HOLLOW, 0.1)),
    "place": (
        -17,
        2,
        lambda: mix(thump(0.25, 150, 62), 0.5 * burst(0.15, 100, 900), (0.1, 0.4 * metal(0.2, 330))),
    ),
    "constructed": (-19, 1, lambda: chime(glass("G4 C5 E5 G5", 0.1, 0.2))),
    "trained": (-20, 1, lambda: chime(glass("C5 G5", 0.09, 0.14))),
    "message": (-20, 1, lambda: chime(glass("A5 E5", 0.12, 0.2))),
    "alert": (-14, 1, lambda: chime(beeps("A5 E5 A5 E5", REEDY, 0.16))),
    "victory": (-16, 1, victory),
    "defeat": (-17, 1, defeat),
    "mine": (-24, 4, mine),
    "work": (-24, 3, work),
    "deliver": (-23, 1, lambda: glass("E6 G6 C7", 0.05, 0.07)),
    "crystal_select": (-24, 1, lambda: chime(glass("A5 E6 B6", 0.04, 0.15))),
}

"""The sounds of engines and other moving parts."""

import numpy as np

from synthesis.noises import burst, metal, thump
from synthesis.signals import band, eased, glide, mix, noise, varied


def engine(seconds, revs, brightness):
    """`revs` are firings a second."""
    revs = [varied(each, 0.06) for each in revs]
    firing = np.maximum(glide(seconds, *revs), 0) ** 3
    block = glide(seconds, *(each / 2 for each in revs), harmonics=[order**-0.6 for order in range(1, 40)])
    sound = band(0.5 * block + 0.9 * firing * noise(seconds, 150, 2 * brightness), 70, brightness)
    return eased(0.35 * sound / sound.std(), 0.05, seconds / 2)


def rotor(seconds, beats, low, high):
    """`beats` are blades a second."""
    chop = np.maximum(glide(seconds, *(varied(each, 0.05) for each in beats)), 0) ** 4
    return eased((0.15 + chop) * noise(seconds, low, high), 0.08, seconds / 2)


def turbine(seconds, *hertz):
    return eased(
        0.12 * glide(seconds, *hertz) + 0.45 * noise(seconds, hertz[0] / 5, hertz[-1]), 0.12, seconds / 2
    )


def servo(seconds, *hertz):
    whine = glide(seconds, *(varied(each, 0.05) for each in hertz), harmonics=(0.6, 0.5, 0.2, 0.4, 0.1, 0.2))
    return eased(0.4 * whine + 0.1 * noise(seconds, 900, 3500), 0.03, 0.06)


def clanks(count, step, hertz):
    return mix(*((index * step, varied(0.6, 0.3) * metal(0.08, varied(hertz))) for index in range(count)))


def stomp():
    return mix(thump(0.3, 130, 52), 0.6 * metal(0.3, 190), (0.1, 0.15 * burst(0.3, 2500, 6000)))


def knock(hertz):
    return mix(0.7 * burst(0.07, hertz, 4 * hertz), thump(0.1, 1.5 * hertz, hertz))

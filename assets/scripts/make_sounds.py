"""Synthesizes the stock effects: `uv run assets/scripts/make_sounds.py`."""

from functools import partial

import numpy as np
from output import run
from synthesis import abilities, answers, creatures, interface, ogg, weapons
from synthesis.signals import eased, gain_of, loudest_power, seed

EFFECTS = interface.EFFECTS | weapons.EFFECTS | abilities.EFFECTS | answers.EFFECTS | creatures.EFFECTS
"""For each: its level in dB at its loudest, its number of variations, and what makes one."""
HIGHEST_PEAK = 0.85
QUALITY = 0.3


def trimmed(sound):
    """Without the end that is too quiet to hear."""
    heard = np.abs(sound).reshape(len(sound), -1).max(axis=1) > 0.002 * np.abs(sound).max()
    return eased(sound[: heard.nonzero()[0][-1]], 0.0005, 0.02)


def effect_files(name):
    seed(name)
    decibels, count, make = EFFECTS[name]
    files = {}
    for number in range(1, count + 1):
        sound = trimmed(make())
        sound *= min(gain_of(decibels) / loudest_power(sound), HIGHEST_PEAK / np.abs(sound).max())
        files[f"{name}.{number}.ogg"] = ogg.encode(sound, QUALITY)
    return files


if __name__ == "__main__":
    run("sounds", {name: partial(effect_files, name) for name in EFFECTS})

"""Synthesizes the stock sounds: `uv run assets/scripts/make_sounds.py`."""

import io
import wave
from functools import partial

import numpy as np
from output import run

RATE = 22050
random = np.random.default_rng(1)


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def fading(signal):
    """A quick attack, and a decay that ends in silence."""
    share = np.linspace(0, 1, len(signal))
    return signal * np.minimum(np.arange(len(signal)) / 40, 1) * np.exp(-4 * share) * (1 - share)


def tone(seconds, hertz, to=None, overtones=(1, 0.3, 0.1)):
    """A note, which slides to the pitch `to` if there is one."""
    phase = np.cumsum(np.geomspace(hertz, to or hertz, len(times(seconds)))) * 2 * np.pi / RATE
    return fading(sum(level * np.sin(order * phase) for order, level in enumerate(overtones, 1)))


def bell(seconds, hertz):
    clock = times(seconds)
    wobble = 1.2 * np.exp(-9 * clock) * np.sin(2 * np.pi * 3.5 * hertz * clock)
    return fading(np.sin(2 * np.pi * hertz * clock + wobble))


def noise(seconds, low, high):
    """A burst with most of its energy between two pitches."""
    count = len(times(seconds))
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    band = hertz**2 / (hertz**2 + low**2) / (1 + (hertz / high) ** 2)
    signal = np.fft.irfft(np.fft.rfft(random.normal(size=count)) * band, count)
    return fading(signal / signal.std() / 2)


def mix(*voices):
    """Each voice is a signal, or a start time and a signal."""
    placed = [(round(each[0] * RATE), each[1]) if isinstance(each, tuple) else (0, each) for each in voices]
    total = np.zeros(max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def tune(voice, step, ring, *semitones):
    """Notes, counted from the A above middle C."""
    return mix(*((index * step, voice(ring, 440 * 2 ** (note / 12))) for index, note in enumerate(semitones)))


def echoing(signal):
    return mix(signal, (0.09, 0.25 * signal), (0.21, 0.12 * signal))


def blast(seconds, hertz):
    debris = [(start, 0.25 * noise(0.12, 500, 2500)) for start in random.uniform(0.1, seconds / 2, 5)]
    body = mix(noise(seconds, 30, 5 * hertz), tone(seconds * 0.6, hertz, hertz / 3), noise(0.12, 400, 3000))
    return echoing(np.tanh(1.5 * mix(body, *debris)))


# Each has its peak level: what is heard often is quiet.
SOUNDS = {
    "click": (0.25, mix(tone(0.04, 1500, 900), 0.3 * noise(0.02, 2000, 6000))),
    "select": (0.3, tune(tone, 0.045, 0.09, 7, 12)),
    "order": (0.3, mix(tone(0.1, 520, 780), (0.06, 0.6 * tone(0.1, 1040)))),
    "attack_order": (
        0.4,
        mix(tone(0.12, 440, 330, (1, 0.6, 0.5, 0.3)), (0.07, tone(0.16, 330, 294, (1, 0.6, 0.5)))),
    ),
    "refuse": (0.4, mix(*((start, tone(0.13, 150, 140, (1, 0, 0.5, 0, 0.3))) for start in (0, 0.11)))),
    "bullet": (0.3, mix(noise(0.08, 700, 4000), 0.7 * tone(0.06, 420, 140))),
    "shell": (0.55, echoing(np.tanh(2 * mix(noise(0.25, 80, 1100), tone(0.22, 170, 50))))),
    "mortar": (0.6, echoing(mix(tone(0.35, 120, 42), 0.6 * noise(0.4, 50, 500), 0.1 * tone(0.5, 900, 1500)))),
    "plasma": (
        0.45,
        echoing(mix(tone(0.3, 1500, 160, (1, 0.5, 0.4)), tone(0.3, 1130, 120), tone(0.25, 90, 60))),
    ),
    "hit": (0.3, mix(noise(0.12, 300, 2200), 0.4 * bell(0.1, 610))),
    "explosion": (0.7, blast(0.8, 110)),
    "big_explosion": (0.9, mix(blast(1.8, 70), (0.25, 0.6 * blast(1.0, 95)))),
    "mine": (0.14, mix(bell(0.2, 2093), (0.05, 0.6 * bell(0.2, 2794)), 0.3 * noise(0.05, 2000, 7000))),
    "deliver": (0.2, tune(bell, 0.05, 0.22, 19, 22, 27)),
    "place": (0.5, mix(tone(0.2, 140, 60), 0.5 * noise(0.15, 100, 900), (0.1, 0.3 * bell(0.15, 330)))),
    "constructed": (0.45, echoing(tune(bell, 0.1, 0.5, -2, 3, 7, 10))),
    "trained": (0.35, echoing(tune(bell, 0.09, 0.35, 3, 10))),
    "alert": (0.55, echoing(tune(tone, 0.16, 0.3, 10, 4, 10, 4))),
    "message": (0.35, echoing(tune(bell, 0.12, 0.6, 12, 7))),
    "victory": (
        0.6,
        echoing(mix(tune(tone, 0.16, 0.6, -9, -5, -2, 3), (0.7, tune(bell, 0.03, 2.2, -9, 3, 7, 10, 15)))),
    ),
    "defeat": (
        0.6,
        echoing(mix(tune(tone, 0.35, 0.9, -2, -4, -6), (1.1, tune(tone, 0.02, 2.4, -21, -14, -9, -6)))),
    ),
}


def sound_file(name):
    (peak, signal), content = SOUNDS[name], io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((signal / np.abs(signal).max() * peak * 32767).astype("<i2").tobytes())
    return {f"{name}.wav": content.getvalue()}


if __name__ == "__main__":
    run("sounds", {name: partial(sound_file, name) for name in SOUNDS})

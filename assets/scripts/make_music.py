"""Renders the scores in scores/ to the stock music: `uv run assets/scripts/make_music.py`."""

from functools import cache, partial
from pathlib import Path

import numpy as np
from output import run
from synthesis import ogg
from synthesis.instruments import INSTRUMENTS
from synthesis.notation import read_score
from synthesis.signals import between, eased, frames, gain_of, hertz_of, loudest_power, panned, reverb, seed

SCORES = Path(__file__).resolve().parent / "scores"
HALL_SECONDS = 2.8
RING_SECONDS = 3
TAKES = 3
"""Of each note, so that a repeated one isn't the very same sound."""
QUALITY = 0.1


def perform(score):
    """The dry sound, and what goes to the reverb. No note is quite on time or at its written level."""

    @cache
    def take(name, pitch, seconds, number):
        signal = INSTRUMENTS[name].note(hertz_of(pitch), seconds)
        return panned(signal / loudest_power(signal), INSTRUMENTS[name].pan).astype(np.float32)

    beat = 60 / score.tempo
    dry, send = np.zeros((2, frames(score.beats * beat + RING_SECONDS), 2), np.float32)
    for note in score.notes:
        instrument = INSTRUMENTS[note.instrument]
        start = frames(note.beat * beat + between(0, 0.014))
        stress = (note.beat % 1 == 0) - 1 + between(-1, 1)
        signal = take(note.instrument, note.pitch, note.beats * beat, int(between(0, TAKES)))
        signal = signal[: len(dry) - start] * gain_of(instrument.decibels + note.decibels + stress)
        dry[start : start + len(signal)] += signal
        send[start : start + len(signal)] += signal * instrument.reverb
    return dry, send


def render(path):
    seed(path.stem)
    score = read_score(path)
    dry, send = perform(score)
    music = dry + reverb(send, HALL_SECONDS, 0.03)[: len(dry)]
    return eased(music * gain_of(score.decibels) / music.std(axis=0), 0.01, RING_SECONDS / 2)


def music_file(path):
    return {f"{path.stem}.ogg": ogg.encode(render(path), QUALITY)}


if __name__ == "__main__":
    run("music", {path.stem: partial(music_file, path) for path in sorted(SCORES.glob("*.toml"))})

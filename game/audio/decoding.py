"""Turns a sound file of any rate and channel count into blocks of stereo at the mixer's rate."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain

import numpy as np
import soundfile
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.content.sounds import SoundFile

Samples = NDArray[np.float32]
"""A row for each frame: left and right, with full scale at 1."""

RATE = 44_100
FRAMES_A_READ = 4096
SINC_LOBES = 16
SINC_PHASES = 1024


def silence(frames: int) -> Samples:
    return np.zeros((frames, 2), np.float32)


def decode(sound: SoundFile) -> Iterator[Samples]:
    """A file that is damaged further in ends there."""
    with suppress(soundfile.LibsndfileError), soundfile.SoundFile(io.BytesIO(sound.content)) as file:
        step = file.samplerate / RATE
        blocks = _stereo_blocks(file, math.ceil(FRAMES_A_READ * step))
        yield from blocks if step == 1 else _resample(blocks, step)


class Stream:
    """Blocks of any size, read in pieces of another."""

    def __init__(self, blocks: Iterable[Samples]) -> None:
        self._blocks, self._rest = iter(blocks), silence(0)

    def read(self, frames: int) -> Samples:
        """Fewer frames only at the end."""
        while len(self._rest) < frames and (block := next(self._blocks, None)) is not None:
            self._rest = np.concatenate([self._rest, block]) if len(self._rest) else block
        piece, self._rest = self._rest[:frames], self._rest[frames:]
        return piece


def _stereo_blocks(file: soundfile.SoundFile, frames: int) -> Iterator[Samples]:
    while len(block := file.read(frames, "float32", always_2d=True)):
        # Floating-point files can hold anything, and one NaN would silence the mix for good.
        block = np.nan_to_num(block, copy=False).clip(-4, 4)
        if file.channels != 2:
            block = (block.sum(axis=1, keepdims=True) / math.sqrt(file.channels)).repeat(2, axis=1)
        yield block


def _resample(blocks: Iterable[Samples], step: float) -> Iterator[Samples]:
    """Windowed-sinc interpolation. `step` is the input frames to each output frame."""
    weights = _sinc_table(step)
    taps = weights.shape[1]
    held, start = silence(taps // 2 - 1), 0.0
    for block in chain(blocks, [silence(taps // 2)]):
        held = np.concatenate([held, block])
        places = np.arange(start, len(held) - taps + 1 - 1e-6, step)
        if len(places):
            firsts = places.astype(int)
            phases = ((places - firsts) * SINC_PHASES).round().astype(int)
            yield np.einsum("fct,ft->fc", sliding_window_view(held, taps, axis=0)[firsts], weights[phases])
            held, start = held[firsts[-1] :], places[-1] + step - firsts[-1]


@lru_cache(maxsize=8)
def _sinc_table(step: float) -> NDArray[np.float32]:
    stretch = max(step, 1)
    half = math.ceil(SINC_LOBES * stretch)
    offsets = np.arange(1 - half, half + 1) - np.linspace(0, 1, SINC_PHASES + 1)[:, None]
    weights = np.sinc(0.92 * offsets / stretch) * np.cos(np.pi / 2 * offsets / half) ** 2
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)

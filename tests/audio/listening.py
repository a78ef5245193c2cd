"""Sound files made to order, and measurements of what the mixer makes of them."""

import numpy as np
import soundfile

from game.audio.bank import Bank
from game.audio.decoding import RATE
from game.audio.messages import Cue, Volumes
from game.audio.mixer import Mixer
from game.sim.state.world import TICKS_PER_SECOND


def write_tone(path, hertz, seconds=0.5, rate=RATE, channels=1, subtype=None):
    """A sine at half of full scale."""
    path.parent.mkdir(parents=True, exist_ok=True)
    wave = 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    soundfile.write(path, wave[:, None].repeat(channels, axis=1), rate, subtype)


def mixer_of(assets):
    bank = Bank(assets)
    assert bank.load() == []
    return Mixer(bank, seed=1)


def hear(mixer, seconds):
    return mixer.render(round(seconds * RATE))


def decibels(samples):
    return 10 * np.log10(np.mean(np.square(samples, dtype=float)) + 1e-20)


def height_at(samples, hertz):
    """The amplitude of one sine in the left channel."""
    window = np.hanning(len(samples))
    turning = np.exp(2j * np.pi * hertz * np.arange(len(samples)) / RATE)
    return 2 * abs((samples[:, 0] * window * turning).sum()) / window.sum()


def pitch(samples):
    return round(np.abs(np.fft.rfft(samples[:, 0], RATE)).argmax(), -1)


def sharpest_corner(samples):
    """A click is a large second difference, which low sines don't have."""
    return np.abs(np.diff(samples, 2, axis=0)).max()


class Listener:
    """Hears a `Playtest` through a mixer, in game time."""

    def __init__(self, game, effects_only=True):
        self.game, self.mixer, self._effects_only = game, mixer_of(game.window.app.assets), effects_only
        self.mixer.volumes, self.most_voices = Volumes(), 0
        game.window.app.devices.play_sound = lambda *cue: self.mixer.play(Cue(*cue))

    @property
    def soundscape(self):
        return self.game.window.app.screens[-1].soundscape()

    def run(self, seconds):
        pieces = []
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.game.run(1 / TICKS_PER_SECOND)
            if not self._effects_only:
                self.mixer.set_soundscape(self.soundscape)
            self.most_voices = max(self.most_voices, len(self.mixer.voices))
            pieces.append(hear(self.mixer, 1 / TICKS_PER_SECOND))
        return np.concatenate(pieces)

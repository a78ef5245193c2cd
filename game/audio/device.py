"""Feeds a mixer to the sound device through pyglet. With no device, pyglet plays it silently."""

import sys
from typing import Any

import pyglet

from game.audio.decoding import RATE
from game.audio.mixer import Mixer

BYTES_A_FRAME = 4
BUFFER_SECONDS = 0.16 if sys.platform == "win32" else 0.1
"""Windows wakes a sleeping thread later, and DirectSound reads further ahead."""
REFILL_BELOW_SECONDS = BUFFER_SECONDS - 0.02


def play(mixer: Mixer) -> Any:
    """Returns the player, which must be kept. It renders on a thread of pyglet's."""
    pyglet.options.shadow_window = False
    from pyglet.media import Player, StreamingSource
    from pyglet.media.codecs import AudioData, AudioFormat

    class Mix(StreamingSource):  # type: ignore[misc]
        audio_format = AudioFormat(channels=2, sample_size=16, sample_rate=RATE)

        def is_precise(self) -> bool:
            return True

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> Any:
            samples = mixer.render(max(num_bytes // BYTES_A_FRAME, 1))
            data = (samples * 32767).round().astype("<i2").tobytes()
            return AudioData(data, len(data))

    _tune_for_a_live_mix()
    player = Player()
    player.queue(Mix())
    player.play()
    return player


def _tune_for_a_live_mix() -> None:
    from pyglet.media.drivers.base import AbstractAudioPlayer

    # pyglet drops or repeats samples to keep to its own clock, which suits video and would click here.
    AbstractAudioPlayer.audio_desync_time_minor = AbstractAudioPlayer.audio_desync_time_critical = 1e9
    initialise = AbstractAudioPlayer.__init__

    def with_a_short_buffer(self: Any, source: Any, player: Any) -> None:
        """pyglet's own setting goes no lower than 186 ms, by which every effect would come late."""
        initialise(self, source, player)
        self._buffered_data_ideal_size = BYTES_A_FRAME * round(BUFFER_SECONDS * RATE)
        self._buffered_data_comfortable_limit = BYTES_A_FRAME * round(REFILL_BELOW_SECONDS * RATE)

    AbstractAudioPlayer.__init__ = with_a_short_buffer

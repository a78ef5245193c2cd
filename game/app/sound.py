"""Plays the files in assets/sounds/. With no sound device pyglet plays them silently, which is no error."""

import io
import math
import time
from typing import Any

import pyglet.media
from pyglet.media.codecs.wave import WaveDecoder

from game.content.files.sources import Folder
from game.content.problems import ContentError
from game.content.sounds import read_sounds
from game.ui.screen import AppContext

MOST_VOICES = 24


class Speakers:
    def __init__(self, app: AppContext) -> None:
        self._app = app
        self._sounds: dict[str, Any] = {}
        self._voices: list[tuple[float, Any]] = []
        """When each will have ended, and its player."""

    def load(self) -> None:
        """Read them all. Raises `ContentError` for broken ones, which keep their last good version."""
        sounds, problems = read_sounds(Folder(self._app.assets))
        for stem, content in sounds.items():
            self._sounds[stem] = WaveDecoder().decode(stem, io.BytesIO(content), streaming=False)
        if problems:
            raise ContentError(*problems)

    def play(self, name: str, gain: float, pan: float) -> None:
        now, volume = time.monotonic(), gain * self._app.settings.volume
        if name not in self._sounds or volume <= 0:
            return
        self._voices.sort(key=lambda voice: voice[0])
        while self._voices and (self._voices[0][0] < now or len(self._voices) >= MOST_VOICES):
            self._voices.pop(0)[1].delete()
        sound, player = self._sounds[name], pyglet.media.Player()
        # On a circle around the listener, so that panning leaves the loudness alone.
        player.volume, player.position = volume, (pan, 0, -math.sqrt(max(1 - pan**2, 0)))
        player.queue(sound)
        player.play()
        self._voices.append((now + sound.duration + 0.2, player))

    def close(self) -> None:
        while self._voices:
            self._voices.pop()[1].delete()

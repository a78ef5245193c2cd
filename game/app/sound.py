"""Plays the files in assets/sounds/. With no sound device pyglet plays them silently, which is no error."""

import io
import math
import time
from pathlib import Path
from typing import Any

import pyglet.media

from game.content.problems import ContentError, Problem
from game.content.sources import Folder
from game.ui.screen import Desktop

MOST_VOICES = 24


class Speakers:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._sounds: dict[str, Any] = {}
        self._voices: list[tuple[float, Any]] = []
        """When each will have ended, and its player."""

    def load(self) -> None:
        """Read them all. Raises `ContentError` for broken ones, which keep their last good version."""
        assets, problems = Folder(self._desktop.assets), list[Problem]()
        for name in assets.names("sounds"):
            if name.casefold().endswith(".wav"):
                try:
                    self._sounds[Path(name).stem.casefold()] = _decode(assets, name)
                except ContentError as error:
                    problems += error.problems
        if problems:
            raise ContentError(*problems)

    def play(self, name: str, gain: float, pan: float) -> None:
        now, volume = time.monotonic(), gain * self._desktop.settings.volume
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


def _decode(assets: Folder, name: str) -> Any:
    from pyglet.media.codecs.wave import WaveDecoder

    data = io.BytesIO(assets.read(name))
    try:
        return WaveDecoder().decode(name, data, streaming=False)
    except Exception as error:  # The decoder lets through whatever a damaged header leads to.
        problem = Problem(
            assets.label(name), "it is not a sound that can be played.", fix="Save it as 16-bit PCM WAV."
        )
        raise ContentError(problem) from error

"""The sounds of a folder of assets, by name, each with its variations."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from game.audio.decoding import Samples, decode, silence
from game.content.problems import ContentError, Problem
from game.content.sounds import SoundFile, is_playable, read_sound, sound_name, sound_paths

KEPT_SECONDS = 6
"""A sound up to this long is decoded once. A longer one is decoded as it plays."""


class Clip:
    def __init__(self, file: SoundFile) -> None:
        self.file = file
        self._decoded: Samples | None = None

    def blocks(self) -> Iterable[Samples]:
        if self.file.seconds > KEPT_SECONDS:
            return decode(self.file)
        if self._decoded is None:
            self._decoded = np.concatenate([silence(0), *decode(self.file)])
        return [self._decoded]


class Bank:
    def __init__(self, assets: Path) -> None:
        self._assets = assets
        self._clips: dict[str, Clip] = {}
        self._variations: dict[str, tuple[Clip, ...]] = {}

    def load(self) -> list[Problem]:
        """Read the files. A broken one keeps its last good version, and an unchanged one its `Clip`."""
        clips, problems = {}, list[Problem]()
        for source, path in sound_paths(self._assets):
            if is_playable(path):
                clip = self._clips.get(path)
                try:
                    file = read_sound(source, path)
                    clip = clip if clip and clip.file.content == file.content else Clip(file)
                except ContentError as error:
                    problems += error.problems
                if clip:
                    clips[path] = clip
        paths: dict[str, list[str]] = {}
        for path in clips:
            paths.setdefault(sound_name(path), []).append(path)
        self._clips = clips
        self._variations = {
            name: tuple(map(clips.__getitem__, _in_use(each))) for name, each in paths.items()
        }
        return problems

    def find(self, folder: str, names: Iterable[str]) -> tuple[Clip, ...]:
        """The variations of the first name that has any."""
        return next(filter(None, (self._variations.get(f"{folder}/{name}") for name in names)), ())


def _in_use(paths: list[str]) -> list[str]:
    """A plain shell.wav stands in for shell.1.ogg and the rest, so that one file replaces a stock sound."""
    return [path for path in paths if path.count(".") == 1] or paths

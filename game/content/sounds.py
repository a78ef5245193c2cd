"""Reads the files in assets/sounds/, for the speakers and for `isofront check` alike."""

import io
import wave
from contextlib import suppress
from pathlib import PurePosixPath

from game.content.files.sources import Source
from game.content.problems import ContentError, Problem


def read_sounds(assets: Source) -> tuple[dict[str, bytes], list[Problem]]:
    """The files that can be played, by their stems, and the problems of the rest."""
    sounds, problems = {}, list[Problem]()
    for name in assets.names("sounds"):
        if name.casefold().endswith(".wav"):
            try:
                sounds[PurePosixPath(name).stem.casefold()] = _read_sound(assets, name)
            except ContentError as error:
                problems += error.problems
    return sounds, problems


def _read_sound(assets: Source, name: str) -> bytes:
    content = assets.read(name)
    with suppress(wave.Error, EOFError, RuntimeError), wave.open(io.BytesIO(content)) as sound:
        channels, sample_bytes, rate, frames, *_ = sound.getparams()
        if channels <= 2 and sample_bytes <= 2 and rate and frames:
            return content
    fix = "Save it as 16-bit PCM WAV, in mono or stereo."
    raise ContentError(Problem(assets.label(name), "it is not a sound that can be played.", fix=fix))

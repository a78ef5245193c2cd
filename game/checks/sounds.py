"""Sound files that can't be played. The game's own decoder comes with the window's library."""

import io
import wave
from collections.abc import Iterator

from game.content.problems import ContentError, Problem
from game.content.sources import Source


def check_sounds(assets: Source) -> Iterator[Problem]:
    for name in assets.names("sounds"):
        try:
            if name.casefold().endswith(".wav"):
                wave.open(io.BytesIO(assets.read(name))).close()
        except ContentError as error:
            yield from error.problems
        except (wave.Error, EOFError, RuntimeError):
            yield Problem(assets.label(name), "it is not a plain WAV file.", fix="Save it as 16-bit PCM WAV.")

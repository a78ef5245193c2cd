"""What the game asks of the mixer."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cue:
    """One effect to play."""

    name: str
    gain: float = 1
    pan: float = 0
    """From -1, on the left, to 1."""
    prefer: tuple[str, ...] = ()
    """The first of these that has a file is played in place of `name`."""
    delay: float = 0
    """Seconds."""


@dataclass(frozen=True, slots=True)
class Soundscape:
    """What plays for as long as a screen is shown."""

    music: str = ""
    ambience: tuple[str, ...] = ()
    """The first of these that has a file."""
    ambience_gain: float = 1


@dataclass(frozen=True, slots=True)
class Volumes:
    master: float = 1
    music: float = 1
    effects: float = 1
    """Also that of the ambience."""


@dataclass(frozen=True, slots=True)
class Reload:
    """The files have changed."""


Message = Cue | Soundscape | Volumes | Reload

"""What screens know of the pointer, the keyboard's focus, the speakers and the clipboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol


class PlaySound(Protocol):
    def __call__(
        self, name: str, gain: float, pan: float, prefer: Sequence[str] = (), delay: float = 0
    ) -> None:
        """Play an effect from assets/sounds/. The arguments are those of a `Cue`."""


@dataclass(eq=False)
class Devices:
    """A real window fills these in. The defaults suit one that is offscreen."""

    pointer: tuple[float, float] | None = None
    cursor_shape: str = "arrow"
    """One of `cursors.SHAPES`."""
    display_scale: float = 1.0
    """The system's pixels to a point, such as 2 on a Retina display."""
    focused: bool = True
    """Whether the window has the keyboard. A match stands still without it."""
    play_sound: PlaySound = lambda name, gain, pan, prefer=(), delay=0: None
    read_clipboard: Callable[[], str] = lambda: ""
    write_clipboard: Callable[[str], None] = lambda text: None

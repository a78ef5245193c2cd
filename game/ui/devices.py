"""What screens know of the pointer, the keyboard's focus, the speakers and the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass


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
    play_sound: Callable[[str, float, float], None] = lambda name, gain, pan: None
    """Plays a file from assets/sounds/ by its stem, with a gain up to 1 and a pan from -1 to 1."""
    read_clipboard: Callable[[], str] = lambda: ""
    write_clipboard: Callable[[str], None] = lambda text: None

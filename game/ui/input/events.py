"""Input events as plain values. Positions are framebuffer pixels, from the bottom left."""

from dataclasses import dataclass
from typing import Literal

MouseButton = Literal["left", "middle", "right"]
Modifiers = frozenset[str]
"""Of "shift", "ctrl" and "alt"."""
NO_MODIFIERS: Modifiers = frozenset()


@dataclass(frozen=True, slots=True)
class PointerEvent:
    x: float
    y: float
    modifiers: Modifiers


@dataclass(frozen=True, slots=True)
class PointerMove(PointerEvent):
    pass


@dataclass(frozen=True, slots=True)
class PointerDown(PointerEvent):
    button: MouseButton
    double: bool
    """Whether it is the second press of a double click."""
    scale: float = 1.0
    """The `AppContext.pointer_scale` at the press."""


@dataclass(frozen=True, slots=True)
class PointerUp(PointerEvent):
    button: MouseButton


@dataclass(frozen=True, slots=True)
class Scroll(PointerEvent):
    steps: float
    """Positive is up."""
    sideways: float


@dataclass(frozen=True, slots=True)
class KeyDown:
    key: str
    """Such as "a", "1", "f3", "escape" or "period". The top row gives digits on any layout."""
    modifiers: Modifiers
    repeat: bool = False
    """Whether the same key went down just before: a double tap."""


@dataclass(frozen=True, slots=True)
class KeyUp:
    key: str
    modifiers: Modifiers


@dataclass(frozen=True, slots=True)
class TextTyped:
    text: str


@dataclass(frozen=True, slots=True)
class PointerLeft:
    pass


Event = PointerMove | PointerDown | PointerUp | Scroll | KeyDown | KeyUp | TextTyped | PointerLeft

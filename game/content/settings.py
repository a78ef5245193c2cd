"""A player's options."""

from typing import Literal

from pydantic import Field

from game.content.documents import Spec


class Settings(Spec):
    format: Literal[1] = 1
    volume: float = Field(default=0.7, ge=0, le=1)
    quality: Literal["auto", "software", "medium", "high"] = "auto"
    ui_scale: float = Field(default=1.0, ge=0.5, le=2)
    fullscreen: bool = False
    edge_scroll: bool = True
    invert_zoom: bool = False
    controls: str = "standard"
    """A preset under assets/controls/."""
    keys: dict[str, list[str]] = Field(default_factory=dict)
    """The actions that are bound otherwise than in the preset."""

"""What a save says about its match, apart from the simulation's state."""

import secrets
import time
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

EntityId = Annotated[int, Field(ge=0, lt=2**31)]
MAX_SPAN = 1e6


class MatchId(BaseModel, frozen=True, strict=True):
    """Tells one match from all others, and follows it through saves and loads."""

    key: str = Field(default_factory=lambda: secrets.token_hex(8), pattern=r"^[0-9a-f]{16}$")
    began: float = Field(default_factory=time.time, ge=0, le=2**34)
    trial: bool = False
    """Whether the editor started it."""
    hosted: bool = False
    """Whether others could join it."""


class CameraPose(BaseModel, frozen=True):
    """Where the camera was and how it was set, as `Camera.look` takes it."""

    target: tuple[FiniteFloat, FiniteFloat, FiniteFloat]
    yaw: FiniteFloat
    pitch: FiniteFloat
    span: float = Field(ge=0, le=MAX_SPAN)
    perspective: bool


class SavedView(BaseModel, frozen=True):
    """One player's camera, bookmarks and control groups."""

    player: int
    camera: CameraPose
    groups: dict[str, list[EntityId]]
    bookmarks: dict[str, CameraPose] = Field(default_factory=dict)

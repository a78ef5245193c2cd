"""All that the stock computer player carries from turn to turn. A save's copy is checked against it."""

from typing import Annotated

from pydantic import BaseModel, Field

Number = Annotated[float, Field(ge=-1e12, le=1e12, allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, le=1e12, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Spot = tuple[Number, Number]


class Memory(BaseModel):
    """Times are in seconds from the start of the match."""

    start: Spot | None = None
    """Where it began. Driving distances are measured from here."""
    visited: list[Number] = []
    """When each of the map's lookouts was last seen, or had a unit sent to it; negative for never."""
    enemy_army: dict[str, Amount] = {}
    """The worth of each armed kind that it has seen, fading with time."""
    taste: dict[str, Annotated[float, Field(ge=-1, le=1)]] = {}
    """Its leaning towards each kind in this match."""
    postponed: dict[str, Number] = {}
    """When to try again what could not be done."""
    scout: Count = 0
    scout_again_at: Number = 0
    waves: Count = 0
    wave_left_at: Number = 0
    wave_last_id: Count = 0
    """The wave is every fighter with this `serial` or an earlier one. 0 while none is out."""
    wave_goal: Spot | None = None
    wave_stalled: Count = 0
    """The turns for which the wave has stood short of its goal."""

"""All that the stock computer player carries from turn to turn. A save's copy is checked against it."""

from typing import Annotated

from pydantic import BaseModel, Field

Number = Annotated[float, Field(ge=-1e12, le=1e12, allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, le=1e15, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Spot = tuple[Number, Number]


class Detachment(BaseModel):
    """Some units on an errand of their own."""

    members: list[Count]
    goal: Spot
    until: Number
    """When it stops waiting for them to get there, or aboard."""
    carrier: Count = 0
    """The transport that is to take them."""
    under_way: bool = True


class Memory(BaseModel):
    """Times are in seconds from the start of the match."""

    start: Spot | None = None
    """Where it began. Driving distances are measured from here."""
    beat: Count = 0
    """Which turn of its round comes next."""
    in_contact: bool = False
    postponed: dict[str, Number] = {}
    """When to try again what could not be done."""
    taste: dict[str, Annotated[float, Field(ge=-1, le=1)]] = {}
    """Its leaning towards each kind and upgrade in this match."""

    visited: list[Number] = []
    """When each of the map's lookouts was last seen, or had a unit sent to it; negative for never."""
    scout: Count = 0
    scout_again_at: Number = 0
    enemy_army: dict[str, Amount] = {}
    """The worth of each armed kind that it has seen, fading with time."""
    enemy_strength: Amount = 0
    """The worth of the fighters that it has seen, less what it has destroyed since."""
    kills: Count = 0
    wounds: Amount = 0
    """The health that its entities lacked at the last look."""
    fears_cloaks: bool = False

    mustered: Count = 0
    """How many stood in the ranks when it last drew them up."""
    waves: Count = 0
    wave_left_at: Number = 0
    wave_last_id: Count = 0
    """The wave is every soldier with this `serial` or an earlier one. 0 while none is out."""
    wave_goal: Spot | None = None
    wave_stalled: Count = 0
    """The turns for which the wave has stood short of its goal."""
    flank: Detachment | None = None
    raid: Detachment | None = None

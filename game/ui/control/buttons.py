"""What a button of the command card holds, and how products and abilities get their keys."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind
from game.content.rules.technology import Upgrade
from game.ui.graphics.effect_symbols import Icon
from game.ui.input.events import Modifiers

BATCH = 5
"""How many a Shift click trains."""
ABILITY = "use."
"""It begins the name of an ability's button, since a kind may have the same name."""
Offer = Kind | Upgrade | Ability


@dataclass(frozen=True, eq=False)
class CardButton:
    """An order, a stance, a product or an ability."""

    name: str
    title: str
    icon: Icon
    description: str
    use: Callable[[Modifiers], object]
    key: str = ""
    """As a player reads it."""
    offer: Offer | None = None
    refusal: str | None = None
    active: bool = False
    wait: tuple[float, float] = (0, 0)
    """The seconds until it is ready, and their share of the whole cooldown."""
    ready: int = 0
    """How many of the selected could use it now, if several have it."""
    autocast: bool | None = None
    toggle_autocast: Callable[[], object] | None = None


def hotkeys(offers: Mapping[str, Offer], free: list[str]) -> dict[str, str]:
    """The key that each asks for; or else its initial, a letter of its title, or any that is `free`."""
    keys: dict[str, str] = {}
    # An ability that asks for no key leaves the products theirs.
    turns = [(choice, name) for choice in range(4) for name in offers]
    for choice, name in sorted(turns, key=lambda it: it[0] > 0 and isinstance(offers[it[1]], Ability)):
        title = offers[name].title.casefold()
        candidates = ([offers[name].hotkey], title[:1], title, free)[choice]
        spare = (each for each in candidates if each in free and each not in keys.values())
        if name not in keys and (key := next(spare, None)):
            keys[name] = key
    return keys

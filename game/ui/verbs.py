"""The orders that a player can give, read from the simulation's table, and how each looks and sounds."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Literal

from game.geometry.arrays import Mask
from game.sim.commands import GroundOrder, PlayerCommand, Sell, SetRally, TargetOrder, UnitCommand, Unload
from game.sim.commands.execution import COMMANDS
from game.sim.state.entities import Order
from game.sim.state.stats import Stats
from game.ui.graphics.symbols import SYMBOLS
from game.ui.widgets import theme

if TYPE_CHECKING:
    from game.render.canvas import Colour

Aim = Literal["nothing", "ground", "entity", "place", "rally", "selection"]
PLAIN_SYMBOLS: dict[Aim, str] = {"nothing": "ring", "ground": "move", "place": "move", "entity": "select"}
"""For a verb that has no symbol of its own name."""
STYLES: dict[str, dict[str, Any]] = {
    "stop": {"colour": theme.TEXT},
    "hold": {"colour": theme.TEXT},
    "move": {"colour": theme.GOOD},
    "attack_move": {"colour": theme.BAD, "sound": "attack_order"},
    "attack": {"colour": theme.BAD, "sound": "attack_order"},
    "attack_ground": {"aim": "place", "colour": theme.BAD, "sound": "attack_order"},
    "patrol": {"colour": theme.WARNING},
    "repair": {"colour": theme.WARNING, "implied": True},
}
"""Where a verb departs from the defaults of `Verb`. None needs an entry."""


@dataclass(frozen=True, slots=True)
class Verb:
    """A command that a button, a key or a click gives to the selection."""

    name: str
    """Also that of its action, its button and its cursor."""
    command: Callable[..., PlayerCommand]
    aim: Aim
    able_kinds: Callable[[Stats], Mask]
    title: str
    """With one, it has a button on the command card and an action to bind."""
    description: str
    colour: "Colour" = theme.ACCENT
    sound: str = "order"
    order: Order | None = None
    implied: bool = False
    """Whether a right click on an entity may mean it. So it is for each that has no button."""

    @property
    def symbol(self) -> str:
        return self.name if self.name in SYMBOLS else PLAIN_SYMBOLS[self.aim]

    @property
    def ground_colour(self) -> "Colour":
        """For its markers and routes."""
        return theme.MARKER if self.colour == theme.GOOD else self.colour


RALLY = Verb(
    "rally",
    SetRally,
    "rally",
    lambda stats: stats.trains,
    "Rally",
    "Choose where new units go, or a unit to follow. Or {order} it. Shift adds more stops.",
    theme.GOOD,
)
SELL = Verb(
    "sell",
    Sell,
    "selection",
    lambda stats: stats.building,
    "Sell",
    "Then {select} the building to confirm. Its queue is refunded too.",
    theme.WARNING,
)
"""It is aimed like an order, so that no key or button loses a building by itself, however often it is hit."""
UNLOAD_AT = Verb(
    "unload_at",
    Unload,
    "place",
    lambda stats: stats.carries & stats.drives,
    "Drop at",
    "Take the passengers to a place, and let them out there.",
    order=Order.UNLOAD,
)


def read_verbs() -> dict[str, Verb]:
    verbs = []
    for command in COMMANDS.values():
        if issubclass(command, UnitCommand) and (aim := _aim_of(command)):
            verb = Verb(
                command.verb(),
                command,
                aim,
                command.able_kinds,
                command.title,
                command.description,
                order=command.order,
                implied=aim == "entity" and not command.title,
            )
            verbs.append(replace(verb, **STYLES.get(verb.name, {})))
    return {verb.name: verb for verb in (*verbs, UNLOAD_AT, RALLY, SELL)}


def _aim_of(command: type[UnitCommand]) -> Aim | None:
    """None for one that needs more than a click can say, such as the kind to build."""
    aims: dict[type[UnitCommand], Aim] = {
        GroundOrder: "ground",
        TargetOrder: "entity",
        UnitCommand: "nothing",
    }
    base = next(each for each in aims if issubclass(command, each))
    needed = {field.name for field in fields(command) if not hasattr(command, field.name)}
    return aims[base] if needed <= {field.name for field in fields(base)} else None


VERBS = read_verbs()

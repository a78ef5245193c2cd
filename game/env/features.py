"""What each place in an observation's arrays holds. The members serve as indices."""

from enum import IntEnum, auto


class _FromZero(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Feature(_FromZero):
    """The columns of "entities". Those from ORDER on are 0 for other sides."""

    PRESENT = auto()
    OWN = auto()
    ALLY = auto()
    ENEMY = auto()
    REMEMBERED = auto()
    KIND = auto()
    X = auto()
    Y = auto()
    EAST = auto()
    NORTH = auto()
    HEALTH = auto()
    HIT_POINTS = auto()
    SHIELD = auto()
    PROGRESS = auto()
    CARGO = auto()
    RANK = auto()
    CLOAKED = auto()
    STATUS = auto()
    ORDER = auto()
    GOAL_X = auto()
    GOAL_Y = auto()
    TARGET = auto()
    STANCE = auto()
    RELOADING = auto()
    QUEUED = auto()
    SEATS_USED = auto()


class MapLayer(_FromZero):
    """The layers of "map"."""

    HEIGHT = auto()
    BLOCKED = auto()
    WATER = auto()
    BUILDABLE = auto()
    SIGHT = auto()
    OCCUPIED = auto()
    OWN = auto()
    ALLIES = auto()
    ENEMIES = auto()
    RESOURCES = auto()


class Total(_FromZero):
    """The items of "player". One for each of the rules' upgrades follows them."""

    SECONDS = auto()
    CREDITS = auto()
    SUPPLY_USED = auto()
    SUPPLY_CAP = auto()

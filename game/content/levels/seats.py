"""Who sits where in one match, and as which faction."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from game.content.files.documents import Document
from game.content.levels.level import ColourName, Level, Player
from game.content.problems import Problem, quoted, suggest
from game.content.rules.ruleset import Rules

ALL_SEATS = 0
COLOUR_NAMES: tuple[ColourName, ...] = get_args(ColourName)


def seated(
    own: Sequence[Player], replaced: Sequence[Player] | None, factions: Mapping[int, str]
) -> list[Player]:
    """A level's players, with the `players` and `factions` of `Overrides` applied."""
    players = []
    for number, seat in enumerate(own if replaced is None else replaced, 1):
        written = own[number - 1] if number <= len(own) else seat
        faction = factions.get(number, factions.get(ALL_SEATS, seat.faction or written.faction))
        players.append(seat.model_copy(update={"start": seat.start or written.start, "faction": faction}))
    return players


def colour_names(chosen: Sequence[ColourName | None]) -> list[ColourName]:
    """A colour for every possible seat, given those that the first seats have chosen."""
    padded = [*chosen, *[None] * (len(COLOUR_NAMES) - len(chosen))]
    kept = [name or (None if own in chosen else own) for name, own in zip(padded, COLOUR_NAMES, strict=False)]
    free = (name for name in COLOUR_NAMES if name not in kept)
    return [name or next(free) for name in kept]


def faction_of(level: Level, rules: Rules, player: int) -> str | None:
    """The one that the seat names, or else the default for a start place, or that of a hand-placed base."""
    seat = level.players[player - 1]
    if seat.faction is not None or seat.start is not None:
        return seat.faction or rules.default_faction
    main = _main_kind(level, rules, player)
    return rules.kinds[main].faction if main else None


def seen_by_others(level: Level, rules: Rules, player: int) -> Player:
    """A seat as its enemies know it under fog: with its faction, but not its credits or its start."""
    hidden = {"credits": 0, "start": None, "faction": faction_of(level, rules, player)}
    return level.players[player - 1].model_copy(update=hidden)


def faction_problems(
    level: Level, rules: Rules, document: Document, asked: Mapping[int, str]
) -> Iterator[Problem]:
    """Factions that are unknown, or that a seat can't take. `asked` are those of the overrides."""
    if not document.whole("factions", "players", "rules"):
        return
    for number in sorted(asked.keys() - range(len(level.players) + 1)):
        yield Problem(document.label, f"it has no seat {number}: its seats are 1 to {len(level.players)}.")
    for number, seat in enumerate(level.players, 1):
        path = ("players", number - 1)
        if seat.faction is None:
            if seat.start is not None and not rules.factions:
                fix = "Add a [factions.NAME] table with `starts_with`, or place a base by hand."
                yield document.problem((*path, "start"), "the rules have no faction to start here.", fix)
        elif seat.faction not in rules.factions:
            cause, fix = (
                f"no faction is called {quoted(seat.faction)}.",
                suggest(seat.faction, rules.factions),
            )
            if seat.faction in asked.values():
                yield Problem(document.label, cause, fix=fix)
            else:
                yield document.problem((*path, "faction"), cause, fix)
        elif seat.start is None and (main := _main_kind(level, rules, number)):
            # Rules that were written before there were factions name none.
            its_own = rules.kinds[main].faction or rules.default_faction
            if its_own == seat.faction or main in rules.factions[seat.faction].starts_with:
                continue
            cause = (
                f"player {number} can't play as {quoted(seat.faction)}: the seat has no start place, "
                f"and its {main} is placed by hand."
            )
            yield document.problem((*path, "faction"), cause, "Give it a `start` in place of that base.")


def _main_kind(level: Level, rules: Rules, player: int) -> str | None:
    """That of the player's first vital building, or else first building, or else first unit."""
    owned = [each.kind for each in level.entities if each.player == player and each.kind in rules.kinds]
    return min(owned, key=lambda name: (not rules.kinds[name].vital, rules.kinds[name].mobile), default=None)

"""What a set-up or a lobby has chosen for each seat, and the file that keeps a set-up between runs."""

import hashlib
import random
from collections.abc import Sequence
from functools import cached_property

from pydantic import Field

from game.content.files.documents import Spec
from game.content.files.remembered import Remembered
from game.content.generator.random_map import RandomMap
from game.content.levels.level import ColourName, Player
from game.content.levels.scenario import Overrides, Scenario
from game.content.levels.seats import colour_names, faction_of
from game.content.problems import UserError

CHOICES_FILE = "skirmish.json"


class SeatChoice(Spec):
    player: Player
    place: int | None = None
    """An index into the scenario's `start_places`; None draws one."""
    random_faction: bool = False
    closed: bool = False


class SetUpChoices(Remembered):
    file_name = CHOICES_FILE

    level: str = ""
    random_map: RandomMap = RandomMap()
    seats: dict[str, list[SeatChoice]] = Field(default_factory=dict)
    """By `Seating.key`."""
    faction: str | None = None
    """The person's last, for maps whose seats they have not changed. So is `colour`."""
    colour: ColourName | None = None


class Seating:
    """One level's seats: what may be changed, and what has been."""

    def __init__(self, name: str, scenario: Scenario, choices: SetUpChoices, shared: bool = False) -> None:
        """`shared` lets any number of people take seats."""
        self._shared = shared
        self._name, self.scenario, level = name, scenario, scenario.level
        owners = {each.player for each in level.hand_placed}
        with_starts = [index for index, seat in enumerate(level.players) if seat.start]
        self.places = {index: place for place, index in enumerate(with_starts) if index + 1 not in owners}
        """Each seat that may move, with its own place. One that owns more than its start would leave that."""
        self.may_close = len(self.places) == len(level.players) > 2 and not level.triggers
        colours = colour_names([seat.colour for seat in level.players])
        self.seats = [
            SeatChoice(
                player=seat.model_copy(
                    update={"colour": colour, "faction": faction_of(level, scenario.rules, index + 1)}
                ),
                place=with_starts.index(index) if seat.start else None,
                random_faction=bool(seat.start) and seat.control != "human" and seat.faction is None,
            )
            for index, (seat, colour) in enumerate(zip(level.players, colours, strict=False))
        ]
        if self.fit(stored := choices.seats.get(self.key, [])):
            self.seats = list(stored)
        elif (own := self.person) is not None:
            if choices.colour:
                self.change(own, colour=choices.colour)
            if choices.faction in scenario.rules.factions and level.players[own].start:
                self.change(own, faction=choices.faction)

    @cached_property
    def key(self) -> str:
        """It changes with the level's own players, so that an edit to those is never hidden."""
        players = [
            it.model_dump(exclude={"start"}, exclude_defaults=True) for it in self.scenario.level.players
        ]
        starts = [bool(it.start) for it in self.scenario.level.players]
        digest = hashlib.sha256(repr((players, starts, self.places, self.may_close)).encode())
        return f"{self._name} {digest.hexdigest()[:12]}"

    @property
    def person(self) -> int | None:
        """The index of the seat of the person at the window."""
        seats = enumerate(self.seats)
        return next((index for index, it in seats if it.player.control == "human" and not it.closed), None)

    def change(self, index: int, **keys: object) -> None:
        """Set keys of a seat or of its player. Whoever had that colour, place or person gets this seat's."""
        for key, value in keys.items():
            if (
                key == "colour"
                or (key == "place" and value is not None)
                or ((key, value) == ("control", "human") and not self._shared)
            ):
                for other in range(len(self.seats)):
                    if self._get(other, key) == value:
                        self._set(other, key, self._get(index, key))
            self._set(index, key, value)

    def overrides(self, luck: random.Random) -> Overrides:
        """With every random choice drawn. Raises `UserError` if there is nobody to fight."""
        scenario, seated = self.scenario, [(i, it) for i, it in enumerate(self.seats) if not it.closed]
        sides = {seat.player.team or -index for index, seat in seated}
        together = self._shared and scenario.level.victory != "hq"
        if len(sides) < min(2, len(self.seats)) and not together:
            cause = "Everyone is on one team" if len(seated) > 1 else "Too many seats are closed"
            raise UserError(f"{cause}, so there is nobody to fight.")
        free = sorted(set(self.places.values()) - {seat.place for _, seat in seated})
        luck.shuffle(free)
        players = []
        for index, seat in seated:
            drawn: dict[str, object] = {"start": None}
            if index in self.places:
                drawn["start"] = list(scenario.start_places[free.pop() if seat.place is None else seat.place])
            if seat.random_faction:
                drawn["faction"] = luck.choice(list(scenario.rules.factions))
            elif not scenario.level.players[index].start:
                drawn["faction"] = None
            players.append(seat.player.model_copy(update=drawn))
        return Overrides(players=players)

    def fit(self, seats: Sequence[SeatChoice]) -> bool:
        """Whether choices from elsewhere are ones that could be made now."""
        places = [seat.place for seat in seats if seat.place is not None]
        return (
            len(seats) == len(self.seats)
            and len(set(places)) == len(places)
            and len({seat.player.colour for seat in seats} - {None}) == len(seats)
            and all(self._fits(index, seat) for index, seat in enumerate(seats))
        )

    def _fits(self, index: int, seat: SeatChoice) -> bool:
        own = self.seats[index]
        places = (None, *self.places.values()) if index in self.places else (own.place,)
        if own.player.start:
            faction_fits = seat.player.faction in self.scenario.rules.factions
        else:
            faction_fits = seat.player.faction == own.player.faction and not seat.random_faction
        return faction_fits and seat.place in places and (self.may_close or not seat.closed)

    def _get(self, index: int, key: str) -> object:
        seat = self.seats[index]
        return getattr(seat if key in SeatChoice.model_fields else seat.player, key)

    def _set(self, index: int, key: str, value: object) -> None:
        seat = self.seats[index]
        if key not in SeatChoice.model_fields:
            key, value = "player", seat.player.model_copy(update={key: value})
        self.seats[index] = seat.model_copy(update={key: value})

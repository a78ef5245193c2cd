"""What is to be played, and who sits where, until the match starts."""

import random
import secrets
from dataclasses import replace
from pathlib import Path

from game.content.levels.scenario import Scenario, read_scenario
from game.content.problems import UserError
from game.match.match import Match
from game.match.seat_choices import SeatChoice, Seating, SetUpChoices
from game.match.storage.identity import MatchId
from game.net.members import Member
from game.net.messages import LobbySeats, SeatRequest
from game.net.scenarios import shared_files

SEED_BITS = 62
"""Under fog, ids are hashes of the seed and of each entity's birth. So nobody must be able to guess it."""


class Lobby:
    def __init__(self, played: Scenario | Match, loaded_from: Path | None = None) -> None:
        """Raises `ContentError` for a level that is too large to send."""
        self.saved, self.loaded_from = played if isinstance(played, Match) else None, loaded_from
        self._scenario = played.world.scenario if isinstance(played, Match) else played
        self.seating = Seating("", self._scenario, SetUpChoices(), shared=True)
        self.files = shared_files(self._scenario)
        if self.saved:
            self.seating.seats = [
                each.model_copy(
                    update={
                        "random_faction": False,
                        "place": None if index in self.seating.places else each.place,
                    }
                )
                for index, each in enumerate(self.seating.seats)
            ]

    @property
    def map(self) -> Scenario:
        """What everyone may see of the level before it is known who sits where."""
        level = self._scenario.level
        players = [self._public(each).player for each in self.seating.seats]
        shown = {"players": players, "entities": [] if level.fog else level.hand_placed}
        return replace(self._scenario, level=level.model_copy(update=shown))

    @property
    def open_seats(self) -> list[int]:
        """Those for people, taken or not."""
        return [
            index
            for index, each in enumerate(self.seating.seats)
            if each.player.control == "human" and not each.closed
            if not (self.saved and self.saved.world.players.defeated[index + 1])
        ]

    def open_every_seat(self) -> None:
        """Of a skirmish map, whose own seats are for one person against the computer."""
        level = self._scenario.level
        for index, seat in enumerate(level.players if level.victory == "hq" and not level.triggers else ()):
            if seat.control != "none":
                self.seating.change(index, control="human", random_faction=False)

    def public_seats(self) -> LobbySeats:
        seating = self.seating
        return LobbySeats(
            seats=[self._public(each) for each in seating.seats],
            places=seating.places,
            may_close=seating.may_close,
            saved_tick=self.saved.world.tick if self.saved else None,
        )

    def change(self, index: int, keys: dict[str, object]) -> None:
        """Raises `UserError`, with nothing changed."""
        seating, before = self.seating, list(self.seating.seats)
        if self.saved:
            raise UserError("The seats of a saved match can't be changed.")
        seating.change(index, **keys)
        changed, seating.seats = seating.seats, before
        if not seating.fit(changed):
            raise UserError("That seat has no such choice.")
        seating.seats = changed

    def grant(self, index: int, request: SeatRequest, taken: set[int]) -> None:
        """A guest can't take a colour or a start from another person."""
        keys = request.model_dump(exclude_unset=True)
        for other in (self.seating.seats[each] for each in taken - {index}):
            if keys.get("colour") == other.player.colour:
                raise UserError("Someone else has that colour.")
            if other.place is not None and keys.get("place") == other.place:
                raise UserError("Someone else has that start.")
        self.change(index, keys)

    def begin(self, members: list[Member]) -> Match:
        """Gives each member its seat in the match, where closed ones don't count. Raises `UserError`."""
        if self.saved:
            return _reseeded(self.saved)
        scenario, seats = self._scenario, self.seating.seats
        kept = [index for index, each in enumerate(seats) if not each.closed]
        names = {each.seat: each.name for each in members}
        overrides = self.seating.overrides(random.SystemRandom())
        players = [
            each.model_copy(update={"name": names.get(index, each.name)})
            for index, each in zip(kept, overrides.players or (), strict=True)
        ]
        overrides = scenario.overrides.model_copy(update={"players": players, "factions": {}})
        seated = read_scenario(scenario.file_name, scenario.folder, scenario.assets, overrides)
        match = Match.start(seated, secrets.randbits(SEED_BITS))
        match.id = MatchId(hosted=True)
        for member in members:
            member.seat = None if member.seat is None else kept.index(member.seat)
        return match

    def _public(self, seat: SeatChoice) -> SeatChoice:
        """A saved match's seats hold the starts that were drawn for them."""
        places, player = self._scenario.start_places, seat.player
        start = list(places[0]) if player.start and places else None
        return seat.model_copy(update={"player": player.model_copy(update={"start": start})})


def _reseeded(saved: Match) -> Match:
    """One that was begun alone has a seed that can be guessed."""
    saved.world.clock.seed[0] = secrets.randbits(SEED_BITS)
    match = Match.resume(saved.world.scenario, saved.keyframe())
    match.id = saved.id.model_copy(update={"hosted": True})
    return match

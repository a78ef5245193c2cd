"""Translates between what a test holds (`Entity` handles, names, numbers) and the match's ids and rows."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.geometry.arrays import Ints
from game.match.match import Match
from game.sim.state.world import World
from game.testing.entity import DeadEntityError, Entity, dead_entity_error, entity_at
from game.testing.event_log import EventLog

Units = Entity | Iterable[Entity] | Ints
"""An array holds ids, as an observation's `id` column does."""


class MatchHandle:
    """The match of one `Playtest`, which its parts share. Each check raises with what to do instead."""

    def __init__(self, match: Match) -> None:
        self.follow(match)

    def follow(self, match: Match) -> None:
        """Go over to another match, as when the menus load one. Entities keep their handles."""
        self.match, self.event_log = match, EventLog(match)

    def copy(self) -> "MatchHandle":
        """On a copy of the match, with its past but without its bots."""
        twin = MatchHandle(self.match.copy())
        twin.event_log.take_over(self.event_log)
        return twin

    def world(self) -> World:
        return self.match.world

    def entities_at(self, rows: Ints) -> list[Entity]:
        return [entity_at(self.world, row) for row in rows.tolist()]

    def living(self, ids: Sequence[int] | Ints) -> list[Entity]:
        """The dead are left out."""
        return self.entities_at(self.world().entities.living_rows(ids))

    def ids(self, units: Units) -> tuple[int, ...]:
        """The ids of entities, which must be alive and of this game."""
        if isinstance(units, np.ndarray | np.integer) and units.dtype.kind in "iu":
            return self._require_living(np.ravel(units))
        listed = [units] if isinstance(units, Entity) or not isinstance(units, Iterable) else list(units)
        for each in listed:
            if not isinstance(each, Entity):
                raise TypeError(
                    f"{each!r} is not an entity. Use what `spawn`, `entity` or `entities` returns."
                )
            if each._world != self.world:
                raise ValueError(f"{each!r} belongs to another Playtest. Here it is `entity({each.id})`.")
        ids = tuple(each.id for each in listed)
        if len(gone := np.flatnonzero(self.world().entities.rows_of(ids) < 0)):
            raise dead_entity_error(listed[gone[0]])
        return ids

    def id(self, entity: Entity) -> int:
        return self.ids(entity if isinstance(entity, np.integer) else [entity])[0]

    def _require_living(self, ids: Ints) -> tuple[int, ...]:
        if len(gone := ids[~np.isin(ids, self.world().entities.id)]):
            raise DeadEntityError(f"No living entity has the id {gone[0]}.")
        return tuple(ids.tolist())

    def kind(self, name: str) -> str:
        """A kind's name as the rules spell it."""
        kinds = self.world().rules.kinds
        if fold_name(name) not in kinds:
            raise ValueError(f'No kind is called "{name}". {suggest(name, kinds)}')
        return fold_name(name)

    def player(self, number: int) -> int:
        count = len(self.world().players)
        if number not in range(count):
            raise ValueError(f"There is no player {number!r}. This level has 1 to {count - 1}.")
        return int(number)

"""What a test can ask of its match. No question changes anything."""

from collections.abc import Iterable

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.geometry.arrays import Floats, Ints, Point
from game.geometry.heightfield import ground_at, on_ground
from game.match.match import Match
from game.sim.observation import Sight
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing.entity import Entity, dead, place
from game.testing.event_log import Event, EventLog

Units = Entity | Iterable[Entity]
REPORTED_ENTITIES = 12


class Questions:
    def __init__(self, match: Match) -> None:
        self._follow(match)

    @property
    def world(self) -> World:
        """The simulation's own arrays. Changing them would break the replay."""
        return self.match.world

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def over(self) -> bool:
        return bool(self.world.clock.over[0])

    @property
    def winner(self) -> int | None:
        """The first player of the winning side; None before the end, and when nobody has won."""
        return next(iter(np.flatnonzero(self.world.players.won).tolist()), None)

    def entities(self, kind: str | None = None, player: int | None = None) -> list[Entity]:
        """The living ones, oldest first."""
        entities = self.world.entities
        wanted = np.ones(len(entities), bool) if player is None else entities.player == player
        if kind is not None:
            wanted &= entities.kind == self.world.rules.index(self._kind(kind))
        return self._handles(np.flatnonzero(wanted))

    def entity(self, id_or_name: int | str) -> Entity:
        entities, fix = self.world.entities, "`entities()` lists those there are."
        if isinstance(id_or_name, str):
            named, name = self.world.scenario.level.named_entities(), fold_name(id_or_name)
            found = np.isin(entities.name, named.get(name, []))
            fix = "It is dead." if name in named else suggest(id_or_name, named) or fix
        else:
            found = entities.id == id_or_name
        if not found.any():
            raise LookupError(f"No living entity is {id_or_name!r}. {fix}")
        return self._handles(np.flatnonzero(found)[:1])[0]

    def positions(self, entities: Units) -> Floats:
        """(n, 3)."""
        rows = self.world.entities.rows_of(self._ids(entities))
        return on_ground(self.world.terrain.heights, self.world.entities.position[rows])

    def credits(self, player: int) -> float:
        return float(self.world.players.credits[self._player(player)])

    def supply(self, player: int) -> tuple[int, int]:
        """What is used, and the cap."""
        observation = self.match.observe(self._player(player))
        return observation.supply_used, observation.supply_cap

    def height_at(self, x: float, y: float) -> float:
        return ground_at(self.world.terrain.heights, *place((x, y)))[0]

    def sees(self, player: int, entity_or_point: Entity | Point) -> bool:
        """Whether it is in sight now. What is only remembered is not."""
        observation = self.match.observe(self._player(player))
        if isinstance(entity_or_point, Entity):
            rows = observation.entities.living_rows(self._ids(entity_or_point))
            return bool((~observation.entities.remembered[rows]).any())
        (x, y), (width, depth) = place(entity_or_point), self.world.terrain.size
        if not (0 <= x < width and 0 <= y < depth):
            return False
        return observation.sight is None or bool(observation.sight[int(y), int(x)] == Sight.VISIBLE)

    def objectives(self, player: int = 1) -> dict[str, str]:
        """Each one's text, and "open", "done" or "failed"."""
        return {each.text: each.status for each in self.match.observe(self._player(player)).objectives}

    def events(self, what: str | None = None, since: int = 0) -> list[Event]:
        """What happened on the ticks after `since`, in order. A command's events fall on the next tick."""
        sorts = {each.name.lower(): each for each in EventType}
        if what is not None and what not in sorts:
            raise ValueError(f'No event is called "{what}". {suggest(what, sorts)}')
        return self._event_log.since(since, [sorts[what]] if what else sorts.values())

    def state_hash(self) -> str:
        return self.world.state_hash()

    def summary(self) -> str:
        """What the players' entities are doing. Those that the test has given orders come first."""
        entities = self.world.entities
        rows = np.flatnonzero(entities.player > 0)
        by_bot = np.isin(entities.player[rows], list(self.match.bots))
        standing = ~self.world.stats.mobile[entities.kind[rows]]
        rows = rows[np.lexsort((standing, entities.order[rows] == 0, by_bot))]
        lines = [f"  {repr(each)[1:-1]}" for each in self._handles(rows[:REPORTED_ENTITIES])]
        if len(rows) > REPORTED_ENTITIES:
            lines.append(f"  and {len(rows) - REPORTED_ENTITIES} more")
        heading = f"At tick {self.tick} ({self.seconds:g} s){', with the match over' if self.over else ''}:"
        return "\n".join([heading, *(lines or ["  no player has anything left"])])

    def _follow(self, match: Match) -> None:
        self.match, self._event_log = match, EventLog(match)

    def _current_world(self) -> World:
        return self.match.world

    def _handles(self, rows: Ints) -> list[Entity]:
        entities, names, world = self.world.entities, self.world.rules.names, self._current_world
        columns = (each[rows].tolist() for each in (entities.id, entities.kind, entities.player))
        return [Entity(world, id_, names[kind], player) for id_, kind, player in zip(*columns, strict=True)]

    def _ids(self, units: Units) -> tuple[int, ...]:
        """Of living entities of this game."""
        listed = [units] if isinstance(units, Entity) or not isinstance(units, Iterable) else list(units)
        world = self._current_world
        for each in listed:
            if not isinstance(each, Entity):
                raise TypeError(
                    f"{each!r} is not an entity. Use what `spawn`, `entity` or `entities` returns."
                )
            if each._world != world:
                raise ValueError(f"{each!r} belongs to another Playtest. Here it is `entity({each.id})`.")
        ids = tuple(each.id for each in listed)
        if len(gone := np.flatnonzero(self.world.entities.rows_of(ids) < 0)):
            raise dead(listed[gone[0]])
        return ids

    def _kind(self, name: str) -> str:
        if fold_name(name) not in self.world.rules.kinds:
            raise ValueError(f'No kind is called "{name}". {suggest(name, self.world.rules.kinds)}')
        return fold_name(name)

    def _player(self, number: int) -> int:
        if number not in range(len(self.world.players)):
            raise ValueError(
                f"There is no player {number!r}. This level has 1 to {len(self.world.players) - 1}."
            )
        return int(number)

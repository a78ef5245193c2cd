"""The members of `Playtest` that ask about the match."""

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.geometry.arrays import Floats, Point
from game.geometry.heightfield import ground_at, on_ground
from game.match.match import Match
from game.sim.missions.messages import variables_of
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing.entity import Entity, as_point
from game.testing.event_log import Event
from game.testing.handles import MatchHandle, Units
from game.testing.queries import find_entities, find_entity, in_sight, summary, winner


class PlaytestQuestions:
    """None of them changes anything."""

    _handle: MatchHandle

    @property
    def match(self) -> Match:
        return self._handle.match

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
        return winner(self.world)

    def entities(
        self, kind: str | None = None, player: int | None = None, name: str | None = None
    ) -> list[Entity]:
        """The living ones, oldest first. `kind` takes in the kinds that are based on it.

        `name` is one that the level gives to entities, or to a group that a trigger spawns.
        """
        return find_entities(self._handle, kind, player, name)

    def entity(self, id_or_name: int | str) -> Entity:
        """Of several with one name, the oldest."""
        return find_entity(self._handle, id_or_name)

    def positions(self, entities: Units) -> Floats:
        """(n, 3)."""
        rows = self.world.entities.rows_of(self._handle.ids(entities))
        return on_ground(self.world.terrain.heights, self.world.entities.position[rows])

    def credits(self, player: int) -> float:
        return float(self.world.players.credits[self._handle.player(player)])

    def supply(self, player: int) -> tuple[int, int]:
        """What is used, and the cap."""
        observation = self.match.observe(self._handle.player(player))
        return observation.supply_used, observation.supply_cap

    def height_at(self, x: float, y: float) -> float:
        return ground_at(self.world.terrain.heights, *as_point((x, y)))[0]

    def sees(self, player: int, entity_or_point: Entity | Point) -> bool:
        """Whether it is in sight now. What is only remembered is not."""
        return in_sight(self._handle, player, entity_or_point)

    def objectives(self, player: int = 1) -> dict[str, str]:
        """Each one's text, and "open", "done" or "failed"."""
        return {each.text: each.status for each in self.match.observe(self._handle.player(player)).objectives}

    def variable(self, name: str) -> float:
        """One of the level's: True or False, a whole number where it is one, or else a float."""
        values = variables_of(self.world)
        if fold_name(name) not in values:
            raise LookupError(
                f"No variable is called {name!r}. {suggest(name, values) or 'The level has none.'}"
            )
        return values[fold_name(name)]

    def events(self, what: str | None = None, since: int = 0) -> list[Event]:
        """What happened on the ticks after `since`, in order. A command's events fall on the next tick."""
        return self._handle.event_log.since(since, what)

    def state_hash(self) -> str:
        return self.world.state_hash()

    def summary(self) -> str:
        """What the players' entities are doing. Those that the test has given orders come first."""
        return summary(self._handle)

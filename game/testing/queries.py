"""Looks things up in a test's match. Nothing here changes it."""

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.geometry.arrays import Floats, Mask, Point
from game.geometry.heightfield import ground_at, on_ground
from game.match.match import Match
from game.sim.missions.finding import has_existed, named
from game.sim.missions.messages import variables_of
from game.sim.missions.script import Script
from game.sim.observation import Sight
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing.entity import Entity, as_point
from game.testing.event_log import Event
from game.testing.handles import MatchHandle, Units

SUMMARISED_ENTITIES = 12


def winner(world: World) -> int | None:
    return next(iter(np.flatnonzero(world.players.won).tolist()), None)


def _find_entities(
    handle: MatchHandle, kind: str | None, player: int | None, name: str | None
) -> list[Entity]:
    world = handle.world()
    wanted = np.ones(len(world.entities), bool) if player is None else world.entities.player == player
    if kind is not None:
        wanted &= world.stats.counts_as(handle.kind(kind))[world.entities.kind]
    if name is not None:
        wanted &= _named(world, name)
    return handle.entities_at(np.flatnonzero(wanted))


def _find_entity(handle: MatchHandle, id_or_name: int | str) -> Entity:
    world, fix = handle.world(), "`entities()` lists those there are."
    if isinstance(id_or_name, str):
        found = _named(world, id_or_name)
        fix = "It is dead." if has_existed(world, fold_name(id_or_name)) else "It has not been spawned yet."
    else:
        found = world.entities.id == id_or_name
    if not found.any():
        raise LookupError(f"No living entity is {id_or_name!r}. {fix}")
    return handle.entities_at(np.flatnonzero(found)[:1])[0]


def _named(world: World, name: str) -> Mask:
    """The entities of a name or a group. A name that the level never uses is taken for a slip."""
    known = [*world.scenario.level.named_entities(), *world.derived(Script).groups]
    if fold_name(name) not in known:
        fix = suggest(name, known) or "`entities()` lists those there are."
        raise LookupError(f"No entity or group is called {name!r}. {fix}")
    return named(world, fold_name(name))


def _in_sight(handle: MatchHandle, player: int, entity_or_point: Entity | Point) -> bool:
    observation = handle.match.observe(handle.player(player))
    if isinstance(entity_or_point, Entity):
        rows = observation.entities.living_rows(handle.ids(entity_or_point))
        return bool((~observation.entities.remembered[rows]).any())
    (x, y), (width, depth) = as_point(entity_or_point), handle.world().terrain.size
    if not (0 <= x < width and 0 <= y < depth):
        return False
    return observation.sight is None or bool(observation.sight[int(y), int(x)] == Sight.VISIBLE)


def summary(handle: MatchHandle) -> str:
    """What the players' entities are doing. Those that the test has given orders come first."""
    world = handle.world()
    entities = world.entities
    rows = np.flatnonzero(entities.player > 0)
    by_bot = np.isin(entities.player[rows], list(handle.match.bots))
    standing = ~world.stats.mobile[entities.kind[rows]]
    rows = rows[np.lexsort((standing, entities.order[rows] == 0, by_bot))]
    lines = [f"  {repr(each)[1:-1]}" for each in handle.entities_at(rows[:SUMMARISED_ENTITIES])]
    if len(rows) > SUMMARISED_ENTITIES:
        lines.append(f"  and {len(rows) - SUMMARISED_ENTITIES} more")
    over = ", with the match over" if world.clock.over[0] else ""
    heading = f"At tick {world.tick} ({world.tick / TICKS_PER_SECOND:g} s){over}:"
    return "\n".join([heading, *(lines or ["  no player has anything left"])])


class PlaytestQueries:
    """The members of `Playtest` that ask about the match. None changes anything."""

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
        return _find_entities(self._handle, kind, player, name)

    def entity(self, id_or_name: int | str) -> Entity:
        """Of several with one name, the oldest."""
        return _find_entity(self._handle, id_or_name)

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
        return _in_sight(self._handle, player, entity_or_point)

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

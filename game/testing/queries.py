"""Looks things up in a test's match. Nothing here changes it."""

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import suggest
from game.geometry.arrays import Floats, Mask, Point
from game.geometry.heightfield import on_ground
from game.sim.missions.finding import has_existed, named
from game.sim.missions.messages import variables_of
from game.sim.missions.script import Script
from game.sim.observation import Sight
from game.sim.state.world import TICKS_PER_SECOND, World
from game.testing.entity import Entity, as_point
from game.testing.handles import MatchHandle, Units

SUMMARISED_ENTITIES = 12


def winner(world: World) -> int | None:
    return next(iter(np.flatnonzero(world.players.won).tolist()), None)


def find_entities(
    handle: MatchHandle, kind: str | None, player: int | None, name: str | None
) -> list[Entity]:
    world = handle.world()
    wanted = np.ones(len(world.entities), bool) if player is None else world.entities.player == player
    if kind is not None:
        wanted &= world.stats.counts_as(handle.kind(kind))[world.entities.kind]
    if name is not None:
        wanted &= _named(world, name)
    return handle.entities_at(np.flatnonzero(wanted))


def find_entity(handle: MatchHandle, id_or_name: int | str) -> Entity:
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


def in_sight(handle: MatchHandle, player: int, entity_or_point: Entity | Point) -> bool:
    observation = handle.match.observe(handle.player(player))
    if isinstance(entity_or_point, Entity):
        rows = observation.entities.living_rows(handle.ids(entity_or_point))
        return bool((~observation.entities.remembered[rows]).any())
    (x, y), (width, depth) = as_point(entity_or_point), handle.world().terrain.size
    if not (0 <= x < width and 0 <= y < depth):
        return False
    return observation.sight is None or bool(observation.sight[int(y), int(x)] == Sight.VISIBLE)


def positions(handle: MatchHandle, entities: Units) -> Floats:
    world = handle.world()
    rows = world.entities.rows_of(handle.ids(entities))
    return on_ground(world.terrain.heights, world.entities.position[rows])


def variable(world: World, name: str) -> float:
    values = variables_of(world)
    if fold_name(name) not in values:
        raise LookupError(f"No variable is called {name!r}. {suggest(name, values) or 'The level has none.'}")
    return values[fold_name(name)]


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

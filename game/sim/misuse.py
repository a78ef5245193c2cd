"""Faults in a command that no click could cause: they come from a test, a bot or a stranger's replay."""

import math
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import numpy as np

from game.content.level import MAX_ENTITIES
from game.content.problems import suggest
from game.sim import commands
from game.sim.shapes import cells_of, snap
from game.sim.sites import shut_in_refusal
from game.sim.state.entities import Stance
from game.sim.state.world import World

FARTHEST = 1e6
MOST_CREDITS = 10**9
LARGEST_ID = 2**31 - 1


def misuse(world: World, command: commands.Command) -> str | None:
    """Once this passes, every field of the command is of its type and within its range."""
    if not isinstance(command, commands.Command):
        return f"{type(command).__name__} is not a command."
    for field in fields(command):
        if reason := _bad_field(world, command, field.name, getattr(command, field.name)):
            return reason
    return None


def spawn_misuse(world: World, command: commands.Spawn) -> str | None:
    terrain, kind = world.terrain, world.rules.kinds[command.kind]
    if len(world.entities) + len(command.points) > MAX_ENTITIES:
        return f"A match holds at most {MAX_ENTITIES:,} entities."
    if kind.neutral and command.player:
        return f"{kind.title} belongs to nobody. Leave the player out."
    footprint = 0 if kind.mobile else kind.footprint
    centres = snap(footprint, np.array(command.points, float).reshape(-1, 2))
    ends = centres + footprint / 2
    inside = (centres >= footprint / 2) & (ends < terrain.size if kind.mobile else ends <= terrain.size)
    if not inside.all():
        x, y = command.points[inside.all(axis=1).argmin()]
        size = "{} x {}".format(*terrain.size)
        return f"{kind.title} at ({x:g}, {y:g}) would be off the map, which is {size} m. Spawn it inside."
    if kind.mobile:
        blocked = terrain.blocked[centres[:, 1].astype(int), centres[:, 0].astype(int)]
    else:
        blocked = np.array([terrain.blocked[cells_of(centre, footprint)].any() for centre in centres], bool)
    if blocked.any():
        x, y = command.points[blocked.argmax()]
        return f"{kind.title} at ({x:g}, {y:g}) would be in rock, water or a cliff. Spawn it on open ground."
    if not kind.mobile:
        return next(filter(None, (shut_in_refusal(world, centre, footprint / 2) for centre in centres)), None)
    return None


def _bad_field(world: World, command: commands.Command, name: str, value: Any) -> str | None:
    match name:
        case "player":
            first, last = int(not isinstance(command, commands.Spawn)), len(world.players) - 1
            if not _whole(value, first, last):
                return f"There is no player {value!r}. This match has players 1 to {last}."
        case "kind":
            rules = world.rules
            names = [*rules.kinds, *(rules.upgrades if isinstance(command, commands.Train) else ())]
            if value not in names:
                word = str(value)[:64]
                return f'Nothing is called "{word}". {suggest(word, names)}'
        case "units" | "buildings" | "entities":
            if not isinstance(value, tuple | list) or not _ids(value):
                return f"`{name}` must be a tuple of entity ids."
        case "target" | "building" | "entity":
            if not _ids([value]):
                return f"`{name}` must be an entity's id."
        case "goal" | "at":
            return _bad_points([value])
        case "line" | "points":
            return _bad_points(value)
        case "index":
            if not _whole(value, -LARGEST_ID, LARGEST_ID):
                return "`index` must be a place in the queue."
        case "stance":
            if not _whole(value, min(Stance), max(Stance)):
                return f"There is no such stance. Choose from: {', '.join(Stance.__members__)}."
        case "facing":
            if not _within(value, -FARTHEST, FARTHEST):
                return "`facing` must be a finite number of degrees."
        case "amount":
            if not _within(value, 0, MOST_CREDITS):
                return f"Credits must be a number from 0 to {MOST_CREDITS:,}."
        case "health":
            if not _within(value, 0, math.inf):
                return "Health must be a number, and at least 0."
    return None


def _bad_points(points: Any) -> str | None:
    if not isinstance(points, tuple | list) or len(points) > MAX_ENTITIES:
        return f"Give a tuple of at most {MAX_ENTITIES:,} points."
    for point in points:
        pair = isinstance(point, tuple | list) and len(point) == 2
        if not (pair and _within(point[0], -FARTHEST, FARTHEST) and _within(point[1], -FARTHEST, FARTHEST)):
            return f"A point must be (x, y): two finite numbers of metres, within {FARTHEST:,.0f} of 0."
    return None


def _ids(values: Iterable[Any]) -> bool:
    return all(isinstance(value, _WHOLE) and 0 <= value <= LARGEST_ID for value in values)


def _whole(value: Any, low: int, high: int) -> bool:
    return isinstance(value, _WHOLE) and not isinstance(value, bool) and bool(low <= value <= high)


def _within(value: Any, low: float, high: float) -> bool:
    return isinstance(value, _REAL) and bool(low <= value <= high)


_WHOLE = (int, np.integer)
_REAL = (float, int, np.floating, np.integer)

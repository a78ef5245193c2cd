"""What triggers say to players, with variables put into the words, and the log that keeps it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from game.content.files.documents import fold_name
from game.content.levels.level import Player
from game.content.levels.mentions import PLACEHOLDER
from game.content.levels.seats import colour_names
from game.content.levels.trigger_actions import Message, SpawnGroup
from game.content.levels.trigger_fields import SUBJECT, ColourName
from game.geometry.arrays import Place
from game.sim.missions.finding import Finder, add_fired_action, subject_of
from game.sim.missions.script import Script
from game.sim.state.events import Events, EventType
from game.sim.state.fog import ALL_SIDES
from game.sim.state.world import World

MAX_LOGGED = 500
"""For each player."""


@dataclass(frozen=True, slots=True)
class Speech:
    tick: int
    text: str
    speaker: str = ""
    portrait: int | None = None
    colour: ColourName | None = None
    """The kind to picture, and its team markings. A neutral has none."""
    seconds: float | None = None


def announce(world: World, what: EventType, player: int | None, at: Place = (0, 0), text: str = "") -> Events:
    """Report something that concerns no entity: to a player or, with None, to everyone."""
    nobody, no_kind, players = np.zeros(1, np.int32), np.zeros(1, np.int16), np.array([player or 0], np.int8)
    seen_by = np.array([ALL_SIDES], np.uint8) if player is None else None
    world.events.append(
        events := Events(what, nobody, no_kind, players, np.array([at], float), text, seen_by)
    )
    return events


def say(world: World, number: int) -> None:
    """Carry out the action of that number, which is a message."""
    log, action, variables = world.message_log, _message(world, number), world.derived(Script).variables
    if len(log) >= MAX_LOGGED:
        # A flood of messages to one player pushes out only that player's own.
        own = np.isin(
            log.action, [it for it in set(log.action.tolist()) if _message(world, it).player == action.player]
        )
        log.drop(own & (own.cumsum() <= own.sum() - MAX_LOGGED + 1))
    row = add_fired_action(log, number, world.tick, world.derived(Finder).subject)
    values = world.variables.value[[variables[name] for name in _shown(world, action.message)]]
    log.values[row, : len(values)] = values
    world.tallies.messages[0] += 1
    log.serial[row] = world.tallies.messages[0]
    announce(world, EventType.MESSAGE, action.player, text=_speech(world, row).text)


def messages_of(world: World, player: int) -> tuple[Speech, ...]:
    """Oldest first. A spectator, player 0, gets everyone's."""
    log = world.message_log
    if not len(log):
        return ()
    known, count = world.derived(_known_speeches), int(world.tallies.messages[0])
    latest, by_serial, speeches = known.get(player, (-1, {}, ()))
    if latest != count:
        by_serial = {
            serial: by_serial.get(serial) or _speech(world, row)
            for row, (serial, action) in enumerate(zip(log.serial.tolist(), log.action.tolist(), strict=True))
            if serial in by_serial or player in (0, _message(world, action).player)
        }
        speeches = tuple(by_serial.values())
        known[player] = count, by_serial, speeches
    return speeches


def variables_of(world: World) -> dict[str, float]:
    """True or False, a whole number where it is one, or else a float."""
    names, values = world.scenario.level.variables, world.variables.value.tolist()
    return {name: _typed(world, name, value) for name, value in zip(names, values, strict=True)}


def with_values(world: World, text: str) -> str:
    """With the variables that it names in braces as they now are."""
    numbers, values = world.derived(Script).variables, world.variables.value
    return _filled(
        text,
        {name: in_words(_typed(world, name, values.item(numbers[name]))) for name in _shown(world, text)},
    )


def in_words(value: float) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def _known_speeches(_: World) -> dict[int, tuple[int, dict[int, Speech], tuple[Speech, ...]]]:
    return {}


def _speech(world: World, row: int) -> Speech:
    log, level = world.message_log, world.scenario.level
    action, values = _message(world, log.action[row]), log.values[row].tolist()
    words = {
        name: in_words(_typed(world, name, value))
        for name, value in zip(_shown(world, action.message), values, strict=False)
    }
    speaker = action.speaker or ""
    portrait, player = _first_called(world, speaker) or (None, action.player)
    if subject := subject_of(log, row):
        placed = level.entities[subject.name] if subject.name >= 0 else None
        name = placed.name if placed and not placed.hide_name else None
        words[SUBJECT] = name or world.rules.kind_at(subject.kind).title
        if fold_name(speaker) == SUBJECT:
            speaker, portrait, player = words[SUBJECT], world.rules.names[subject.kind], subject.player
    kind = world.rules.index(shown) if (shown := action.portrait or portrait) else None
    return Speech(
        int(log.tick[row]),
        _filled(action.message, words),
        speaker,
        kind,
        action.colour or _colour(level.players, speaker, player),
        action.seconds,
    )


def _colour(players: Sequence[Player], speaker: str, owner: int) -> ColourName | None:
    """That of the player called `speaker`, or else the owner's."""
    named = {fold_name(seat.name): number for number, seat in enumerate(players, 1) if seat.name}
    player = named.get(fold_name(speaker), owner)
    return colour_names([seat.colour for seat in players])[player - 1] if player else None


def _first_called(world: World, name: str) -> tuple[str, int] | None:
    """The kind and the owner that the level gives to the first entity of a name, or of a group."""
    script, level, name = world.derived(Script), world.scenario.level, fold_name(name)
    placed = ((level.entities[it].kind, level.entities[it].player) for it in script.placements.get(name, ()))
    spawns = (it for it in script.actions if isinstance(it, SpawnGroup) and it.group == name)
    spawned = ((it.spawn, 1 if it.player is None else it.player) for it in spawns)
    return next((each for each in chain(placed, spawned) if each[1] <= len(level.players)), None)


def _shown(world: World, text: str) -> list[str]:
    names = dict.fromkeys(map(fold_name, PLACEHOLDER.findall(text)))
    return [name for name in names if name in world.scenario.level.variables]


def _filled(text: str, words: Mapping[str, str]) -> str:
    return (
        re.sub(PLACEHOLDER, lambda found: words.get(fold_name(found[1]), found[0]), text) if words else text
    )


def _typed(world: World, name: str, value: float) -> float:
    if isinstance(world.scenario.level.variables[name], bool):
        return bool(value)
    return int(value) if value.is_integer() else value


def _message(world: World, number: int) -> Message:
    action = world.derived(Script).actions[number]
    assert isinstance(action, Message)
    return action

"""All of a match that changes, copied between two ticks: what a save or a keyframe holds."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel

from game.ai.bot import Bot
from game.content.levels.scenario import Scenario
from game.geometry.arrays import Array
from game.match.history import MAX_SAMPLES, History
from game.match.storage.migration import convert_columns, fill_in_new_columns, format_1_columns
from game.match.storage.records import DamagedError, Record, pack_record, to_json
from game.match.storage.save_validation import check_world
from game.sim.state.world import World


class _Index(BaseModel, strict=True):
    columns: dict[str, list[Any]]
    """Each one's dtype, then its shape."""
    memories: dict[str, str]


@dataclass(frozen=True, eq=False)
class Keyframe:
    tick: int
    arrays: Mapping[str, Array]
    """The world's, and the history's."""
    memories: Mapping[str, str]
    """Each bot's, as JSON, by its player's number."""

    @classmethod
    def of(cls, world: World, history: History, memories: Mapping[str, str]) -> "Keyframe":
        return cls(world.tick, _copied_arrays(world, history), memories)

    def pack(self, tag: bytes) -> bytes:
        columns = {name: [array.dtype.str, *array.shape] for name, array in self.arrays.items()}
        return pack_record(tag, self.tick, {"columns": columns, "memories": self.memories}, self.arrays)

    @classmethod
    def unpack(cls, record: Record, scenario: Scenario) -> "Keyframe":
        """Raises `DamagedError` unless the simulation can safely go on from it.

        Columns that the file lacks take their defaults, and those that this release lacks are left out.
        """
        value, runs = record.unpack()
        index, world = _Index.model_validate(value), World(scenario)
        blank = _copied_arrays(world, History())
        arrays = {
            name: _column(name, index.columns[name], runs.get(name, b""), like)
            for name, like in (format_1_columns(blank) if record.format == 1 else blank).items()
            if name in index.columns
        }
        counts: dict[str, int] = {}
        for name, array in arrays.items():
            if counts.setdefault(name.partition(".")[0], len(array)) != len(array):
                raise DamagedError(f"{name} is not as long as the rest of its table")
        if record.format == 1:
            arrays = convert_columns(arrays)
        stored = {name.partition(".")[0] for name in arrays}
        arrays |= {name: like for name, like in blank.items() if name.partition(".")[0] not in stored}
        if counts.get("history", 0) > 2 * MAX_SAMPLES:
            raise DamagedError("its history is too long")
        world.restore(arrays)
        check_world(world)
        if world.tick != record.tick:
            raise DamagedError("its clock is wrong")
        if record.format == 1:
            fill_in_new_columns(world)
            arrays |= world.arrays()
        return cls(record.tick, arrays, index.memories)

    def history(self) -> History:
        columns = {name: self.arrays.get(f"history.{name}") for name in History.columns}
        return History.of({name: array for name, array in columns.items() if array is not None})

    def restore_memories(self, bots: Mapping[int, Bot]) -> None:
        for player, bot in bots.items():
            try:
                memory = json.loads(self.memories.get(str(player), "null"))
                if memory is not None:
                    bot.recall({**memory})
            except (ValueError, TypeError, RecursionError) as error:
                raise DamagedError(f"computer player {player} can't use its memory") from error


def memories_of(bots: Mapping[int, Bot]) -> dict[str, str]:
    return {str(player): to_json(bot.memory) for player, bot in bots.items()}


def _copied_arrays(world: World, history: History) -> dict[str, Array]:
    """A whole table is copied several times as fast as its columns, one by one."""
    tables = {name: table.copy() for name, table in (world.tables() | {"history": history}).items()}
    return {f"{name}.{key}": array for name, table in tables.items() for key, array in table.arrays().items()}


def _column(name: str, layout: list[Any], data: bytes, like: Array) -> Array:
    """`like` is the column in a blank world. Tables that have rows there never change their length."""
    rows, spare = divmod(len(data), like.itemsize * int(np.prod(like.shape[1:])) or 1)
    if spare or layout != [like.dtype.str, rows, *like.shape[1:]] or len(like) not in (0, rows):
        raise DamagedError(f"{name} has the wrong type or shape")
    array = np.frombuffer(data, like.dtype).reshape(rows, *like.shape[1:])
    if array.dtype == bool and array.view(np.uint8).max(initial=0) > 1:
        raise DamagedError(f"{name} is out of range")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise DamagedError(f"{name} is not finite")
    return array

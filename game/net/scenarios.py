"""Sends a level as the files of a save, with only what one seat may know of it."""

import hashlib
import io
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from game.content.files.documents import Pair
from game.content.files.sources import SavedSource, Source
from game.content.files.toml_writing import table_text
from game.content.levels.bundle import bundle_files, bundle_problems
from game.content.levels.level import MAX_PLAYERS, Placement, Player
from game.content.levels.references import on_map
from game.content.levels.scenario import Overrides, Scenario, read_scenario
from game.content.problems import ContentError, Problem
from game.match.storage.records import DamagedError, pack_record, read_records
from game.net.errors import ProtocolError
from game.net.limits import MAX_TRANSFER_BYTES

FILE_NAME = "level.toml"
MAX_HELD_FILES = 256
SCRIPT = {"triggers", "regions", "variables"}
"""The keys of a level that only the simulation reads."""
_LEVEL, _ASSETS = "level:", "assets:"


class _Seats(BaseModel, strict=True):
    """The seats, which go beside the level's file: in it, start places would get their forces twice."""

    players: Annotated[list[Player], Field(min_length=1, max_length=MAX_PLAYERS)]
    start_places: Annotated[list[Pair], Field(max_length=MAX_PLAYERS)]
    reseated: bool
    kinds: dict[str, dict[str, Any]]
    held: dict[str, str]
    """The digests of the files that were left out, because the guest has them."""


def own_files(assets: Source) -> dict[str, bytes]:
    """The rules and models that a guest need not be sent, by their digests."""
    files = {}
    for name in [*assets.names("rules"), *assets.names("models")][:MAX_HELD_FILES]:
        with suppress(ContentError):
            content = assets.read(name)
            files[_digest(content)] = content
    return files


def shared_files(scenario: Scenario) -> dict[str, bytes]:
    """The terrain, the rules and the models: all of its files but the level's own text."""
    files = {
        name: content
        for name, content in bundle_files(scenario).items()
        if not (name.startswith(_LEVEL) and name.casefold().endswith(".toml"))
        and name != _LEVEL + scenario.file_name
    }
    if problems := bundle_problems(scenario, files):
        raise ContentError(*problems)
    if sum(map(len, files.values())) > MAX_TRANSFER_BYTES * 3 // 4:
        cause = (
            f"with its models it is over {MAX_TRANSFER_BYTES * 3 // 4 >> 20} MB, which is too much to host."
        )
        raise ContentError(Problem(scenario.document.label, cause, fix="Use smaller models and textures."))
    return files


def pack_known(known: Scenario, files: Mapping[str, bytes], held: Collection[str]) -> bytes:
    """`known` is an observation's scenario, `files` the whole one's, and `held` the guest's digests."""
    level = known.level
    keys = level.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude={*SCRIPT, "entities"})
    keys["players"] = [{}] * len(level.players)
    keys["entities"] = [
        {name: getattr(each, name) for name in Placement.model_fields if name in each.model_fields_set}
        for each in level.entities
        if each.player <= len(level.players)
    ]
    text = table_text("", keys)
    left_out = {name: digest for name, content in files.items() if (digest := _digest(content)) in held}
    seats = _Seats(
        players=level.players,
        start_places=[list(each) for each in known.start_places],
        reseated=known.overrides.players is not None,
        kinds=known.overrides.kinds,
        held=left_out,
    )
    runs = {name: content for name, content in files.items() if name not in left_out}
    return pack_record(b"FILE", 0, seats.model_dump(mode="json"), runs | {_LEVEL + FILE_NAME: text.encode()})


def unpack_known(packed: bytes, own: Mapping[str, bytes]) -> Scenario:
    """Raises `ProtocolError`. `own` are the guest's `own_files`."""
    try:
        value, files = next(read_records(io.BytesIO(packed))).unpack()
        seats = _Seats.model_validate(value)
        files |= {name: own[digest] for name, digest in seats.held.items()}
        folder, assets = (
            SavedSource(
                {name.removeprefix(place): it for name, it in files.items() if name.startswith(place)}
            )
            for place in (_LEVEL, _ASSETS)
        )
        scenario = read_scenario(FILE_NAME, folder, assets, Overrides(kinds=seats.kinds))
    except ContentError as error:
        raise ProtocolError(f"the level can't be read ({error.problems[0]})") from error
    except (DamagedError, ValidationError, StopIteration, KeyError) as error:
        raise ProtocolError("the level is damaged") from error
    if not _seats_fit(seats, scenario):
        raise ProtocolError("the seats don't fit the level")
    return replace(
        scenario,
        level=scenario.level.model_copy(update={"players": seats.players}),
        overrides=Overrides(kinds=seats.kinds, players=seats.players if seats.reseated else None),
        start_places=tuple((x, y) for x, y in seats.start_places),
    )


def _seats_fit(seats: _Seats, scenario: Scenario) -> bool:
    places: Iterable[list[float]] = [*seats.start_places, *(it.start for it in seats.players if it.start)]
    return (
        len(seats.players) == len(scenario.level.players)
        and all(each.faction in (None, *scenario.rules.factions) for each in seats.players)
        and all(on_map(each, scenario.terrain.size) for each in places)
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]

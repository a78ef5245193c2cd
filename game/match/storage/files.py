"""How a save and a replay both begin: what the file is, then the files that its match was made from."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from game import __version__
from game.content.files.file_names import exists
from game.content.files.sources import SavedSource
from game.content.levels.bundle import bundle_files, bundle_problems
from game.content.levels.scenario import Overrides, Scenario, read_scenario
from game.content.problems import ContentError, Problem
from game.match.storage.identity import MatchId
from game.match.storage.records import (
    FORMAT,
    HELD_BYTES,
    MAGIC,
    SIGNATURE,
    CutShortError,
    DamagedError,
    Record,
    pack_record,
    read_records,
)

FileKind = Literal["save", "replay"]
SaveType = Literal["named", "quick", "auto", "left"]
SUFFIXES: dict[FileKind, str] = {"save": ".isosave", "replay": ".isoreplay"}
_OPENED_WITH = {"save": "isofront play", "replay": "isofront replay"}


class SaveSlot(BaseModel, frozen=True, strict=True):
    """A save's place among those that the library keeps for its match."""

    name: str
    """The file's, as it was written."""
    save_type: SaveType
    number: int = Field(ge=0)
    """It rises with each save of the match."""
    decided: bool
    """Whether the match was over for its player."""


class Header(BaseModel, frozen=True, strict=True):
    """The first record of a save or a replay: enough to list the file without loading it."""

    kind: FileKind
    level: str
    """Its name as players see it."""
    growing: bool = False
    """Whether it was written as the match went, so that a crash may have left it without an ending."""
    release: str = "0.1.0"
    """The one that wrote it. The first did not say."""
    match: MatchId | None = None
    slot: SaveSlot | None = None


def pack_header(header: Header, tick: int) -> bytes:
    return SIGNATURE.pack(MAGIC, FORMAT) + pack_record(
        b"HEAD", tick, header.model_dump() | {"release": __version__}
    )


def pack_scenario(scenario: Scenario) -> bytes:
    """A record with every file that the level, its rules and its models were read from."""
    files = bundle_files(scenario)
    if problems := bundle_problems(scenario, files):
        raise ContentError(*problems)
    return pack_record(b"FILE", 0, [scenario.file_name, scenario.overrides.model_dump(mode="json")], files)


def unpack_scenario(record: Record) -> Scenario:
    value, files = record.unpack()

    def source(place: str) -> SavedSource:
        return SavedSource(
            {name.removeprefix(place): data for name, data in files.items() if name.startswith(place)}
        )

    match value:
        case [str(file_name), dict(overrides)]:
            try:
                return read_scenario(file_name, source("level:"), source("assets:"), Overrides(**overrides))
            except ContentError as error:
                raise DamagedError(f"its level can't be read ({error.problems[0]})") from error
    raise DamagedError("it names no level")


def expect(records: Iterator[Record], *tags: bytes) -> Record:
    """The next record, which must have one of the tags."""
    record = next(records, None)
    if record is None:
        raise CutShortError
    if record.tag not in tags:
        raise DamagedError("its parts are out of order")
    return record


def is_match_file(path: Path) -> bool:
    """Whether it is meant as a save or a replay, and not as a level."""
    if path.suffix in SUFFIXES.values():
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(MAGIC)) == MAGIC or path.suffix.casefold() != ".toml"
    return False


@contextmanager
def reporting_errors(path: Path, kind: FileKind) -> Iterator[None]:
    """Turns whatever is found wrong with the file into a `ContentError` that names it."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"this {kind} is damaged: {'.'.join(map(str, first['loc'])) or 'a value'}: {first['msg']}."
        raise ContentError(Problem(str(path), cause)) from error
    except DamagedError as error:
        raise ContentError(Problem(str(path), f"this {kind} is damaged: {error}.")) from error
    except OSError as error:
        raise ContentError(Problem(str(path), f"it can't be read: {error.strerror}.")) from error


@contextmanager
def open_match_file(
    path: Path, kind: FileKind, held_bytes: int = HELD_BYTES
) -> Iterator[tuple[Header, int, Iterator[Record]]]:
    """The header, the tick at which the file starts, and the records that follow."""

    def refuse(cause: str, fix: str = "") -> ContentError:
        return ContentError(Problem(str(path), cause, fix=fix))

    with reporting_errors(path, kind):
        if not path.is_file():
            raise refuse(
                f"it is not a file, so not a {kind}." if exists(path) else f"there is no such {kind}."
            )
        with path.open("rb") as file:
            signature = file.read(SIGNATURE.size)
            if len(signature) < SIGNATURE.size or not signature.startswith(MAGIC):
                raise refuse(f"it is not an Isofront {kind}." if signature else "the file is empty.")
            if (version := SIGNATURE.unpack(signature)[1]) > FORMAT:
                cause = f"a newer release wrote it, in format {version}; this one reads format {FORMAT}."
                raise refuse(cause, "Update Isofront.")
            records = read_records(file, version, held_bytes)
            first = expect(records, b"HEAD")
            header = Header.model_validate(first.unpack()[0])
            if header.kind != kind:
                cause = f"it is a {header.kind}, not a {kind}."
                raise refuse(cause, f"Open it with `{_OPENED_WITH[header.kind]}`.")
            yield header, first.tick, records

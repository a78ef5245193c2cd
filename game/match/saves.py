"""Saved games. One holds its level, rules and models, and goes on exactly as the match that wrote it."""

from collections.abc import Mapping
from pathlib import Path

from game.ai.bot import Bot
from game.content.writing import write_atomically
from game.match.files import Header, expect, open_match_file, pack_header, unpack_scenario
from game.match.match import Match
from game.match.moments import Moment
from game.sim.commands import Checkpoint


def save_match(match: Match, path: Path) -> None:
    """Raises `ContentError` if the file can't be written; the match goes on either way."""
    match.submit(Checkpoint())
    write_save(match, match.moment(), path)


def write_save(match: Match, moment: Moment, path: Path) -> None:
    """`moment` must have been taken right after a checkpoint. Another thread may do this."""
    header = pack_header(Header(kind="save", level=match.world.scenario.level.name), moment.tick)
    write_atomically(path, header + match.recording.packed_scenario + moment.pack(b"KEYF"))


def load_match(path: Path, bots: Mapping[int, Bot] | None = None) -> Match:
    """`bots` take their seats in place of the stock ones, and get the memory that was saved for those."""
    with open_match_file(path, "save") as (_, _, records):
        files, state = expect(records, b"FILE"), expect(records, b"KEYF")
        scenario = unpack_scenario(files)
        return Match.resume(scenario, Moment.unpack(state, scenario), bots)

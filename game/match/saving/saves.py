"""Saved games. One holds its level, rules and models, and goes on exactly as the match that wrote it."""

from pathlib import Path

from game.content.files.writing import write_atomically
from game.match.match import Match
from game.match.seating import Bots
from game.match.storage.files import Header, SaveSlot, expect, open_match_file, pack_header, unpack_scenario
from game.match.storage.identity import SavedView
from game.match.storage.keyframes import Keyframe
from game.match.storage.records import pack_record
from game.sim.commands import Checkpoint


def save_match(match: Match, path: Path) -> None:
    """Raises `ContentError` if the file can't be written; the match goes on either way."""
    match.submit(Checkpoint())
    write_save(match, match.keyframe(), path, match.view())


def write_save(
    match: Match, keyframe: Keyframe, path: Path, view: SavedView | None = None, slot: SaveSlot | None = None
) -> None:
    """`keyframe` must have been taken right after a checkpoint. Another thread may do this."""
    header = Header(kind="save", level=match.world.scenario.level.name, match=match.id, slot=slot)
    parts = [pack_header(header, keyframe.tick), match.recording.packed_scenario]
    if view:
        parts.append(pack_record(b"VIEW", keyframe.tick, view.model_dump()))
    write_atomically(path, [*parts, keyframe.pack(b"KEYF")])


def load_match(path: Path, bots: Bots | None = None) -> Match:
    """`bots` take their seats in place of the stock ones, and get the memory that was saved for those."""
    with open_match_file(path, "save") as (header, _, records):
        files, state, view = expect(records, b"FILE"), expect(records, b"VIEW", b"KEYF"), None
        if state.tag == b"VIEW":
            view, state = SavedView.model_validate(state.unpack()[0]), expect(records, b"KEYF")
        scenario = unpack_scenario(files)
        match = Match.resume(scenario, Keyframe.unpack(state, scenario), bots)
        match.id, match.view = header.match or match.id, lambda: view
        return match

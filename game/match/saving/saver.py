"""Writes a running match's files: its replay, its autosaves, and a save before it is closed."""

import io
import os
from contextlib import suppress
from pathlib import Path

from game.content.problems import ContentError
from game.match.match import Match
from game.match.replay.replays import write_replay
from game.match.saving.library import Library
from game.match.saving.pruning import expired_saves
from game.match.saving.saves import write_save
from game.match.storage.files import SaveType
from game.match.storage.identity import SavedView
from game.match.storage.keyframes import Keyframe
from game.match.storage.recording import KEYFRAME_TICKS
from game.match.storage.records import read_records
from game.sim.commands import Checkpoint

AUTOSAVE_TICKS = 2 * KEYFRAME_TICKS


class MatchSaver:
    """Saves one match into the player's library, and never changes the match.

    Its public methods raise `ContentError` if a write fails.
    """

    def __init__(self, library: Library, match: Match, loaded_from: Path | None = None) -> None:
        self._library, self._match = library, match
        self._saved, self._saved_in = self._progress(), loaded_from
        self._recorded: object = None
        self._last_keyframe: Keyframe | None = None
        self._autosave_owed = False
        match.recording.keep_in(library.new_replay_path(match.world.scenario.level.name))
        match.after_keyframe.append(self._after_keyframe)

    def save(self, save_type: SaveType) -> Path:
        match = self._match
        match.recording.wait()
        match.submit(Checkpoint())
        self._saved_in = self._write(save_type, match.keyframe(), match.view(), self._decided())
        self._saved = self._progress()
        return self._saved_in

    def mark_unsaved(self) -> None:
        self._saved = ()

    def quick_save_path(self) -> Path | None:
        saves = self._library.saves_of(self._match.id)
        return next((save.path for save in saves if save.save_type == "quick"), None)

    def save_progress(self) -> None:
        """Save what is unsaved and give the replay its ending, so that the match can be dropped, or go on."""
        match, recording = self._match, self._match.recording
        recording.wait()
        if self._progress() != self._saved or (self._saved_in and not os.path.lexists(self._saved_in)):
            self.save("left")
        if self._progress()[:2] != self._recorded:
            assert recording.path
            if match.world.tick > recording.first_tick:
                write_replay(match, recording.path)
            else:
                with suppress(OSError):
                    recording.path.unlink()
            self._recorded = self._progress()[:2]

    def save_after_crash(self) -> None:
        """After a tick that broke off. If no load would accept the world, the last keyframe is saved."""
        try:
            packed = io.BytesIO(self._match.keyframe().pack(b"KEYF"))
            Keyframe.unpack(next(read_records(packed)), self._match.world.scenario)
        except Exception:
            if self._last_keyframe:
                self._write("left", self._last_keyframe, self._match.view(), decided=False)
        else:
            self.save_progress()

    def _progress(self) -> tuple[object, ...]:
        """What tells whether there is anything new to save. Orders given in a pause count too."""
        match = self._match
        return match.world.tick, len(match.recording.recent), match.view()

    def _decided(self) -> bool:
        """For every person in it."""
        world = self._match.world
        people = [
            number for number, it in enumerate(world.scenario.level.players, 1) if it.control == "human"
        ]
        out = (world.players.won | world.players.defeated)[people or [self._match.human]]
        return bool(world.clock.over[0] or out.all())

    def _after_keyframe(self, keyframe: Keyframe) -> None:
        self._last_keyframe = keyframe
        if self._decided():
            return
        view = self._match.view()

        def autosave() -> None:
            # Only the writing thread reads the flag: to any other, a slow write would look like a failed one.
            if keyframe.tick % AUTOSAVE_TICKS == 0 or self._autosave_owed:
                self._autosave_owed = True
                self._write("auto", keyframe, view, decided=False)
                self._autosave_owed = False

        self._match.recording.in_background(autosave)

    def _write(self, save_type: SaveType, keyframe: Keyframe, view: SavedView | None, decided: bool) -> Path:
        path, slot = self._library.new_slot(self._match, save_type, decided)
        write_save(self._match, keyframe, path, view, slot)
        # This match comes first, whatever the clock says.
        matches = sorted(self._library.matches(), key=lambda each: each.id != self._match.id)
        for save in expired_saves(matches):
            with suppress(ContentError):  # It goes next time.
                save.delete()
        return path

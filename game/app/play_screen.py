"""The screen on which a match is played, saved, loaded and brought to its end."""

import secrets
import sys
from collections.abc import Callable
from pathlib import Path

from game.app.match_screen import MatchScreen, badge
from game.content.problems import ContentError
from game.content.scenario import Scenario
from game.match.library import LAST_MATCH, QUICK_SAVE, Library
from game.match.match import Match
from game.match.revision import folders_of, revised
from game.match.saves import load_match, save_match
from game.render.canvas import Colour
from game.sim.commands import Surrender
from game.ui.input.events import Event, KeyDown
from game.ui.match_view import MatchView
from game.ui.menus.menu import MessageBox
from game.ui.menus.pause import Entries
from game.ui.menus.results import ResultsMenu, verdict
from game.ui.menus.stored import StoredMenu
from game.ui.screen import AppContext
from game.ui.widgets.base import Widget
from game.ui.widgets.layout import Overlay

SECONDS_TO_RESULTS = 3.0
"""The last explosion gets its moment."""


def new_match(scenario: Scenario, seed: int | None = None) -> Match:
    return Match.start(scenario, secrets.randbelow(10**6) if seed is None else seed)


class PlayScreen(MatchScreen):
    def __init__(self, app: AppContext, match: Match, player: int = 1, trial: bool = False) -> None:
        """A `trial` is the editor's, of work that may be unsaved."""
        self.match, self._trial = match, trial
        super().__init__(app, match, match.seat(player))
        self._library = Library(app.user_folder) if app.user_folder else None
        self._seconds_decided = 0.0
        self._saved_tick = match.world.tick
        self._record()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        while self.match.recording.problems:
            self.match_view.notify(f"Not saved. {self.match.recording.problems.pop(0)}")
        outcome = self._verdict()
        waiting = self._seconds_decided < SECONDS_TO_RESULTS and self.app.screens[-1] is self
        if outcome and waiting and seconds:
            if not self._seconds_decided:
                self.app.play_sound("defeat" if outcome[0] == "Defeat" else "victory", 1, 0)
            self._seconds_decided += seconds
            if self._seconds_decided >= SECONDS_TO_RESULTS:
                self._show_results()

    def on_event(self, event: Event) -> None:
        if self._trial and isinstance(event, KeyDown) and event.key == "f6":
            self.leave()
        else:
            super().on_event(event)

    def on_action(self, action: str) -> None:
        if action not in ("quick_save", "quick_load"):
            super().on_action(action)
        elif self._library is None:
            self.match_view.notify("Nothing is stored in this run.")
        elif action == "quick_save":
            self._save(self._library.path("save", QUICK_SAVE))
        elif (path := self._library.path("save", QUICK_SAVE)).exists():
            self._load(path)
        else:
            self.match_view.notify("There is no quick save yet.")

    def menu_entries(self) -> tuple[Entries, Entries]:
        app = self.app
        entries: dict[str, tuple[str, Callable[[], object]]] = {}
        if self._verdict():
            entries["results"] = "Results", self._show_results
        if self._library:
            entries["save"] = "Save game", self._save_from_menu
            entries["load"] = "Load game", lambda: app.push(StoredMenu(app, "save", self._load))
        if self.match.human and not self._verdict() and self.match.world.scenario.level.victory != "none":
            entries["surrender"] = "Surrender", self._ask_to_surrender
        return entries, self._exits("Restart")

    def watched_folders(self) -> set[Path]:
        return set() if self._trial else folders_of(self.match.world.scenario)

    def reload(self, changed: set[Path]) -> None:
        super().reload(changed)
        if match := revised(self.match, level_too=not self._trial):
            player = min(self.match_view.seat.player, len(match.world.players) - 1)
            match_view = MatchView(self.app, match.seat(player))
            match_view.restore_view_from(self.match_view)
            restarted = match.world.tick != self.match.world.tick
            while isinstance(self.app.screens[-1], ResultsMenu):
                self.app.pop()
            super().close()
            self._finish(keep_progress=restarted)
            self.match, self._seconds_decided = match, 0.0
            self._saved_tick = 0 if restarted else self._saved_tick
            self._show(match, match_view)
            self._record()
            match_view.notify("The level changed, and starts again." if restarted else "Reloaded.")

    def build_widgets(self) -> Widget:
        hud, outcome = self.match_view.build_widgets(), self._verdict()
        if outcome and 0 < self._seconds_decided < SECONDS_TO_RESULTS:
            notice = badge(outcome[0].upper(), colour=outcome[1], size=44)
        elif self.paused:
            notice = badge(
                "PAUSED", f"{self.match_view.bindings.describe('pause')} resumes. Orders still count."
            )
        elif not self.app.focused:
            notice = badge("PAUSED", "Until this window has the focus again.")
        elif self.speed != 1 and self.match_view.hud_visible:
            notice = badge(f"Speed {self.speed:g}x", size=12)
            notice.anchor = (0.5, 0.93)
        else:
            return hud
        hud.grow = True
        return Overlay([hud, notice])

    def close(self) -> None:
        super().close()
        self._finish(keep_progress=True)

    def _record(self) -> None:
        if self._library:
            self._library.keep(self.match, autosaves=not self._trial)

    def _keep_progress(self) -> None:
        """Save a match that is being left unfinished, so that "Continue" can take it up."""
        unsaved, self._saved_tick = self.match.world.tick != self._saved_tick, self.match.world.tick
        if self._library and unsaved and not (self._trial or self._verdict()):
            save_match(self.match, self._library.path("save", LAST_MATCH))

    def _finish(self, keep_progress: bool) -> None:
        try:
            if keep_progress:
                self._keep_progress()
            if self._library:
                self._library.finish(self.match)
        except ContentError as error:
            print(error, file=sys.stderr)  # The window may be gone.

    def _leave(self) -> None:
        try:
            self._keep_progress()
        except ContentError as error:
            self._saved_tick = -1
            self.app.push(MessageBox(self.app, "Not saved", str(error), ("Leave anyway", self.leave)))
        else:
            self.leave()

    def _verdict(self) -> tuple[str, Colour] | None:
        return verdict(self.match.world, self.match_view.seat.player)

    def _show_results(self) -> None:
        exits = self._exits("Play again")
        self.app.push(ResultsMenu(self.app, self.match, self.match_view.seat.player, exits))

    def _exits(self, again: str) -> Entries:
        app = self.app
        alone = app.screens[0] is self
        if alone and not self._library:
            return {}  # A test owns this match.
        leave = "Back to the editor" if self._trial else "Quit" if alone else "Main menu"
        return {"restart": (again, self._restart), "leave": (leave, self._leave)}

    def _ask_to_surrender(self) -> None:
        def surrender() -> None:
            seat = self.match_view.seat
            seat.give(Surrender(seat.player))
            self.app.pop()

        self.app.push(MessageBox(self.app, "Surrender", "Give this match up?", ("Surrender", surrender)))

    def _restart(self) -> None:
        self.give_way_to(play(self.app, new_match(self.match.world.scenario), self._trial))

    def _save(self, path: Path) -> None:
        save_match(self.match, path)
        self._saved_tick = self.match.world.tick
        self.match_view.notify(f'Saved as "{path.stem}".')

    def _save_from_menu(self) -> None:
        assert self._library
        self._save(self._library.new_path("save", self.match))
        self.app.pop()

    def _load(self, path: Path) -> None:
        screen = play(self.app, load_match(path), self._trial)
        if screen.match.world.scenario.document.text == self.match.world.scenario.document.text:
            screen.match_view.camera.look(**self.match_view.camera.pose)
        screen.match_view.notify(f'Loaded "{path.stem}".')
        self._saved_tick = self.match.world.tick
        self.give_way_to(screen)


def play(app: AppContext, match: Match, trial: bool = False) -> PlayScreen:
    """The screen for the match's human seat."""
    return PlayScreen(app, match, match.human, trial)

"""The screen on which a match is played, saved, loaded and brought to its end."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol, runtime_checkable

from game.app.screens.match_screen import SECONDS_TO_RESULTS, MatchScreen, badge, small_badge
from game.app.screens.saved_view import capture_view, restore_view
from game.app.screens.trial_panel import TrialPanel
from game.content.levels.scenario import Scenario
from game.content.models.kind_meshes import read_meshes
from game.content.problems import ContentError
from game.match.campaign_results import ResultKeeper, level_key
from game.match.match import Match
from game.match.reloading import folders_of, reloaded
from game.match.saving.library import SAVE_TYPE_TITLES, Library
from game.match.saving.saver import MatchSaver
from game.match.saving.saves import load_match
from game.match.storage.files import SaveType
from game.match.storage.identity import MatchId
from game.render.canvas import Colour
from game.ui.formatting import clock_text
from game.ui.input.events import Event, KeyDown
from game.ui.menus.menu import attempt
from game.ui.menus.not_saved import Departure
from game.ui.menus.pause import Entries
from game.ui.menus.results import ResultsMenu, Standing, verdict
from game.ui.menus.stored import LoadMenu
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget


@runtime_checkable
class CampaignHome(Protocol):
    """A screen that a campaign's mission leads back to."""

    def return_to_campaign(self, name: str, level: str, won: bool) -> None: ...


def new_match(scenario: Scenario, seed: int | None = None, trial: bool = False) -> Match:
    match = Match.start(scenario, secrets.randbelow(10**6) if seed is None else seed)
    match.id = MatchId(trial=trial)
    return match


class PlayScreen(MatchScreen):
    """A live match, with its pause menu, its saves and its results."""

    def __init__(
        self,
        app: AppContext,
        match: Match,
        player: int = 1,
        over_editor: bool = False,
        loaded_from: Path | None = None,
    ) -> None:
        self.match, self._over_editor = match, over_editor
        super().__init__(app, match, match.seat(player))
        self._seconds_decided, self._trial_panel = 0.0, TrialPanel()
        self._saver: MatchSaver | None = None
        self._standing: Standing | None = None
        """As of the verdict."""
        if (view := match.view()) and view.player == player:
            restore_view(self.match_view, view)
        self._keep(loaded_from)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        while self.match.recording.problems:
            self.match_view.notify(f"Not saved. {self.match.recording.problems.pop(0)}")
        outcome = self._verdict()
        waiting = self._seconds_decided < SECONDS_TO_RESULTS and self.app.screens[-1] is self
        if outcome and waiting and seconds:
            if not self._seconds_decided:
                self._standing = Standing(self.match)
                self._sound_verdict(outcome[0])
                attempt(self.app, self._store_result)
            self._seconds_decided += seconds
            if self._seconds_decided >= SECONDS_TO_RESULTS:
                self._show_results()

    def on_event(self, event: Event) -> None:
        if not (isinstance(event, KeyDown) and self.on_shortcut(event)):
            super().on_event(event)

    def on_shortcut(self, event: KeyDown) -> bool:
        action = self.match_view.bindings.action(event.key, event.modifiers, "editor")
        if leaves := self._over_editor and action == "editor_play":
            self._leave()
        return leaves

    def on_action(self, action: str) -> None:
        if action not in ("quick_save", "quick_load"):
            super().on_action(action)
        elif self._saver is None:
            self.match_view.notify("Nothing is stored in this run.")
        elif action == "quick_save":
            self._save("quick")
        elif path := self._saver.quick_save_path():
            self._load(path)
        else:
            self.match_view.notify("This match has no quick save yet.")

    def menu_entries(self) -> tuple[Entries, Entries]:
        app = self.app
        entries: dict[str, tuple[str, Callable[[], object]]] = {}
        if self._verdict():
            entries["results"] = "Results", self._show_results
        if self._saver:
            entries["save"] = "Save game", self._save_from_menu
            entries["load"] = "Load game", lambda: app.screens.push(LoadMenu(app, self._load, self.match.id))
        if self.match.human and not self._verdict() and self.match.world.scenario.level.victory != "none":
            entries["surrender"] = "Surrender", self._ask_to_surrender
        return entries, self._exits("Restart")

    def watched_folders(self) -> set[Path]:
        return set() if self._over_editor else folders_of(self.match.world.scenario)

    def reload(self, changed: set[Path]) -> None:
        super().reload(changed)
        if match := reloaded(self.match, level_too=not self._over_editor):
            read_meshes(match.world.rules)  # A broken model is a file's problem, not one of saving.
            if match.id != self.match.id:
                self._depart("Restart", lambda: self._take_up(match, "The level changed, and starts again."))
                return
            with suppress(ContentError):  # The match goes on, and so nothing is lost yet.
                self.save_work()
            self._take_up(match, "Reloaded.")
            if self._saver:
                self._saver.mark_unsaved()

    def build_widgets(self) -> Widget:
        trial = self._over_editor and self.match_view.hud_visible
        return self._over_hud(self._trial_panel.build(self.match.world) if trial else None, self._notice())

    def save_work(self) -> None:
        if self._saver and self._in_tick:
            self._saver.save_after_crash()
            self._saver = None
        elif self._saver:
            try:
                self._store_result()
            finally:
                self._saver.save_progress()

    def _notice(self) -> Widget | None:
        if (outcome := self._verdict()) and 0 < self._seconds_decided < SECONDS_TO_RESULTS:
            return badge(outcome[0].upper(), colour=outcome[1], size=44)
        speed = f"Speed {self.speed:g}x" if self.speed != 1 else ""
        if self.paused:
            resume = f"{self.match_view.bindings.describe('pause')} resumes. Orders still count."
            return small_badge(f"PAUSED · {resume} {speed}".strip(), theme.WARNING)
        if not self.app.devices.focused:
            return badge("PAUSED", "Until this window has the focus again.")
        return small_badge(speed) if speed and self.match_view.hud_visible else None

    def _keep(self, loaded_from: Path | None = None) -> None:
        self.match.view = partial(capture_view, self.match_view)
        folder = self.app.user_folder
        self._saver = MatchSaver(Library(folder), self.match, loaded_from) if folder else None
        self._results = ResultKeeper(self.match, folder, self.app.assets) if folder else None

    def _store_result(self) -> None:
        if self._results:
            self._results.store()

    def _take_up(self, match: Match, notice: str) -> None:
        """Show a revised match in place of this one."""
        player = min(self.match_view.seat.player, len(match.world.players) - 1)
        self._show_instead(match, match.seat(player))
        while isinstance(self.app.screens[-1], ResultsMenu):
            self.app.screens.close_top()
        self.match, self._seconds_decided, self._standing = match, 0.0, None
        self._keep()
        self.match_view.notify(notice)

    def _depart(self, verb: str, go: Callable[[], object]) -> None:
        Departure(verb, self.save_work, go).attempt(self.app)

    def _leave(self) -> None:
        def leave() -> None:
            self.leave()
            scenario, home = self.match.world.scenario, self.app.screens[-1] if self.app.screens else None
            if scenario.overrides.campaign and isinstance(home, CampaignHome):
                won = bool(self.match.world.players.won[self.match.human])
                home.return_to_campaign(scenario.overrides.campaign, level_key(scenario), won)

        self._depart("Leave", leave)

    def _verdict(self) -> tuple[str, Colour] | None:
        return verdict(self.match.world, self.match_view.seat.player)

    def _show_results(self) -> None:
        exits, score = self._exits("Play again"), self._results.score_text() if self._results else ""
        standing = self._standing or Standing(self.match)
        self.app.screens.push(ResultsMenu(self.app, standing, self.match_view.seat.player, exits, score))

    def _exits(self, again: str) -> Entries:
        app = self.app
        alone = app.screens[0] is self
        if alone and not self._saver:
            return {}  # A test owns this match.
        leave = "Back to the editor" if self._over_editor else "Quit" if alone else "Main menu"
        if leave == "Main menu" and self.match.world.scenario.overrides.campaign:
            leave = "Continue" if self.match.world.players.won[self.match.human] else "Campaign"
        return {"restart": (again, self._restart), "leave": (leave, self._leave)}

    def _restart(self) -> None:
        def restart() -> None:
            match = new_match(self.match.world.scenario, trial=self.match.id.trial)
            self.give_way_to(play(self.app, match, self._over_editor))

        self._depart("Restart", restart)

    def _save(self, save_type: SaveType) -> None:
        assert self._saver
        self._saver.save(save_type)
        self.match_view.notify(f"{SAVE_TYPE_TITLES[save_type]} at {clock_text(self.match.world.tick)}.")

    def _save_from_menu(self) -> None:
        self._save("named")
        self.app.screens.close_top()

    def _load(self, path: Path) -> None:
        match = load_match(path)  # First, since the save of this match may push that one out.

        def load() -> None:
            screen = play(self.app, match, self._over_editor, loaded_from=path)
            screen.match_view.notify(f"Loaded, at {clock_text(match.world.tick)}.")
            self.give_way_to(screen)

        self._depart("Load", load)


def play(
    app: AppContext, match: Match, over_editor: bool = False, loaded_from: Path | None = None
) -> PlayScreen:
    """The screen for the match's human seat."""
    return PlayScreen(app, match, match.human, over_editor, loaded_from)

"""The base of the screens that show a match, whether it is played or replayed."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from game.audio.messages import Soundscape
from game.content.problems import ContentError
from game.match.match import WorldRunner
from game.render.canvas import Colour
from game.sim.commands import Surrender
from game.sim.seat import Seat
from game.sim.state.world import TICK_SECONDS
from game.ui.guide.menu import FieldGuide
from game.ui.input.events import Event
from game.ui.match_view import MatchView
from game.ui.menus.controls import ControlsMenu
from game.ui.menus.inputs import choice
from game.ui.menus.menu import MessageBox, attempt
from game.ui.menus.pause import Entries, PauseMenu
from game.ui.menus.preferences import toggle_fullscreen
from game.ui.player.relations import owned
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import Overlay, VBox

MAX_SECONDS_A_FRAME = 0.25
"""A machine that can't keep up slows the game down, and stays responsive."""
SECONDS_TO_RESULTS = 3.0
"""The last explosion gets its moment."""


class MatchScreen(Screen):
    """Steps a world in whole ticks at a chosen speed, and draws it between the last two."""

    speeds: tuple[float, ...] = (0.5, 0.75, 1, 1.5, 2, 3)
    menu_title = "Paused"

    def __init__(self, app: AppContext, runner: WorldRunner, seat: Seat) -> None:
        super().__init__(app)
        self.speed: float = 1
        self.paused = False
        self._in_tick = False
        """It stays set if a tick raises."""
        self._settings = app.settings
        self._ticks_due, self._blend = 0.0, 1.0
        self._show(runner, MatchView(app, seat))

    @property
    def running(self) -> bool:
        app = self.app
        return not self.paused and app.devices.focused and app.screens[-1] is self

    def advance(self, seconds: float) -> None:
        if self.app.screens[-1] is self:
            self.match_view.advance(seconds)
        if self._settings is not self.app.settings:
            self._settings = self.app.settings
            attempt(self.app, self.match_view.apply_settings)
        if seconds:  # A test's frames take none, and show the latest tick.
            self._run_ticks(seconds)

    def on_event(self, event: Event) -> None:
        self.match_view.handle(event)

    def on_action(self, action: str) -> None:
        app = self.app
        match action:
            # Under a test, a spare Escape must leave the match view in use.
            case "menu" | "cancel" if action == "menu" or app.user_folder:
                note = self._runner.world.scenario.level.name[:16]
                entries, exits = self.menu_entries()
                entries = {**entries, "guide": ("Field guide", self.open_guide)}
                app.screens.push(PauseMenu(app, self.menu_title, note, self.speed_choice, entries, exits))
            case "help":
                app.screens.push(ControlsMenu(app))
            case "guide":
                self.open_guide()
            case "pause":
                self.paused = not self.paused
            case "faster":
                self.set_speed(min((it for it in self.speeds if it > self.speed), default=self.speed))
            case "slower":
                self.set_speed(max((it for it in self.speeds if it < self.speed), default=self.speed))
            case "fullscreen":
                toggle_fullscreen(app)

    def open_guide(self) -> None:
        """At the selected kind, or else at the first that the player has."""
        context = self.match_view.context
        seen, focus = context.seen, context.selected.focus
        kinds = seen.entities.kind[owned(seen)][:1].tolist() if focus is None else [focus]
        first = seen.rules.names[kinds[0]] if kinds else None
        self.app.screens.push(
            FieldGuide(self.app, seen.rules, first, seen.scenario.level.players, seen.player or 1)
        )

    def menu_entries(self) -> tuple[Entries, Entries]:
        """The pause menu's own buttons, and its ways out."""
        raise NotImplementedError

    def set_speed(self, speed: float) -> None:
        self.speed = speed

    def speed_choice(self, width: float = 52) -> Widget:
        captions = {f"{speed:g}x": speed for speed in self.speeds}
        return choice("speed", captions, self.speed, self.set_speed, width)

    def leave(self) -> None:
        """Close this screen, and the menus over it."""
        while self in self.app.screens:
            self.app.screens.close_top()

    def give_way_to(self, screen: Screen) -> None:
        self.leave()
        self.app.screens.push(screen)

    def interrupt(self) -> None:
        super().interrupt()
        self.match_view.interrupt()

    def soundscape(self) -> Soundscape:
        return self.match_view.sounds.soundscape()

    def settle(self) -> None:
        self.match_view.settle()

    def reload(self, changed: set[Path]) -> None:
        if any(path.parent.name == "controls" for path in changed):
            self.match_view.apply_settings()

    def draw_backdrop(self) -> None:
        self.match_view.draw(self._blend, self.widgets)

    def close(self) -> None:
        try:
            self.save_work()
        except ContentError as error:  # The player has been asked, or the window is going.
            with suppress(OSError):
                print(error, file=sys.stderr)
        finally:
            self._stop_showing()

    def _over_hud(self, *widgets: Widget | None) -> Widget:
        hud = self.match_view.build_widgets()
        hud.grow = True
        return Overlay([hud, *filter(None, widgets)])

    def _sound_verdict(self, word: str) -> None:
        self.app.devices.play_sound("defeat" if word == "Defeat" else "victory", 1, 0)

    def _ask_to_surrender(self) -> None:
        def surrender() -> None:
            seat = self.match_view.seat
            seat.give(Surrender(seat.player))
            self.app.screens.close_top()

        self.app.screens.push(
            MessageBox(self.app, "Surrender", "Give this match up?", ("Surrender", surrender))
        )

    def _run_ticks(self, seconds: float) -> None:
        slowest = None
        if self.running:
            self._ticks_due += min(seconds, MAX_SECONDS_A_FRAME) * self.speed / TICK_SECONDS
            while self._ticks_due >= 1:
                self._ticks_due -= 1
                start = time.perf_counter()
                self._in_tick = True
                self._runner.step()
                self._in_tick = False
                slowest = max(time.perf_counter() - start, slowest or 0)
            self._blend = self._ticks_due
        self.match_view.report_times(seconds, slowest)

    def _show(self, runner: WorldRunner, match_view: MatchView) -> None:
        self._runner, self.match_view = runner, match_view
        match_view.on_action = lambda action: attempt(self.app, lambda: self.on_action(action))
        runner.after_tick.append(self._after_tick)

    def _show_instead(self, runner: WorldRunner, seat: Seat) -> None:
        """The player keeps their place."""
        match_view = MatchView(self.app, seat)
        match_view.restore_view_from(self.match_view)
        self._stop_showing()
        self._show(runner, match_view)

    def _stop_showing(self) -> None:
        self._runner.after_tick.remove(self._after_tick)
        self.match_view.close()

    def _after_tick(self) -> None:
        self.match_view.after_tick()


def badge(title: str, about: str = "", colour: Colour = theme.TEXT, size: float = 20) -> VBox:
    """A notice over the match. It takes no clicks."""
    lines = [Label(title, size, colour, bold=True, align="centre")]
    lines += [Label(about, 12, theme.MUTED, align="centre")] if about else []
    return VBox(lines, padding=size / 2, gap=0, background=theme.PANEL, anchor=(0.5, 0.6))


def small_badge(text: str, colour: Colour = theme.TEXT) -> Widget:
    """One that may stay for long, and so keeps to the top."""
    notice = badge(text, colour=colour, size=12)
    notice.anchor = (0.5, 0.985)
    return notice

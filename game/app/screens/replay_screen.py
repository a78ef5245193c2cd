"""The replay viewer: pause, speed, seeking, any player's view, and taking control."""

import time
from functools import partial

from game import __version__
from game.app.screens.match_screen import MatchScreen, badge
from game.app.screens.play_screen import play
from game.content.problems import ContentError
from game.match.replay.playback import Playback
from game.sim.observation import EVERYONE
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.control.jumping import leave_the_unexplored
from game.ui.formatting import clock_text
from game.ui.hud.widgets import ProgressBar
from game.ui.input.events import Event, KeyDown
from game.ui.menus.inputs import Slider, choice
from game.ui.menus.menu import MessageBox, attempt
from game.ui.menus.pause import Entries
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.layout import HBox, Overlay, VBox

SEEKING_SHARE = 0.7
"""Of each frame. A large world is slow to draw, and a fixed time would leave little for the way."""
LEAST_SEEKING_SECONDS, MOST_SEEKING_SECONDS = 0.03, 0.1
SKIP_TICKS = 10 * TICKS_PER_SECOND


class ReplayScreen(MatchScreen):
    """A replay, with its timeline and controls."""

    speeds = (0.25, 0.5, 1, 2, 4, 8)

    def __init__(self, app: AppContext, playback: Playback, tick: int | None = None) -> None:
        """Given a `tick`, it opens paused there."""
        super().__init__(app, playback, playback.seat(EVERYONE))
        self.playback, self.paused = playback, tick is not None
        self._sought: int | None = None
        self._seeking_from: int | None = None
        """The tick from which the way is being simulated, once it has begun."""
        self._told_of_straying = False
        self.match_view.spectating = True
        if tick is not None:
            self.seek(tick)
        if playback.replay.release != __version__:
            release = playback.replay.release[:20]
            self.match_view.notify(f"Release {release} recorded this, so it may not play as it happened.")
        if not playback.replay.ended:
            self.match_view.notify(f"This recording breaks off at {clock_text(playback.replay.last_tick)}.")

    @property
    def running(self) -> bool:
        return super().running and self._sought is None and not self.playback.at_end

    def seek(self, tick: float) -> None:
        """The way from the nearest keyframe is simulated over the next frames."""
        replay = self.playback.replay
        self._sought, self._seeking_from = min(max(round(tick), replay.first_tick), replay.last_tick), None

    def advance(self, seconds: float) -> None:
        try:
            self._go_on_seeking(
                min(max(SEEKING_SHARE * seconds, LEAST_SEEKING_SECONDS), MOST_SEEKING_SECONDS)
            )
            super().advance(seconds)
        except ContentError as error:
            self.paused, self._sought = True, None
            self.app.screens.push(MessageBox(self.app, "The replay can't go on", str(error)))
        if self.playback.strayed and not self._told_of_straying:
            self._told_of_straying = True
            self.match_view.notify("This replay strays from its recording. The timeline says where.")

    def settle(self) -> None:
        super().settle()
        self._go_on_seeking(float("inf"))

    def on_event(self, event: Event) -> None:
        action, bound = None, self.match_view.bindings.action
        if isinstance(event, KeyDown):
            action = bound(event.key, event.modifiers, "replay") or bound(event.key, event.modifiers)
        match action:
            case "replay_pause":
                self._toggle()
            case "cancel" if self._sought is not None:
                self._toggle()
            case "replay_back" | "replay_ahead":
                now = self.playback.world.tick if self._sought is None else self._sought
                self.seek(now + (SKIP_TICKS if action == "replay_ahead" else -SKIP_TICKS))
            case _:
                super().on_event(event)

    def menu_entries(self) -> tuple[Entries, Entries]:
        return {}, {"leave": ("Quit" if self.app.screens[0] is self else "Leave the replay", self.leave)}

    def build_widgets(self) -> Widget:
        bar = self._bar() if self.match_view.hud_visible else None
        return self._over_hud(bar, None if self._sought is None else self._progress(self._sought))

    def _progress(self, sought: int) -> Widget:
        start = self._seeking_from
        share = 0 if start is None else (self.playback.world.tick - start) / (sought - start)
        notice = badge("SEEKING", f"{self.match_view.bindings.describe('cancel', 1)} stops here.")
        bar = ProgressBar(share, theme.ACCENT, name="seeking", width=200, height=6)
        notice.children, notice.gap = [*notice.children, bar], 4
        return notice

    def _bar(self) -> Widget:
        playback, replay, player = self.playback, self.playback.replay, self.match_view.seat.player
        tick = playback.world.tick if self._sought is None else self._sought
        length = replay.last_tick - replay.first_tick
        views = {"All": EVERYONE} | {f"P{each}": each for each in range(1, len(playback.world.players))}
        stopped = self.paused or playback.at_end
        timeline = [
            Widget(width=2),
            Slider(
                (tick - replay.first_tick) / max(length, 1),
                lambda share: self.seek(replay.first_tick + share * length),
                name="timeline",
                grow=True,
            ),
            Label(f"{clock_text(tick)} / {clock_text(replay.last_tick)}", 13, align="right", width=104),
        ]
        take = partial(attempt, self.app, self._take_control)
        over = playback.world.clock.over[0]
        seats = [
            choice("view", views, player, self._view, min(38, 243 / len(views) - 3)),
            Widget(grow=True),
            Button("Take control", take, not over, size=12, name="take_control"),
        ]
        pause = Button(
            "Play" if stopped else "Pause", self._toggle, True, stopped, 12, name="pause", width=58
        )
        rows: list[Widget] = [HBox(timeline, height=22), HBox([pause, self.speed_choice(46)]), HBox(seats)]
        if playback.strayed:
            rows.append(Label(self._straying(), 12, theme.WARNING, max_lines=3, width=340, name="strayed"))
        bar = VBox(rows, padding=8, background=theme.PANEL, name="replay_bar")
        return Overlay([bar], padding=8, anchor=(1, 0))

    def _straying(self) -> str:
        spans: list[list[int]] = []
        for start, end in sorted(self.playback.strayed):
            if spans and spans[-1][1] == start:
                spans[-1][1] = end
            else:
                spans.append([start, end])
        times = ", ".join(f"{clock_text(start)} to {clock_text(end)}" for start, end in spans[-3:])
        more = " and earlier" if len(spans) > 3 else ""
        return f"It strays from the recording within {times}{more}, and rejoins it every 30 s."

    def _toggle(self) -> None:
        if self._sought is not None:
            self._stop_seeking()
            self.paused = True
        elif self.playback.at_end:
            self.seek(0)
            self.paused = False
        else:
            self.paused = not self.paused

    def _view(self, player: int) -> None:
        """The camera stays, unless that player has never seen where it looks."""
        self.match_view.seat = self.playback.seat(player)
        leave_the_unexplored(self.match_view.context)

    def _take_control(self) -> None:
        seats = enumerate(self.playback.replay.scenario.level.players, 1)
        human = next((number for number, seat in seats if seat.control == "human"), 1)
        screen = play(self.app, self.playback.take_control(self.match_view.seat.player or human))
        screen.match_view.camera.look(**self.match_view.camera.pose)
        screen.match_view.notify(f"You are player {screen.match_view.seat.player}.")
        self.give_way_to(screen)

    def _go_on_seeking(self, seconds: float) -> None:
        if self._sought is None:
            return
        playback, deadline = self.playback, time.perf_counter() + seconds
        if self._seeking_from is None:
            playback.approach(self._sought)
            self._seeking_from = playback.world.tick
        while playback.world.tick < self._sought and time.perf_counter() < deadline:
            playback.step()
        if playback.world.tick >= self._sought:
            self._stop_seeking()

    def _stop_seeking(self) -> None:
        self.playback.give_due_commands()
        self._sought, self._blend = None, 1.0

    def _after_tick(self) -> None:
        if self._sought is None:  # What is skipped makes no sound, and leaves no smoke.
            super()._after_tick()

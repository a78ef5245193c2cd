"""The screen on which a hosted match is played or watched. The host's own is no different."""

import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from game.app.screens.match_screen import MatchScreen, badge
from game.app.screens.play_screen import SECONDS_TO_RESULTS
from game.content.files.writing import write_atomically
from game.content.problems import ContentError
from game.match.match import Match, WorldRunner
from game.match.replay.replays import read_replay
from game.match.saving.library import Library
from game.net.guest_connection import GuestConnection
from game.net.messages import ChatMessage, Loaded, PingMap, Roster, Say, SetPaused
from game.net.playout import Playout
from game.net.window_seat import WindowSeat
from game.sim.commands import PlayerCommand
from game.sim.schema import Refused
from game.ui.formatting import clock_text
from game.ui.hud.chat import Chat
from game.ui.hud.hud import BOTTOM, MARGIN
from game.ui.hud.minimap import Minimap
from game.ui.hud.widgets import Anchored
from game.ui.input.events import Event
from game.ui.match_view import MatchView
from game.ui.menus.members import MembersMenu, absence_choice, member_row
from game.ui.menus.menu import MessageBox, attempt
from game.ui.menus.network_choices import NetworkChoices
from game.ui.menus.not_saved import Departure
from game.ui.menus.pause import Entries
from game.ui.menus.results import ResultsMenu, verdict
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import Overlay, VBox

PING_RADIUS = 3.0


class NetworkScreen(MatchScreen):
    """It shows the frames that the host sends, in place of running ticks. No menu stops the match."""

    menu_title = "Menu"

    def __init__(
        self, app: AppContext, visit: GuestConnection, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.visit, self._clock = visit, clock
        self._take_seat()
        super().__init__(app, WorldRunner(self._seat.world), self._seat)
        self._chat = Chat(lambda text, to_all: visit.link.request(Say(text=text, to_all=to_all)))
        self._ending: Match | None = None
        """The whole match as it ended, from its replay."""
        self._answered_for: set[str] = set()
        """Those who are away, and about whom the host has chosen."""
        self._seconds_decided = 0.0
        self._has_replay = self._results_shown = self._loaded = False
        if not visit.server:
            NetworkChoices.remember(app.user_folder, ticket=str(visit.link.ticket))

    @property
    def roster(self) -> Roster:
        assert self.visit.session.roster
        return self.visit.session.roster

    def advance(self, seconds: float) -> None:
        visit = self.visit
        for remark in visit.poll(self._clock()):
            self._hear(remark)
        if visit.link is not self._link and visit.session.arrivals:
            attempt(self.app, self._resume)
        answers = self._link.session.answers
        while answers:
            self.match_view.context.feedback.refuse(answers.popleft().refusal or "")
        self._chat.recent.advance(seconds)
        self.speed, self.paused = self.roster.speed, self.roster.paused
        super().advance(seconds)
        self._bring_to_an_end(seconds)

    def on_event(self, event: Event) -> None:
        if not self._chat.handle(event, self.app.devices):
            super().on_event(event)

    def on_action(self, action: str) -> None:
        match action:
            case "chat" | "chat_to_all":
                self._chat.typing, self._chat.to_all = True, action == "chat_to_all" or not self._has_allies
            case "ping":
                self._ping()
            case "pause":
                self.visit.link.request(SetPaused(paused=not self.roster.paused))
            case "quick_save":
                self._save()
            case "quick_load":
                self.match_view.notify("To go back to a save, host it again.")
            case _:
                super().on_action(action)

    def set_speed(self, speed: float) -> None:
        if self.visit.server:
            with self.visit.server.room() as room:
                room.speed = speed
        else:
            self.match_view.notify("Only the host can change the speed.")

    def menu_entries(self) -> tuple[Entries, Entries]:
        app, seen = self.app, self._seat.observe()
        entries: dict[str, tuple[str, Callable[[], object]]] = {}
        if self._ending:
            entries["results"] = "Results", self._show_results
        if not (seen.over or self._ending or self.visit.ended):
            entries["pause"] = (
                "End the pause" if self.paused else "Pause for everyone",
                lambda: self._from_menu("pause"),
            )
            entries["players"] = "Players", lambda: app.screens.push(MembersMenu(app, self.visit))
            if self.visit.server and app.user_folder:
                entries["save"] = "Save game", lambda: self._from_menu("quick_save")
            if seen.player and not seen.players.defeated[seen.player]:
                entries["surrender"] = "Surrender", self._ask_to_surrender
        return entries, self._exits()

    def draw_backdrop(self) -> None:
        super().draw_backdrop()
        if not self._loaded:  # The first picture is the slow one.
            self._loaded = True
            self.visit.link.request(Loaded())

    def build_widgets(self) -> Widget:
        hud, seen = self.match_view.build_widgets(), self._seat.observe()
        hud.grow = True
        own_side = "your team" if seen.player else "the spectators"
        chat = self._chat.build(self.visit.remarks, seen.scenario.level.players, own_side)
        corner = chat and Anchored(chat, (1, 0), (-MARGIN, BOTTOM + 4 * MARGIN))
        return Overlay([each for each in (hud, corner, self._notice(), self._host_prompts()) if each])

    def save_work(self) -> None:
        if self.visit.server:
            self.visit.server.save_progress()

    def close(self) -> None:
        try:
            self.visit.close()
            self.save_work()
        except ContentError as error:  # The player has been asked, or the window is going.
            with suppress(OSError):
                print(error, file=sys.stderr)
        finally:
            super().close()

    def _take_seat(self) -> None:
        self._link = self.visit.link
        first = self._link.session.arrivals.popleft()
        self._playout, self._seat = Playout(first), WindowSeat(first, self._send)

    def _resume(self) -> None:
        """A new connection brings the level anew."""
        self._take_seat()
        match_view = MatchView(self.app, self._seat)
        match_view.restore_view_from(self.match_view)
        super().close()
        self._show(WorldRunner(self._seat.world), match_view)

    def _send(self, command: PlayerCommand) -> int:
        if self._link.ended is not None:
            raise Refused("There is no connection to the host.")
        return self._link.give(command, "send")

    def _run_ticks(self, seconds: float) -> None:
        playout, arrivals = self._playout, self._link.session.arrivals
        playout.set_pace(self.roster.speed, bool(self.roster.halted))
        for _ in range(len(arrivals)):
            playout.add(arrivals.popleft())
        for arrival in playout.advance(self._clock()):
            is_new_tick = arrival.seen.tick != self._seat.observe().tick
            self._seat.show(arrival)
            if is_new_tick:
                self.match_view.after_tick()
        self._blend = playout.blend
        self.match_view.report_times(seconds, None)

    @property
    def _has_allies(self) -> bool:
        sides = self._seat.observe().players.side
        others = [
            each for each in self.roster.members if each.seat is not None and each.seat + 1 < len(sides)
        ]
        return (
            not self._seat.player
            or sum(sides[(it.seat or 0) + 1] == sides[self._seat.player] for it in others) > 1
        )

    def _hear(self, remark: ChatMessage) -> None:
        feedback = self.match_view.context.feedback
        if remark.at:
            x, y = np.minimum(remark.at, self.match_view.camera.terrain.size).tolist()
            feedback.notices.report(f"{remark.name} points here.", theme.ACCENT, (x, y), urgent=True)
            feedback.markers.mark(np.array([x, y]), theme.ACCENT, PING_RADIUS)
        else:
            self._chat.add(remark)
        feedback.sound("scan" if remark.at else "message", 0.5)

    def _ping(self) -> None:
        """At the pointer, in the world or on the minimap."""
        widget, rect = self.widgets.placed.get(self.widgets.hovered, (None, None))
        pointer, ground = self.app.devices.pointer, self.match_view.cursor.ground
        if isinstance(widget, Minimap) and rect and pointer:
            place = widget.transform(rect).to_metres(*pointer)
        elif ground:
            place = np.clip(ground[:2], 0, self.match_view.camera.terrain.size)
        else:
            return
        self.visit.link.request(PingMap(at=(float(place[0]), float(place[1]))))

    def _notice(self) -> Widget | None:
        visit, outcome = (
            self.visit,
            verdict(self._seat.world, self._seat.player) if self._seconds_decided else None,
        )
        if outcome and self._seconds_decided < SECONDS_TO_RESULTS:
            return badge(outcome[0].upper(), colour=outcome[1], size=44)
        if self._ending:
            return None
        if visit.ended:
            return badge("DISCONNECTED", visit.ended, theme.BAD)
        if visit.reconnecting or visit.link is not self._link:
            return badge("RECONNECTING", "Your seat is kept for you.", theme.WARNING)
        if self.roster.halted:
            how = f" {self.match_view.bindings.describe('pause')} resumes." if self.paused else ""
            return badge("PAUSED", self.roster.halted + how)
        if outcome or self.speed != 1:
            notice = badge(
                f"{outcome[0]}. The replay comes when the match ends."
                if outcome
                else f"Speed {self.speed:g}x",
                size=12,
            )
            notice.anchor = (0.5, 0.93)
            return notice
        return None

    def _host_prompts(self) -> Widget | None:
        """For a player who is away, and for whoever asks to watch."""
        visit, seen, members = self.visit, self._seat.observe(), self.roster.members
        if not visit.server or seen.over:
            return None
        rows = [member_row(self.app, visit, it, 130, "asks to watch") for it in members if not it.admitted]
        away = [
            it.name
            for it in members
            if it.seat is not None and not (it.present or seen.players.defeated[it.seat + 1])
        ]
        self._answered_for &= set(away)
        if set(away) - self._answered_for:
            rows += (
                Label(f"Away: {', '.join(away)}", 13, theme.WARNING),
                absence_choice(visit, self.roster.absence, lambda: self._answered_for.update(away)),
            )
        return (
            VBox(rows, padding=8, background=theme.PANEL, anchor=(0.5, 0.86), name="prompts")
            if rows
            else None
        )

    def _bring_to_an_end(self, seconds: float) -> None:
        seen, replay = self._seat.observe(), self.visit.session.replay
        if self._ending or seen.over or seen.players.defeated[seen.player] or seen.players.won[seen.player]:
            if not self._seconds_decided and seconds and (outcome := verdict(self._seat.world, seen.player)):
                self.app.devices.play_sound("defeat" if outcome[0] == "Defeat" else "victory", 1, 0)
            self._seconds_decided += seconds
        if replay and not self._has_replay:
            self._has_replay = True
            attempt(self.app, lambda: self._keep_replay(replay))
        due = self._ending and self._seconds_decided >= SECONDS_TO_RESULTS
        if due and not self._results_shown and self.app.screens[-1] is self:
            self._show_results()

    def _keep_replay(self, content: bytes) -> None:
        """It is read like any stranger's before it is kept. A host has its own."""
        folder = self.app.user_folder
        with tempfile.TemporaryDirectory() as scratch:
            write_atomically(path := Path(scratch, "The host's replay"), content)
            replay = read_replay(path)
            self._ending = Match.resume(replay.scenario, replay.keyframe(len(replay.keyframes) - 1))
        if folder and not self.visit.server:
            NetworkChoices.remember(folder, ticket="")
            write_atomically(Library(folder).new_replay_path(replay.scenario.level.name), content)

    def _show_results(self) -> None:
        assert self._ending
        self._results_shown, player = True, min(self._seat.player, len(self._ending.world.players) - 1)
        self.app.screens.push(ResultsMenu(self.app, self._ending, player, self._exits()))

    def _from_menu(self, action: str) -> None:
        self.app.screens.close_top()
        self.on_action(action)

    def _save(self) -> None:
        if not self.visit.server:
            self.match_view.notify("Only the host can save.")
            return
        with self.visit.server.room() as room:
            if room.hosted and room.hosted.saver:
                room.hosted.saver.save("named")
                room.announce(f"The host has saved the match, at {clock_text(room.hosted.match.world.tick)}.")

    def _exits(self) -> Entries:
        return {"leave": ("Quit" if self.app.screens[0] is self else "Main menu", self._ask_to_leave)}

    def _ask_to_leave(self) -> None:
        app = self.app

        def leave() -> None:
            Departure("Leave", self.save_work, self.leave).attempt(app)

        if self.visit.server and not self._ending:
            text = "This stops the match for everyone. It is saved, and you can host it again."
            app.screens.push(MessageBox(app, "Leave", text, ("Leave", leave)))
        else:
            leave()

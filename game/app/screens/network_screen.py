"""The screen on which a hosted match is played or watched. The host's own is no different."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from game.app.screens.host_prompts import HostPrompts
from game.app.screens.match_screen import SECONDS_TO_RESULTS, MatchScreen, badge, small_badge
from game.content.files.writing import write_atomically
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
from game.ui.menus.members import MembersMenu
from game.ui.menus.menu import MessageBox, attempt
from game.ui.menus.network_choices import NetworkChoices
from game.ui.menus.not_saved import Departure
from game.ui.menus.pause import Entries
from game.ui.menus.results import ResultsMenu, Standing, verdict
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label

PING_RADIUS = 3.0


class NetworkScreen(MatchScreen):
    """It shows the frames that the host sends, in place of running ticks. No menu stops the match."""

    menu_title = "Menu"

    def __init__(
        self, app: AppContext, connection: GuestConnection, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.connection, self._clock = connection, clock
        self._take_seat()
        super().__init__(app, WorldRunner(self._seat.world), self._seat)
        self._chat = Chat(lambda text, to_all: connection.link.request(Say(text=text, to_all=to_all)))
        self._ending: Match | None = None
        """The whole match as it ended, from its replay."""
        self._prompts = HostPrompts(app, connection)
        self._seconds_decided = 0.0
        self._has_replay = self._results_shown = self._loaded = False
        if not connection.server:
            NetworkChoices.remember(app.user_folder, ticket=str(connection.link.ticket))

    @property
    def roster(self) -> Roster:
        assert self.connection.session.roster
        return self.connection.session.roster

    def advance(self, seconds: float) -> None:
        connection = self.connection
        for remark in connection.poll(self._clock()):
            self._hear(remark)
        if connection.link is not self._link and connection.session.arrivals:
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
                self.connection.link.request(SetPaused(paused=not self.roster.paused))
            case "quick_save":
                self._save()
            case "quick_load":
                self.match_view.notify("To go back to a save, host it again.")
            case _:
                super().on_action(action)

    def set_speed(self, speed: float) -> None:
        if self.connection.server:
            with self.connection.server.room() as room:
                room.speed = speed
        else:
            self.match_view.notify("Only the host can change the speed.")

    def speed_choice(self, width: float = 52) -> Widget:
        if self.connection.server:
            return super().speed_choice(width)
        return Label(
            f"{self.speed:g}x, as the host has set it.", 13, width=(width + 3) * len(self.speeds) - 3
        )

    def menu_entries(self) -> tuple[Entries, Entries]:
        app, seen = self.app, self._seat.observe()
        entries: dict[str, tuple[str, Callable[[], object]]] = {}
        if self._ending:
            entries["results"] = "Results", self._show_results
        if not (seen.over or self._ending or self.connection.ended):
            entries["pause"] = (
                "End the pause" if self.paused else "Pause for everyone",
                lambda: self._from_menu("pause"),
            )
            entries["players"] = "Players", lambda: app.screens.push(MembersMenu(app, self.connection))
            if self.connection.server and app.user_folder:
                entries["save"] = "Save game", lambda: self._from_menu("quick_save")
            if seen.player and not seen.players.defeated[seen.player]:
                entries["surrender"] = "Surrender", self._ask_to_surrender
        return entries, self._exits()

    def draw_backdrop(self) -> None:
        super().draw_backdrop()
        if not self._loaded:  # The first picture is the slow one.
            self._loaded = True
            self.connection.link.request(Loaded())

    def build_widgets(self) -> Widget:
        seen = self._seat.observe()
        own_side = "your team" if seen.player else "the spectators"
        chat = self._chat.build(self.connection.remarks, seen.scenario.level.players, own_side)
        corner = chat and Anchored(chat, (1, 0), (-MARGIN, BOTTOM + 4 * MARGIN))
        return self._over_hud(corner, self._notice(), self._prompts.build(seen))

    def save_work(self) -> None:
        if self.connection.server:
            self.connection.server.save_progress()

    def close(self) -> None:
        try:
            self.connection.close()
        finally:
            super().close()

    def _take_seat(self) -> None:
        self._link = self.connection.link
        first = self._link.session.arrivals.popleft()
        self._playout, self._seat = Playout(first), WindowSeat(first, self._send)

    def _resume(self) -> None:
        """A new connection brings the level anew."""
        self._take_seat()
        self._show_instead(WorldRunner(self._seat.world), self._seat)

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
        self.connection.link.request(PingMap(at=(float(place[0]), float(place[1]))))

    def _notice(self) -> Widget | None:
        connection = self.connection
        outcome = verdict(self._seat.world, self._seat.player) if self._seconds_decided else None
        if outcome and self._seconds_decided < SECONDS_TO_RESULTS:
            return badge(outcome[0].upper(), colour=outcome[1], size=44)
        if self._ending:
            return None
        if connection.ended:
            return badge("DISCONNECTED", connection.ended, theme.BAD)
        if connection.reconnecting or connection.link is not self._link:
            return badge("RECONNECTING", "Your seat is kept for you.", theme.WARNING)
        if self.roster.halted:
            how = f" {self.match_view.bindings.describe('pause')} resumes." if self.paused else ""
            return badge("PAUSED", self.roster.halted + how)
        if outcome:
            return small_badge(f"{outcome[0]}. The replay comes when the match ends.")
        return small_badge(f"Speed {self.speed:g}x") if self.speed != 1 else None

    def _bring_to_an_end(self, seconds: float) -> None:
        seen, replay = self._seat.observe(), self.connection.session.replay
        if self._ending or seen.over or seen.players.defeated[seen.player] or seen.players.won[seen.player]:
            if not self._seconds_decided and seconds and (outcome := verdict(self._seat.world, seen.player)):
                self._sound_verdict(outcome[0])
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
        if folder and not self.connection.server:
            NetworkChoices.remember(folder, ticket="")
            write_atomically(Library(folder).new_replay_path(replay.scenario.level.name), content)

    def _show_results(self) -> None:
        assert self._ending
        self._results_shown, player = True, min(self._seat.player, len(self._ending.world.players) - 1)
        self.app.screens.push(ResultsMenu(self.app, Standing(self._ending), player, self._exits()))

    def _from_menu(self, action: str) -> None:
        self.app.screens.close_top()
        self.on_action(action)

    def _save(self) -> None:
        if not self.connection.server:
            self.match_view.notify("Only the host can save.")
            return
        with self.connection.server.room() as room:
            if room.hosted and room.hosted.saver:
                room.hosted.saver.save("named")
                room.announce(f"The host has saved the match, at {clock_text(room.hosted.match.world.tick)}.")

    def _exits(self) -> Entries:
        return {"leave": ("Quit" if self.app.screens[0] is self else "Main menu", self._ask_to_leave)}

    def _ask_to_leave(self) -> None:
        app = self.app

        def leave() -> None:
            Departure("Leave", self.save_work, self.leave).attempt(app)

        if self.connection.server and not self._ending:
            text = "This stops the match for everyone. It is saved, and you can host it again."
            app.screens.push(MessageBox(app, "Leave", text, ("Leave", leave)))
        else:
            leave()

"""The lobby of a hosted match, for its host and its guests alike."""

import time
from functools import partial

from game.app.screens.network_screen import NetworkScreen
from game.content.files.sources import Folder
from game.content.levels.scenario import NO_OVERRIDES, Overrides, Scenario
from game.content.problems import UserError
from game.match.saving.library import Library
from game.match.seat_choices import Seating
from game.net.guest_connection import GuestConnection
from game.net.guest_session import JoinOptions
from game.net.invites import Invite
from game.net.limits import MAX_CHAT
from game.net.lobby import Lobby
from game.net.messages import Choose, MemberInfo, Roster, Say, SetReady, Sit
from game.net.room import Room
from game.net.scenarios import own_files
from game.render.canvas import Rect
from game.ui.formatting import clock_text
from game.ui.hud.chat import remark_row
from game.ui.input.events import Event
from game.ui.menus.hosting import HostMapMenu
from game.ui.menus.level_preview import LevelFile, Preview
from game.ui.menus.lobby_seats import LobbyTable
from game.ui.menus.members import InviteRow, member_row
from game.ui.menus.menu import INSET, Menu, MessageBox, line
from game.ui.menus.network_choices import NetworkChoices
from game.ui.menus.seat_rows import start_pins
from game.ui.menus.text_field import TextField
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

HEIGHT, SIDE_WIDTH, TABLE_WIDTH = 456, 270, 780


def host_lobby(app: AppContext, lobby: Lobby, address: str, port: int) -> "LobbyScreen":
    room = Room(lobby, Library(app.user_folder) if app.user_folder else None)
    name = NetworkChoices.read(app.user_folder).name
    return LobbyScreen(app, GuestConnection.hosting(room, name, address, port, own_files(Folder(app.assets))))


def join_lobby(app: AppContext, invite: Invite, name: str, watch: bool) -> "LobbyScreen":
    options = JoinOptions(name or NetworkChoices.read(app.user_folder).name, watch, window=True)
    return LobbyScreen(app, GuestConnection(invite, options, own_files(Folder(app.assets))))


class LobbyMap(LevelFile):
    """A level that is already in memory. Under fog, a guest's has only the land."""

    def __init__(self, scenario: Scenario, app: AppContext) -> None:
        super().__init__("sent", app.assets)
        self._sent = scenario

    def open(self, overrides: Overrides = NO_OVERRIDES) -> Scenario:
        return self._sent


class LobbyScreen(Menu):
    """It shows what the host last said, and gives way to the match once that has come."""

    def __init__(self, app: AppContext, connection: GuestConnection) -> None:
        super().__init__(app)
        self.connection, self._handed_on = connection, False
        self._chat, self._invite = TextField("chat", MAX_CHAT), InviteRow(self, connection)
        self._level: LobbyMap | None = None
        self._problem = ""
        """Why the match that came can't be shown."""

    def advance(self, seconds: float) -> None:
        if self.connection.poll(time.monotonic()):
            self.app.devices.play_sound("message", 0.5, 0)
        if self.connection.session.arrivals and not self._problem:
            try:
                self._begin()
            except UserError as error:
                self._problem = str(error)

    def on_event(self, event: Event) -> None:
        self._chat.handle(event, self.app.devices)
        super().on_event(event)

    def on_key(self, key: str) -> None:
        if key != "enter":
            super().on_key(key)
        elif text := self._chat.take():
            self.connection.link.request(Say(text=text, to_all=True))

    def back(self) -> None:
        roster = self.connection.session.roster
        if (
            self.connection.server
            and roster
            and any(each.present and not each.hosting for each in roster.members)
        ):
            question = MessageBox(
                self.app, "Leave", "This closes the lobby for everyone.", ("Leave", super().back)
            )
            self.app.screens.push(question)
        else:
            super().back()

    def close(self) -> None:
        if self._level:
            self._level.release()
        if not self._handed_on:
            self.connection.close()

    def draw_backdrop(self) -> None:
        if self.app.screens[0] is self:
            self.app.graphics.canvas.box(Rect(0, 0, *self.app.size), theme.DARK)

    def build_widgets(self) -> Widget:
        connection, session = self.connection, self.connection.session
        roster, seating, me = session.roster, session.seating, session.me
        if text := self._problem or connection.ended:
            return self._notice("Disconnected" if session.welcome else "Not joined", text, "Back")
        if connection.reconnecting or not (roster and me):
            return self._notice("Joining", f"Connecting to {connection.link.invite.place}…")
        if not me.admitted:
            return self._notice("Joining", "Waiting for the host to admit you as a spectator.")
        if not (roster.lobby and seating):
            return self._notice("Joining", "Getting the level…")
        table = LobbyTable(
            seating, roster, me, self._change_seat, lambda index: self.act(partial(self._sit, index))
        )
        seats = table.build(self, TABLE_WIDTH)
        right = VBox([seats, self._chat_panel(seating, HEIGHT - (seats.height or 0) - 8)], gap=8)
        body = HBox([self._side_panel(seating, roster, me), right], gap=20, height=HEIGHT)
        saved = roster.lobby.saved_tick
        note = "" if saved is None else f"A saved match, at {clock_text(saved)}"
        invite = [self._invite.build()] if connection.server else []
        return self.page("Lobby", VBox([*invite, body], gap=12), self._buttons(roster, me), note)

    def _notice(self, title: str, text: str, button: str = "Cancel") -> Widget:
        body = Label(text, 15, max_lines=14, width=620, name="message")
        return self.page(title, body, [Widget(grow=True), self.button("back", button, self.back)])

    def _side_panel(self, seating: Seating, roster: Roster, me: MemberInfo) -> Widget:
        scenario = self.connection.server.scenario if self.connection.server else seating.scenario
        if self._level is None or self._level.scenario is not scenario:
            if self._level:
                self._level.release()
            self._level = LobbyMap(scenario, self.app)
        watchers = [each for each in roster.members if each.seat is None and each.present]
        pins = start_pins(self, self._level, seating, me.seat, self._change_seat)
        height = min(SIDE_WIDTH, HEIGHT - 60 - 26 * len(watchers))
        parts = [
            Preview(
                self._level, True, pins, [it.player for it in seating.seats], width=SIDE_WIDTH, height=height
            ),
            line(seating.scenario.level.name, SIDE_WIDTH, 18, bold=True),
            *([Label("SPECTATORS", 11, theme.MUTED, bold=True)] if watchers else []),
            *(member_row(self.app, self.connection, each, 110) for each in watchers),
        ]
        return VBox(parts, gap=4, width=SIDE_WIDTH)

    def _chat_panel(self, seating: Seating, height: float) -> Widget:
        room, rows, players = height - 54, list[Widget](), [each.player for each in seating.seats]
        for remark in reversed(self.connection.remarks):
            row = remark_row(remark, players, TABLE_WIDTH - 16, 3)
            if (room := room - row.measure(1)[1] - 2) < 0:
                break
            rows.insert(0, row)
        log = VBox([Widget(grow=True), *rows], padding=8, gap=2, background=INSET, grow=True, name="log")
        return VBox([log, self._chat.widget(TABLE_WIDTH, "Type to chat")], height=height)

    def _buttons(self, roster: Roster, me: MemberInfo) -> list[Widget]:
        app, link, leave = self.app, self.connection.link, self.button("back", "Leave", self.back)
        status = Label(roster.halted, 13, theme.WARNING, align="right", max_lines=2, width=520, name="status")
        if self.connection.server:
            change = self.button(
                "map", "Change map", lambda: app.screens.push(HostMapMenu(app, self._change_map))
            )
            start = self.button("start", "Start", self._start, primary=True, enabled=not roster.halted)
            return [leave, change, Widget(grow=True), status, start]
        toggle = partial(link.request, SetReady(ready=not me.ready))
        ready = self.button("ready", "Not ready" if me.ready else "Ready", toggle, primary=not me.ready)
        return [leave, Widget(grow=True), status, *([] if me.seat is None else [ready])]

    def _sit(self, index: int) -> None:
        self.connection.link.request(Sit(seat=index))

    def _change_seat(self, index: int, keys: dict[str, object]) -> None:
        if self.connection.server:
            with self.connection.server.room() as room:
                room.change_seat(index, keys)
        else:
            self.connection.link.request(Choose(keys=keys))

    def _change_map(self, lobby: Lobby) -> None:
        assert self.connection.server
        with self.connection.server.room() as room:
            room.change_lobby(lobby)
        self.app.screens.close_above(self)

    def _start(self) -> None:
        assert self.connection.server
        with self.connection.server.room() as room:
            if reason := room.why_not_start():
                raise UserError(reason)
            room.start()

    def _begin(self) -> None:
        """Leaving the match will lead to the title, and not to the menus that led here."""
        screens, match = self.app.screens, NetworkScreen(self.app, self.connection)
        self._handed_on = True
        while len(screens) > 1 or self in screens:
            screens.close_top()
        screens.push(match)

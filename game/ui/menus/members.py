"""Who is in a hosted match, and what its host can do about them."""

from collections.abc import Callable
from functools import partial

from game.net.guest_connection import GuestConnection
from game.net.messages import Absence, MemberInfo
from game.ui.menus.inputs import choice
from game.ui.menus.menu import Menu, MessageBox, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.layout import HBox, VBox

ABSENCES: dict[str, Absence] = {"Go on": "idle", "Wait": "wait", "Computer plays": "computer"}


def member_row(
    app: AppContext, connection: GuestConnection, member: MemberInfo, name_width: float, about: str = ""
) -> Widget:
    """With the host's buttons."""
    parts: list[Widget] = [
        line(member.name, name_width, 13, bold=True),
        Label(about, 13, theme.MUTED, grow=True),
    ]
    if (server := connection.server) and not member.hosting:

        def admit() -> None:
            with server.room() as room:
                room.admit(member.number)

        def remove() -> None:
            with server.room() as room:
                room.remove(member.number)

        text = f"Remove {member.name}? Their ticket will stop working, and there will be a new invite."
        ask = partial(MessageBox, app, "Remove", text, ("Remove", remove))
        actions: dict[str, Callable[[], object]] = {"admit": admit, "refuse": remove}
        if member.admitted:
            actions = {"remove": remove if member.seat is None else lambda: app.screens.push(ask())}
        parts += [
            Button(name.title(), action, size=12, name=f"{name}{member.number}", height=22)
            for name, action in actions.items()
        ]
    return HBox(parts, height=22)


def absence_choice(
    connection: GuestConnection, current: Absence, chosen: Callable[[], object] = lambda: None
) -> Widget:
    def choose(absence: Absence) -> None:
        assert connection.server
        with connection.server.room() as room:
            room.absence = absence
        chosen()

    return choice("away", ABSENCES, current, choose)


class InviteRow:
    """The host's invite, or a guest's ticket."""

    def __init__(self, menu: Menu, connection: GuestConnection) -> None:
        self._menu, self._connection, self._copied = menu, connection, ""

    def build(self) -> Widget:
        server, link = self._connection.server, self._connection.link
        title, text = ("Invite", str(server.invite)) if server else ("Your ticket", str(link.ticket))
        copy = self._menu.act(partial(self._copy, text))
        parts = [
            Label(title, 13, theme.MUTED),
            Label(text, 15, theme.ACCENT, bold=True, name="invite"),
            Button("Copied" if text == self._copied else "Copy", copy, size=13, name="copy", width=76),
        ]
        return HBox(parts, gap=12)

    def _copy(self, text: str) -> None:
        self._menu.app.devices.write_clipboard(text)
        self._copied = text


class MembersMenu(Menu):
    def __init__(self, app: AppContext, connection: GuestConnection) -> None:
        super().__init__(app)
        self._connection, self._invite = connection, InviteRow(self, connection)

    def build_widgets(self) -> Widget:
        connection, roster = self._connection, self._connection.session.roster
        assert roster
        rows = [member_row(self.app, connection, each, 240, _standing(each)) for each in roster.members]
        parts = [self._invite.build(), VBox(rows, gap=3)]
        if connection.server:
            parts.append(
                HBox(
                    [
                        Label("While a player is away", 13, theme.MUTED),
                        absence_choice(connection, roster.absence),
                    ],
                    gap=12,
                )
            )
        return self.page(
            "Players", VBox(parts, gap=14), [self.button("back", "Back", self.back), Widget(grow=True)]
        )


def _standing(member: MemberInfo) -> str:
    role = (
        f"Seat {member.seat + 1}"
        if member.seat is not None
        else "Watching"
        if member.admitted
        else "Asks to watch"
    )
    return role + ", hosting" * member.hosting + ", away" * (not member.present)

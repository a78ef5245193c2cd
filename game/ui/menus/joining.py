"""The Join menu: an invite and a name."""

from collections.abc import Callable

from game.net.invites import Invite
from game.net.limits import MAX_NAME
from game.ui.input.events import Event
from game.ui.menus.menu import Menu
from game.ui.menus.network_choices import NetworkChoices
from game.ui.menus.text_field import FieldGroup, TextField
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

MAX_INVITE = 400


class JoinMenu(Menu):
    def __init__(self, app: AppContext, join: Callable[[Invite, str, bool], object]) -> None:
        """`join` gets the invite, the name, and whether to watch."""
        super().__init__(app)
        stored = NetworkChoices.read(app.user_folder)
        self._join, self._ticket = join, stored.ticket
        self._invite, self._name = TextField("invite", MAX_INVITE), TextField("name", MAX_NAME)
        self._name.add(stored.name)
        self._form = FieldGroup(self._invite, self._name)

    def on_event(self, event: Event) -> None:
        self._form.handle(event, self.app.devices)
        super().on_event(event)

    def build_widgets(self) -> Widget:
        rows = {
            "Invite": [
                self._form.widget(self._invite, 600, "What the host has sent you"),
                self.button("paste", "Paste", self._paste),
            ],
            "Your name": [self._form.widget(self._name, 240, "Player")],
        }
        body: list[Widget] = [
            HBox([Label(title, 14, theme.MUTED, width=84), *row], gap=10) for title, row in rows.items()
        ]
        body.append(Label("The level comes from the host, who must have the same release.", 13, theme.MUTED))
        typed = self._invite.text
        buttons = [
            self.button("back", "Back", self.back),
            *(
                [self.button("rejoin", "Rejoin the last match", lambda: self._go(self._ticket))]
                if self._ticket
                else []
            ),
            Widget(grow=True),
            self.button(
                "watch", "Watch", lambda: self._go(self._invite.text, watch=True), enabled=bool(typed)
            ),
            self.button("join", "Join", lambda: self._go(self._invite.text), True, bool(typed)),
        ]
        return self.page("Join", VBox(body, gap=12), buttons)

    def _paste(self) -> None:
        self._invite.take()
        self._invite.add(self.app.devices.read_clipboard().strip())

    def _go(self, text: str, watch: bool = False) -> None:
        invite, name = Invite.parse(text), self._name.text.strip()
        NetworkChoices.remember(self.app.user_folder, name=name)
        self._join(invite, name, watch)

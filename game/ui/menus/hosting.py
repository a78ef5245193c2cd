"""The Host menus: where to listen, and what to play."""

from collections.abc import Callable
from pathlib import Path

from game.content.problems import UserError
from game.match.saving.saves import load_match
from game.net import invites
from game.net.limits import MAX_NAME
from game.net.lobby import Lobby
from game.ui.input.events import Event
from game.ui.menus.drop_down import Item, drop_down
from game.ui.menus.level_preview import LevelFile, RandomLevel
from game.ui.menus.menu import Menu
from game.ui.menus.network_choices import NetworkChoices
from game.ui.menus.skirmish import SkirmishMenu
from game.ui.menus.stored import LoadMenu
from game.ui.menus.text_field import FieldGroup, TextField
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

NOTE = (
    "Guests must be able to reach that address: on your network, over a VPN, or through a forwarded port. "
    "Only those who have the invite get in, and everything is encrypted."
)


class HostMenu(Menu):
    """Asks for a name, an address and a port. No socket is opened until a map has been chosen."""

    def __init__(self, app: AppContext, host: Callable[[Lobby, str, int], object]) -> None:
        """`host` gets the lobby, the address and the port."""
        super().__init__(app)
        stored = NetworkChoices.read(app.user_folder)
        self._host, self._addresses = host, invites.local_addresses()
        self._address = stored.address if stored.address in self._addresses else next(iter(self._addresses))
        self._name, self._port = TextField("name", MAX_NAME), TextField("port", 5, str(stored.port))
        self._name.add(stored.name)
        self._form = FieldGroup(self._name, self._port)

    def on_event(self, event: Event) -> None:
        self._form.handle(event, self.app.devices)
        super().on_event(event)

    def build_widgets(self) -> Widget:
        items = {address: Item(f"{address}  ({name})") for address, name in self._addresses.items()}
        rows = {
            "Your name": self._form.widget(self._name, 320, "Player"),
            "Address": drop_down(
                self, "address", items, self._address, lambda it: setattr(self, "_address", it), (320, 32)
            ),
            "Port": self._form.widget(self._port, 90),
        }
        body: list[Widget] = [
            HBox([Label(title, 14, theme.MUTED, width=84), row]) for title, row in rows.items()
        ]
        buttons = [
            self.button("back", "Back", self.back),
            Widget(grow=True),
            self.button("next", "Choose a map", self._choose_map, primary=True),
        ]
        return self.page("Host", VBox([*body, Label(NOTE, 13, theme.MUTED, width=560)], gap=12), buttons)

    def _choose_map(self) -> None:
        address, text = self._address, self._port.text
        if not (text.isascii() and text.isdecimal() and int(text) < 2**16):
            raise UserError("A port is a number from 1 to 65535, or 0 for any that is free.")
        name, port = self._name.text.strip(), int(text)
        NetworkChoices.remember(self.app.user_folder, name=name, address=address, port=port)
        self.app.screens.push(HostMapMenu(self.app, lambda lobby: self._host(lobby, address, port)))


class HostMapMenu(SkirmishMenu):
    """The skirmish maps, the missions that have seats for several people, and the saves."""

    def __init__(self, app: AppContext, choose: Callable[[Lobby], object]) -> None:
        super().__init__(app, lambda _: None)
        self._choose = choose

    def offered(self, found: list[LevelFile]) -> list[LevelFile]:
        missions = [each for each in found if each.victory == "triggers" and _people(each) > 1]
        return [*super().offered(found), *missions]

    def open_level(self) -> None:
        self._take_typed_seed()
        if self.level and self.level.scenario:
            lobby = Lobby(self.level.open())
            lobby.open_every_seat()
            self._remember()
            self._choose(lobby)

    def build_widgets(self) -> Widget:
        app, playable = self.app, bool(self.level and self.level.scenario)
        buttons = [
            self.button("back", "Back", self.back),
            self.button("saves", "A saved match", lambda: app.screens.push(LoadMenu(app, self._load))),
            Widget(grow=True),
            self.button("choose", "Host this", self.open_level, primary=True, enabled=playable),
        ]
        about = self._random_map_choices() if isinstance(self.level, RandomLevel) else None
        return self.page("Host", self.browser(about=about), buttons)

    def _load(self, path: Path) -> None:
        self._choose(Lobby(load_match(path), path))


def _people(level: LevelFile) -> int:
    return sum(each.control == "human" for each in level.scenario.level.players) if level.scenario else 0

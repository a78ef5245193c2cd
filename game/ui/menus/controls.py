"""The controls menu: choose a preset, and rebind any action."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.content.files.documents import fold_name
from game.content.files.sources import Folder
from game.ui.input.actions import ACTIONS
from game.ui.input.bindings import Bindings, clash, preset_names
from game.ui.input.chords import INPUTS, MODIFIERS, chord_text
from game.ui.input.events import Event, KeyDown, Modifiers, PointerDown, Scroll
from game.ui.menus.drop_down import Item, drop_down
from game.ui.menus.inputs import Option, choice
from game.ui.menus.menu import Menu
from game.ui.menus.preferences import change_settings
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

PAGES = {
    "Game": (("Selection", "Game"), ("Orders", "Groups", "Together"), ("Camera", "Bookmarks")),
    "Editor": (("Editing", "Level"), ("Tools",), ("View", "Replays")),
}
"""Each one's groups, by column."""
PAGE_TITLES = {"Game": "Game", "Editor and replays": "Editor"}
HEIGHT = 470
MAX_PRESET_BUTTONS = 5
SERIES = {"Groups": "Recall; twice to go there", "Bookmarks": "Go there; with Ctrl, set it"}
"""Actions that share one row, until it is clicked."""
FIXED = {
    "Selection": {"Add or drop one": "Shift+click", "All of a kind on screen": "Ctrl+click, double click"},
    "Orders": {"Queue an order": "Shift"},
    "Groups": {"Set a group, add to it": "Ctrl, Shift", "Take from other groups": "Alt"},
}
PROMPTS = {"key": "a key", "mouse": "a button", "click": "a button", "wheel": "the wheel"}


class ControlsMenu(Menu):
    opened_by = "help"

    def __init__(self, app: AppContext, page: str = "Game") -> None:
        super().__init__(app)
        self._page = page
        self._capturing: str | None = None
        """The action that the next key or button will be bound to."""
        self._status = ""
        self._opened = ""
        """The one of the `SERIES` whose keys are listed."""
        self.reload(set())

    def reload(self, changed: set[Path]) -> None:
        self._bindings, self._presets = (
            self.app.read_bindings(),
            preset_names(Folder(self.app.assets)),
        )

    def handle(self, event: Event) -> None:
        action = self._capturing
        match event:
            case KeyDown("escape") if action and action not in ("cancel", "editor_cancel"):
                self._capturing = None
            case KeyDown(key, modifiers) if action:
                if key not in MODIFIERS:
                    self._capture(action, key, modifiers)
            case PointerDown(modifiers=modifiers, button=button) if action:
                self._capture(action, f"mouse_{button}", modifiers)
            case Scroll(modifiers=modifiers) if action:
                self._capture(action, "wheel", modifiers)
            case _:
                super().handle(event)

    def build_widgets(self) -> Widget:
        settings = self.app.settings
        if self._opened:
            columns = [self._group(self._opened)]
        else:
            columns = [[row for group in each for row in self._group(group)] for each in PAGES[self._page]]
        for rows in columns:  # However many orders there are, they fit.
            for row in rows:
                row.height = min(row.height or 0, HEIGHT / len(rows) - 2)
        body = HBox([VBox(rows, gap=2, width=336) for rows in columns], gap=14, width=1036, height=HEIGHT)
        buttons = [
            self.button("back", "Back", self.back),
            choice("page", PAGE_TITLES, self._page, self._turn_to),
            Widget(grow=True),
            self._preset_choice(),
            Widget(grow=True),
            self.button(
                "reset_keys", "Reset keys", partial(self._change, keys={}), enabled=bool(settings.keys)
            ),
        ]
        note = (
            "Esc keeps the old one." if self._capturing else self._status or "Click a control to change it."
        )
        return self.page("Controls", body, buttons, note)

    def back(self) -> None:
        if self._opened:
            self._opened = ""
        else:
            super().back()

    def _preset_choice(self) -> Widget:
        current = fold_name(self.app.settings.controls)

        def choose(name: str) -> None:
            self._change(controls=name)

        if len(self._presets) <= MAX_PRESET_BUTTONS:
            return choice("preset", {name.capitalize(): name for name in self._presets}, current, choose, 92)
        items = {name: Item(name.capitalize()) for name in (*self._presets, current)}
        return drop_down(self, "preset", items, current, choose, (240, 30))

    def _turn_to(self, page: str) -> None:
        self._page, self._opened = page, ""

    def _group(self, group: str) -> list[Widget]:
        actions = [name for name, action in ACTIONS.items() if action.group == group]
        rows: list[Widget] = [Label(group.upper(), 12, theme.ACCENT, bold=True, height=26)]
        fixed = [_cells(*each, fixed=True) for each in FIXED.get(group, {}).items()]
        if group in SERIES and not self._opened:
            keys = [self._bindings.describe(action, 1) for action in actions]
            show = self.act(partial(setattr, self, "_opened", group))
            cells = _cells(SERIES[group], f"{keys[0]} to {keys[-1]}" if keys[4:] else "  ".join(keys))
            return [*rows, Option([cells], name=f"bind.{group.lower()}", on_click=show, height=24), *fixed]
        for action in actions:
            waiting = action == self._capturing
            wanted = " or ".join(dict.fromkeys(PROMPTS[each] for each in ACTIONS[action].inputs))
            cells = _cells(
                ACTIONS[action].title, f"Use {wanted}" if waiting else self._bindings.describe(action, 2)
            )
            begin = self.act(partial(setattr, self, "_capturing", action))
            rows.append(Option([cells], name=f"bind.{action}", on_click=begin, chosen=waiting, height=24))
        return rows + fixed

    def _capture(self, action: str, key: str, modifiers: Modifiers) -> None:
        self._capturing = None
        if INPUTS.get(key) not in ACTIONS[action].inputs:
            self._status = f'That can\'t work "{ACTIONS[action].title}".'
            return
        chord = chord_text(key, modifiers)

        def kept(name: str, chords: Sequence[str]) -> list[str]:
            return [each for each in chords if not clash(action, chord, name, each)]

        before = self._bindings.chords
        previous_owners = [
            name
            for name, chords in before.items()
            if name != action and len(kept(name, chords)) < len(chords)
        ]
        keys = {name: kept(name, chords) for name, chords in self.app.settings.keys.items()}
        self._change(keys=keys | {action: [chord]})
        self._status = f'Taken from "{ACTIONS[previous_owners[0]].title}".' if previous_owners else ""

    def _change(self, **changes: object) -> None:
        def change() -> None:
            wanted = self.app.settings.model_copy(update=changes)
            self._bindings, self._status = Bindings.read(Folder(self.app.assets), wanted), ""
            change_settings(self.app, **changes)

        self.act(change)()


def _cells(title: str, keys: str, fixed: bool = False) -> Widget:
    colour = theme.MUTED if fixed else theme.TEXT if keys else theme.WARNING
    name = Label(title, 12, theme.MUTED if fixed else theme.TEXT, grow=True)
    room = 312 - 6.6 * len(title)
    bound = Label(
        keys.replace(" button or", " or") or "None",
        11.5,
        colour,
        not fixed,
        "right",
        max_lines=1,
        width=room,
    )
    return HBox([Widget(width=8), name, bound, Widget(width=8)], gap=0, grow=not fixed, height=24)

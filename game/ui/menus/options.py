"""The options menu. Each option takes effect at once, and is kept for the next run."""

from collections.abc import Mapping
from typing import Any

from game.ui.menus.controls import ControlsMenu
from game.ui.menus.inputs import ON_OFF, Slider, choice
from game.ui.menus.menu import Menu
from game.ui.menus.preferences import change_settings
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

VOLUMES = {"volume": "Volume", "music_volume": "Music", "effects_volume": "Effects"}
QUALITIES = {"Auto": "auto", "Low": "software", "Medium": "medium", "High": "high"}
SCALES = {f"{percent}%": percent / 100 for percent in (75, 100, 125, 150)}
CHOICES: dict[str, tuple[str, str, Mapping[str, Any]]] = {
    "quality": ("Quality", "Shadows and antialiasing. Auto suits the graphics driver.", QUALITIES),
    "ui_scale": ("Interface size", "On top of the size that suits the window.", SCALES),
    "fullscreen": ("Full screen", "", ON_OFF),
    "edge_scroll": ("Edge scrolling", "Pan when the pointer touches the window's edge.", ON_OFF),
    "invert_zoom": ("Invert zoom", "Wheel up zooms out.", ON_OFF),
    "hints": ("Hints", "Suggest what to do next in a skirmish.", ON_OFF),
}


class OptionsMenu(Menu):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._sliding: dict[str, float] = {}

    def build_widgets(self) -> Widget:
        settings = self.app.settings
        rows = [_row(title, "", self._slider(field)) for field, title in VOLUMES.items()]
        for field, (title, about, options) in CHOICES.items():

            def choose(value: object, field: str = field) -> None:
                self.act(lambda: change_settings(self.app, **{field: value}))()

            width = (313 + 3) / len(options) - 3
            rows.append(_row(title, about, choice(field, options, getattr(settings, field), choose, width)))
        buttons = [
            self.button("back", "Back", self.back),
            Widget(grow=True),
            self.button("controls", "Controls", lambda: self.app.screens.push(ControlsMenu(self.app))),
        ]
        return self.page("Options", VBox(rows, gap=2, width=740), buttons)

    def interrupt(self) -> None:
        super().interrupt()
        self._sliding.clear()

    def _slider(self, field: str) -> Widget:
        def slide(share: float) -> None:
            self._sliding[field] = round(share, 2)

        volume = self._sliding.get(field, getattr(self.app.settings, field))
        slider = Slider(volume, slide, self.act(self._set_volume), name=field, width=250, height=30)
        return HBox([slider, Label(f"{volume:.0%}", align="right", width=57)])

    def _set_volume(self) -> None:
        changes, self._sliding = self._sliding, {}
        change_settings(self.app, **changes)
        self.app.devices.play_sound("select", 1, 0)


def _row(title: str, about: str, control: Widget) -> Widget:
    words = [Label(title, 15, bold=True), *([Label(about, 12, theme.MUTED)] if about else [])]
    control.height = 30
    return HBox([VBox([Widget(grow=True), *words, Widget(grow=True)], gap=0, grow=True), control], height=42)

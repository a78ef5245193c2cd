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
        self._sliding: float | None = None

    def build_widgets(self) -> Widget:
        settings = self.app.settings
        volume = settings.volume if self._sliding is None else self._sliding
        slider = Slider(volume, self._slide, self.act(self._set_volume), name="volume", width=250, height=30)
        rows = [_row("Volume", "", HBox([slider, Label(f"{volume:.0%}", align="right", width=57)]))]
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
        return self.page("Options", VBox(rows, gap=8, width=740), buttons)

    def interrupt(self) -> None:
        super().interrupt()
        self._sliding = None

    def _slide(self, share: float) -> None:
        self._sliding = round(share, 2)

    def _set_volume(self) -> None:
        volume, self._sliding = self._sliding, None
        change_settings(self.app, volume=volume)
        self.app.devices.play_sound("select", 1, 0)


def _row(title: str, about: str, control: Widget) -> Widget:
    words = [Label(title, 15, bold=True), *([Label(about, 12, theme.MUTED)] if about else [])]
    control.height = 30
    return HBox([VBox([Widget(grow=True), *words, Widget(grow=True)], gap=0, grow=True), control], height=46)

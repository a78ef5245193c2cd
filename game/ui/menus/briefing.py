"""The conversation before a mission, or after it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from game.content.campaigns.campaign import Campaign, Line
from game.content.files.sources import Folder
from game.content.models.kind_meshes import read_meshes
from game.content.problems import ContentError
from game.content.rules.reading import read_rules
from game.render.gl.objects import Texture
from game.render.portraits import draw_portrait
from game.render.renderer import Renderer
from game.ui.menus.menu import INSET, Menu
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label, Picture
from game.ui.widgets.layout import HBox, Overlay, VBox
from game.view.palette import named_colour

HEIGHT, WIDTH, SIDE_WIDTH, PORTRAIT, GAP = 490, 730, 300, 64, 8


class Briefing(Menu):
    """Speeches, a page at a time, beside a panel about the mission."""

    def __init__(
        self,
        app: AppContext,
        campaign: Campaign,
        heading: tuple[str, str],
        lines: Sequence[Line],
        side: Callable[[], Widget],
        start: Callable[[], object] | None = None,
    ) -> None:
        """`heading` is a title and a note. Without `start`, the last page only leads back."""
        super().__init__(app)
        self._heading, self._side, self._start, self._page = heading, side, start, 0
        self._portraits = _portraits(app, campaign, {each.speaker for each in lines})
        self._pages: list[list[Line]] = [[]]
        filled = 0.0
        for each in lines:
            height = self._speech(each).measure(1)[1] + GAP
            if filled + height > HEIGHT and self._pages[-1]:
                self._pages, filled = [*self._pages, []], 0
            self._pages[-1].append(each)
            filled += height

    def build_widgets(self) -> Widget:
        more = self._page + 1 < len(self._pages)
        back = [self.button("back", "Back", self.back)] if self._start or self._page else []
        buttons = [*back, Widget(grow=True)]
        if more:
            buttons.append(self.button("more", "More", self._turn, primary=True))
        if self._start:
            buttons.append(self.button("start", "Begin", self._start, primary=not more))
        elif not more:
            buttons.append(self.button("continue", "Continue", self.app.screens.close_top, primary=True))
        speeches = VBox([*map(self._speech, self._pages[self._page])], gap=GAP, width=WIDTH, name="speeches")
        title, note = self._heading
        height = HEIGHT if len(self._pages) > 1 else None  # The buttons stay put as the pages turn.
        return self.page(title, HBox([speeches, self._side()], gap=20, height=height), buttons, note)

    def back(self) -> None:
        if self._page:
            self._page -= 1
        else:
            super().back()

    def close(self) -> None:
        for texture in self._portraits.values():
            texture.release()

    def _turn(self) -> None:
        self._page += 1

    def _speech(self, speech: Line) -> Widget:
        width = WIDTH - PORTRAIT - 28
        words = [
            Label(speech.text, 15, theme.TEXT if speech.speaker else theme.MUTED, max_lines=8, width=width)
        ]
        if speech.speaker:
            words.insert(0, Label(speech.speaker.upper(), 12, theme.ACCENT, True, max_lines=1, width=width))
        picture = Widget(width=PORTRAIT)
        if texture := self._portraits.get(speech.speaker):
            face = Picture(texture, width=PORTRAIT, height=PORTRAIT)
            picture = Overlay([face], background=theme.RAISED, width=PORTRAIT, height=PORTRAIT)
        return HBox([picture, VBox(words, gap=2)], gap=12, padding=6, background=INSET)


def _portraits(app: AppContext, campaign: Campaign, speakers: set[str | None]) -> dict[str | None, Texture]:
    cast = {name: character for name in speakers if (character := campaign.character(name))}
    pictures: dict[str | None, Texture] = {}
    if not cast:
        return pictures
    # `check` says what is wrong with a portrait. The words can be read without it.
    with suppress(ContentError):
        rules = read_rules(Folder(app.assets), Folder(app.assets))[0]
        renderer = Renderer(app.graphics.programs, read_meshes(rules), app.settings.quality)
        for name, each in cast.items():
            if each.portrait in rules.kinds:
                colour = named_colour(each.colour)
                pictures[name] = draw_portrait(renderer, rules.index(each.portrait), colour, 3 * PORTRAIT)
        renderer.release()
    return pictures

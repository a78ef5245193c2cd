"""The widgets that only menus use: text buttons, choices, sliders and scrolling lists."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from game.render.canvas import Rect
from game.ui.input.events import PointerDown, PointerEvent, PointerUp, Scroll
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget, ends_click
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.layout import HBox, Overlay, VBox

T = TypeVar("T")
ON_OFF = {"Off": False, "On": True}


@dataclass(eq=False, kw_only=True)
class Option(Overlay):
    """A selectable item, whose content is its children."""

    on_click: Callable[[], object]
    chosen: bool = False
    on_double_click: Callable[[], object] | None = None
    on_scroll: Callable[[float], object] | None = None

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        corner = 4 * ctx.scale
        ctx.canvas.box(rect, theme.HOVERED if ctx.hovered else theme.faded(theme.RAISED, 0.6), corner)
        if self.chosen:
            ctx.canvas.box(rect, theme.faded(theme.ACCENT, 0.22), corner)
            ctx.canvas.box(rect, theme.ACCENT, corner, outline=1.5 * ctx.scale)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        match event:
            case Scroll(steps=steps) if self.on_scroll:
                self.on_scroll(steps)
            case PointerDown(button="left", double=True) if self.on_double_click and self.chosen:
                self.on_double_click()
            case _ if ends_click(event, rect):
                self.on_click()


@dataclass(eq=False)
class TextButton(Button):
    """A button that is only its text, until the pointer is on it."""

    about: str = ""

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, scale, y = ctx.canvas, ctx.scale, rect.centre[1]
        if ctx.hovered:
            canvas.box(rect, theme.faded(theme.ACCENT, 0.16))
            canvas.text(self.about, rect.right - 12 * scale, y, 12 * scale, theme.TEXT, align="right")
        if ctx.hovered or self.primary:
            canvas.box(rect._replace(width=4 * scale), theme.ACCENT)
        colour = theme.ACCENT if ctx.hovered or self.primary else theme.TEXT
        canvas.text(self.text.upper(), rect.x + 20 * scale, y, self.size * scale, colour, True)


def choice(
    name: str,
    options: Mapping[str, T],
    current: T,
    choose: Callable[[T], object],
    width: float = 76,
    height: float = 30,
) -> Widget:
    """A row of options, by their captions. Each is named like "quality.high", and is `width` or wider."""
    return HBox(
        [
            Option(
                [Label(text, 13, theme.TEXT if value == current else theme.MUTED, bold=value == current)],
                name=f"{name}.{text.casefold().replace(' ', '_').rstrip('%')}",
                on_click=partial(choose, value),
                chosen=value == current,
                width=max(width, 7 * len(text) + 10),
                height=height,
            )
            for text, value in options.items()
        ],
        gap=3,
    )


@dataclass(eq=False)
class Slider(Widget):
    share: float
    """From 0 to 1."""
    on_slide: Callable[[float], object]
    on_release: Callable[[], object] = lambda: None

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, thick, middle = ctx.canvas, 6 * ctx.scale, rect.centre[1]
        track = Rect(rect.x, middle - thick / 2, rect.width, thick)
        canvas.box(track, theme.HOVERED, thick)
        canvas.box(track._replace(width=rect.width * self.share), theme.ACCENT, thick)
        canvas.circle((rect.x + rect.width * self.share, middle), (8 + ctx.hovered) * ctx.scale, theme.TEXT)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if not isinstance(event, Scroll):
            self.on_slide(min(max((event.x - rect.x) / max(rect.width - 1, 1), 0), 1))
        if isinstance(event, PointerUp):
            self.on_release()


@dataclass(eq=False)
class ScrollBar(Widget):
    scroll_list: "ScrollList"

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        scroll_list, track = self.scroll_list, rect.inset(3 * ctx.scale)
        each = track.height / scroll_list.count
        ctx.canvas.box(track, theme.RAISED, track.width)
        thumb = Rect(
            track.x,
            track.top - (scroll_list.first + scroll_list.rows) * each,
            track.width,
            scroll_list.rows * each,
        )
        ctx.canvas.box(thumb, theme.TEXT if ctx.hovered else theme.MUTED, track.width)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if isinstance(event, Scroll):
            self.scroll_list.scroll(event.steps)
        else:
            middle = (rect.top - event.y) / max(rect.height, 1) * self.scroll_list.count
            self.scroll_list.scroll_to(middle - self.scroll_list.rows / 2)


class ScrollList:
    """The part of a scrolling list that lasts between frames: how far it is scrolled, and what is chosen."""

    def __init__(self, name: str, rows: int, row_height: float, opens_on_click: bool = False) -> None:
        self.name, self.rows, self.row_height = name, rows, row_height
        self.count = self.chosen = 0
        self._scrolled, self._opens_on_click = 0.0, opens_on_click

    @property
    def first(self) -> int:
        return round(self._scrolled)

    def scroll(self, steps: float) -> None:
        self.scroll_to(self._scrolled - steps)

    def scroll_to(self, row: float) -> None:
        self._scrolled = max(min(row, self.count - self.rows), 0)

    def choose(self, index: int) -> None:
        self.chosen = max(min(index, self.count - 1), 0)
        self.scroll_to(min(max(self._scrolled, self.chosen - self.rows + 1), self.chosen))

    def resize(self, count: int) -> None:
        self.count = count
        self.choose(self.chosen)

    def on_key(self, key: str) -> None:
        if step := {"up": -1, "down": 1, "pageup": -self.rows, "pagedown": self.rows}.get(key):
            self.choose(self.chosen + step)

    def widget(
        self, row: Callable[[int], tuple[str, Widget]], open_chosen: Callable[[], object], width: float
    ) -> Widget:
        """`row` gives an item's name and its content, and is asked only for those in view."""

        def click(index: int) -> None:
            self.choose(index)
            if self._opens_on_click:
                open_chosen()

        tiles = []
        for index in range(self.first, min(self.first + self.rows, self.count)):
            name, content = row(index)
            content.grow = True
            tiles.append(
                Option(
                    [content],
                    padding=6,
                    name=f"{self.name}.{name}",
                    height=self.row_height,
                    chosen=index == self.chosen,
                    on_click=partial(click, index),
                    on_double_click=None if self._opens_on_click else open_chosen,
                    on_scroll=self.scroll,
                )
            )
        parts: Sequence[Widget] = [VBox(tiles, gap=4, grow=True)]
        if self.count > self.rows:
            parts = [*parts, ScrollBar(self, name=f"{self.name}_bar", width=12)]
        return HBox(parts, gap=2, width=width, height=self.rows * (self.row_height + 4) - 4)

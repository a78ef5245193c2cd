"""A box that shows one choice, and opens a list of them all."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from game.render.canvas import Colour, Rect
from game.ui.input.events import Event, PointerDown
from game.ui.menus.inputs import Option, ScrollList
from game.ui.menus.menu import Fill, Menu, line
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget
from game.ui.widgets.layout import HBox, Overlay

T = TypeVar("T")
MAX_ROWS, ROW_HEIGHT, MIN_LIST_WIDTH = 10, 26, 120


@dataclass(frozen=True)
class Item:
    """How one choice looks."""

    text: str
    swatch: Colour | None = None

    def widget(self, width: float, colour: Colour = theme.TEXT) -> Widget:
        swatch = [Fill(self.swatch, width=14, height=14)] if self.swatch else []
        return HBox([*swatch, line(self.text, width - 20 * len(swatch), 13, colour)], anchor=(0, 0.5))


def drop_down(
    menu: Menu,
    name: str,
    items: Mapping[T, Item],
    current: T,
    choose: Callable[[T], object],
    size: tuple[float, float],
    why_fixed: str = "",
) -> Widget:
    """Its items are named like "team1.solo". With `why_fixed`, a tooltip, it can't be opened."""
    width, height = size
    shown = HBox(
        [Widget(width=2), items[current].widget(width - 26, theme.MUTED if why_fixed else theme.TEXT)]
    )
    if why_fixed:
        tip = Overlay([line(why_fixed, 7 * len(why_fixed), 13)], padding=8, background=theme.SOLID)
        return Overlay([HBox([shown], grow=True)], name=name, width=width, height=height, tooltip=tip)
    values = list(items)

    def take(index: int) -> None:
        menu.act(partial(choose, values[index]))()

    def open_list() -> None:
        box = menu.widgets.placed[name][1]
        menu.app.screens.push(_DropList(menu, name, list(items.values()), values.index(current), take, box))

    content = HBox([shown, _Chevron(grow=True)], gap=0, grow=True)
    return Option([content], name=name, on_click=menu.act(open_list), width=width, height=height)


class _Chevron(Widget):
    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        x, y, arm = rect.right - 11 * ctx.scale, rect.centre[1] - 2 * ctx.scale, 3.5 * ctx.scale
        ends = np.array([(x - arm, y + arm), (x + arm, y + arm)])
        ctx.canvas.lines(ends, np.array([(x, y), (x, y)]), theme.MUTED, 1.5 * ctx.scale)


@dataclass(eq=False)
class _Beside(Widget):
    """Puts its child under a box or, where the window ends too soon, over it."""

    child: Widget
    box: Rect

    def arrange(self, rect: Rect, scale: float) -> Iterator[tuple[Widget, Rect]]:
        width, height = self.child.measure(scale)
        y = self.box.y - height if self.box.y >= height else min(self.box.top, rect.top - height)
        yield self.child, Rect(min(self.box.x, rect.right - width), y, width, height)


class _DropList(Menu):
    """The open list of a drop-down box. A click elsewhere closes it, as Escape does."""

    def __init__(
        self,
        menu: Menu,
        name: str,
        items: list[Item],
        chosen: int,
        choose: Callable[[int], object],
        box: Rect,
    ) -> None:
        super().__init__(menu.app)
        self._menu = menu
        self._items, self._choose, self._box = items, choose, box
        self._list = ScrollList(name, min(len(items), MAX_ROWS), ROW_HEIGHT, opens_on_click=True)
        self._list.resize(len(items))
        self._list.choose(chosen)

    def draw_backdrop(self) -> None:
        self._menu.draw()

    def on_event(self, event: Event) -> None:
        if isinstance(event, PointerDown):
            self.back()
        else:
            super().on_event(event)

    def on_key(self, key: str) -> None:
        self._list.on_key(key)
        if key == "enter":
            self._take()
        else:
            super().on_key(key)

    def build_widgets(self) -> Widget:
        width = max(self._box.width / self.scale - 8, MIN_LIST_WIDTH)

        def row(index: int) -> tuple[str, Widget]:
            item = self._items[index]
            return item.text.casefold().replace(" ", "_"), item.widget(width - 26)

        rows = self._list.widget(row, self._take, width)
        return _Beside(Overlay([rows], padding=4, background=theme.SOLID, name="list"), self._box)

    def _take(self) -> None:
        self.back()
        self._choose(self._list.chosen)

"""Widgets that place other widgets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from game.render.canvas import Colour, Rect
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget


@dataclass(eq=False)
class Container(Widget):
    children: Sequence[Widget] = ()
    padding: float = 0
    background: Colour | None = None

    @property
    def covers(self) -> bool:
        return super().covers or self.background is not None

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        if self.background:
            theme.paint_panel(ctx.canvas, rect, ctx.scale, self.background)


class Overlay(Container):
    """Lays its children over one another, each at its anchor. One that grows fills it."""

    def content_size(self, scale: float) -> tuple[float, float]:
        widths, heights = zip((0, 0), *(child.measure(scale) for child in self.children), strict=True)
        return max(widths) + 2 * self.padding * scale, max(heights) + 2 * self.padding * scale

    def arrange(self, rect: Rect, scale: float) -> Iterator[tuple[Widget, Rect]]:
        room = rect.inset(self.padding * scale)
        for child in self.children:
            width, height = room[2:] if child.grow else child.measure(scale)
            x, y = (
                room.x + (room.width - width) * child.anchor[0],
                room.y + (room.height - height) * child.anchor[1],
            )
            yield child, Rect(x, y, width, height)


@dataclass(eq=False)
class HBox(Container):
    """Lays its children out left to right. Those with no height stretch; the others are centred."""

    gap: float = 6
    axis: ClassVar[int] = 0

    def content_size(self, scale: float) -> tuple[float, float]:
        sizes = [child.measure(scale) for child in self.children]
        margin = 2 * self.padding * scale
        along = sum(size[self.axis] for size in sizes) + self.gap * scale * max(len(sizes) - 1, 0) + margin
        across = max((size[1 - self.axis] for size in sizes), default=0) + margin
        return (across, along) if self.axis else (along, across)

    def arrange(self, rect: Rect, scale: float) -> Iterator[tuple[Widget, Rect]]:
        room, gap = rect.inset(self.padding * scale), self.gap * scale
        sizes = [child.measure(scale) for child in self.children]
        spare = room[2 + self.axis] - sum(size[self.axis] + gap for size in sizes) + gap
        share, pen = spare / max(sum(child.grow for child in self.children), 1), 0.0
        for child, size in zip(self.children, sizes, strict=True):
            along = size[self.axis] + share * child.grow
            across = (
                room[3 - self.axis] if (child.height, child.width)[self.axis] is None else size[1 - self.axis]
            )
            inset = (room[3 - self.axis] - across) / 2
            if self.axis:
                yield child, Rect(room.x + inset, room.top - pen - along, across, along)
            else:
                yield child, Rect(room.x + pen, room.y + inset, along, across)
            pen += along + gap


class VBox(HBox):
    """Lays its children out top to bottom."""

    axis = 1

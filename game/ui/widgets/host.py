"""Lays out, paints and routes input to a tree of widgets. A pressed widget captures the pointer."""

from game.geometry.arrays import Size
from game.render.canvas import Canvas, Rect
from game.ui.input.events import Event, MouseButton, PointerDown, PointerEvent, PointerLeft, PointerUp, Scroll
from game.ui.widgets.base import PaintContext, Widget

WORLD = ""


class WidgetHost:
    def __init__(self) -> None:
        self.placed: dict[str, tuple[Widget, Rect]] = {}
        """The named widgets of the last frame, from the bottom up."""
        self.covered: list[Rect] = []
        """Where the last frame had panels, notes and buttons."""
        self._pointer: tuple[float, float] | None = None
        self._owner: str | None = None
        self._last_owner = WORLD
        self._held: set[MouseButton] = set()

    @property
    def hovered(self) -> str:
        """The name of the widget that has the pointer, or `WORLD`."""
        if self._owner is not None:
            return self._owner
        return self.name_at(*self._pointer) if self._pointer else WORLD

    def name_at(self, x: float, y: float) -> str:
        return next((name for name, (_, rect) in reversed(self.placed.items()) if rect.contains(x, y)), WORLD)

    def draw(self, root: Widget, canvas: Canvas, size: Size, scale: float) -> None:
        hovered, self.placed, self.covered = self.hovered, {}, []

        def paint(widget: Widget, rect: Rect, inside: bool = False) -> None:
            if widget.covers and not inside:
                self.covered.append(rect)
                inside = True
            if widget.opaque:
                with canvas.panel(rect):
                    paint_tree(widget, rect, inside)
            else:
                paint_tree(widget, rect, inside)

        def paint_tree(widget: Widget, rect: Rect, inside: bool) -> None:
            lit = bool(widget.name) and widget.name == hovered
            widget.paint(PaintContext(canvas, scale, lit, lit and self._owner is not None), rect)
            if widget.name:
                self.placed[widget.name] = widget, rect
            for child, place in widget.arrange(rect, scale):
                paint(child, Rect(*map(round, place)), inside)

        paint(root, Rect(0, 0, *size))
        widget, rect = self.placed.get(hovered, (None, Rect(0, 0, 0, 0)))
        if widget and widget.tooltip and self._owner is None:
            tooltip = widget.tooltip if isinstance(widget.tooltip, Widget) else widget.tooltip()
            width, height = tooltip.measure(scale)
            _, panel = self.placed.get(widget.tooltip_clears, (None, rect))
            x = max(min(rect.centre[0] - width / 2, size[0] - width - 4), 4)
            y = panel.top + 6 if panel.top + height + 6 < size[1] else panel.y - height - 6
            paint(tooltip, Rect(round(x), round(y), round(width), round(height)), inside=True)

    def handle(self, event: Event) -> bool:
        """Whether a widget took the event."""
        if isinstance(event, PointerLeft):
            self._pointer = None
        if not isinstance(event, PointerEvent):
            return False
        self._pointer = event.x, event.y
        if isinstance(event, PointerDown):
            # A button that vanished under the first click must not hand the second to the world.
            stray = event.double and not self.hovered
            self._owner = self._last_owner = self._last_owner if stray else self.hovered
            self._held.add(event.button)
        owner = self.hovered if isinstance(event, Scroll) else self._owner
        if isinstance(event, PointerUp):
            self._held.discard(event.button)
            if not self._held:
                self._owner = None
        if owner in self.placed:
            widget, rect = self.placed[owner]
            widget.on_pointer(event, rect)
        return bool(owner)

    def interrupt(self) -> None:
        self._owner, self._pointer = None, None
        self._held.clear()

"""The widgets that the HUD's panels are made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from game.render.canvas import WHITE, Canvas, Colour, Rect
from game.render.gl.objects import Texture
from game.ui.input.events import PointerDown, PointerEvent, PointerUp
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget, ends_click
from game.ui.widgets.text import shorten, squeeze

INSET: Colour = (6, 10, 18, 150)
ACTIVE: Colour = (28, 84, 100, 255)
DISABLED: Colour = (24, 32, 46, 255)
DIMMED: Colour = (130, 136, 150, 150)

Box = tuple[float, float, float, float]
"""In a widget's units, from the top left of its panel: left, top, width and height."""


@dataclass(eq=False)
class FixedPanel(Widget):
    """A panel whose parts have fixed places, which costs no measuring."""

    parts: Sequence[tuple[Widget, Box]]
    framed: bool = True

    @property
    def opaque(self) -> bool:
        return self.framed

    def arrange(self, rect: Rect, scale: float) -> Iterator[tuple[Widget, Rect]]:
        x, top = rect.x, rect.top
        for part, (left, down, width, height) in self.parts:
            yield part, Rect(x + left * scale, top - (down + height) * scale, width * scale, height * scale)

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        if self.framed:
            paint_hud_panel(ctx, rect)


@dataclass(eq=False)
class Anchored(Widget):
    """Holds a widget at an anchor of the room that it is given, moved by `offset` units."""

    child: Widget
    corner: tuple[float, float]
    offset: tuple[float, float] = (0, 0)

    def arrange(self, rect: Rect, scale: float) -> Iterator[tuple[Widget, Rect]]:
        # An overlay gives a widget with no size the point at its anchor.
        width, height = self.child.measure(scale)
        x = rect.x - width * self.corner[0] + self.offset[0] * scale
        yield self.child, Rect(x, rect.y - height * self.corner[1] + self.offset[1] * scale, width, height)

    def __post_init__(self) -> None:
        self.anchor = self.corner


@dataclass(eq=False)
class Text(Widget):
    """One line, cut short to fit its place."""

    text: str
    size: float = 12
    colour: Colour = theme.TEXT
    bold: bool = False
    right: bool = False

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        pixels = round(self.size * ctx.scale)
        x, text = rect.right if self.right else rect.x, shorten(self.text, pixels, self.bold, rect.width)
        ctx.canvas.text(
            text, x, rect.centre[1], pixels, self.colour, self.bold, "right" if self.right else "left"
        )


@dataclass(eq=False)
class ProgressBar(Widget):
    share: float
    colour: Colour

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        paint_progress_bar(ctx.canvas, rect, self.share, self.colour)


@dataclass(eq=False)
class Inset(Widget):
    """A dark recess in a panel, with or without a picture."""

    texture: Texture | None = None
    on_click: Callable[[PointerUp], object] | None = None

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        ctx.canvas.box(rect, INSET, 3 * ctx.scale)
        if self.texture:
            ctx.canvas.image(rect.inset(5 * ctx.scale), self.texture)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if self.on_click and ends_click(event, rect):
            self.on_click(event)


@dataclass(eq=False)
class IconButton(Widget):
    """A button with a picture, a mark in its corner, and a caption below."""

    texture: Texture
    picture_size: float
    on_click: Callable[[PointerUp], object]
    tint: Colour = WHITE
    mark: str = ""
    caption: str = ""
    caption_colour: Colour = theme.TEXT
    bar: tuple[float, Colour] | None = None
    enabled: bool = True
    """A disabled one still takes clicks, to say why."""
    active: bool = False
    glow: float = 0.0
    count: str = ""
    """In the corner opposite the mark."""
    flat: bool = False
    """For one that is only there to be pointed at."""
    cover: tuple[Texture, str] | None = None
    """A shade over part of it, and what is written on that."""
    switch: bool | None = None
    """Corners that are lit while something that it stands for is on."""
    on_right_click: Callable[[], object] | None = None

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, scale = ctx.canvas, ctx.scale
        lit, (x, y) = ctx.hovered and self.enabled, rect.centre
        fill = ACTIVE if self.active else theme.HOVERED if lit else theme.RAISED if self.enabled else DISABLED
        canvas.box(rect, INSET if self.flat else fill, 3 * scale)
        if self.active or lit:
            canvas.box(rect, theme.ACCENT if self.active else theme.MUTED, 3 * scale, outline=1.5 * scale)
        elif self.glow:
            canvas.box(rect, theme.faded(theme.WARNING, self.glow), 3 * scale, outline=2 * scale)
        side = round(self.picture_size * scale)
        bottom, pixels = rect.y + 8 * scale, round(10 * scale)
        caption_pixels, captions = squeeze(self.caption, pixels, True, rect.width - 2 * scale)
        lift = (1 + 4 * len(captions) if self.caption else 2 if self.bar else 0) * scale
        lift = min(lift, (rect.height - side) / 2) - ctx.pressed * scale
        place = Rect(round(x - side / 2), round(y + lift - side / 2), side, side)
        written_over = self.cover and self.cover[1]
        canvas.image(place, self.texture, self.tint if self.enabled and not written_over else DIMMED)
        if self.cover:
            canvas.image(rect, self.cover[0], theme.faded(theme.DARK, 0.78))
            canvas.text(self.cover[1], x, y + lift, 16 * scale, theme.TEXT, True, "centre")
        if self.switch is not None:
            _paint_corners(ctx, rect, theme.GOOD if self.switch else theme.RIM)
        if self.count:
            canvas.text(
                self.count, rect.right - 4 * scale, rect.top - 8 * scale, pixels, theme.TEXT, True, "right"
            )
        if self.bar:
            paint_progress_bar(
                canvas,
                Rect(rect.x + 4 * scale, rect.y + 3 * scale, rect.width - 8 * scale, 3 * scale),
                *self.bar,
            )
            bottom += 5 * scale
        for index, line in enumerate(captions if self.caption else ()):
            middle = bottom + (len(captions) - 1 - index) * pixels
            canvas.text(line, x, middle, caption_pixels, self.caption_colour, True, "centre")
        if self.mark:
            mark = shorten(self.mark, pixels, True, rect.width - 4 * scale)
            colour = theme.WARNING if self.enabled else theme.MUTED
            canvas.text(mark, rect.x + 4 * scale, rect.top - 8 * scale, pixels, colour, True)

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if ends_click(event, rect):
            self.on_click(event)
        elif self.on_right_click and isinstance(event, PointerDown) and event.button == "right":
            self.on_right_click()


def _paint_corners(ctx: PaintContext, rect: Rect, colour: Colour) -> None:
    arm, line = round(12 * ctx.scale), max(round(2 * ctx.scale), 1)
    for width, height in ((arm, line), (line, arm)):
        for x in (rect.x, rect.right - width):
            for y in (rect.y, rect.top - height):
                ctx.canvas.box(Rect(x, y, width, height), colour)


def paint_hud_panel(ctx: PaintContext, rect: Rect) -> None:
    """An opaque panel with bright brackets at two corners."""
    canvas, arm, line = ctx.canvas, round(14 * ctx.scale), max(round(2 * ctx.scale), 1)
    theme.paint_panel(canvas, rect, ctx.scale, (*theme.PANEL[:3], 255))
    for width, height in ((arm, line), (line, arm)):
        canvas.box(Rect(rect.x, rect.top - height, width, height), theme.ACCENT)
        canvas.box(Rect(rect.right - width, rect.y, width, height), theme.ACCENT)


def paint_progress_bar(canvas: Canvas, rect: Rect, share: float, colour: Colour) -> None:
    canvas.box(rect, theme.DARK, rect.height / 2)
    if share > 0:
        canvas.box(rect._replace(width=rect.width * min(share, 1)), colour, rect.height / 2)


def health_colour(share: float) -> Colour:
    return theme.HEALTH_BY_THIRDS[int(3 * min(max(share, 0), 1))]

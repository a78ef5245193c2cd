"""Lays out the panels' controls. Each has a name, by which a test can find where it is."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import ImVec2, imgui

from game.editor.panels.style import CHOSEN, CLEAR, TEXT_SIZE, packed, vector
from game.render.canvas import Colour, Rect
from game.render.gl.objects import Texture
from game.ui.widgets import theme

T = TypeVar("T")
LABEL_WIDTH = 78
KEY_WIDTH = 104
ICON_WIDTH = 24
FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_saved_settings
    | imgui.WindowFlags_.no_nav
)


class Form:
    """The panels' text and buttons for one frame. `inputs.py` and `lists.py` add other controls to it."""

    def __init__(self, scale: float, reveal: Collection[str] = (), search: str = "") -> None:
        """`reveal` names the controls to scroll to, and `search` narrows the open list."""
        self.scale, self._reveal, self.search = scale, reveal, search
        self._width = -imgui.FLT_MIN
        """Of the next control. Less than 0, it is what that leaves of its row."""
        self._in_chips = False
        self.controls: dict[str, Rect] = {}
        """Those that show, in the game's pixels."""
        self.edit_ended = False
        """Whether a control's dragging or typing has just ended."""
        self.actions: list[Callable[[], object]] = []
        """What is to be done once the frame is over, since it may close the panels themselves."""

    @contextmanager
    def panel(self, name: str, rect: Rect, flags: int = 0) -> Iterator[None]:
        imgui.set_next_window_pos((rect.x, imgui.get_io().display_size.y - rect.top))
        imgui.set_next_window_size((max(rect.width, 1), max(rect.height, 1)))
        imgui.begin(name, flags=FIXED | flags | imgui.WindowFlags_.no_bring_to_front_on_focus)
        yield
        imgui.end()

    def heading(self, text: str, colour: Colour = theme.ACCENT) -> None:
        imgui.push_style_color(imgui.Col_.text, vector(colour))
        imgui.separator_text(text.upper())
        imgui.pop_style_color()

    def note(self, text: str, colour: Colour = theme.MUTED, wrap: bool = True) -> None:
        imgui.push_style_color(imgui.Col_.text, vector(colour))
        imgui.push_text_wrap_pos(0 if wrap else -1)
        imgui.text_unformatted(text.encode(errors="replace").decode())
        imgui.pop_text_wrap_pos()
        imgui.pop_style_color()

    def cells(self, items: Mapping[str, T], columns: int) -> Iterator[tuple[str, T, float]]:
        """The items, with their width, laid out in rows that fill the panel."""
        gap = imgui.get_style().item_spacing.x
        width = max(math.floor((imgui.get_content_region_avail().x + gap) / columns - gap), 1)
        for index, (name, item) in enumerate(items.items()):
            if index % columns:
                imgui.same_line()
            yield name, item, width

    def button(
        self,
        name: str,
        label: str,
        action: Callable[[], object] | None,
        tip: str = "",
        size: tuple[float, float] = (0, 0),
        chosen: bool = False,
    ) -> None:
        """A button, which is greyed out if it has no action."""
        imgui.begin_disabled(action is None)
        colours = {imgui.Col_.button: CHOSEN, imgui.Col_.border: theme.ACCENT} if chosen else {}
        for part, colour in colours.items():
            imgui.push_style_color(part, vector(colour))
        imgui.push_style_var(imgui.StyleVar_.frame_border_size, float(chosen))
        if imgui.button(f"{escaped(label)}###{name}", size) and action:
            self.actions.append(action)
        imgui.pop_style_var()
        imgui.pop_style_color(len(colours))
        imgui.end_disabled()
        self.register(name, tip)

    def picture(self, texture: Texture) -> None:
        """Draw a texture on the last button."""
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        half = min(high.x - low.x, high.y - low.y) / 2 - 1
        x, y = (low.x + high.x) / 2, (low.y + high.y) / 2
        corners = (x - half, y - half), (x + half, y + half)
        imgui.get_window_draw_list().add_image(imgui.ImTextureRef(texture.id.value), *corners, (0, 1), (1, 0))

    def caption(self, text: str, share_down: float, size: float) -> None:
        """Write on the last button, centred."""
        low, high, pixels = imgui.get_item_rect_min(), imgui.get_item_rect_max(), size * self.scale
        width = imgui.calc_text_size(text).x * pixels / imgui.get_font_size()
        at = round((low.x + high.x - width) / 2), round(low.y + (high.y - low.y) * share_down - pixels / 2)
        imgui.get_window_draw_list().add_text(imgui.get_font(), pixels, ImVec2(*at), packed(theme.TEXT), text)

    def stripe(self, colour: Colour) -> None:
        """Underline the last button."""
        low, high, inset = imgui.get_item_rect_min(), imgui.get_item_rect_max(), 4 * self.scale
        corners = (low.x + inset, high.y - inset), (high.x - inset, high.y - inset / 4)
        imgui.get_window_draw_list().add_rect_filled(*corners, packed(colour), inset / 2)

    def label(self, name: str, text: str, tip: str = "", colour: Colour = theme.TEXT) -> None:
        """Begin a row, for a control with no label of its own."""
        start = imgui.get_cursor_pos_x()
        imgui.align_text_to_frame_padding()
        self.note(text[:24], colour, wrap=False)
        self.register(f"{name}.label", tip)
        imgui.same_line(start + max(KEY_WIDTH * self.scale, imgui.get_item_rect_size().x + 6 * self.scale))

    def reserve(self, icons: int) -> None:
        """Have the next control leave room for so many icons."""
        self._width = -icons * (ICON_WIDTH + 2) * self.scale

    def narrow(self, width: float | None) -> None:
        """Set the next control's width. With None, it fills its row."""
        self._width = -imgui.FLT_MIN if width is None else max(width, 1)

    def icon(
        self,
        name: str,
        icon: str,
        action: Callable[[], object] | None,
        tip: str,
        chosen: bool = False,
        from_end: int | None = None,
    ) -> None:
        """A small button beside the last control, or so many places from the row's end."""
        imgui.same_line(0, 2 * self.scale)
        if from_end is not None:
            end = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
            imgui.set_cursor_pos_x(end - ((from_end + 1) * (ICON_WIDTH + 2) - 2) * self.scale)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, imgui.get_style().frame_padding.y))
        imgui.push_style_color(imgui.Col_.button, vector(CLEAR))
        self.button(name, icon, action, tip, (ICON_WIDTH * self.scale, 0), chosen)
        imgui.pop_style_color()
        imgui.pop_style_var()
        self._width = -imgui.FLT_MIN

    def chip(self, name: str, text: str, action: Callable[[], object], tip: str) -> None:
        """One of a run of small buttons, which wraps. `end_chips` ends the run."""
        imgui.push_font(None, TEXT_SIZE - 2)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (4 * self.scale, 2 * self.scale))
        if self._in_chips:
            imgui.same_line(0, 3 * self.scale)
            if imgui.calc_text_size(f"+ {text}").x + 8 * self.scale > imgui.get_content_region_avail().x:
                imgui.new_line()
        imgui.push_style_color(imgui.Col_.text, vector(theme.MUTED))
        imgui.push_style_color(imgui.Col_.button, vector(theme.faded(theme.RAISED, 0.45)))
        self.button(name, f"+ {text}", action)
        imgui.pop_style_color(2)
        imgui.pop_style_var()
        imgui.pop_font()
        self.register(name, tip)
        self._in_chips = True

    def end_chips(self) -> None:
        self._in_chips = False

    def separator(self) -> None:
        imgui.separator()

    def section(self, name: str, text: str, tip: str) -> None:
        """A heading that may have icons beside it."""
        imgui.separator()
        imgui.align_text_to_frame_padding()
        self.note(text.upper(), theme.ACCENT, wrap=False)
        self.register(f"{name}.label", tip)

    def card(self, name: str, text: str, tip: str) -> None:
        """The title bar of one of a list's tables."""
        low, size = (
            imgui.get_cursor_screen_pos(),
            (imgui.get_content_region_avail().x, imgui.get_frame_height()),
        )
        high, colour = (low.x + size[0], low.y + size[1]), packed(theme.faded(theme.ACCENT, 0.16))
        imgui.get_window_draw_list().add_rect_filled(low, high, colour, 4 * self.scale)
        imgui.align_text_to_frame_padding()
        self.note(f"  {text}", theme.TEXT, wrap=False)
        self.register(f"{name}.label", tip)

    def problem(self, name: str, text: str, colour: Colour) -> None:
        self.note(text, colour)
        self.register(f"{name}.problem")

    @contextmanager
    def indented(self, wanted: bool) -> Iterator[None]:
        width = 8 * self.scale if wanted else 1e-3
        imgui.indent(width)
        yield
        imgui.unindent(width)

    def begin_row(self, name: str, label: str) -> str:
        """Write the label of the next control, size that, and return its id."""
        if label:
            imgui.align_text_to_frame_padding()
            self.note(label, wrap=False)
            imgui.same_line((LABEL_WIDTH + 10) * self.scale)
        imgui.set_next_item_width(self._width)
        self._width = -imgui.FLT_MIN
        return f"##{name}"

    def register(self, name: str, tip: str = "") -> None:
        """Note where the last control is, under its name, and give it a tooltip."""
        if imgui.is_item_visible():
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            height = imgui.get_io().display_size.y
            self.controls[name] = Rect.between((low.x, height - low.y), (high.x, height - high.y))
        if name in self._reveal:
            imgui.internal.scroll_to_item()
        self.edit_ended |= imgui.is_item_deactivated()
        if tip and not imgui.is_item_active():
            self._tooltip(tip)

    def _tooltip(self, text: str) -> None:
        if imgui.begin_item_tooltip():
            imgui.push_text_wrap_pos(320 * self.scale)
            imgui.text_unformatted(text)
            imgui.pop_text_wrap_pos()
            imgui.end_tooltip()


def escaped(text: str) -> str:
    """Text that Dear ImGui shows whole: it would hide all from a "##" on."""
    return text.replace("##", "# # ")

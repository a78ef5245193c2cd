"""The panels' controls. Each has a name, by which a test can find where it is."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from imgui_bundle import ImVec2, imgui

from game.content.levels.level import MAX_TITLE
from game.editor.panels.style import CHOSEN, CLEAR, TEXT_SIZE, packed, vector
from game.render.canvas import Colour, Rect
from game.render.gl.objects import Texture
from game.ui.widgets import theme

T = TypeVar("T")
LABEL_WIDTH = 78
KEY_WIDTH = 104
ICON_WIDTH = 24
ROW_HEIGHT = 38
LIST_ROWS, LIST_COLUMNS = 16, 4
FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_saved_settings
    | imgui.WindowFlags_.no_nav
)


class Form:
    """Adds controls to one frame. One that holds a value returns the new value, or None if unchanged."""

    def __init__(self, scale: float, reveal: Collection[str] = ()) -> None:
        """`reveal` names the controls to scroll to."""
        self.scale, self._reveal = scale, reveal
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
        if imgui.button(f"{_label(label)}###{name}", size) and action:
            self.actions.append(action)
        imgui.pop_style_var()
        imgui.pop_style_color(len(colours))
        imgui.end_disabled()
        self._placed(name, tip)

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

    def entry(self, name: str, text: str, action: Callable[[], object], colour: Colour = theme.TEXT) -> None:
        """A list's row, as high as its wrapped text."""
        top = imgui.get_cursor_pos()
        self.note(text, colour)
        height = imgui.get_item_rect_size().y
        imgui.set_cursor_pos(top)
        imgui.push_style_color(imgui.Col_.header_hovered, vector(theme.faded(theme.ACCENT, 0.15)))
        if imgui.selectable(f"###{name}", False, imgui.SelectableFlags_.no_auto_close_popups, (0, height))[0]:
            self.actions.append(action)
        imgui.pop_style_color()
        self._placed(name)

    def switch(self, name: str, label: str, value: bool, tip: str = "") -> bool | None:
        changed, value = imgui.checkbox(f"{label}###{name}", value)
        self._width = -imgui.FLT_MIN
        self._placed(name, tip)
        return value if changed else None

    def slider(
        self, name: str, label: str, value: float, limits: tuple[float, float], shown: str, log: bool = False
    ) -> float | None:
        flags = imgui.SliderFlags_.always_clamp | (imgui.SliderFlags_.logarithmic if log else 0)
        changed, value = imgui.slider_float(self._row(name, label), value, *limits, shown, flags)
        self._placed(name)
        return _checked(changed, value, limits)

    def number(
        self, name: str, label: str, value: float, limits: tuple[float, float], shown: str, step: float = 0.05
    ) -> float | None:
        """A number that is dragged sideways, or clicked and typed."""
        row, value = self._row(name, label), min(max(value, limits[0]), limits[1])
        changed, value = imgui.drag_float(row, value, step, *limits, shown, imgui.SliderFlags_.always_clamp)
        self._placed(name, "Drag, or click and type")
        return _checked(changed, value, limits)

    def whole(self, name: str, label: str, value: int, limits: tuple[int, int]) -> int | None:
        row = self._row(name, label)
        changed, value = imgui.drag_int(row, value, 1, *limits, "%d", imgui.SliderFlags_.always_clamp)
        self._placed(name, "Drag, or click and type")
        return min(max(value, limits[0]), limits[1]) if changed else None

    def text(self, name: str, label: str, value: str, max_length: int | None = MAX_TITLE) -> str | None:
        changed, value = imgui.input_text(self._row(name, label), value.encode(errors="replace").decode())
        self._placed(name)
        return value[:max_length] if changed else None

    def choice(self, name: str, label: str, value: T, choices: Mapping[T, str]) -> T | None:
        """A drop-down list. While it is open, each choice is the control `name.choice`."""
        self._row(name, label)
        return self.menu(name, choices.get(value, ""), lambda: choices, value)

    def menu(
        self,
        name: str,
        shown: str,
        choices: Callable[[], Mapping[T, str]],
        value: T | None = None,
        tips: Mapping[T, str] | None = None,
    ) -> T | None:
        """A `choice` with no label, whose choices are made only while it is open."""
        return self._listed(name, shown, choices, (value, tips or {}), 0)

    def small_menu(self, name: str, choices: Callable[[], Mapping[T, str]]) -> T | None:
        """Only its arrow, beside the last control."""
        imgui.same_line(0, 2 * self.scale)
        return self._listed(name, "", choices, (None, {}), imgui.ComboFlags_.no_preview)

    def _listed(
        self,
        name: str,
        shown: str,
        choices: Callable[[], Mapping[T, str]],
        marks: tuple[T | None, Mapping[T, str]],
        flags: int,
    ) -> T | None:
        """A long list has several columns."""
        (value, tips), picked = marks, None
        if not imgui.begin_combo(
            self._row(name, ""), _label(shown), flags | imgui.ComboFlags_.height_largest
        ):
            self._placed(name)
            return None
        items = list(choices().items())
        rows = math.ceil(len(items) / min(math.ceil(len(items) / LIST_ROWS) or 1, LIST_COLUMNS))
        for start in range(0, len(items), rows or 1):
            column = items[start : start + rows]
            width = max(imgui.calc_text_size(title).x for _, title in column) if rows < len(items) else 0
            if start:
                imgui.same_line(0, 16 * self.scale)
            imgui.begin_group()
            for choice, title in column:
                label = f"{_label(title)}###.{choice}"
                if imgui.selectable(label, bool(choice == value), 0, (width, 0))[0] and choice != value:
                    picked = choice
                self._placed(f"{name}.{choice}", tips.get(choice, ""))
            imgui.end_group()
        if not items:
            self.note("There are none yet.", wrap=False)
        imgui.end_combo()
        return picked

    def paragraph(self, name: str, value: str, max_length: int) -> str | None:
        """Text that wraps, in a box that grows with it. Enter ends it."""
        row, style = self._row(name, ""), imgui.get_style()
        width, value = imgui.calc_item_width(), value.encode(errors="replace").decode()
        room = max(width - 2 * style.frame_padding.x - style.scrollbar_size - 2, 1)
        height = imgui.calc_text_size(f"{value} ", wrap_width=room).y + 2 * style.frame_padding.y
        flags = imgui.InputTextFlags_.word_wrap | imgui.InputTextFlags_.ctrl_enter_for_new_line
        changed, value = imgui.input_text_multiline(row, value, (width, height), flags)
        self._placed(name)
        return value[:max_length] if changed else None

    def point(self, name: str, value: Sequence[float], size: Sequence[int]) -> list[float] | None:
        self._row(name, "")
        half, point = (imgui.calc_item_width() - 2 * self.scale) / 2, list(value)
        for axis, letter in enumerate("xy"):
            if axis:
                imgui.same_line(0, 2 * self.scale)
            self.narrow(half)
            if (
                new := self.number(f"{name}.{letter}", "", value[axis], (0, size[axis]), "%.7g", 0.1)
            ) is not None:
                point[axis] = new
        return None if point == list(value) else point

    def colour(self, name: str, value: Sequence[float]) -> list[int] | None:
        flags = imgui.ColorEditFlags_.no_options | imgui.ColorEditFlags_.no_drag_drop
        changed, shares = imgui.color_edit3(self._row(name, ""), [each / 255 for each in value], flags)
        self._placed(name)
        return [min(max(round(255 * each), 0), 255) for each in shares[:3]] if changed else None

    def flags(self, name: str, value: list[Any], choices: Sequence[str]) -> list[Any] | None:
        new = None
        for index, choice in enumerate(choices):
            if index:
                imgui.same_line()
            if (on := self.switch(f"{name}.{choice}", choice, choice in value)) is not None:
                new = [each for each in choices if (on if each == choice else each in value)]
        return new

    def label(self, name: str, text: str, tip: str = "", colour: Colour = theme.TEXT) -> None:
        """Begin a row, for a control with no label of its own."""
        start = imgui.get_cursor_pos_x()
        imgui.align_text_to_frame_padding()
        self.note(text[:24], colour, wrap=False)
        self._placed(f"{name}.label", tip)
        imgui.same_line(start + max(KEY_WIDTH * self.scale, imgui.get_item_rect_size().x + 6 * self.scale))

    def reserve(self, icons: int) -> None:
        """Have the next control leave room for so many icons."""
        self._width = -icons * (ICON_WIDTH + 2) * self.scale

    def narrow(self, width: float) -> None:
        self._width = max(width, 1)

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
        self._placed(name, tip)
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
        self._placed(f"{name}.label", tip)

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
        self._placed(f"{name}.label", tip)

    def problem(self, name: str, text: str, colour: Colour) -> None:
        self.note(text, colour)
        self._placed(f"{name}.problem")

    @contextmanager
    def indented(self, wanted: bool) -> Iterator[None]:
        width = 8 * self.scale if wanted else 1e-3
        imgui.indent(width)
        yield
        imgui.unindent(width)

    @contextmanager
    def rows(self, name: str, count: int, max_height: float) -> Iterator[Callable[[int], Iterator[int]]]:
        """A scrolling list of two-line `row`s. It gives a function: the indices that show, and one more."""
        pitch = ROW_HEIGHT * self.scale + imgui.get_style().item_spacing.y

        def visible(wanted: int) -> Iterator[int]:
            first = int(imgui.get_scroll_y() / pitch)
            for index in sorted({*range(first, first + int(max_height / pitch) + 2), wanted}):
                if index < count:
                    imgui.set_cursor_pos_y(index * pitch)
                    yield index

        imgui.set_next_window_content_size((0, count * pitch))
        imgui.begin_child(name, (0, max(min(count * pitch, max_height), 1)))
        yield visible
        imgui.end_child()

    def row(
        self, name: str, title: str, detail: str, action: Callable[[], object], chosen: bool, colour: Colour
    ) -> None:
        """An item to choose, with a second line if it has a `detail`."""
        size = (-imgui.FLT_MIN, ROW_HEIGHT * self.scale if detail else 0)
        self.button(name, "", action, detail[:400], size, chosen)
        low, high, painter = (
            imgui.get_item_rect_min(),
            imgui.get_item_rect_max(),
            imgui.get_window_draw_list(),
        )
        painter.push_clip_rect(low, (high.x - 4 * self.scale, high.y), True)
        for text, down, pixels, paint in ((title, 3, TEXT_SIZE, colour), (detail, 21, 12, theme.MUTED)):
            at = ImVec2(round(low.x + 7 * self.scale), round(low.y + down * self.scale))
            line = " ".join(text[:80].split()).encode(errors="replace").decode()
            painter.add_text(imgui.get_font(), pixels * self.scale, at, packed(paint), line)
        painter.pop_clip_rect()

    def _row(self, name: str, label: str) -> str:
        if label:
            imgui.align_text_to_frame_padding()
            self.note(label, wrap=False)
            imgui.same_line((LABEL_WIDTH + 10) * self.scale)
        imgui.set_next_item_width(self._width)
        self._width = -imgui.FLT_MIN
        return f"##{name}"

    def _placed(self, name: str, tip: str = "") -> None:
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


def _label(text: str) -> str:
    """Dear ImGui would hide all from a "##" on."""
    return text.replace("##", "# # ")


def _checked(changed: bool, value: float, limits: tuple[float, float]) -> float | None:
    return (
        min(max(round(float(f"{value:.7g}"), 3), limits[0]), limits[1])
        if changed and math.isfinite(value)
        else None
    )

"""The panels' controls. Each has a name, by which a test can find where it is."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import ImVec2, imgui

from game.content.levels.level import MAX_TITLE
from game.editor.panels.style import CHOSEN, packed, vector
from game.render.canvas import Colour, Rect
from game.render.gl.objects import Texture
from game.ui.widgets import theme

T = TypeVar("T")
LABEL_WIDTH = 78
FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_saved_settings
    | imgui.WindowFlags_.no_nav
)


class Form:
    """Adds controls to one frame. One that holds a value returns the new value, or None if unchanged."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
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
        picked = None
        opened = imgui.begin_combo(
            self._row(name, label), _label(choices.get(value, "")), imgui.ComboFlags_.height_large
        )
        if not opened:
            self._placed(name)
            return None
        for choice, title in choices.items():
            if imgui.selectable(f"{_label(title)}###.{choice}", bool(choice == value))[0] and choice != value:
                picked = choice
            self._placed(f"{name}.{choice}")
        imgui.end_combo()
        return picked

    def _row(self, name: str, label: str) -> str:
        if label:
            imgui.align_text_to_frame_padding()
            self.note(label, wrap=False)
            imgui.same_line((LABEL_WIDTH + 10) * self.scale)
        imgui.set_next_item_width(-imgui.FLT_MIN)
        return f"##{name}"

    def _placed(self, name: str, tip: str = "") -> None:
        if imgui.is_item_visible():
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            height = imgui.get_io().display_size.y
            self.controls[name] = Rect.between((low.x, height - low.y), (high.x, height - high.y))
        self.edit_ended |= imgui.is_item_deactivated()
        if tip and not imgui.is_item_active():
            imgui.set_item_tooltip(tip)


def _label(text: str) -> str:
    """Dear ImGui would hide all from a "##" on."""
    return text.replace("##", "# # ")


def _checked(changed: bool, value: float, limits: tuple[float, float]) -> float | None:
    return min(max(round(value, 3), limits[0]), limits[1]) if changed and math.isfinite(value) else None

"""The controls that hold a value. Each returns the new value, or None if it is unchanged."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from imgui_bundle import imgui

from game.content.levels.level import MAX_TITLE
from game.editor.panels.form import Form, escaped
from game.ui.widgets import theme

T = TypeVar("T")

LIST_ROWS, LIST_COLUMNS = 16, 4


def switch(form: Form, name: str, label: str, value: bool, tip: str = "") -> bool | None:
    changed, value = imgui.checkbox(f"{label}###{name}", value)
    form.narrow(None)
    form.register(name, tip)
    return value if changed else None


def slider(
    form: Form,
    name: str,
    label: str,
    value: float,
    limits: tuple[float, float],
    shown: str,
    log: bool = False,
) -> float | None:
    flags = imgui.SliderFlags_.always_clamp | (imgui.SliderFlags_.logarithmic if log else 0)
    changed, value = imgui.slider_float(form.begin_row(name, label), value, *limits, shown, flags)
    form.register(name)
    return _checked(changed, value, limits)


def number(
    form: Form,
    name: str,
    label: str,
    value: float,
    limits: tuple[float, float],
    shown: str,
    step: float = 0.05,
) -> float | None:
    """A number that is dragged sideways, or clicked and typed."""
    row, value = form.begin_row(name, label), min(max(value, limits[0]), limits[1])
    changed, value = imgui.drag_float(row, value, step, *limits, shown, imgui.SliderFlags_.always_clamp)
    form.register(name, "Drag, or click and type")
    return _checked(changed, value, limits)


def whole(form: Form, name: str, label: str, value: int, limits: tuple[int, int]) -> int | None:
    row = form.begin_row(name, label)
    changed, value = imgui.drag_int(row, value, 1, *limits, "%d", imgui.SliderFlags_.always_clamp)
    form.register(name, "Drag, or click and type")
    return min(max(value, limits[0]), limits[1]) if changed else None


def text(form: Form, name: str, label: str, value: str, max_length: int | None = MAX_TITLE) -> str | None:
    changed, value = imgui.input_text(form.begin_row(name, label), value.encode(errors="replace").decode())
    form.register(name)
    return value[:max_length] if changed else None


def choice(form: Form, name: str, label: str, value: T, choices: Mapping[T, str]) -> T | None:
    """A drop-down list. While it is open, each choice is the control `name.choice`."""
    form.begin_row(name, label)
    return menu(form, name, choices.get(value, ""), lambda: choices, value)


def menu(
    form: Form,
    name: str,
    shown: str,
    choices: Callable[[], Mapping[T, str]],
    value: T | None = None,
    tips: Mapping[T, str] | None = None,
) -> T | None:
    """A `choice` with no label, whose choices are made only while it is open."""
    return _listed(form, name, shown, choices, (value, tips or {}), 0)


def small_menu(form: Form, name: str, choices: Callable[[], Mapping[T, str]]) -> T | None:
    """Only its arrow, beside the last control."""
    imgui.same_line(0, 2 * form.scale)
    return _listed(form, name, "", choices, (None, {}), imgui.ComboFlags_.no_preview)


def _listed(
    form: Form,
    name: str,
    shown: str,
    choices: Callable[[], Mapping[T, str]],
    marks: tuple[T | None, Mapping[T, str]],
    flags: int,
) -> T | None:
    """A long list has several columns. Typing narrows it, and Enter then takes its first."""
    (value, tips), picked = marks, None
    row = form.begin_row(name, "")
    least = imgui.calc_item_width() - 2 * imgui.get_style().frame_padding.x
    if not imgui.begin_combo(row, escaped(shown), flags | imgui.ComboFlags_.height_largest):
        form.register(name)
        return None
    items = _matching(choices(), form.search)
    if form.search:
        form.note(f"Find: {form.search}", theme.ACCENT, wrap=False)
        if items and imgui.is_key_pressed(imgui.Key.enter, repeat=False):
            picked = None if items[0][0] == value else items[0][0]
            imgui.close_current_popup()
    rows = math.ceil(len(items) / min(math.ceil(len(items) / LIST_ROWS) or 1, LIST_COLUMNS))
    for start in range(0, len(items), rows or 1):
        column = items[start : start + rows]
        # A width of 0 fills the list, which then grows to hold the group, a little in each frame.
        widths = [imgui.calc_text_size(title).x for _, title in column]
        width = max(*widths, least if rows == len(items) else 1)
        if start:
            imgui.same_line(0, 16 * form.scale)
        imgui.begin_group()
        for choice, title in column:
            label = f"{escaped(title)}###.{choice}"
            if imgui.selectable(label, bool(choice == value), 0, (width, 0))[0] and choice != value:
                picked = choice
            form.register(f"{name}.{choice}", tips.get(choice, ""))
        imgui.end_group()
    if not items:
        form.note("None fits." if form.search else "There are none yet.", wrap=False)
    imgui.end_combo()
    return picked


def _matching(choices: Mapping[T, str], search: str) -> list[tuple[T, str]]:
    """Those whose titles hold the text: first one that is just that, then those that begin with it."""
    wanted = search.casefold().replace("_", " ")
    titles = {key: title.casefold().replace("_", " ") for key, title in choices.items()}
    found = [key for key, title in titles.items() if wanted in title]
    if wanted:
        found.sort(key=lambda key: (titles[key] != wanted, not titles[key].startswith(wanted)))
    return [(key, choices[key]) for key in found]


def paragraph(form: Form, name: str, value: str, max_length: int) -> str | None:
    """Text that wraps, in a box that grows with it. Enter ends it."""
    row, style = form.begin_row(name, ""), imgui.get_style()
    width, value = imgui.calc_item_width(), value.encode(errors="replace").decode()
    room = max(width - 2 * style.frame_padding.x - style.scrollbar_size - 2, 1)
    height = imgui.calc_text_size(f"{value} ", wrap_width=room).y + 2 * style.frame_padding.y
    flags = imgui.InputTextFlags_.word_wrap | imgui.InputTextFlags_.ctrl_enter_for_new_line
    changed, value = imgui.input_text_multiline(row, value, (width, height), flags)
    form.register(name)
    return value[:max_length] if changed else None


def point(form: Form, name: str, value: Sequence[float], size: Sequence[int]) -> list[float] | None:
    form.begin_row(name, "")
    half, point = (imgui.calc_item_width() - 2 * form.scale) / 2, list(value)
    for axis, letter in enumerate("xy"):
        if axis:
            imgui.same_line(0, 2 * form.scale)
        form.narrow(half)
        if (
            new := number(form, f"{name}.{letter}", "", value[axis], (0, size[axis]), "%.7g", 0.1)
        ) is not None:
            point[axis] = new
    return None if point == list(value) else point


def colour(form: Form, name: str, value: Sequence[float]) -> list[int] | None:
    flags = imgui.ColorEditFlags_.no_options | imgui.ColorEditFlags_.no_drag_drop
    changed, shares = imgui.color_edit3(form.begin_row(name, ""), [each / 255 for each in value], flags)
    form.register(name)
    return [min(max(round(255 * each), 0), 255) for each in shares[:3]] if changed else None


def flags(form: Form, name: str, value: list[Any], choices: Sequence[str]) -> list[Any] | None:
    new = None
    for index, choice in enumerate(choices):
        if index:
            imgui.same_line()
        if (on := switch(form, f"{name}.{choice}", choice, choice in value)) is not None:
            new = [each for each in choices if (on if each == choice else each in value)]
    return new


def _checked(changed: bool, value: float, limits: tuple[float, float]) -> float | None:
    return (
        min(max(round(float(f"{value:.7g}"), 3), limits[0]), limits[1])
        if changed and math.isfinite(value)
        else None
    )

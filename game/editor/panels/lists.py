"""The panels' lists, and their rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, imgui

from game.editor.panels.form import Form
from game.editor.panels.style import TEXT_SIZE, packed, vector
from game.render.canvas import Colour
from game.ui.widgets import theme

ROW_HEIGHT = 38


def entry(
    form: Form, name: str, text: str, action: Callable[[], object], colour: Colour = theme.TEXT
) -> None:
    """A list's row, as high as its wrapped text."""
    top = imgui.get_cursor_pos()
    form.note(text, colour)
    height = imgui.get_item_rect_size().y
    imgui.set_cursor_pos(top)
    imgui.push_style_color(imgui.Col_.header_hovered, vector(theme.faded(theme.ACCENT, 0.15)))
    if imgui.selectable(f"###{name}", False, imgui.SelectableFlags_.no_auto_close_popups, (0, height))[0]:
        form.actions.append(action)
    imgui.pop_style_color()
    form.register(name)


@contextmanager
def rows(form: Form, name: str, count: int, max_height: float) -> Iterator[Callable[[int], Iterator[int]]]:
    """A scrolling list of two-line `row`s. It gives a function: the indices that show, and one more."""
    pitch = ROW_HEIGHT * form.scale + imgui.get_style().item_spacing.y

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
    form: Form, name: str, title: str, detail: str, action: Callable[[], object], chosen: bool, colour: Colour
) -> None:
    """An item to choose, with a second line if it has a `detail`."""
    size = (-imgui.FLT_MIN, ROW_HEIGHT * form.scale if detail else 0)
    form.button(name, "", action, detail[:400], size, chosen)
    low, high, painter = (
        imgui.get_item_rect_min(),
        imgui.get_item_rect_max(),
        imgui.get_window_draw_list(),
    )
    painter.push_clip_rect(low, (high.x - 4 * form.scale, high.y), True)
    for text, down, pixels, paint in ((title, 3, TEXT_SIZE, colour), (detail, 21, 12, theme.MUTED)):
        at = ImVec2(round(low.x + 7 * form.scale), round(low.y + down * form.scale))
        line = " ".join(text[:80].split()).encode(errors="replace").decode()
        painter.add_text(imgui.get_font(), pixels * form.scale, at, packed(paint), line)
    painter.pop_clip_rect()

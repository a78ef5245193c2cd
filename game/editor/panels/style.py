"""Gives Dear ImGui the game's colours and fonts."""

from pathlib import Path

import imgui_bundle
from imgui_bundle import ImVec2, ImVec4, imgui

from game.render.canvas import Colour
from game.render.fonts import FONT_FILE, system_font_files
from game.ui.widgets import theme

FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
TEXT_SIZE = theme.TEXT_SIZE + 0.5
CLEAR = theme.faded(theme.DARK, 0)
CHOSEN = theme.faded(theme.ACCENT, 0.3)
COLOURS = {
    theme.TEXT: "text",
    theme.MUTED: "text_disabled scrollbar_grab_active",
    (*theme.PANEL[:3], 255): "window_bg popup_bg",
    theme.EDGE: "border separator",
    theme.RAISED: "frame_bg button scrollbar_grab",
    theme.HOVERED: "frame_bg_hovered frame_bg_active button_hovered header_hovered scrollbar_grab_hovered",
    CHOSEN: "button_active header header_active text_selected_bg",
    theme.faded(theme.ACCENT, 0.36): "slider_grab slider_grab_active",
    theme.ACCENT: "check_mark input_text_cursor",
    CLEAR: "scrollbar_bg nav_cursor",
}
SIZES = {
    "window_padding": (10, 8),
    "frame_padding": (7, 4),
    "item_spacing": (5, 5),
    "item_inner_spacing": (6, 4),
    "separator_text_padding": (0, 4),
    "window_min_size": (1, 1),
}
LENGTHS = {
    "frame_rounding": 4,
    "grab_rounding": 3,
    "popup_rounding": theme.CORNER,
    "scrollbar_size": 9,
    "grab_min_size": 12,
    "separator_text_border_size": 1,
}


def vector(colour: Colour) -> ImVec4:
    return ImVec4(*(each / 255 for each in colour))


def packed(colour: Colour) -> int:
    return int.from_bytes(bytes(colour), "little")


def load_fonts() -> None:
    """The game's font, with imgui-bundle's icons and the system's other scripts merged into it."""
    fonts, merged = imgui.get_io().fonts, imgui.ImFontConfig()
    merged.merge_mode = True
    fonts.add_font_from_file_ttf(FONT_FILE, TEXT_SIZE)
    fonts.add_font_from_file_ttf(str(FONTS / "Font_Awesome_6_Free-Solid-900.otf"), TEXT_SIZE - 2, merged)
    for file in system_font_files():
        fonts.add_font_from_file_ttf(file, TEXT_SIZE, merged)


def apply_style(scale: float) -> None:
    style = imgui.get_style()
    style.font_size_base, style.font_scale_main = TEXT_SIZE, scale
    for colour, names in COLOURS.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), vector(colour))
    for name, pair in SIZES.items():
        setattr(style, name, ImVec2(*(max(round(each * scale), min(each, 1)) for each in pair)))
    for name, length in LENGTHS.items():
        setattr(style, name, max(round(length * scale), 1))

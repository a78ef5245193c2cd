import re
from pathlib import Path

import pytest

import game.editor
from game.render.fonts import FONT_FILE, load_font


def test_the_text_font_hides_no_icon():
    """Both fonts use Unicode's private area, and where they overlap the text font wins."""
    icons = pytest.importorskip("imgui_bundle").icons_fontawesome_6
    source = "".join(each.read_text("utf-8") for each in Path(game.editor.__file__).parent.rglob("*.py"))
    names, font = set(re.findall(r"ICON_FA_\w+", source)), load_font(FONT_FILE, False)
    assert names
    for name in names:
        assert not font.get_nominal_glyph(ord(getattr(icons, name))), name

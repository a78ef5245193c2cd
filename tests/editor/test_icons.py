import re
from pathlib import Path

import numpy as np
import pytest

import game.editor
from game.render.fonts import Glyph, rasterise


def test_the_text_font_hides_no_icon():
    """Both fonts use Unicode's private area, and where they overlap the text font wins."""
    icons = pytest.importorskip("imgui_bundle").icons_fontawesome_6
    source = "".join(each.read_text("utf-8") for each in Path(game.editor.__file__).parent.rglob("*.py"))
    names, missing = set(re.findall(r"ICON_FA_\w+", source)), rasterise(Glyph("\U0010fffd", 16, False, 0))[2]
    assert names
    for name in names:
        assert np.array_equal(rasterise(Glyph(getattr(icons, name), 16, False, 0))[2], missing), name

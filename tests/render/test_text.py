import numpy as np
import pytest
from PIL import Image, ImageDraw

from game.render import glyph_atlas
from game.render.canvas import Canvas, Rect
from game.render.fonts import Glyph, load_font, rasterise, shape
from tests.render.studio import plain, stock


@pytest.mark.parametrize("letters", ["AzÉßłğệ", "ЖяЁїґ", "Ωλάς", "…·°²"])
def test_the_font_has_latin_cyrillic_and_greek(letters):
    missing = rasterise(Glyph("\U0010fffd", 16, False, 0))[2]
    for letter in letters:
        coverage = rasterise(Glyph(letter, 16, False, 0))[2]
        assert coverage.any()
        assert not np.array_equal(coverage, missing), letter


def test_text_is_laid_out_alike_on_every_system():
    assert [shape("Headquarters Штаб", 15, bold).width for bold in (False, True)] == pytest.approx(
        [141, 144], abs=1
    )
    assert shape("e\N{COMBINING ACUTE ACCENT}", 15) == shape("é", 15)


def test_text_comes_out_as_pillow_draws_it_however_often_the_atlas_fills(studio, monkeypatch):
    monkeypatch.setattr(glyph_atlas, "PAGE_SIDE", 32)
    target, canvas, text = studio(plain(4), (400, 80)).target, Canvas(stock()[2]), "Жук jay, Ωμέγα"
    for pixels, baseline in ((11, 36), (44, 24), (22, 32), (11, 36)):
        canvas.box(Rect(0, 0, 400, 80), (0, 0, 0, 255))
        canvas.text(text, 10, 40, pixels)
        canvas.flush(target)
        whole = Image.new("L", (1600, 320))
        ImageDraw.Draw(whole).text((40, 4 * (80 - baseline)), text, 255, load_font(4 * pixels), anchor="ls")
        assert np.abs(target.picture()[..., 0].astype(int) - whole.reduce(4)).max() < 24
        assert not canvas._atlas.overfull
    canvas.release()

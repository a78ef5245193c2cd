from pathlib import Path

import imgui_bundle
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from game.render import fonts, glyph_atlas
from game.render.canvas import Canvas, Rect
from game.render.fonts import FONT_FILE, load_font, rasterise
from game.render.shaping import shape
from tests.render.studio import plain, stock


@pytest.mark.parametrize("letters", ["AzÉßłğệ", "ЖяЁїґ", "Ωλάς", "…·°²"])
def test_the_font_has_latin_cyrillic_and_greek(letters):
    for letter in letters:
        [(_, glyph)] = shape(letter, 16).glyphs
        assert glyph.font is load_font(FONT_FILE, False) and glyph.id, letter
        assert rasterise(glyph)[2].any()


def test_a_letter_that_the_font_lacks_comes_from_the_first_installed_one_that_has_it(monkeypatch):
    folder, letter = Path(imgui_bundle.__file__).parent / "assets/fonts", "\N{MATHEMATICAL FRAKTUR CAPITAL M}"
    names = (
        "not installed.ttf",
        str(folder / "Inconsolata-Medium.ttf"),
        str(folder / "latex/latinmodern-math.otf"),
    )
    monkeypatch.setattr(fonts, "SYSTEM_FONTS", {"other": names})
    monkeypatch.setattr(fonts, "system_font_files", fonts.system_font_files.__wrapped__)
    font = ImageFont.truetype(names[-1], 640)
    assert shape(letter, 64).width == pytest.approx(font.getlength(letter) / 10, abs=1)
    ink = rasterise(shape(letter, 64).glyphs[0][1])[2].sum()
    assert ink == pytest.approx(sum(font.getmask(letter)) / 100, rel=0.05)


def test_text_is_laid_out_alike_on_every_system():
    assert [shape("Headquarters Штаб", 15, bold).width for bold in (False, True)] == [140, 144]
    assert shape("e\N{COMBINING ACUTE ACCENT}", 15).glyphs == shape("é", 15).glyphs
    assert len(shape("->", 15).glyphs) == 2


def test_text_comes_out_as_pillow_draws_it_however_often_the_atlas_fills(studio, monkeypatch):
    monkeypatch.setattr(glyph_atlas, "PAGE_SIDE", 32)
    target, canvas, text = studio(plain(4), (200, 120)).target, Canvas(stock()[2]), "Жу j,Ω"
    large = Image.new("L", (4 * 2048, 2048 + 512))
    font = ImageFont.truetype(FONT_FILE, 2048, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(large).text((0, 2048), text, 255, font, anchor="ls")
    for pixels, baseline in ((16, 54), (64, 37), (32, 48), (16, 54)):
        canvas.box(Rect(0, 0, 200, 120), (0, 0, 0, 255))
        canvas.text(text, 10, 60, pixels)
        canvas.flush(target)
        expected = Image.new("L", (200, 120))
        expected.paste(large.reduce(2048 // pixels), (10, 120 - baseline - pixels))
        # A glyph may start an eighth of a pixel from its exact place, and hinting moves it as much.
        assert np.abs(target.picture()[..., 0].astype(int) - expected).max() < 64
        assert not canvas._atlas.overfull
    canvas.release()

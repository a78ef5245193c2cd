"""Text in scripts that join, reorder or run leftwards. The truth is Raqm, in Pillow."""

import os
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from game.net.messages import one_line
from game.render import shaping
from game.render.canvas import Rect
from game.render.directions import is_right_to_left
from game.render.fonts import rasterise
from game.render.shaping import shape
from game.ui.menus.text_field import TextField
from game.ui.widgets.controls import Label
from game.ui.widgets.text import last_part, plain, shorten, wrap

PIXELS, LARGE = 32, 16
HEBREW, ARABIC, HINDI = "שלום", "مرحبا", "क्षत्रिय"
PERSIAN = "می\N{ZERO WIDTH NON-JOINER}خواهم"


def installed(name):
    try:
        return ImageFont.truetype(name).path
    except OSError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def drawn(text):
    line = shape(text, PIXELS)
    picture = np.zeros((3 * PIXELS, line.width + 2 * PIXELS))
    for x, glyph in line.glyphs:
        left, bottom, coverage = rasterise(glyph)
        under = picture[PIXELS + bottom :, PIXELS + x + left :][: len(coverage), : coverage.shape[1]]
        under += coverage * (1 - under / 255)
    return picture[::-1]


def assert_drawn_as_by_raqm(text, file, direction):
    if not features.check("raqm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("FriBiDi is not installed")
    font = ImageFont.truetype(file, PIXELS * LARGE, layout_engine=ImageFont.Layout.RAQM)
    assert shape(text, PIXELS).width == pytest.approx(
        font.getlength(text, direction=direction) / LARGE, abs=1.5
    )
    ours = drawn(text)
    large = Image.new("L", [side * LARGE for side in ours.shape[::-1]])
    start = PIXELS * LARGE, 2 * PIXELS * LARGE
    ImageDraw.Draw(large).text(start, text, 255, font, "ls", direction=direction)
    # A glyph may start an eighth of a pixel from its exact place each way, and hinting moves it as much.
    assert np.abs(ours - np.asarray(large.reduce(LARGE))).max() < 96


@pytest.fixture
def only_font(monkeypatch):
    """Raqm takes one font, so this has the game do so too."""

    def use(file):
        monkeypatch.setattr(shaping, "font_file_for", lambda _: file)
        monkeypatch.setattr(shaping, "_font_and_script", shaping._font_and_script.__wrapped__)
        shape.cache_clear()

    yield use
    shape.cache_clear()


@pytest.mark.parametrize(
    ("script", "word", "direction"),
    [
        ("Hebrew", "בְּרֵאשִׁית", "rtl"),
        ("Arabic", "السَّلَام", "rtl"),
        ("Arabic", PERSIAN, "rtl"),
        ("Arabic", "ٹھیکے", "rtl"),
        ("Devanagari", f"{HINDI}कीर्ति", "ltr"),
        ("Bengali", "শ্রেণিকক্ষ", "ltr"),
        ("Tamil", "கொடுங்கோல்", "ltr"),
        ("Thai", "ผู้ที่น้ำ", "ltr"),
    ],
)
def test_a_word_is_drawn_in_its_scripts_font_as_raqm_draws_it(script, word, direction):
    assert_drawn_as_by_raqm(word, installed(f"NotoSans{script}-Regular.ttf"), direction)


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        (f"{HEBREW} 120 (tank) עולם!", "rtl"),
        (f"{ARABIC} ١٢٣, 4.5% [{HEBREW}]", "rtl"),
        (f"{HEBREW} has left.", "ltr"),
        (f"Send it to {ARABIC} 25 {HEBREW} now?", "ltr"),
        (f'"levels: [7]" {HEBREW} {HEBREW}', "rtl"),
    ],
)
def test_mixed_directions_are_drawn_as_raqm_draws_them(only_font, text, direction):
    only_font(file := installed("DejaVuSans.ttf"))
    assert_drawn_as_by_raqm(text, file, direction)


def test_runs_in_different_fonts_are_ordered_from_the_right():
    installed("NotoSansHebrew-Regular.ttf")

    def ids(*parts):
        return [glyph[:2] for part in parts for _, glyph in shape(part, PIXELS).glyphs]

    assert ids(f"{HEBREW} 12 עולם!") == ids("!", *"םלוע", "12", *reversed(HEBREW))


@pytest.mark.parametrize("text", [f"{ARABIC} بالعالم " * 4, HINDI * 6, "ผู้ที่น้ำ" * 6])
def test_what_is_wrapped_or_shortened_fits_and_keeps_its_clusters(text):
    for script in ("Arabic", "Devanagari", "Thai"):
        installed(f"NotoSans{script}-Regular.ttf")
    for width in range(40, 140, 9):
        lines = wrap(text, 16, False, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        cut, end = shorten(text, 16, False, width), last_part(text, 16, False, width)
        assert cut.endswith("…") and text.startswith(cut[:-1]) and end and text.endswith(end)
        for line in (*lines, cut, end):
            assert shape(line, 16).width <= width
            assert not line.startswith(tuple("्िู้ี่ำ")) and not line.rstrip("…").endswith("्")


def painted(widget, rect):
    """The left edge of each line of text, and the last box."""
    lefts, boxes = [], []

    def text(line, x, y, pixels, colour, bold=False, align="left"):
        lefts.append((line, x - shape(line, pixels, bold).width * (align == "right")))

    canvas = SimpleNamespace(text=text, box=lambda rect, *_, **__: boxes.append(rect))
    widget.paint(SimpleNamespace(canvas=canvas, scale=1), rect)
    return lefts, boxes[-1:]


def test_every_line_of_a_paragraph_runs_its_way_and_starts_at_its_side():
    label = Label(f"{HEBREW} " * 5 + "Headquarters Barracks!", 16, width=120)
    lines, _ = painted(label, Rect(0, 0, 120, 99))
    assert "Barracks!" in lines[-1][0] and HEBREW not in lines[-1][0]
    assert shape(lines[-1][0], 16).glyphs[0][1].id == shape("!", 16).glyphs[0][1].id
    assert len({left + shape(line, 16).width for line, left in lines}) == 1
    assert is_right_to_left(shorten(f"Headquarters {HEBREW} {HEBREW}", 16, False, 60))


@pytest.mark.parametrize(
    ("typed", "side"),
    [("Hello!", 1), (f"{HEBREW}!", -1), (f"{HEBREW} " * 20 + "!", -1), (f"{HEBREW} 127", 1)],
)
def test_the_caret_follows_the_last_character(typed, side):
    field = TextField("chat", 200)
    field.add(typed)
    [(shown, left)], [caret] = painted(field.widget(200, ""), Rect(0, 0, 200, 32))
    last = shape(typed[-1], 14)
    [x] = [x for x, glyph in shape(shown, 14).glyphs if glyph[:2] == last.glyphs[0][1][:2]]
    assert caret.centre[0] == pytest.approx(
        left + x + last.width / 2 + side * (last.width / 2 + 1.5), abs=1.5
    )
    assert 0 < caret.x < 200


def typed_in(text):
    field = TextField("chat", 200)
    for character in text:
        field.add(character)
    return field.text


@pytest.mark.parametrize("clean", [plain, typed_in, partial(one_line, limit=99)])
def test_joiners_are_kept_only_where_words_are_spelt_with_them(clean):
    assert clean(PERSIAN) == PERSIAN
    assert clean(f"Ann\N{ZERO WIDTH JOINER} {HEBREW}\N{RIGHT-TO-LEFT OVERRIDE}").isprintable()


def test_a_pile_of_marks_stays_near_its_line():
    line = shape("x" + "\N{COMBINING ACUTE ACCENT}" * 150, 16)
    assert max(bottom + len(ink) for _, bottom, ink in (rasterise(glyph) for _, glyph in line.glyphs)) < 40


@pytest.mark.parametrize("text", ["", "\u0301", "\u200d", f"\ud800{HEBREW}\n\0\u2067a", "\U0010ffff"])
def test_broken_text_is_laid_out_too(text):
    assert drawn(text).shape[1] >= 2 * PIXELS
    assert shape(text, PIXELS).cuts[-1:] == ((len(text),) if text else ())

"""Lays out a line of text in any script, with HarfBuzz. Text is never read as markup."""

import math
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import uharfbuzz as hb

from game.content.printable import JOINERS
from game.render.directions import embedding_levels, visual_order
from game.render.fonts import FONT_FILE, FONT_UNITS, SUBPIXELS, Glyph, font_file_for, load_font

PLAIN_FEATURES = {"calt": False, "kern": False}
"""For the game's font, which would make an arrow of "->", and shift a counter's digits as they change."""
MAX_MARK_HEIGHT = FONT_UNITS
"""Marks pile up, and a line of chat could cover the screen with them."""


@dataclass(frozen=True, slots=True)
class TextLine:
    """A line of glyphs from the left, each with the pixel that it starts in."""

    glyphs: tuple[tuple[int, Glyph], ...]
    width: int
    caret: int
    """Where the last character ends."""
    ends_leftwards: bool
    cuts: tuple[int, ...]
    """The index after each cluster, which is a letter with its marks, or a ligature."""


@dataclass(slots=True)
class _Run:
    """A stretch of a line with one direction, font and script."""

    start: int
    end: int
    level: int
    file: str
    script: str | None


@lru_cache(maxsize=2048)
def shape(text: str, pixels: int, bold: bool = False) -> TextLine:
    """Lay out one line, in a font that is `pixels` high."""
    runs, pixels = _runs(text), max(pixels, 1)
    scale = pixels * SUBPIXELS / FONT_UNITS
    glyphs, cuts, pen, caret = [], {len(text)}, 0, 0
    for index in visual_order([run.level for run in runs]):
        run, left = runs[index], pen
        font = load_font(run.file, bold)
        shaped = _shape_run(text, run, font)
        for info, place in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
            cuts.add(info.cluster)
            right, up, advance, _ = place.position
            if _has_ink(font, info.codepoint) and abs(up) <= MAX_MARK_HEIGHT:
                x, subpixel = divmod(round((pen + right) * scale), SUBPIXELS)
                glyphs.append((x, Glyph(font, info.codepoint, pixels, subpixel, round(up * scale))))
            pen += advance
        if run is runs[-1]:
            caret = left if run.level % 2 else pen
    width, caret = (math.ceil(units * pixels / FONT_UNITS) for units in (pen, caret))
    leftwards = bool(runs and runs[-1].level % 2)
    return TextLine(tuple(glyphs), width, caret, leftwards, tuple(sorted(cuts - {0})))


def _runs(text: str) -> list[_Run]:
    """In the order of the text. Digits, spaces and the like take the script of what they are next to."""
    runs: list[_Run] = []
    levels = embedding_levels(text)
    starts = [index for index, character in enumerate(text) if not (index and _is_attached(character))]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        file, script = _font_and_script(text[start:end])
        last = runs[-1] if runs else None
        if last and last.file == file and last.level == levels[start]:
            last.script = last.script or script
            if script in (None, last.script):
                last.end = end
                continue
        runs.append(_Run(start, end, levels[start], file, script))
    return runs


def _shape_run(text: str, run: _Run, font: hb.Font) -> hb.Buffer:
    buffer = hb.Buffer()
    # With the whole line, so that letters join across a change of font.
    buffer.add_codepoints(list(map(ord, text)), run.start, run.end - run.start)
    # No language, or the system's would choose among a font's forms.
    buffer.direction, buffer.script, buffer.language = (
        "rtl" if run.level % 2 else "ltr",
        run.script or "Zyyy",
        "und",
    )
    hb.shape(font, buffer, PLAIN_FEATURES if run.file == FONT_FILE else None)
    return buffer


@lru_cache(maxsize=4096)
def _is_attached(character: str) -> bool:
    """Whether it belongs to the character before, as marks and joiners do."""
    return unicodedata.category(character).startswith("M") or character in JOINERS


@lru_cache(maxsize=4096)
def _font_and_script(letter: str) -> tuple[str, str | None]:
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, letter)))
    buffer.guess_segment_properties()
    return font_file_for(letter), buffer.script


@lru_cache(maxsize=4096)
def _has_ink(font: hb.Font, glyph_id: int) -> bool:
    extents = font.get_glyph_extents(glyph_id)
    return bool(extents and extents.width)

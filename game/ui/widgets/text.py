"""Cleans, shortens and wraps text to fit. It may come from anyone's files, so nothing is assumed."""

import math
from bisect import bisect_left, bisect_right
from functools import lru_cache

from game.content.printable import printable
from game.render.directions import MARKS, directed_as
from game.render.shaping import shape

MAX_CHARACTERS = 4000
MAX_LINE_CHARACTERS = 200


def plain(text: str, limit: int = MAX_CHARACTERS) -> str:
    """Without control characters but for line breaks, and cut to `limit` characters."""
    kept = "\n".join(map(printable, text[: limit + 1].replace("\r", "").split("\n")))
    return kept if len(kept) <= limit else f"{kept[: limit - 1]}…"


@lru_cache(maxsize=256)
def text_width(text: str, pixels: int, bold: bool) -> int:
    """The width of its longest line, unwrapped."""
    return max(shape(line[:MAX_LINE_CHARACTERS], pixels, bold).width for line in plain(text).split("\n"))


@lru_cache(maxsize=1024)
def shorten(text: str, pixels: int, bold: bool, width: float) -> str:
    """One line, which ends in an ellipsis if the whole is wider than `width`."""
    line = plain(text, MAX_LINE_CHARACTERS).replace("\n", " ")
    return directed_as(line, _with_ellipsis(line, pixels, bold, width))


@lru_cache(maxsize=64)
def last_part(line: str, pixels: int, bold: bool, width: float) -> str:
    """As much of a line's end as fits."""
    starts = 0, *shape(line, pixels, bold).cuts

    def fits(start: int) -> bool:
        return shape(directed_as(line, line[start:]), pixels, bold).width <= width

    return directed_as(line, line[starts[bisect_left(starts, True, hi=len(starts) - 1, key=fits)] :])


@lru_cache(maxsize=512)
def wrap(text: str, pixels: int, bold: bool, width: float, max_lines: int | None = None) -> tuple[str, ...]:
    """Each line keeps the direction of its paragraph."""
    lines = []
    for paragraph in plain(text).split("\n"):
        rest = paragraph
        while (count := _fitting(rest, pixels, bold, width)) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            end = space if space > 0 else count
            lines.append((paragraph, rest[:end]))
            rest = rest[end:].lstrip(" ")
        lines.append((paragraph, rest))
    if max_lines and len(lines) > max_lines:
        paragraph, last = lines[max_lines - 1]
        lines[max_lines - 1 :] = [(paragraph, _with_ellipsis(f"{last}…", pixels, bold, width))]
    return tuple(directed_as(paragraph, line) for paragraph, line in lines)


@lru_cache(maxsize=256)
def squeeze(text: str, pixels: int, bold: bool, width: float) -> tuple[int, tuple[str, ...]]:
    """A size, up to a fifth smaller, and one or two lines that hold it with no word broken, if any do."""
    for size in range(pixels, math.ceil(0.8 * pixels) - 1, -1):
        lines = wrap(text, size, bold, width, 2)
        if " ".join(line.lstrip("".join(MARKS)) for line in lines) == text:
            return size, lines
    return pixels, (shorten(text, pixels, bold, width),)


def _with_ellipsis(line: str, pixels: int, bold: bool, width: float) -> str:
    if shape(line, pixels, bold).width <= width:
        return line
    return f"{line[: _fitting(line, pixels, bold, width - shape('…', pixels, bold).width)].rstrip()}…"


def _fitting(line: str, pixels: int, bold: bool, width: float) -> int:
    """How many of its first characters fit; at least one cluster."""
    line = line[:MAX_LINE_CHARACTERS]
    whole = shape(line, pixels, bold)
    if whole.width <= width or not line:
        return len(line)
    # Each part is laid out afresh, since a letter may take another form at the end.
    count = bisect_right(whole.cuts, width, key=lambda end: shape(line[:end], pixels, bold).width)
    return whole.cuts[max(count - 1, 0)]

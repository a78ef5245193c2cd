"""Cleans, shortens and wraps text to fit. It may come from anyone's files, so nothing is assumed."""

import math
from bisect import bisect_right
from functools import lru_cache

from game.render.fonts import shape

MAX_CHARACTERS = 4000
MAX_LINE_CHARACTERS = 200


def plain(text: str, limit: int = MAX_CHARACTERS) -> str:
    """Without control characters but for line breaks, and cut to `limit` characters."""
    kept = text[: limit + 1].replace("\r", "")
    kept = "".join(each if each.isprintable() or each == "\n" else " " for each in kept)
    return kept if len(kept) <= limit else f"{kept[: limit - 1]}…"


@lru_cache(maxsize=256)
def text_width(text: str, pixels: int, bold: bool) -> int:
    """The width of its longest line, unwrapped."""
    return max(shape(line[:MAX_LINE_CHARACTERS], pixels, bold).width for line in plain(text).split("\n"))


@lru_cache(maxsize=1024)
def shorten(text: str, pixels: int, bold: bool, width: float) -> str:
    """One line, which ends in an ellipsis if the whole is wider than `width`."""
    line = plain(text, MAX_LINE_CHARACTERS).replace("\n", " ")
    if shape(line, pixels, bold).width <= width:
        return line
    return f"{line[: _fitting(line, pixels, bold, width - shape('…', pixels, bold).width)].rstrip()}…"


@lru_cache(maxsize=512)
def wrap(text: str, pixels: int, bold: bool, width: float, max_lines: int | None = None) -> tuple[str, ...]:
    lines = []
    for rest in plain(text).split("\n"):
        while (count := _fitting(rest, pixels, bold, width)) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    if max_lines and len(lines) > max_lines:
        lines[max_lines - 1 :] = [shorten(f"{lines[max_lines - 1]}…", pixels, bold, width)]
    return tuple(lines)


@lru_cache(maxsize=256)
def squeeze(text: str, pixels: int, bold: bool, width: float) -> tuple[int, tuple[str, ...]]:
    """A size, up to a fifth smaller, and one or two lines that hold it with no word broken, if any do."""
    for size in range(pixels, math.ceil(0.8 * pixels) - 1, -1):
        if " ".join(lines := wrap(text, size, bold, width, 2)) == text:
            return size, lines
    return pixels, (shorten(text, pixels, bold, width),)


def _fitting(line: str, pixels: int, bold: bool, width: float) -> int:
    """How many of its first characters fit; at least one."""
    limit = min(len(line), MAX_LINE_CHARACTERS)
    if shape(line[:limit], pixels, bold).width <= width:
        return limit
    return max(bisect_right(range(1, limit), width, key=lambda end: shape(line[:end], pixels, bold).width), 1)

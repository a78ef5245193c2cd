"""Which way each part of a line runs, by Unicode's bidirectional algorithm (UAX 9)."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

MARKS = "\N{LEFT-TO-RIGHT MARK}", "\N{RIGHT-TO-LEFT MARK}"
_STRONG_CLASSES = {"L": False, "R": True, "AL": True}


def is_right_to_left(text: str) -> bool:
    """Whether half of its words are, unless it starts with one of the `MARKS`.

    Unicode's default goes by the first letter, which would turn an English sentence that starts with a name.
    """
    if text.isascii():
        return False
    if text[0] in MARKS:
        return text[0] == MARKS[True]
    words = [way for way in map(_first_direction, text.split()) if way is not None]
    return any(words) and 2 * sum(words) >= len(words)


def directed_as(whole: str, part: str) -> str:
    """The part, after an unseen mark if it would run the other way by itself."""
    way = is_right_to_left(whole)
    return part if not part or is_right_to_left(part) == way else MARKS[way] + part


def embedding_levels(line: str) -> list[int]:
    """One for each character. Those with odd levels run from right to left."""
    if line.isascii() or {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, line)):
        return [0] * len(line)
    from bidi import get_display

    # The library gives levels only in this report, after the text, and for each byte of UTF-8.
    encoded = line.encode(errors="replace")
    report = get_display(encoded.decode(), base_dir="LR"[is_right_to_left(line)], debug=True)
    levels = re.findall(r"\d+", report.rpartition("levels:")[2].partition("]")[0])
    return [int(level) for level, byte in zip(levels, encoded, strict=True) if not 0x80 <= byte < 0xC0]


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of runs with these levels, from the left."""
    order = list(range(len(levels)))
    for lowest in range(max(levels, default=0), 0, -1):
        stretches = groupby(order, [level >= lowest for level in levels].__getitem__)
        order = [index for turned, stretch in stretches for index in list(stretch)[:: -1 if turned else 1]]
    return order


def _first_direction(word: str) -> bool | None:
    classes = map(unicodedata.bidirectional, word)
    return next((_STRONG_CLASSES[each] for each in classes if each in _STRONG_CLASSES), None)

"""Makes anyone's text fit to show."""

import unicodedata

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def printable(text: str, replacement: str = " ") -> str:
    """With a replacement for each line break, control code or mark that turns the direction of text.

    A joiner stays after a letter outside ASCII, since Persian and Indic words are spelt with them.
    """
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() or (each in JOINERS and _takes_joiner(before)) else replacement
        for before, each in zip(f" {text}", text, strict=False)
    )


def _takes_joiner(character: str) -> bool:
    return not character.isascii() and unicodedata.category(character)[0] in "LM"

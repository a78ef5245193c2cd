"""Reads and writes chords: a key or a button with its modifiers, such as "ctrl+1" or "alt+mouse_left"."""

import re
import string
from collections.abc import Iterable
from functools import lru_cache

from game.ui.input.actions import Input
from game.ui.input.events import Modifiers

Chord = tuple[str, Modifiers]

MODIFIERS = ("ctrl", "alt", "shift")
PUNCTUATION = {
    "period": ".",
    "comma": ",",
    "minus": "-",
    "plus": "+",
    "equal": "=",
    "slash": "/",
    "backslash": "\\",
    "semicolon": ";",
    "colon": ":",
    "apostrophe": "'",
    "grave": "`",
    "bracketleft": "[",
    "bracketright": "]",
    "less": "<",
    "greater": ">",
    "question": "?",
    "underscore": "_",
    "braceleft": "{",
    "braceright": "}",
    "bar": "|",
    "asciitilde": "~",
    "doublequote": '"',
}
_MARK_NAMES = {mark: name for name, mark in PUNCTUATION.items()}
UNSHIFTED = {
    _MARK_NAMES[upper]: _MARK_NAMES[lower] for upper, lower in zip('><_+?|:"~{}', ".,-=/\\;'`[]", strict=True)
}
"""With Shift held, a window names the mark that is typed. These are the keys that bear them (US)."""
KEYS = {
    *string.ascii_lowercase,
    *string.digits,
    *PUNCTUATION,
    *(f"f{number}" for number in range(1, 25)),
    *("escape", "tab", "space", "enter", "backspace", "delete", "insert", "home", "end", "pageup"),
    *("pagedown", "left", "right", "up", "down", "pause", "capslock", "scrolllock", "print", "menu"),
    *(f"num_{key}" for key in (*string.digits, "multiply", "divide", "decimal", "home", "end", "insert")),
    *(f"num_{key}" for key in ("left", "right", "up", "down", "page_up", "page_down", "begin", "delete")),
}
_BUTTONS = ("left", "middle", "right")
INPUTS: dict[str, Input] = {"wheel": "wheel"}
INPUTS |= dict.fromkeys(KEYS, "key")
INPUTS |= {f"mouse_{button}": "mouse" for button in _BUTTONS}
INPUTS |= {f"click_{button}": "click" for button in _BUTTONS}

_SPELLINGS = {
    "cmd": "ctrl",
    "command": "ctrl",
    "control": "ctrl",
    "option": "alt",
    "esc": "escape",
    "return": "enter",
    "del": "delete",
    **_MARK_NAMES,
}
_TITLES = {
    **PUNCTUATION,
    "period": "Period",
    "comma": "Comma",
    "grave": "Backtick",
    "escape": "Esc",
    "delete": "Del",
    **{f"mouse_{button}": f"{button.title()} button" for button in _BUTTONS},
    **{f"click_{button}": f"{button.title()} click" for button in _BUTTONS},
}


@lru_cache(maxsize=1024)
def parse_chord(text: str) -> Chord:
    # A plus that follows nothing, or another plus, is the key itself.
    parts = re.split(r"(?<=[^+])\+", text.casefold().replace(" ", ""))
    *modifiers, key = (_SPELLINGS.get(part, part) for part in parts)
    return key, frozenset(modifiers)


def chord_text(key: str, modifiers: Iterable[str]) -> str:
    """A chord as a controls file spells it."""
    return "+".join([*(each for each in MODIFIERS if each in set(modifiers)), key])


@lru_cache(maxsize=256)
def chord_title(text: str) -> str:
    """A chord as a player reads it."""
    key, modifiers = parse_chord(text)
    parts = [*(each for each in MODIFIERS if each in modifiers), key]
    return "+".join(_TITLES.get(part) or part.replace("_", " ").capitalize() for part in parts)

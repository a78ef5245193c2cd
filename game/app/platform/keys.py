"""Gives each key one name on any keyboard layout and platform.

A key is known by what the layout types with it. Where that can't be bound, as with a Russian letter, it is
known by what a US keyboard has in its place. So is the top row, always, whose digits may need Shift.
"""

from collections.abc import Mapping

from pyglet.window import key

from game.ui.input.chords import KEYS

# What a US keyboard types with each run of key codes, by the run's first code.
PC_SCAN_CODES = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
X11_KEY_CODES = {code + 8: run for code, run in PC_SCAN_CODES.items()}
MAC_KEY_CODES = {0: "asdfhgzxcv", 11: "bqweryt123465=97-80]ou[ip", 37: "lj'k;\\,/nm.", 50: "`"}

MODIFIER_BITS = {
    "shift": key.MOD_SHIFT,
    "ctrl": key.MOD_CTRL | key.MOD_COMMAND,
    "alt": key.MOD_ALT | key.MOD_OPTION,
}


def modifier_names(bits: int) -> frozenset[str]:
    return frozenset(name for name, mask in MODIFIER_BITS.items() if bits & mask)


def key_symbol(name: str) -> int | None:
    """The symbol that a US keyboard sends for a key's name."""
    spellings = (name.upper(), f"_{name}", f"L{name.upper()}")
    symbols = (getattr(key, each) for each in spellings if isinstance(getattr(key, each, None), int))
    return next(symbols, None)


_NAMES = {
    **{key_symbol(name): name for name in KEYS},
    key.NUM_ENTER: "enter",
    key.NUM_ADD: "plus",
    key.NUM_SUBTRACT: "minus",
    **dict.fromkeys((key.LSHIFT, key.RSHIFT), "shift"),
    **dict.fromkeys((key.LCTRL, key.RCTRL, key.LCOMMAND, key.RCOMMAND), "ctrl"),
    **dict.fromkeys((key.LALT, key.RALT, key.LOPTION, key.ROPTION), "alt"),
}


def key_name(symbol: int | None) -> str:
    """The name in bindings and events; "unknown" for a key that can't be bound."""
    return _NAMES.get(symbol, "unknown")


class Keyboard:
    """Chooses the symbol for each of a platform's key codes, and keeps it until the key is released."""

    def __init__(self, runs: Mapping[int, str]) -> None:
        self._us = {code: typed for first, run in runs.items() for code, typed in enumerate(run, first)}
        self._held: dict[int, int] = {}

    def translate(self, code: int, symbol: int | None, down: bool) -> int:
        """`symbol` is pyglet's, which follows the layout and, except on Windows, Shift."""
        us = self._us.get(code)
        if us and (us.isdigit() or symbol not in _NAMES):
            symbol = ord(us)
        chosen: int = symbol or key.user_key(code)
        # Shift may change while a key is held, and its release must still match its press.
        return self._held.setdefault(code, chosen) if down else self._held.pop(code, chosen)

    def release_all(self) -> list[int]:
        """Forget the held keys, whose releases will never come, and return their symbols."""
        held, self._held = self._held, {}
        return list(held.values())

"""Names pyglet's key symbols, so that bindings hold on any keyboard layout."""

from pyglet.window import key

# X11 and macOS report the character typed: these are the top row with Shift (US), and without (French).
_TOP_ROWS = ("!@#$%^&*()", "&é\"'(-è_çà")
X11_ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
"""Where a US keyboard has them, by the key code of each row's first."""
# On X11, pyglet gives a code in place of any letter that it has no name for, such as a Russian one.
_BY_PLACE = {
    key.user_key(code): name for first, row in X11_ROWS.items() for code, name in enumerate(row, first)
}
_ALIASES = {"return": "enter", "num_enter": "enter", "num_add": "plus", "num_subtract": "minus"}
MODIFIER_KEYS = {
    key.LSHIFT: "shift", key.RSHIFT: "shift", key.LALT: "alt", key.RALT: "alt", key.LOPTION: "alt",
    key.ROPTION: "alt", key.LCTRL: "ctrl", key.RCTRL: "ctrl", key.LCOMMAND: "ctrl", key.RCOMMAND: "ctrl",
}  # fmt: skip
MODIFIER_BITS = {
    "shift": key.MOD_SHIFT,
    "ctrl": key.MOD_CTRL | key.MOD_COMMAND,
    "alt": key.MOD_ALT | key.MOD_OPTION,
}


def modifier_names(bits: int) -> frozenset[str]:
    return frozenset(name for name, mask in MODIFIER_BITS.items() if bits & mask)


def key_name(symbol: int, shifted: bool) -> str:
    row = _TOP_ROWS[0 if shifted else 1]
    if symbol < 256 and chr(symbol) in row and symbol != key.MINUS:
        return "1234567890"[row.index(chr(symbol))]
    name = MODIFIER_KEYS.get(symbol) or _BY_PLACE.get(symbol) or key.symbol_string(symbol).lstrip("_").lower()
    return _ALIASES.get(name, name)


def key_symbol(name: str) -> int | None:
    """The symbol that a US keyboard sends for a key's name."""
    spellings = (name.upper(), f"_{name}", f"L{name.upper()}")
    symbols = (getattr(key, each) for each in spellings if isinstance(getattr(key, each, None), int))
    return next(symbols, None)

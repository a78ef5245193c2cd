"""Replaces action names in a text, as in "Press {stop}", with the keys that the player has bound."""

import re

from game.ui.input.actions import ACTIONS
from game.ui.input.bindings import Bindings
from game.ui.input.chords import INPUTS, chord_title, parse_chord

_MENTION = re.compile(r"\{(\w+)( drag)?\}")
UNBOUND = "(no key)"


def with_controls(text: str, bindings: Bindings) -> str:
    """A capital in {Order} is kept, and {select drag} names a drag. Other braces stay as they are."""

    def words(mention: re.Match[str]) -> str:
        action = mention[1].casefold()
        if action not in ACTIONS or ACTIONS[action].mode != "game":
            return mention[0]
        dragged = bool(mention[2]) or "click" not in ACTIONS[action].inputs
        chords = bindings.chords.get(action, ())
        chord = next((it for it in chords if not (dragged and INPUTS[parse_chord(it)[0]] == "click")), None)
        phrase = _phrase(chord, dragged) if chord else UNBOUND
        return phrase[0].upper() + phrase[1:] if mention[1][0].isupper() else phrase

    return _MENTION.sub(words, text)


def _phrase(chord: str, dragged: bool) -> str:
    """Such as "Ctrl+A", "right-click", "Alt+left-drag" or "the wheel"."""
    key, title = parse_chord(chord)[0], chord_title(chord)
    if INPUTS[key] == "key":
        return title
    held = title.removesuffix(chord_title(key))
    if key == "wheel":
        return f"{held or 'the '}wheel"
    return f"{held}{key.partition('_')[2]}-{'drag' if dragged else 'click'}"

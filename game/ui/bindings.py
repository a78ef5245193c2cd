"""Which action a key or a button stands for. Presets are files under assets/controls/."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from game.content.documents import Document, Spec
from game.content.settings import Settings
from game.content.sources import Source
from game.ui.events import Modifiers

Chord = tuple[str, Modifiers]


class ControlsFile(Spec):
    format: Literal[1]
    based_on: str | None = None
    bindings: dict[str, list[str]]


def parse_chord(text: str) -> Chord:
    """Split text such as "ctrl+1" or "alt+mouse_left"."""
    *modifiers, key = text.casefold().replace(" ", "").split("+")
    return key, frozenset("ctrl" if each == "cmd" else each for each in modifiers)


class Bindings:
    def __init__(self, chords: Mapping[str, Sequence[str]]) -> None:
        self.chords = chords
        self._actions = {parse_chord(chord): action for action, each in chords.items() for chord in each}

    @classmethod
    def read(cls, assets: Source, settings: Settings) -> "Bindings":
        def preset(name: str) -> dict[str, list[str]]:
            document = Document.read(assets, f"controls/{name}.toml")
            file = document.validate(ControlsFile, document.data)
            return (preset(file.based_on) if file.based_on else {}) | file.bindings

        return cls(preset(settings.controls) | settings.keys)

    def action(self, key: str, modifiers: Iterable[str]) -> str | None:
        """The exact chord's action or, since Shift and Ctrl qualify many, that of one without them."""
        held = frozenset(modifiers)
        chords = ((key, held - spare) for spare in (frozenset[str](), {"shift"}, {"shift", "ctrl"}))
        return next((self._actions[chord] for chord in chords if chord in self._actions), None)

"""Maps keys and buttons to actions. Presets are files under assets/controls/."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.content.files.documents import Document, Name, Spec, fold_name
from game.content.files.sources import STOCK_ASSETS, Folder, Source
from game.content.problems import ContentError, Problem, suggest
from game.content.settings import Settings
from game.ui.input.actions import ACTIONS, Mode
from game.ui.input.chords import INPUTS, MODIFIERS, UNSHIFTED, Chord, chord_title, parse_chord

STANDARD = "standard"
Chords = Mapping[str, Sequence[str]]
_QUALIFIERS: tuple[set[str], ...] = (set(), {"shift"}, {"ctrl"}, {"shift", "ctrl"})
_INPUT_NAMES = {"key": "a key", "mouse": "a mouse button", "click": "a click", "wheel": "the wheel"}


def _listed(chords: object) -> object:
    return [chords] if isinstance(chords, str) else chords


class ControlsFile(Spec):
    format: Literal[1]
    """The version of the file format."""
    based_on: Name | None = None
    """The preset that binds whatever this one leaves out; by default, "standard"."""
    bindings: dict[Name, Annotated[list[str], BeforeValidator(_listed)]] = Field(default_factory=dict)
    """Each action's keys and buttons, such as "ctrl+a", "alt+mouse_left" or "shift+wheel"."""


class Bindings:
    def __init__(self, chords: Chords) -> None:
        self.chords = chords
        self._actions = {_slot(action, chord): action for action, each in chords.items() for chord in each}

    @classmethod
    def read(cls, assets: Source, settings: Settings) -> "Bindings":
        """The player's preset under their own keys. Raises `ContentError`."""
        document = Document("settings", "", {})
        preset = _read_preset(assets, settings.controls, document, "controls", ())
        return cls(_rebound(preset, settings.keys, document, "keys"))

    def action(self, key: str, modifiers: Iterable[str], mode: Mode = "game") -> str | None:
        """The exact chord's action or, since Shift and Ctrl qualify many, that of one without them.

        Alt qualifies only a group's key.
        """
        held = frozenset(modifiers)
        for spare in _QUALIFIERS if held else _QUALIFIERS[:1]:
            if action := self._actions.get((mode, (key, held - spare))):
                return action
        if "alt" in held and (action := self.action(key, held - {"alt"}, mode) or "").startswith("group_"):
            return action
        return self.action(UNSHIFTED[key], held, mode) if "shift" in held and key in UNSHIFTED else None

    def action_of(self, button: str, modifiers: Iterable[str]) -> str | None:
        """What a click with a mouse button does, whatever a drag with it may do."""
        return self.action(f"click_{button}", modifiers) or self.action(f"mouse_{button}", modifiers)

    def describe(self, action: str, limit: int | None = None) -> str:
        """Such as "Ctrl+A or F10"; empty for an action that nothing works."""
        return " or ".join(map(chord_title, self.chords.get(action, ())[:limit]))


def clash(action: str, chord: str, other: str, other_chord: str) -> bool:
    """Whether two bindings can't both stand."""
    return _slot(action, chord) == _slot(other, other_chord)


def _slot(action: str, chord: str) -> tuple[Mode, Chord]:
    return ACTIONS[action].mode if action in ACTIONS else "game", parse_chord(chord)


def preset_names(assets: Source) -> list[str]:
    return list(_preset_files(assets))


def controls_problems(assets: Source) -> list[Problem]:
    """All that is wrong with any preset."""
    problems: list[Problem] = []
    for name in preset_names(assets):
        try:
            Bindings.read(assets, Settings(controls=name))
        except ContentError as error:
            problems += error.problems
    return list(dict.fromkeys(problems))


def _preset_files(assets: Source) -> dict[str, str]:
    paths = map(PurePosixPath, assets.names("controls"))
    return {fold_name(path.stem): str(path) for path in paths if path.suffix.casefold() == ".toml"}


def _read_preset(
    assets: Source, name: str, referrer: Document, field: str, derived: tuple[str, ...]
) -> Chords:
    name, files = fold_name(name), _preset_files(assets)
    if name not in files:
        cause = f'no preset under {assets.label("controls")} is called "{name}".'
        raise ContentError(referrer.problem((field,), cause, suggest(name, files)))
    if name in derived:
        cause = f'"{name}" ends up based on itself: {" -> ".join((*derived, name))}.'
        raise ContentError(referrer.problem((field,), cause, "Change one `based_on`."))
    document, file = _parsed(assets.label(files[name]), assets.read(files[name]))
    parent = file.based_on or (STANDARD if name != STANDARD else None)
    base = _read_preset(assets, parent, document, "based_on", (*derived, name)) if parent else _stock_chords()
    return _rebound(base, file.bindings, document, "bindings")


def _stock_chords() -> Chords:
    """What lies under every preset, since a project's own copy of the standard one may lack newer actions."""
    stock, name = Folder(STOCK_ASSETS), f"controls/{STANDARD}.toml"
    document, file = _parsed(stock.label(name), stock.read(name))
    return _rebound({}, file.bindings, document, "bindings")


@lru_cache(maxsize=16)
def _parsed(label: str, content: bytes) -> tuple[Document, ControlsFile]:
    """A menu reads the bindings for each key that is pressed."""
    document = Document.parse(label, content)
    return document, document.validate(ControlsFile, document.data)


def _rebound(base: Chords, changes: Chords, document: Document, table: str) -> Chords:
    """`base` with `changes` applied. They take their chords from whichever actions had them."""
    if problems := [
        document.problem((table, action), cause, fix) for action, cause, fix in _binding_problems(changes)
    ]:
        raise ContentError(*problems)
    taken = {_slot(action, chord) for action, chords in changes.items() for chord in chords}
    kept = {
        action: [each for each in chords if _slot(action, each) not in taken]
        for action, chords in base.items()
    }
    return {**kept, **changes}


def _binding_problems(chords: Chords) -> Iterator[tuple[str, str, str]]:
    """The problems of some bindings, each as the action, the cause and the fix."""
    owners: dict[tuple[Mode, Chord], str] = {}
    for action, texts in chords.items():
        if action not in ACTIONS:
            yield action, f'no action is called "{action}".', suggest(action, ACTIONS)
            continue
        for text in texts:
            key, modifiers = parse_chord(text)
            if unknown := sorted(modifiers.difference(MODIFIERS)):
                yield action, f'no modifier is called "{unknown[0]}".', suggest(unknown[0], MODIFIERS)
            elif key not in INPUTS:
                yield action, f'no key or button is called "{key}".', suggest(key, INPUTS)
            elif INPUTS[key] not in ACTIONS[action].inputs:
                usable = " or ".join(_INPUT_NAMES[each] for each in ACTIONS[action].inputs)
                yield action, f'"{text}" can\'t work this action.', f"Give it {usable}."
            elif (owner := owners.setdefault(_slot(action, text), action)) != action:
                yield action, f'"{text}" is bound to "{owner}" too.', "Give one of them another."

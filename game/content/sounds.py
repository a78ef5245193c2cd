"""Finds and checks the sound files in the assets, for the game and for `isofront check` alike."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from game.content.files.sources import STOCK_ASSETS, Folder, Source
from game.content.problems import ContentError, Problem, quoted
from game.content.rules.ruleset import Rules

EFFECTS, AMBIENCE, MUSIC = FOLDERS = "sounds", "sounds/ambience", "music"
SUFFIXES = (".ogg", ".oga", ".opus", ".wav")
OTHER_AUDIO_SUFFIXES = (".aac", ".aif", ".aiff", ".flac", ".m4a", ".mp3", ".wma")
MIN_RATE, MAX_RATE = 1000, 384_000
MAX_CHANNELS = 8
CREATURE_VOICE = "creature"
"""The last voice of any kind that has `blood`."""
EXPORT = "Export it as Ogg Vorbis or as WAV."


@dataclass(frozen=True, eq=False)
class SoundFile:
    """A file that is still encoded."""

    content: bytes
    seconds: float


def sound_paths(assets: Path) -> Iterator[tuple[Source, str]]:
    """Every file in the folders of sound. Assets that lack the music or the ambience use the stock folder."""
    for folder in FOLDERS:
        source = Folder(assets if folder == EFFECTS or (assets / folder).is_dir() else STOCK_ASSETS)
        yield from ((source, path) for path in source.names(folder))


def sound_name(path: str) -> str:
    """The sound that a file is a variation of: "sounds/shell" for "sounds/Shell.2.ogg"."""
    return path.casefold().partition(".")[0]


def sound_names(assets: Path) -> dict[str, set[str]]:
    """By folder."""
    names: dict[str, set[str]] = {folder: set() for folder in FOLDERS}
    for _, path in sound_paths(assets):
        folder, name = sound_name(path).rpartition("/")[::2]
        if is_playable(path) and folder in names:
            names[folder].add(name)
    return names


def is_playable(path: str) -> bool:
    return path.casefold().endswith(SUFFIXES)


def read_sound(source: Source, path: str) -> SoundFile:
    """Decodes only its start. Raises `ContentError`."""
    import soundfile  # Only `check` and the audio process need it.

    content, fix = source.read(path), EXPORT
    try:
        with soundfile.SoundFile(io.BytesIO(content)) as file:
            if not MIN_RATE <= file.samplerate <= MAX_RATE:
                cause = f"its rate of {file.samplerate:,} Hz is not within {MIN_RATE:,} to {MAX_RATE:,} Hz."
                fix = "Export it at 44,100 Hz."
            elif file.channels > MAX_CHANNELS:
                cause = f"it has {file.channels} channels, and the limit is {MAX_CHANNELS}."
                fix = "Export it in mono or stereo."
            elif not len(file.read(1)):
                cause = "it holds no sound."
            else:
                return SoundFile(content, file.frames / file.samplerate)
    except soundfile.LibsndfileError as error:
        reason = error.error_string.rstrip(".") if content else "the file is empty"
        cause = f"it is not a sound that can be played ({reason})."
    raise ContentError(Problem(source.label(path), cause, fix=fix))


def sound_problems(assets: Path) -> Iterator[Problem]:
    for source, path in sound_paths(assets):
        suffix = PurePosixPath(path).suffix.casefold()
        if suffix in OTHER_AUDIO_SUFFIXES:
            yield Problem(
                source.label(path), f"{suffix} files are not played.", fix=EXPORT, severity="warning"
            )
        elif is_playable(path):
            try:
                read_sound(source, path)
            except ContentError as error:
                yield from error.problems


def voices_of(rules: Rules, name: str) -> list[str]:
    """The prefixes of a kind's own sounds, the best first: its `voice` and its name, then its base's."""
    voices, alive = [], rules.kinds[name].blood
    for _ in rules.lineages[name]:
        kind = rules.kinds[name]
        base = rules.kinds.get(kind.based_on or "")
        if kind.voice and kind.voice != (base and base.voice):
            voices.append(kind.voice)
        voices.append(name)
        name = kind.based_on or name
    return voices + [CREATURE_VOICE] * bool(alive)


def voice_problems(rules: Rules, assets: Source) -> Iterator[Problem]:
    """A warning for each `voice` that no file has."""
    names = [PurePosixPath(sound_name(path)).name for path in assets.names(EFFECTS) if is_playable(path)]
    for name, kind in rules.kinds.items():
        if kind.voice and not any(each.startswith(f"{kind.voice}_") for each in names):
            document, path = rules.origin(("kinds", name, "voice"))
            cause = f"no sound belongs to the voice {quoted(kind.voice)}."
            yield document.problem(path, cause, f"Add {EFFECTS}/{kind.voice}_select.ogg.", severity="warning")

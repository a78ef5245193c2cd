"""Reads a score into timed notes. docs/sound.md describes the notation."""

import math
import re
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle

from pydantic import Field

from game.content.files.documents import Document, Spec
from game.content.files.sources import Folder
from game.content.problems import ContentError, quoted, suggest
from synthesis.instruments import INSTRUMENTS

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
THIRDS = {"": 4, "m": 3, "sus2": 2, "sus4": 5}
DYNAMICS = {"pp": -9, "p": -5.5, "mp": -2.5, "mf": 0, "f": 2.5}
ACCENT_DECIBELS = 4
NOTE = r"(>?)([A-G][#b]?\d|[rx*]|[1358]|10|12|15|17|19)(?::(\d*\.?\d+))?"


class ScoreFile(Spec):
    tempo: float = Field(gt=0)
    beats_in_a_bar: int = Field(gt=0)
    decibels: float
    chords: dict[str, str]
    phrases: dict[str, str]
    sections: dict[str, dict[str, str]] = Field(min_length=1)


@dataclass(frozen=True)
class Note:
    instrument: str
    pitch: int
    beat: float
    beats: float
    decibels: float
    chord: tuple[int, int, int]
    """The root, third and fifth that sound with it, in semitones above C."""


@dataclass(frozen=True)
class Score:
    tempo: float
    decibels: float
    beats: float
    notes: list[Note]


def pitch_of(name):
    """The MIDI number of a note such as F#4."""
    letter, accidental, octave = _parts(r"([A-G])([#b]?)(\d)", name, "a note, such as F#4")
    return 12 * (int(octave) + 1) + LETTERS[letter] + ACCIDENTALS[accidental]


def read_score(path):
    """Raises `ContentError`."""
    document = Document.read(Folder(path.parent), path.name)
    score = document.validate(ScoreFile, document.data)
    metre, beat, notes, progressions, phrases = score.beats_in_a_bar, 0, [], {}, {}
    for name, text in score.chords.items():
        with _reading(document, "chords", name):
            progressions[name] = [_chord(word) for word in text.split() or [""]]
    for name, text in score.phrases.items():
        with _reading(document, "phrases", name):
            phrases[name] = _phrase(text, metre)
    for title, section in score.sections.items():
        with _reading(document, "sections", title, "chords"):
            chords = _named(progressions, section.pop("chords", ""), "line of chords")
        for instrument, part in section.items():
            with _reading(document, "sections", title, instrument):
                notes += _part(instrument, part, phrases, chords, beat, metre)
        beat += metre * len(chords)
    return Score(score.tempo, score.decibels, beat, notes)


@contextmanager
def _reading(document, *path):
    try:
        yield
    except ValueError as error:
        raise ContentError(document.problem(path, str(error))) from error


def _named(table, name, noun):
    if name not in table:
        raise ValueError(f"no {noun} is called {quoted(name)}. {suggest(name, table)}")
    return table[name]


def _parts(pattern, word, noun):
    if not (found := re.fullmatch(pattern, word)):
        raise ValueError(f"{quoted(word)} is not {noun}.")
    return found.groups()


def _part(instrument, text, phrases, chords, beat, metre):
    """One instrument's notes in one section."""
    name, *marks = text.split() or [""]
    bars, lowest = _named(phrases, name, "phrase"), _named(INSTRUMENTS, instrument, "instrument").lowest
    if len(chords) % len(bars):
        raise ValueError(f"{name} doesn't go evenly into {len(chords)} bars.")
    shifts = [mark for mark in marks if re.fullmatch(r"[+-]?\d+", mark)]
    decibels = sum(_named(DYNAMICS, mark, "dynamic") for mark in marks if mark not in shifts)
    for number, (chord, bar) in enumerate(zip(chords, cycle(bars))):
        for start, beats, accent, tone in bar:
            at, level = beat + number * metre + start, decibels + ACCENT_DECIBELS * accent
            for pitch in _pitches(tone, chord, pitch_of(lowest)):
                yield Note(instrument, pitch + sum(map(int, shifts)), at, beats, level, chord)


def _phrase(text, metre):
    """For each bar, its tones: when, how long, whether accented, and which."""
    bars, beats = [], 1.0
    for number, words in enumerate(text.split("|"), 1):
        bar, start = [], 0.0
        for word in words.split():
            accent, tone, length = _parts(NOTE, word, "a note with its beats, such as F#4:1.5")
            beats = float(length or beats)
            bar += [] if tone == "r" else [(start, beats, bool(accent), tone)]
            start += beats
        if not math.isclose(start, metre):
            raise ValueError(f"bar {number} has {start:g} beats, not {metre}.")
        bars.append(bar)
    return bars


def _chord(name):
    letter, accidental, quality = _parts(
        r"([A-G])([#b]?)(|m|sus2|sus4)", name, "a chord, such as Dm or Csus2"
    )
    root = LETTERS[letter] + ACCIDENTALS[accidental]
    return root, root + THIRDS[quality], root + 7


def _pitches(tone, chord, lowest):
    if tone == "x":
        return [lowest]
    if tone == "*":  # Within one octave, each voice moves to the next chord by the shortest way.
        return [lowest + (each - lowest) % 12 for each in chord]
    if tone.isdigit():
        octaves, degree = divmod(int(tone) - 1, 7)
        above_root = chord[(0, 2, 4).index(degree)] - chord[0]
        return [lowest + (chord[0] - lowest) % 12 + above_root + 12 * octaves]
    return [pitch_of(tone)]

"""Reads a score into timed notes. docs/sound.md describes the notation."""

import re
import tomllib
from dataclasses import dataclass
from itertools import cycle

from synthesis.instruments import INSTRUMENTS

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
THIRDS = {"": 4, "m": 3, "sus2": 2, "sus4": 5}
DYNAMICS = {"pp": -9, "p": -5.5, "mp": -2.5, "mf": 0, "f": 2.5}
ACCENT_DECIBELS = 4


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
    letter, accidental, octave = re.fullmatch(r"([A-G])([#b]?)(\d)", name).groups()
    return 12 * (int(octave) + 1) + LETTERS[letter] + ACCIDENTALS[accidental]


def read_score(path):
    score = tomllib.loads(path.read_text("utf-8"))
    metre, beat, notes = score["beats_in_a_bar"], 0, []
    phrases = {name: _phrase(f"{path.name}: {name}", text, metre) for name, text in score["phrases"].items()}
    for title, section in score["sections"].items():
        chords = [_chord(name) for name in score["chords"][section.pop("chords")].split()]
        for instrument, part in section.items():
            name, *marks = part.split()
            if len(chords) % len(phrases[name]):
                raise ValueError(f"{path.name}: {title}: {name} doesn't go evenly into {len(chords)} bars.")
            decibels = sum(DYNAMICS[mark] for mark in marks if mark in DYNAMICS)
            shift = sum(int(mark) for mark in marks if mark not in DYNAMICS)
            for number, (chord, bar) in enumerate(zip(chords, cycle(phrases[name]))):
                for start, beats, accent, tone in bar:
                    at, level = beat + number * metre + start, decibels + ACCENT_DECIBELS * accent
                    for pitch in _pitches(tone, chord, pitch_of(INSTRUMENTS[instrument].lowest)):
                        notes.append(Note(instrument, pitch + shift, at, beats, level, chord))
        beat += metre * len(chords)
    return Score(score["tempo"], score["decibels"], beat, notes)


def _phrase(label, text, metre):
    """For each bar, its tones: when, how long, whether accented, and which."""
    bars, beats = [], 1.0
    for number, words in enumerate(text.split("|"), 1):
        bar, start = [], 0.0
        for word in words.split():
            tone, _, length = word.removeprefix(">").partition(":")
            beats = float(length or beats)
            bar += [] if tone == "r" else [(start, beats, word[0] == ">", tone)]
            start += beats
        if start != metre:
            raise ValueError(f"{label}: bar {number} has {start:g} beats, not {metre}.")
        bars.append(bar)
    return bars


def _chord(name):
    letter, accidental, quality = re.fullmatch(r"([A-G])([#b]?)(.*)", name).groups()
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

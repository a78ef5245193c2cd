"""Mixes effects, ambience and music into one stereo stream that never clips."""

import math
import random
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from game.audio.bank import Bank, Clip
from game.audio.decoding import RATE, Samples, Stream, silence
from game.audio.messages import Cue, Soundscape, Volumes
from game.content.sounds import AMBIENCE, EFFECTS, MUSIC

BLOCK = 512
BLOCK_SECONDS = BLOCK / RATE
RAMP = np.linspace(0, 1, BLOCK + 1, dtype=np.float32)[1:, None].repeat(2, axis=1)
MAX_VOICES = 24
MAX_VOICES_OF_A_SOUND = 6
MAX_WAITING = 128
"""Voices pile up while a device is not taking samples."""
ANSWERS = frozenset({"select", "order", "attack_order"})
"""Each of these cuts the last one short, so that units don't talk over each other."""
CEILING = 0.89
"""1 dB under full scale, which leaves room for the device's resampling."""
RELEASE_SECONDS = 0.4
FADE_SECONDS = 3.0
OVERLAP_SECONDS = {MUSIC: 0.02, AMBIENCE: 1.0}
"""Where one file follows another, or itself."""


class Gain:
    """A gain that glides to each new value over a block, since a step would click."""

    def __init__(self, value: float = 0) -> None:
        self.value = value

    def apply(self, block: Samples, value: float) -> Samples:
        before, self.value = self.value, value
        return block * value if value == before else block * (before + (value - before) * RAMP)


class Limiter:
    """Delays the sound by a block, and so has turned down by the time that a peak comes."""

    def __init__(self) -> None:
        self._held, self._held_limit, self._gain = silence(BLOCK), 1.0, Gain(1)

    def apply(self, block: Samples) -> Samples:
        limit = CEILING / max(float(np.abs(block).max()), CEILING)
        released = self._gain.value + (1 - self._gain.value) * BLOCK_SECONDS / RELEASE_SECONDS
        limited = self._gain.apply(self._held, min(limit, self._held_limit, released))
        self._held, self._held_limit = block, limit
        return limited


@dataclass(eq=False)
class Voice:
    name: str
    stream: Stream
    gains: Samples
    """Left and right."""
    importance: float
    """Its gain, which runs down to nothing as it plays."""
    ageing: float


class Playlist:
    """Files that follow each other for ever. When it has faded out, it waits where it is."""

    def __init__(self, folder: str, clips: list[Clip]) -> None:
        self.folder, self.fade = folder, 0.0
        self._stream, self._gain = Stream(_joined(clips, OVERLAP_SECONDS[folder])), Gain()

    def add_to(self, mix: Samples, wanted: bool, gain: float) -> None:
        self.fade = min(max(self.fade + (1 if wanted else -1) * BLOCK_SECONDS / FADE_SECONDS, 0), 1)
        gain *= math.sin(self.fade * math.pi / 2)  # Two that cross keep their power.
        if (gain or self._gain.value) and len(block := self._stream.read(BLOCK)) == BLOCK:
            mix += self._gain.apply(block, gain)


class Mixer:
    """Mixes all that plays. One thread may `render` while another calls the rest."""

    def __init__(self, bank: Bank, seed: int | None = None) -> None:
        self.volumes = Volumes()
        self.voices: list[Voice] = []
        self._bank, self._random, self._lock = bank, random.Random(seed), threading.Lock()
        self._seconds, self._waiting = 0.0, list[tuple[float, Voice]]()
        self._last_played: dict[str, Clip] = {}
        self._playlists: dict[tuple[Clip, ...], Playlist] = {}
        self._soundscape, self._wanted = Soundscape(), set[tuple[Clip, ...]]()
        self._effects, self._ambience, self._master, self._limiter = Gain(1), 1.0, Gain(1), Limiter()
        self._output = Stream(self._blocks())

    def play(self, cue: Cue) -> None:
        """With no voice free, it takes that of a less important sound, or is dropped."""
        clips = self._bank.find(EFFECTS, (*cue.prefer, cue.name))
        if not clips or len(self._waiting) >= MAX_WAITING:
            return
        last = self._last_played.get(cue.name)
        clip = self._random.choice([each for each in clips if each is not last] or clips)
        self._last_played[cue.name] = clip
        angle = (min(max(cue.pan, -1), 1) + 1) * math.pi / 4
        gains = np.array([math.cos(angle), math.sin(angle)], np.float32) * (math.sqrt(2) * cue.gain)
        ageing = cue.gain * BLOCK_SECONDS / clip.file.seconds
        voice = Voice(cue.name, Stream(clip.blocks()), gains, cue.gain, ageing)
        with self._lock:
            self._waiting.append((self._seconds + cue.delay, voice))

    def set_soundscape(self, soundscape: Soundscape) -> None:
        """Crossfade to it."""
        names = {MUSIC: (soundscape.music,), AMBIENCE: soundscape.ambience}
        wanted = {clips: folder for folder in names if (clips := self._bank.find(folder, names[folder]))}
        with self._lock:
            self._soundscape, self._wanted = soundscape, set(wanted)
            for clips, folder in wanted.items():
                if clips not in self._playlists:
                    self._playlists[clips] = Playlist(folder, self._random.sample(clips, len(clips)))

    def take_up_changes(self) -> None:
        """Call after the bank has loaded again."""
        with self._lock:
            self._playlists = {clips: each for clips, each in self._playlists.items() if each.fade}
        self.set_soundscape(self._soundscape)

    def render(self, frames: int) -> Samples:
        with self._lock:
            return self._output.read(frames)

    def _start_due_voices(self) -> list[Voice]:
        """Returns those that gave way after they had begun."""
        due = [voice for start, voice in self._waiting if start <= self._seconds]
        self._waiting = [each for each in self._waiting if each[0] > self._seconds]
        stopped = []
        for voice in due:
            self.voices.append(voice)
            if spare := self._spare_voice(voice):
                self.voices.remove(spare)
                stopped.append(spare)
        return [voice for voice in stopped if voice not in due]

    def _spare_voice(self, new: Voice) -> Voice | None:
        if new.name in ANSWERS and (answers := [each for each in self.voices[:-1] if each.name in ANSWERS]):
            return answers[0]
        rivals = [each for each in self.voices if each.name == new.name]
        if len(rivals) <= MAX_VOICES_OF_A_SOUND:
            rivals = self.voices if len(self.voices) > MAX_VOICES else []
        return min(rivals, key=lambda voice: voice.importance, default=None)

    def _blocks(self) -> Iterator[Samples]:
        while True:
            volumes = self.volumes
            mix = self._effects.apply(self._mix_voices(), volumes.effects)
            self._ambience += (self._soundscape.ambience_gain - self._ambience) * 4 * BLOCK_SECONDS
            gains = {MUSIC: volumes.music, AMBIENCE: volumes.effects * self._ambience}
            for clips, playlist in self._playlists.items():
                playlist.add_to(mix, clips in self._wanted, gains[playlist.folder])
            self._seconds += BLOCK_SECONDS
            yield self._master.apply(self._limiter.apply(mix), volumes.master)

    def _mix_voices(self) -> Samples:
        mix = silence(BLOCK)
        for voice in self._start_due_voices():
            piece = voice.stream.read(BLOCK)
            mix[: len(piece)] += piece * voice.gains * (1 - RAMP[: len(piece)])
        for voice in list(self.voices):
            piece = voice.stream.read(BLOCK)
            mix[: len(piece)] += piece * voice.gains
            voice.importance -= voice.ageing
            if len(piece) < BLOCK:
                self.voices.remove(voice)
        return mix


def _joined(clips: list[Clip], overlap_seconds: float) -> Iterator[Samples]:
    """The clips over and over, each fading into the next."""
    held = silence(0)
    for clip in cycle(clips):
        stream = Stream(clip.blocks())
        overlap = math.ceil(RATE * min(overlap_seconds, clip.file.seconds / 3))
        tail, held = held, stream.read(len(held) + overlap).copy()
        if not len(held):
            return
        shared = min(len(tail), len(held))
        angles = np.linspace(0, np.pi / 2, shared, dtype=np.float32)[:, None]
        held[:shared] = held[:shared] * np.sin(angles) + tail[:shared] * np.cos(angles)
        yield held[:shared]
        held = held[shared:]
        while len(block := stream.read(8 * BLOCK)):
            held = np.concatenate([held, block])
            yield held[:-overlap]
            held = held[-overlap:]

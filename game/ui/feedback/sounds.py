"""Turns what a seat observes into sound: effects by their place on the screen, the ambience and the music."""

import math
import random

import numpy as np

from game.audio.messages import Soundscape
from game.content.levels.trigger_actions import Sound
from game.content.rules.kinds import Weapon
from game.content.rules.values import MAX_ABILITIES, MAX_WEAPONS
from game.geometry.arrays import Floats
from game.geometry.heightfield import on_ground
from game.sim.observation import Observation
from game.sim.state.events import Events, EventType
from game.sim.state.world import TICK_SECONDS, TICKS_PER_SECOND
from game.ui.player.context import PlayerContext
from game.view.effects import shielded_among
from game.view.payload_looks import are_noticed, gist_of, shot_of

FULL_DISTANCE, AUDIBLE_DISTANCE = 0.6, 1.8
"""In half windows from the centre of the picture."""
LOUDEST_SPAN = 24.0
QUIETEST_ZOOM = 0.2
WIDEST_PAN = 0.8
TRIGGER_GAIN = 0.8
BIG_METRES = 1.0
# The gain of each type of event, and about how many ticks pass before one of its sounds may be heard again.
AUDIBLE = {
    EventType.FIRED: (0.5, 3),
    EventType.LANDED: (0.35, 4),
    EventType.DESTROYED: (0.7, 5),
    EventType.MINED: (0.25, 16),
    EventType.DELIVERED: (0.35, 10),
    EventType.WORKED: (0.25, 14),
    EventType.DAMAGED: (0.35, 6),
    EventType.USED: (0.5, 8),
    EventType.HEALED: (0.3, 24),
    **dict.fromkeys(
        (
            EventType.TRANSFORMED,
            EventType.TELEPORTED,
            EventType.BOARDED,
            EventType.UNLOADED,
            EventType.PROMOTED,
        ),
        (0.55, 6),
    ),
    EventType.CAPTURED: (0.7, 10),
}
PLAIN_SOUNDS = {
    EventType.MINED: "mine",
    EventType.DELIVERED: "deliver",
    EventType.WORKED: "work",
    EventType.DAMAGED: "shield_hit",
    EventType.HEALED: "heal",
    EventType.TRANSFORMED: "transform",
    EventType.TELEPORTED: "teleport",
    EventType.BOARDED: "board",
    EventType.UNLOADED: "unload",
    EventType.PROMOTED: "promote",
    EventType.CAPTURED: "capture",
}
SLOTS = MAX_WEAPONS + MAX_ABILITIES
MIN_HEARD_AURA_SECONDS = 4
MAX_TICKS_SPREAD = 5
SHOTS_FOR_BATTLE = 8
SHOT_MEMORY_TICKS = 6 * TICKS_PER_SECOND
TICKS_TO_PEACE = 12 * TICKS_PER_SECOND


class Sounds:
    def __init__(self, context: PlayerContext) -> None:
        self._context, self._before = context, context.seen
        self._random = random.Random(0)
        self._ticks = 0
        """Those heard, which keep rising when a replay goes back."""
        self._ticks_before_frame = 0
        self._due: dict[str, int] = {}
        self._recent_shots = 0.0
        self._battle_until = 0

    def soundscape(self) -> Soundscape:
        seen = self._context.seen
        biome, music = seen.scenario.level.biome, seen.direction.music
        if music == "auto":
            music = "battle" if self._ticks < self._battle_until else "peace"
        # The end of a match has its own tune.
        music = "" if seen.over or music == "none" else music
        return Soundscape(music, (f"{biome}_{seen.direction.light}", biome), round(self._closeness**0.5, 2))

    def start_frame(self) -> None:
        self._ticks_before_frame = self._ticks

    def after_tick(self) -> None:
        self._ticks += 1
        self._recent_shots *= 1 - 1 / SHOT_MEMORY_TICKS
        seen, before, self._before = self._context.seen, self._before, self._context.seen
        for events in seen.events:
            if events.what == EventType.DAMAGED:
                self._play(events.take(np.flatnonzero(shielded_among(events, before))))
            elif events.what == EventType.LANDED:
                self._play(events.take(np.flatnonzero(are_noticed(events))))
            elif isinstance(events.action, Sound):
                self._play_for_trigger(events.action, events.position)
            elif events.what in AUDIBLE:
                self._play(events)
            if events.what == EventType.LANDED and events.slot is not None:
                self._count_shots(int((events.slot < MAX_WEAPONS).sum()))

    @property
    def _closeness(self) -> float:
        """1 when zoomed in, and less from further out."""
        return float(max(min(LOUDEST_SPAN / self._context.camera.span, 1) ** 0.6, QUIETEST_ZOOM))

    def _count_shots(self, count: int) -> None:
        """It takes a volley to start the battle music, and then any shot keeps it going."""
        self._recent_shots = min(self._recent_shots + count, SHOTS_FOR_BATTLE)
        if self._recent_shots == SHOTS_FOR_BATTLE or self._ticks < self._battle_until:
            self._battle_until = self._ticks + TICKS_TO_PEACE

    def _play(self, events: Events) -> None:
        """One event stands for all that sound alike on this tick. Those in view are the likeliest."""
        context, (gain, pause) = self._context, AUDIBLE[events.what]
        sources = events.kind.astype(int) * SLOTS + (0 if events.slot is None else events.slot)
        sounds = {
            each: _sounds_of(context.seen, events.what, *divmod(each, SLOTS))
            for each in set(sources.tolist())
        }
        names = {source: each[0] for source, each in sounds.items() if each}
        due = sorted({name for name in names.values() if self._due.get(name, 0) <= self._ticks})
        if not due:
            return
        nearness, pans = self._heard_from(events.position)
        for name in due:
            alike = np.zeros(SLOTS * len(context.rules.names), bool)
            alike[[source for source in names if names[source] == name]] = True
            odds = np.cumsum(alike[sources] * nearness**4)
            if odds[-1] > 0:
                row = odds.searchsorted(self._random.random() * odds[-1], "right")
                # An uneven pause, or a big battle would beat like a drum.
                self._due[name] = self._ticks + pause + self._random.randint(-1, 2)
                crowd = min(max(odds[-1], 1) ** 0.15, 1.4)
                loudness = float(gain * nearness[row] * crowd * self._closeness)
                choices = sounds[sources[row]]
                prefer = self._own_sounds(choices, int(events.kind[row]))
                context.app.devices.play_sound(choices[-1], loudness, float(pans[row]), prefer, self._delay())

    def _play_for_trigger(self, action: Sound, points: Floats) -> None:
        (nearness,), (pan,) = self._heard_from(points)
        gain, pan = (1, 0) if action.at is None else (nearness * self._closeness, pan)
        if gain > 0:
            self._context.app.devices.play_sound(action.sound, TRIGGER_GAIN * float(gain), float(pan), ())

    def _heard_from(self, points: Floats) -> tuple[Floats, Floats]:
        """How near each is to the middle of the picture, from 0 to 1, and its pan."""
        camera = self._context.camera
        pixels, depth = camera.lens.project(on_ground(camera.terrain.heights, points.astype(float)))
        offsets = 2 * pixels / camera.lens.size - 1
        distances = np.where(depth > 0, np.abs(offsets).max(axis=1), math.inf)
        nearness = np.clip((AUDIBLE_DISTANCE - distances) / (AUDIBLE_DISTANCE - FULL_DISTANCE), 0, 1)
        return nearness, WIDEST_PAN * np.clip(offsets[:, 0], -1, 1)

    def _delay(self) -> float:
        """A slow frame runs several ticks at once. Their sounds are spread out again, or they would throb."""
        earlier = (self._ticks - self._ticks_before_frame - 1) % MAX_TICKS_SPREAD
        return (earlier + self._random.random() / 2) * TICK_SECONDS

    def _own_sounds(self, names: tuple[str, ...], kind: int) -> list[str]:
        """What is played rather than the last of `names`: the kind's own versions, and then the others."""
        return [*(own for name in names for own in self._context.own_sounds(kind, name)), *names[:-1]]


def _sounds_of(seen: Observation, what: EventType, index: int, slot: int) -> tuple[str, ...]:
    """The names of an event's sound, the most particular first; none if it is silent."""
    kind = seen.rules.kind_at(index)
    if what in PLAIN_SOUNDS:
        return (PLAIN_SOUNDS[what],)
    if what == EventType.DESTROYED:
        return ("big_explosion" if kind.extent >= BIG_METRES else "explosion",)
    spec, landed = seen.stats.payload_spec(index, slot), what == EventType.LANDED
    shot = spec.shot and shot_of(kind, spec.shot)
    if isinstance(spec, Weapon):
        return (f"{shot}_hit", "hit") if landed else (str(shot),)
    name, gist = seen.stats.abilities[index][slot - MAX_WEAPONS], gist_of(seen.rules, kind, spec)
    if spec.use == "aura" and (spec.cooldown < MIN_HEARD_AURA_SECONDS or not landed):
        return ()
    if landed:
        return (f"{name}_hit", gist.sound) if gist.sound else ()
    # A healing beam is no gun: what it heals is heard. What acts on the spot is heard as it lands.
    if (spec.autocast and not gist.sound) or not (shot or spec.aimed):
        return ()
    return f"{name}_use", shot or "ability"

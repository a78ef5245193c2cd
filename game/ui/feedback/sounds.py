"""Plays the sounds of observed events, louder and panned by where they are on screen."""

import math

import numpy as np

from game.content.rules.kinds import Kind
from game.geometry.heightfield import on_ground
from game.sim.state.events import Events, EventType
from game.ui.player.context import PlayerContext

AUDIBLE_DISTANCE = 1.8
"""In half windows from the centre of the picture."""
LOUDEST_SPAN = 30.0
BIG_METRES = 1.0
# The gain of each type of event, and the ticks before one of its sounds may be heard again.
AUDIBLE = {
    EventType.FIRED: (0.5, 3),
    EventType.LANDED: (0.4, 4),
    EventType.DESTROYED: (0.9, 4),
    EventType.MINED: (0.25, 16),
    EventType.DELIVERED: (0.35, 10),
}


class Sounds:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._heard: dict[str, int] = {}

    def after_tick(self) -> None:
        for events in self._context.seen.events:
            if events.what in AUDIBLE:
                self._play(events)

    def _play(self, events: Events) -> None:
        """One sound stands for all of its kind on this tick: that of the event nearest the centre."""
        context, (gain, pause) = self._context, AUDIBLE[events.what]
        tick, lens = context.seen.tick, context.camera.lens
        names = {
            kind: _sound_of(events.what, context.rules.kind_at(kind)) for kind in set(events.kind.tolist())
        }
        due = {
            kind: name
            for kind, name in names.items()
            if not 0 <= tick - self._heard.get(name, -pause) < pause
        }
        if not due:
            return
        pixels, depth = lens.project(on_ground(context.camera.terrain.heights, events.position.astype(float)))
        offsets = 2 * pixels / lens.size - 1
        distances = np.where(depth > 0, np.abs(offsets).max(axis=1), math.inf)
        gain *= min(LOUDEST_SPAN / context.camera.span, 1) ** 0.5
        for kind, name in due.items():
            among = np.where(events.kind == kind, distances, math.inf)
            row = among.argmin()
            if among[row] < AUDIBLE_DISTANCE and self._heard.get(name) != tick:
                self._heard[name] = tick
                nearness, pan = (
                    min((AUDIBLE_DISTANCE - among[row]) / (AUDIBLE_DISTANCE - 0.6), 1),
                    min(max(offsets[row, 0], -1), 1),
                )
                context.app.devices.play_sound(name, float(gain * nearness), float(0.8 * pan))


def _sound_of(what: EventType, kind: Kind) -> str:
    match what:
        case EventType.FIRED if kind.weapon:
            return kind.weapon.shot
        case EventType.DESTROYED:
            return "big_explosion" if kind.extent >= BIG_METRES else "explosion"
        case EventType.MINED:
            return "mine"
        case EventType.DELIVERED:
            return "deliver"
    return "hit"

"""Moves the camera as a mission's triggers ask. The player can skip a flight."""

import numpy as np

from game.content.levels.trigger_actions import FlyCamera
from game.geometry.arrays import Floats
from game.sim.state.events import EventType
from game.ui.input.events import Event, KeyDown, PointerDown, Scroll
from game.ui.player.context import PlayerContext

LINGER_SECONDS, RETURN_SECONDS = 1.0, 0.9


class CameraFlight:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self._poses: Floats = np.zeros((0, 3))
        """Rows of (x, y, span), which it reaches at its `_times`."""
        self._times: Floats = np.zeros(0)
        self._seconds = 0.0

    @property
    def flying(self) -> bool:
        return len(self._poses) > 0

    def after_tick(self) -> None:
        context = self._context
        for events in context.seen.events if context.playing else ():
            if isinstance(events.action, FlyCamera):
                self._start(events.action)
            elif events.what is EventType.CAMERA_MOVED and self.flying:
                self._poses[-1, :2] = events.position[0]
            elif events.what is EventType.CAMERA_MOVED:
                context.camera_control.glide_to(events.position[0])

    def handle(self, event: Event) -> bool:
        """Whether the event only skipped the flight. Keys but for `cancel` also do what they always do."""
        if not (self.flying and isinstance(event, KeyDown | PointerDown | Scroll)):
            return False
        if isinstance(event, KeyDown) and event.repeat:
            return True  # It was held before the flight began.
        self.advance(np.inf)
        bindings = self._context.bindings
        return not isinstance(event, KeyDown) or bindings.action(event.key, event.modifiers) == "cancel"

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        progress = np.interp(self._seconds, self._times, np.arange(len(self._times)))
        leg = min(int(progress), len(self._poses) - 2)
        share = progress - leg
        x, y, span = self._poses[leg] + (self._poses[leg + 1] - self._poses[leg]) * share**2 * (3 - 2 * share)
        self._context.camera_control.jump_to((x, y))
        self._context.camera.look(span=span)
        if self._seconds >= self._times[-1]:
            self._poses = self._poses[:0]

    def _start(self, action: FlyCamera) -> None:
        context, camera = self._context, self._context.camera
        context.camera_control.interrupt()
        context.gestures.interrupt()
        here = [*camera.target[:2], camera.span]
        home = self._poses[-1].tolist() if self.flying else here
        stops = [[*each, action.span or home[2]] for each in action.flight]
        end = home if action.back else [*stops[-1][:2], home[2]]
        self._poses, self._seconds = np.array([here, *stops, stops[-1], end], float), 0.0
        after = action.seconds + np.cumsum([LINGER_SECONDS, RETURN_SECONDS])
        self._times = np.concatenate([np.linspace(0, action.seconds, len(stops) + 1), after])

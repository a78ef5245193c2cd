"""Moves a camera by mouse, trackpad and keys. The game and the editor share it."""

import math
from collections.abc import Callable, Collection

import numpy as np

from game.geometry.arrays import Floats, Point
from game.ui.input.bindings import Bindings
from game.ui.input.events import (
    Event,
    KeyDown,
    KeyUp,
    PointerDown,
    PointerEvent,
    PointerMove,
    PointerUp,
    Scroll,
)
from game.ui.input.gestures import DRAG_PIXELS
from game.ui.screen import AppContext
from game.view.camera import ISOMETRIC_PITCH, ISOMETRIC_YAW, Camera

ZOOM_STEP = math.log(1.15)
ZOOM_EASING = 16.0
GLIDE_EASING = 5.0
DEGREES_PER_WINDOW_HEIGHT = 180.0
TURN_DEGREES_PER_SECOND = 100.0
PAN_SPANS_PER_SECOND = 1.1
EDGE_PIXELS = 4
TAP_SECONDS = 0.05
"""What a key counts for when it goes down and up within one frame."""
MAX_STEP_SECONDS = 0.25
"""Seconds. A stalled frame must not fling the view away."""

HELD_ACTIONS = {
    "pan_left",
    "pan_right",
    "pan_up",
    "pan_down",
    "zoom_in",
    "zoom_out",
    "orbit_left",
    "orbit_right",
    "tilt_up",
    "tilt_down",
    "free_look",
}

Drag = Callable[[float, float], None]


class CameraControl:
    def __init__(self, camera: Camera, app: AppContext, bindings: Bindings) -> None:
        self.camera, self.app, self.bindings = camera, app, bindings
        self.edge_scroll = True
        """Whether this screen allows it; the player's settings must too."""
        self._held: dict[str, str] = {}
        self._tapped: set[str] = set()
        self._drag: tuple[str, Drag] | None = None
        self._zoom_left, self._zoom_at = 0.0, (0.0, 0.0)
        self._glide: Floats | None = None

    def handle(self, event: Event) -> bool:
        """Whether the event was the camera's."""
        match event:
            case PointerDown(x, y, modifiers, button) if self._drag is None:
                threshold = (
                    DRAG_PIXELS * event.scale if self.bindings.action(f"click_{button}", modifiers) else 0
                )
                action = self.bindings.action(f"mouse_{button}", modifiers)
                return self._start_drag(action, f"mouse_{button}", x, y, threshold)
            case PointerMove(x, y) if self._drag:
                self._drag[1](x, y)
            case PointerUp(x, y, _, button) if self._drag and self._drag[0] == f"mouse_{button}":
                self._drag[1](x, y)
                self._drag = None
            case Scroll():
                self._scroll(event)
            case KeyDown(key, modifiers):
                return self._press(key, self.bindings.action(key, modifiers))
            case KeyUp(key):
                return self._release(key)
            case _:
                return isinstance(event, PointerEvent) and self._drag is not None
        return True

    def jump_to(self, point: Point) -> None:
        self._glide, self._zoom_left = None, 0.0
        self.camera.look(target=point)

    def glide_to(self, point: Point) -> None:
        """Ease over to a point, unless the player takes the camera first."""
        self._glide = np.clip((point[0], point[1]), 0.0, self.camera.terrain.size)

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, MAX_STEP_SECONDS)
        self._tapped.clear()
        self._apply_held_actions({*self._held.values(), *self._edges_pushed()}, seconds)
        self._ease_zoom(1 - math.exp(-ZOOM_EASING * seconds) if abs(self._zoom_left) > 1e-3 else 1)
        self._ease_glide(1 - math.exp(-GLIDE_EASING * seconds))

    def settle(self) -> None:
        self._ease_zoom(1)
        self._ease_glide(1)

    def interrupt(self) -> None:
        self._held.clear()
        self._drag = None

    def _apply_held_actions(self, actions: Collection[str], seconds: float) -> None:
        def axis(less: str, more: str) -> int:
            return (more in actions) - (less in actions)

        camera, step = self.camera, PAN_SPANS_PER_SECOND * seconds
        self._pan(step * axis("pan_left", "pan_right"), step * axis("pan_down", "pan_up"))
        turn, tilt = axis("orbit_left", "orbit_right"), axis("tilt_down", "tilt_up")
        if turn or tilt:
            degrees = TURN_DEGREES_PER_SECOND * seconds
            if "free_look" in self._held.values():
                camera.free_look(camera.yaw - turn * degrees / 2, camera.pitch - tilt * degrees / 2)
            else:
                camera.look(yaw=camera.yaw + turn * degrees, pitch=camera.pitch + tilt * degrees / 2)
        if zoom := axis("zoom_in", "zoom_out"):
            self._zoom(8 * zoom * seconds, camera.size[0] / 2, camera.size[1] / 2)

    def _press(self, key: str, action: str | None) -> bool:
        camera = self.camera
        if action in HELD_ACTIONS:
            self._held[key] = action
            self._tapped.add(key)
            if action in ("zoom_in", "zoom_out"):
                self._apply_held_actions({action}, 2 * TAP_SECONDS)
            elif action == "free_look" and self.app.devices.pointer and self._drag is None:
                self._start_drag(action, key, *self.app.devices.pointer)
        elif action == "reset_view":
            camera.look(target=camera.target, yaw=ISOMETRIC_YAW, pitch=ISOMETRIC_PITCH, perspective=False)
        elif action == "perspective":
            camera.look(perspective=not camera.perspective)
        else:
            return False
        return True

    def _release(self, key: str) -> bool:
        if self._drag and self._drag[0] == key:
            self._drag = None
        action = self._held.pop(key, None)
        if action and key in self._tapped:
            self._apply_held_actions({action}, TAP_SECONDS)
        return action is not None

    def _start_drag(self, action: str | None, source: str, x: float, y: float, threshold: float = 0) -> bool:
        """Each drag works from the state at its start, so that errors don't add up."""
        if action not in ("pan", "orbit", "free_look"):
            return False
        camera, yaw, pitch = self.camera, self.camera.yaw, self.camera.pitch
        rate = DEGREES_PER_WINDOW_HEIGHT / camera.size[1]
        anchor = camera.anchor_at(x, y) if action == "pan" else None
        camera.perspective |= action == "free_look"
        moving = False

        def drag(to_x: float, to_y: float) -> None:
            nonlocal moving
            moving |= math.hypot(to_x - x, to_y - y) > threshold
            if not moving:
                return
            right, up = (to_x - x) * rate, (to_y - y) * rate
            if action == "orbit":
                camera.look(yaw=yaw - right, pitch=pitch - up)
            elif action == "free_look":
                camera.free_look(yaw - right / 3, pitch - up / 3)
            elif anchor is not None:
                camera.hold(anchor, to_x, to_y)

        self._drag, self._glide = (source, drag), None
        return True

    def _scroll(self, event: Scroll) -> None:
        up, right = (min(max(steps, -20), 20) for steps in (event.steps, event.sideways))
        match self.bindings.action("wheel", event.modifiers):
            case "zoom":
                self._zoom(up if self.app.settings.invert_zoom else -up, event.x, event.y)
            case "pan":
                self._pan(right / 25, up / 25)
            case "orbit":
                self.camera.look(yaw=self.camera.yaw - 4 * right, pitch=self.camera.pitch - 2 * up)

    def _pan(self, right_spans: float, up_spans: float) -> None:
        if right_spans or up_spans:
            camera, self._glide = self.camera, None
            east, north = math.cos(math.radians(camera.yaw)), math.sin(math.radians(camera.yaw))
            right = right_spans * camera.span
            ahead = up_spans * camera.span / max(math.sin(math.radians(camera.pitch)), 0.5)
            camera.shift(ahead * east + right * north, ahead * north - right * east)

    def _zoom(self, steps_out: float, x: float, y: float) -> None:
        self._zoom_left += steps_out * ZOOM_STEP
        self._zoom_at = x, y

    def _ease_zoom(self, share: float) -> None:
        if self._zoom_left:
            self.camera.zoom(math.exp(self._zoom_left * share), *self._zoom_at)
            self._zoom_left *= 1 - share

    def _ease_glide(self, share: float) -> None:
        if self._glide is not None:
            left = (self._glide - self.camera.target[:2]) * (1 - share)
            if math.hypot(*left) < 0.02:
                self.jump_to(self._glide)
            else:
                self.camera.look(target=self._glide - left)

    def _edges_pushed(self) -> list[str]:
        allowed = self.edge_scroll and self.app.settings.edge_scroll
        if self.app.devices.pointer is None or self._drag or not allowed:
            return []
        (x, y), (width, height) = self.app.devices.pointer, self.camera.size
        gaps = {"pan_left": x, "pan_right": width - 1 - x, "pan_down": y, "pan_up": height - 1 - y}
        return [action for action, gap in gaps.items() if gap < EDGE_PIXELS * self.app.pointer_scale]

"""Moves a camera by mouse, trackpad and keys. The game and the editor share it."""

import math
from collections.abc import Callable

from game.geometry.arrays import Floats
from game.ui.bindings import Bindings
from game.ui.events import Event, KeyDown, KeyUp, PointerDown, PointerEvent, PointerMove, PointerUp, Scroll
from game.ui.screen import Desktop
from game.view.camera import ISOMETRIC_PITCH, ISOMETRIC_YAW, Camera

ZOOM_STEP = math.log(1.15)
ZOOM_EASING = 16.0
DEGREES_PER_WINDOW_HEIGHT = 180.0
TURN_DEGREES_PER_SECOND = 100.0
PAN_SPANS_PER_SECOND = 1.1
EDGE_PIXELS = 4

HELD_ACTIONS = {
    "pan_left", "pan_right", "pan_up", "pan_down", "zoom_in", "zoom_out",
    "orbit_left", "orbit_right", "tilt_up", "tilt_down", "free_look",
}  # fmt: skip

Drag = Callable[[float, float], None]


class CameraControl:
    def __init__(self, camera: Camera, desktop: Desktop, bindings: Bindings) -> None:
        self.camera, self.desktop, self.bindings = camera, desktop, bindings
        self._held: dict[str, str] = {}
        self._drag: tuple[str, Drag] | None = None
        self._zoom_left, self._zoom_at = 0.0, (0.0, 0.0)

    def handle(self, event: Event) -> bool:
        """Whether the event was the camera's."""
        match event:
            case PointerDown(x, y, modifiers, button) if self._drag is None:
                return self._start_drag(self.bindings.action(f"mouse_{button}", modifiers), button, x, y)
            case PointerMove(x, y) if self._drag:
                self._drag[1](x, y)
            case PointerUp(button=source) | KeyUp(key=source) if self._drag and self._drag[0] == source:
                self._drag = None
                self._held.pop(source, None)
            case Scroll():
                self._scroll(event)
            case KeyDown(key, modifiers):
                return self._press(key, self.bindings.action(key, modifiers))
            case KeyUp(key):
                return self._held.pop(key, None) is not None
            case _:
                return isinstance(event, PointerEvent) and self._drag is not None
        return True

    def advance(self, seconds: float) -> None:
        camera, held = self.camera, set(self._held.values())

        def axis(less: str, more: str) -> int:
            return (more in held) - (less in held)

        edge_x, edge_y = self._edge_push()
        step = PAN_SPANS_PER_SECOND * seconds
        self._pan(
            step * (axis("pan_left", "pan_right") or edge_x), step * (axis("pan_down", "pan_up") or edge_y)
        )
        turn, tilt = axis("orbit_left", "orbit_right"), axis("tilt_down", "tilt_up")
        if turn or tilt:
            degrees = TURN_DEGREES_PER_SECOND * seconds
            yaw, pitch = camera.yaw + turn * degrees, camera.pitch + tilt * degrees / 2
            if "free_look" in held:
                camera.free_look(yaw, pitch)
            else:
                camera.look(yaw=yaw, pitch=pitch)
        if zoom := axis("zoom_in", "zoom_out"):
            self._zoom(8 * zoom * seconds, camera.size[0] / 2, camera.size[1] / 2)
        self._ease(1 - math.exp(-ZOOM_EASING * seconds) if abs(self._zoom_left) > 1e-3 else 1)

    def settle(self) -> None:
        self._ease(1)

    def interrupt(self) -> None:
        self._held.clear()
        self._drag = None

    def _press(self, key: str, action: str | None) -> bool:
        camera = self.camera
        if action in HELD_ACTIONS:
            self._held[key] = action
            if action in ("zoom_in", "zoom_out"):
                self._zoom(1 if action == "zoom_out" else -1, camera.size[0] / 2, camera.size[1] / 2)
            elif action == "free_look" and self.desktop.pointer:
                self._start_drag(action, key, *self.desktop.pointer)
        elif action == "reset_view":
            camera.look(target=camera.target, yaw=ISOMETRIC_YAW, pitch=ISOMETRIC_PITCH, perspective=False)
        elif action == "perspective":
            camera.look(perspective=not camera.perspective)
        else:
            return False
        return True

    def _start_drag(self, action: str | None, source: str, x: float, y: float) -> bool:
        """Each drag works from the state at its start, so that errors don't add up."""
        camera, yaw, pitch = self.camera, self.camera.yaw, self.camera.pitch
        rate = DEGREES_PER_WINDOW_HEIGHT / camera.size[1]
        anchor: Floats | None = camera.anchor_at(x, y) if action == "pan" else None

        def drag(to_x: float, to_y: float) -> None:
            right, up = (to_x - x) * rate, (to_y - y) * rate
            if action == "orbit":
                camera.look(yaw=yaw - right, pitch=pitch - up)
            elif action == "free_look":
                camera.free_look(yaw - right / 3, pitch - up / 3)
            elif anchor is not None:
                camera.hold(anchor, to_x, to_y)

        if action not in ("pan", "orbit", "free_look"):
            return False
        self._drag = source, drag
        return True

    def _scroll(self, event: Scroll) -> None:
        up, right = (min(max(steps, -20), 20) for steps in (event.steps, event.sideways))
        match self.bindings.action("wheel", event.modifiers):
            case "zoom":
                self._zoom(up if self.desktop.settings.invert_zoom else -up, event.x, event.y)
            case "pan":
                self._pan(right / 25, up / 25)
            case "orbit":
                self.camera.look(yaw=self.camera.yaw - 4 * right, pitch=self.camera.pitch - 2 * up)

    def _pan(self, right_spans: float, up_spans: float) -> None:
        if right_spans or up_spans:
            camera = self.camera
            east, north = math.cos(math.radians(camera.yaw)), math.sin(math.radians(camera.yaw))
            right = right_spans * camera.span
            ahead = up_spans * camera.span / max(math.sin(math.radians(camera.pitch)), 0.5)
            camera.shift(ahead * east + right * north, ahead * north - right * east)

    def _zoom(self, steps_out: float, x: float, y: float) -> None:
        self._zoom_left += steps_out * ZOOM_STEP
        self._zoom_at = x, y

    def _ease(self, share: float) -> None:
        if self._zoom_left:
            self.camera.zoom(math.exp(self._zoom_left * share), *self._zoom_at)
            self._zoom_left *= 1 - share

    def _edge_push(self) -> tuple[int, int]:
        if self.desktop.pointer is None or self._drag or not self.desktop.settings.edge_scroll:
            return 0, 0
        (x, y), (width, height) = self.desktop.pointer, self.camera.size
        return (x >= width - EDGE_PIXELS) - (x < EDGE_PIXELS), (y >= height - EDGE_PIXELS) - (y < EDGE_PIXELS)

"""The camera. However it is moved, its target stays over the map and its eye above the highest ground."""

import math
from typing import Any

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Floats, Point, Size
from game.geometry.heightfield import ground_at, hit_heightfield
from game.geometry.projection import Lens, orthographic, perspective, view_axes, view_matrix
from game.geometry.rays import Ray, hit_plane, span_in_box
from game.render.scene import skirt_bottom_of

ISOMETRIC_YAW = 45.0
ISOMETRIC_PITCH = math.degrees(math.atan(math.sqrt(0.5)))
MIN_PITCH = 10.0
MIN_SPAN = 2.0
DEFAULT_VIEW = 2 * math.tan(math.radians(20))
"""The most frustum height per metre that `look` gives, which leaves room to zoom out from the same eye."""
MAX_VIEW = 2 * math.tan(math.radians(32.5))
"""Where zooming out stops widening the frustum, and backs away."""
HEADROOM = 12.0
"""Metres above the highest ground that are kept in view, and clear of the eye."""
DEFAULT_DISTANCE = 60.0
SLIP_PIXELS = 0.01
MAX_ZOOM_STEP = 1.2
"""A longer way out is gone in steps, so that it can stop partway."""
UP = (0, 0, 1)


class Camera:
    """An orthographic or perspective camera that looks at a point on the terrain."""

    def __init__(self, terrain: Terrain, size: Size) -> None:
        self.terrain, self.size = terrain, size
        self.yaw, self.pitch, self.span, self.perspective = ISOMETRIC_YAW, ISOMETRIC_PITCH, 28.0, False
        self._wanted_distance = DEFAULT_DISTANCE
        self._lens: tuple[object, Lens] | None = None
        self.target = (0.0, 0.0, 0.0)
        self.look(target=np.divide(terrain.size, 2))

    def look(
        self,
        *,
        target: Point | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        span: float | None = None,
        perspective: bool | None = None,
    ) -> None:
        """Set any of them. `span` is the metres that the window's height covers at the target."""
        if not np.isfinite([*(() if target is None else target), yaw or 0, pitch or 0, span or 0]).all():
            raise ValueError("The camera's target, yaw, pitch and span must be finite numbers.")
        if target is not None:
            x, y = np.clip((target[0], target[1]), 0.0, self.terrain.size).tolist()
            self.target = (x, y, ground_at(self.terrain.heights, x, y)[0])
        if yaw is not None:
            self.yaw = yaw % 360
        if pitch is not None:
            self.pitch = min(max(pitch, MIN_PITCH), 90.0)
        if span is not None:
            self.span = max(span, MIN_SPAN)
        if perspective is not None:
            self.perspective = perspective
        if any(each is not None for each in (target, span, perspective)):
            self._wanted_distance = max(DEFAULT_DISTANCE, self.span / DEFAULT_VIEW)

    @property
    def pose(self) -> dict[str, Any]:
        """What to give `look` to come back here."""
        return {name: getattr(self, name) for name in ("target", "yaw", "pitch", "span", "perspective")}

    @property
    def lens(self) -> Lens:
        """The same object for as long as nothing changes."""
        state = (self.target, self.yaw, self.pitch, self.span, self.perspective, self.size, self._distance)
        if self._lens is None or self._lens[0] != (state, self.terrain):
            self._lens = ((state, self.terrain), self._make_lens())
        return self._lens[1]

    @property
    def view(self) -> Floats:
        return self.lens.view

    @property
    def projection(self) -> Floats:
        return self.lens.projection

    @property
    def eye(self) -> Floats:
        return np.asarray(self.target - self._forward * self._distance)

    @property
    def max_span(self) -> float:
        """Far enough out to see the whole map at any yaw."""
        low, high = self.terrain.height_range
        return max(
            60.0, 2 * (math.hypot(*self.terrain.size) + high - low) * max(1, self.size[1] / self.size[0])
        )

    def anchor_at(self, x: float, y: float) -> Floats | None:
        """The ground at a screen position; off the map, the point there at the target's height."""
        ray = self.lens.ray(x, y)
        distance = self._hit_ground(ray)
        if distance is None:
            distance = self._hit_level(ray, self.target[2])
        return None if distance is None else ray.at(distance)

    def hold(self, anchor: Floats, x: float, y: float) -> None:
        """Pan so that `anchor` is at a screen position."""
        ray = self.lens.ray(x, y)
        if (distance := self._hit_level(ray, anchor[2])) is not None:
            self.shift(*(anchor - ray.at(distance))[:2])

    def shift(self, east: float, north: float) -> None:
        """Slide the picture over the ground, as far as the map's edge."""
        moved = np.add(self.target, (east, north, 0))
        eye = moved - self._forward * self._distance
        distance = self._hit_ground(Ray(eye, self._forward))
        if distance is None:
            x, y = np.clip(moved[:2], 0, self.terrain.size).tolist()
            self.target = (x, y, self.target[2])
        else:
            self._retarget(eye, distance, self._distance)

    def zoom(self, factor: float, x: float, y: float) -> None:
        """Scale the frustum, keeping what is at a screen position there. Below 1 zooms in.

        Zooming out gives that up only at the map's edge, and only while there is more of the map to show.
        """
        if factor > MAX_ZOOM_STEP:
            for _ in range(steps := math.ceil(math.log(factor, MAX_ZOOM_STEP)) + 1):
                self.zoom(factor ** (1 / steps), x, y)
            return
        anchor, lens = self.anchor_at(x, y), self.lens
        before = self.target, self.span, self._wanted_distance
        self.span = max(min(self.span * factor, max(self.max_span, self.span)), MIN_SPAN)
        if anchor is not None:
            self.hold(anchor, x, y)
            slipped = factor > 1 and math.dist(self.lens.project(anchor)[0], (x, y)) > SLIP_PIXELS
            if slipped and lens.on_screen(*lens.project(self._corners)).all():
                self.target, self.span, self._wanted_distance = before

    def free_look(self, yaw: float, pitch: float) -> None:
        """Turn about the eye, in perspective. A turn stops where it would lose sight of the map."""
        if not self.perspective:
            self.look(perspective=True)
        turn, tilt = (yaw - self.yaw + 180) % 360 - 180, pitch - self.pitch
        if not self._turn(turn, tilt):
            for halvings in range(1, 8):
                self._turn(turn / 2**halvings, tilt / 2**halvings)

    def show_all(self, margins: tuple[float, float, float, float] = (0, 0, 0, 0)) -> None:
        """Fit the whole map into the window, less margins in pixels: left, bottom, right and top."""
        if not self._fit(margins):
            # The target stays over the map, so a narrow one can't be moved aside from the window's middle.
            across, up = np.maximum(margins[:2], margins[2:]).tolist()
            self._fit((across, up, across, up))

    def _fit(self, margins: tuple[float, float, float, float]) -> bool:
        """Whether the map has come to lie within the margins."""
        corners = self._corners
        room = np.maximum(np.subtract(self.size, margins[:2]) - margins[2:], np.divide(self.size, 4))
        self.look(target=np.divide(self.terrain.size, 2), span=self.max_span)
        for _ in range(6):  # Once is exact when orthographic; perspective converges.
            self.look(
                span=self.span * float((np.ptp(self.lens.project(corners)[0], axis=0) / room).max()) * 1.04
            )
            pixels = self.lens.project(corners)[0]
            if (middle := self.anchor_at(*(pixels.min(axis=0) + pixels.max(axis=0)) / 2)) is not None:
                self.hold(middle, *(margins[:2] + room / 2))
        return bool((np.abs(self.lens.project(corners)[0] - margins[:2] - room / 2) <= room / 2).all())

    @property
    def _corners(self) -> Floats:
        (width, depth), low, high = (
            self.terrain.size,
            skirt_bottom_of(self.terrain),
            self.terrain.height_range[1],
        )
        return np.array([(x, y, z) for x in (0, width) for y in (0, depth) for z in (low, high + 2)])

    @property
    def _forward(self) -> Floats:
        return np.asarray(view_axes(self.yaw, self.pitch)[2])

    @property
    def _distance(self) -> float:
        climb = self.terrain.height_range[1] + HEADROOM - self.target[2]
        pitch = math.radians(self.pitch)
        if self.perspective:
            return max(self._wanted_distance, self.span / MAX_VIEW, climb / math.sin(pitch))
        # Even the bottom edge of the near plane must clear the peaks.
        return (climb + math.cos(pitch) * self.span / 2) / math.sin(pitch) + 1

    def _turn(self, turn: float, tilt: float) -> bool:
        """About the eye, by degrees; or not at all, if the map would then not lie ahead."""
        eye, before, angles = self.eye, self._distance, (self.yaw, self.pitch)
        self.look(yaw=self.yaw + turn, pitch=self.pitch + tilt)
        ray = Ray(eye, self._forward)
        distance = self._hit_ground(ray)
        over_map = span_in_box(ray, (0, 0, self.terrain.height_range[0]), (*self.terrain.size, math.inf))
        if distance is None and over_map is not None and over_map[1] > 1:
            distance = over_map[1]
        if distance is None:
            self.yaw, self.pitch = angles
            return False
        self._retarget(eye, distance, before)
        self._wanted_distance = distance
        return True

    def _retarget(self, eye: Floats, distance: float, before: float) -> None:
        """Put the target `distance` ahead of `eye`. It was `before` away; the picture doesn't change."""
        self.target = tuple((eye + self._forward * distance).tolist())
        if self.perspective:
            self.span *= distance / before
            self._wanted_distance *= distance / before

    def _hit_ground(self, ray: Ray) -> float | None:
        return hit_heightfield(ray, self.terrain.heights, *self.terrain.height_range)

    def _hit_level(self, ray: Ray, height: float) -> float | None:
        return hit_plane(ray, (0, 0, height), UP) if ray.direction[2] < -0.01 else None

    def _make_lens(self) -> Lens:
        low, high = self.terrain.height_range
        distance, aspect = self._distance, self.size[0] / self.size[1]
        far = distance + math.hypot(*self.terrain.size, high - low) + 4 * HEADROOM
        if self.perspective:
            near = max(float(self.eye[2]) - high - HEADROOM / 2, 1) / 2
            projection = perspective(self.span / distance, aspect, near, far)
        else:
            projection = orthographic(self.span, aspect, 0, far)
        return Lens(view_matrix(self.eye, view_axes(self.yaw, self.pitch)), projection, self.size)

"""Rays against shapes, in closed form. Each hit is the distance to the first surface ahead, or None."""

import math
from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats, Point

PARALLEL = 1e-12


@dataclass(frozen=True, slots=True, eq=False)
class Ray:
    origin: Floats
    direction: Floats
    """Of length 1."""

    def at(self, distance: float) -> Floats:
        return self.origin + distance * self.direction


def hit_plane(ray: Ray, point: Point, normal: Point) -> float | None:
    approach = float(np.dot(ray.direction, normal))
    if abs(approach) < PARALLEL:
        return None
    return _first([float(np.dot(np.subtract(point, ray.origin), normal)) / approach])


def span_in_box(ray: Ray, low: Point, high: Point) -> tuple[float, float] | None:
    """The distances at which the ray's whole line enters and leaves an axis-aligned box."""
    enter, leave = -math.inf, math.inf
    for origin, step, start, end in zip(ray.origin, ray.direction, low, high, strict=True):
        if abs(step) >= PARALLEL:
            near, far = sorted((float((start - origin) / step), float((end - origin) / step)))
            enter, leave = max(enter, near), min(leave, far)
        elif not start <= origin <= end:
            return None
    return (enter, leave) if enter <= leave else None


def hit_box(ray: Ray, low: Point, high: Point) -> float | None:
    return _first(list(span_in_box(ray, low, high) or ()))


def hit_sphere(ray: Ray, centre: Point, radius: float) -> float | None:
    offset = ray.origin - centre
    return _first(_roots(1.0, float(offset @ ray.direction), float(offset @ offset) - radius**2))


def hit_cylinder(ray: Ray, base: Point, top: Point, radius: float) -> float | None:
    return _hit_tapered(ray, base, top, radius, radius)


def hit_cone(ray: Ray, base: Point, tip: Point, radius: float) -> float | None:
    return _hit_tapered(ray, base, tip, radius, 0.0)


def _hit_tapered(ray: Ray, base: Point, top: Point, base_radius: float, top_radius: float) -> float | None:
    """A capped solid whose radius changes evenly along its axis."""
    length = math.dist(base, top)
    axis = np.subtract(top, base) / length
    offset = ray.origin - base
    height, climb = float(offset @ axis), float(ray.direction @ axis)
    across, drift = offset - height * axis, ray.direction - climb * axis
    taper = (top_radius - base_radius) / length
    radius, widening = base_radius + taper * height, taper * climb
    side = _roots(
        float(drift @ drift) - widening**2,
        float(across @ drift) - radius * widening,
        float(across @ across) - radius**2,
    )
    hits = [distance for distance in side if 0 <= height + distance * climb <= length]
    for centre, cap_radius in ((base, base_radius), (top, top_radius)):
        distance = hit_plane(ray, centre, axis)
        if distance is not None and math.dist(ray.at(distance), centre) <= cap_radius:
            hits.append(distance)
    return _first(hits)


def _roots(square: float, half_linear: float, constant: float) -> list[float]:
    if abs(square) < PARALLEL:
        return [-constant / (2 * half_linear)] if abs(half_linear) >= PARALLEL else []
    discriminant = half_linear**2 - square * constant
    if discriminant < 0:
        return []
    return [(-half_linear + sign * math.sqrt(discriminant)) / square for sign in (-1, 1)]


def _first(distances: list[float]) -> float | None:
    return min((distance for distance in distances if distance >= 0), default=None)

"""From the world to the screen and back. Matrices are float64, and clip = projection @ view @ point."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.geometry.arrays import Floats, Mask, Point, Size
from game.geometry.rays import Ray


def view_axes(yaw_degrees: float, pitch_degrees: float) -> Floats:
    """The right, up and forward directions, as rows, of an eye that faces `yaw` and looks down by `pitch`."""
    yaw, pitch = math.radians(yaw_degrees), math.radians(pitch_degrees)
    east, north, level, down = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    return np.array(
        [(north, -east, 0.0), (east * down, north * down, level), (east * level, north * level, -down)]
    )


def view_matrix(eye: Floats, axes: Floats) -> Floats:
    matrix = np.identity(4)
    matrix[:3, :3] = axes * [[1], [1], [-1]]
    matrix[:3, 3] = -matrix[:3, :3] @ eye
    return matrix


def orthographic(height: float, aspect: float, near: float, far: float) -> Floats:
    matrix = np.diag([2 / (height * aspect), 2 / height, -2 / (far - near), 1.0])
    matrix[2, 3] = -(far + near) / (far - near)
    return matrix


def perspective(height_per_metre: float, aspect: float, near: float, far: float) -> Floats:
    """A frustum that is `height_per_metre` high at one metre from the eye."""
    matrix = np.diag([2 / (height_per_metre * aspect), 2 / height_per_metre, -(far + near) / (far - near), 0])
    matrix[2, 3] = -2 * far * near / (far - near)
    matrix[3, 2] = -1
    return matrix


@dataclass(frozen=True, eq=False)
class Lens:
    """One picture's view of the world. Whatever is placed through the same lens lines up."""

    view: Floats
    projection: Floats
    size: Size

    @cached_property
    def matrix(self) -> Floats:
        return self.projection @ self.view

    @cached_property
    def inverse(self) -> Floats:
        return np.linalg.inv(self.matrix)

    @cached_property
    def eye(self) -> Floats:
        return np.asarray(-self.view[:3, 3] @ self.view[:3, :3])

    @property
    def perspective(self) -> bool:
        return bool(self.projection[3, 2])

    @cached_property
    def pixels_per_metre(self) -> float:
        """The scale of the picture at a `depth` of 1; divide by a point's depth for the scale there."""
        return float(self.projection[1, 1]) * self.size[1] / 2

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """The pixel positions of `points`, and their depths: 1 when orthographic, negative behind the eye.

        A point behind the eye lands on the side that it is really on, not the mirrored one.
        """
        clip = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        depth = clip[..., 3]
        ndc = clip[..., :2] / np.maximum(np.abs(depth), 1e-9)[..., None]
        return (ndc + 1) * np.array(self.size) / 2, depth

    def on_screen(self, pixels: Floats, depth: Floats) -> Mask:
        x, y = pixels[..., 0], pixels[..., 1]
        return (depth > 0) & (x >= 0) & (y >= 0) & (x < self.size[0]) & (y < self.size[1])

    def unproject(self, x: float, y: float, buffer_depth: float) -> Floats:
        """The point drawn at a screen position with a depth-buffer value, from 0 (near) to 1 (far)."""
        point = self.inverse @ (2 * x / self.size[0] - 1, 2 * y / self.size[1] - 1, 2 * buffer_depth - 1, 1)
        return np.asarray(point[:3] / point[3])

    def ray(self, x: float, y: float) -> Ray:
        near = self.unproject(x, y, 0)
        along = self.unproject(x, y, 1) - near
        return Ray(near, along / math.hypot(*along))

    def narrowed(self, centre: Point, pixels: float) -> Floats:
        """The matrix that fills the whole viewport with a square of `pixels` around `centre`."""
        width, height = self.size
        across = width / pixels, 0.0, 0.0, (width - 2 * centre[0]) / pixels
        up = 0.0, height / pixels, 0.0, (height - 2 * centre[1]) / pixels
        return np.asarray(np.dot((across, up, (0.0, 0.0, 1.0, 0.0), (0.0, 0.0, 0.0, 1.0)), self.matrix))


def clamp_to_border(pixels: Floats, low: Point, high: Point) -> tuple[Floats, Floats]:
    """Where lines from a rectangle's centre towards `pixels` leave it, and their directions in radians."""
    centre, half = np.add(high, low) / 2, np.maximum(np.subtract(high, low) / 2, 1)
    offset = pixels - centre
    overshoot = np.maximum(np.abs(offset / half).max(axis=-1, keepdims=True), 1e-9)
    return centre + offset / overshoot, np.arctan2(offset[..., 1], offset[..., 0])

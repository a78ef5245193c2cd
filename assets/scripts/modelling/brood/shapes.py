"""Organic shapes. Each is a list of paints with their triangles, and all are tubes that swell and bend."""

import math
from collections import defaultdict
from functools import partial

import numpy as np

from game.content.models.mesh import unit_vectors
from modelling.solids import around, flipped, mirrored, turned


def layered(*paints):
    """Paints for a tube's faces, from its back round to its belly. The last goes on for the rest."""
    return lambda face, faces: paints[min(face, faces - 1 - face, len(paints) - 1)]


def striped(*paints):
    """Paints that take turns round a tube."""
    return lambda face, faces: paints[face % len(paints)]


def tube(paints, *spine, sides=6, flat=1.0, flute=0.0, twist=0.0, mouth=None):
    """A skin over rings of (x, y, z, radius). An end is open unless its radius is 0, so bury it.

    `paints` is one paint, or a list with one for each length between rings. `flat` is its height over its
    width, `flute` sinks every other ridge, `twist` turns each ring by a share of a face, and `mouth` paints
    a hollow in the last ring.
    """
    spine = np.array(spine, float)
    paints = paints if isinstance(paints, list) else [paints] * (len(spine) - 1)
    headings = unit_vectors(np.gradient(spine[:, :3], axis=0))
    across = np.cross((0, 0, 1), headings[0]) if abs(headings[0, 2]) < 0.999 else np.array([0.0, 1, 0])
    ridges, rings = 1 - flute * (np.arange(sides)[:, None] % 2), []
    for index, (ring, ahead) in enumerate(zip(spine, headings, strict=True)):
        across = unit_vectors(across - ahead * (across @ ahead))
        turns = (np.arange(sides)[:, None] + twist * index) * math.tau / sides
        circle = flat * np.cos(turns) * np.cross(ahead, across) + np.sin(turns) * across
        rings.append(ring[:3] + ring[3] * ridges * circle)
    if mouth:
        rings.append(np.tile(spine[-1, :3] - 0.35 * spine[-1, 3] * headings[-1], (sides, 1)))
        paints = [*paints, mouth]
    faces = defaultdict(list)
    for paint, near, far in zip(paints, rings[:-1], rings[1:], strict=True):
        for face in range(sides):
            a, b, c, d = near[face], far[face], far[(face + 1) % sides], near[(face + 1) % sides]
            # The two halves are split as mirror images, so that a bent tube stays symmetrical.
            pair = [(a, b, c), (a, c, d)] if 2 * face < sides and not twist else [(a, b, d), (b, c, d)]
            faces[paint(face, sides) if callable(paint) else paint] += filter(_has_area, pair)
    return [(paint, np.array(triangles)) for paint, triangles in faces.items()]


def lathe(paints, centre, *profile, **options):
    """An upright tube at an (x, y), through rings of (z, radius)."""
    return tube(paints, *((*centre, z, radius) for z, radius in profile), **options)


def egg(paints, centre, radius, tall=1.0, sides=6):
    """A ball of three bands, from the bottom up."""
    x, y, z = centre
    profile = ((-1, 0), (-0.45, 0.95), (0.45, 0.9), (1, 0))
    rings = ((z + height * radius * tall, share * radius) for height, share in profile)
    return lathe(paints, (x, y), *rings, sides=sides, twist=0.5)


def bead(paint, centre, radius):
    """The cheapest ball: for eyes and specks of light."""
    x, y, z = centre
    return lathe(paint, (x, y), (z - radius, 0), (z, radius), (z + radius, 0), sides=4)


def spike(paint, base, tip, radius, sides=3):
    return tube(paint, (*base, radius), (*tip, 0), sides=sides)


def attach(part, *shapes, copies=np.asarray):
    """Adds shapes to a part, through a function of their triangles such as `mirrored`. Returns the part."""
    for shape in shapes:
        for paint, triangles in shape:
            part.add(paint, copies(triangles))
    return part


def eyes(head, at, radius, paint="amber"):
    attach(head, bead(paint, at, radius), copies=mirrored)


def ring_of(count, start=0):
    """For `attach`: copies spread about the upright axis, the first turned by `start` degrees."""
    return lambda triangles: around(turned(triangles, start), count)


def add_part(parent, name, pivot, *shapes):
    """A new part, made of shapes."""
    return attach(parent.part(name, pivot), *shapes)


def add_pair(parents, name, pivot, *shapes):
    """A part on the left and its mirror image, on one parent or on each of a pair."""
    left, right = parents if isinstance(parents, tuple) else (parents, parents)
    twin = right.part(f"right {name}", np.multiply(pivot, (1, -1, 1)))
    return add_part(left, f"left {name}", pivot, *shapes), attach(twin, *shapes, copies=flipped)


def add_ring(parents, name, angles, pivot, *shapes):
    """Copies of a part round the upright axis, by their angles. `parents` may be such a ring too."""
    parts = {}
    for angle in angles:
        parent = parents[angle] if isinstance(parents, dict) else parents
        part = parent.part(f"{name} {angle}", turned(np.array(pivot, float), angle))
        parts[angle] = attach(part, *shapes, copies=partial(turned, degrees=angle))
    return parts


def _has_area(corners):
    a, b, c = corners
    return np.linalg.norm(np.cross(b - a, c - a)) > 1e-9

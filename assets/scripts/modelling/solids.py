"""Closed solids, nearly all convex, each an (n, 3, 3) array of triangles that face outwards."""

import math

import numpy as np

from game.content.models.mesh import face_normals, unit_vectors

DECAL_LIFT = 0.012
VIEW_AXES = {"front": 0, "left": 1, "top": 2}


def _skin(rings):
    """The triangles between each ring of points and the next."""
    following = np.roll(rings, -1, axis=1)
    sides = [(rings[:-1], following[:-1], following[1:]), (rings[:-1], following[1:], rings[1:])]
    return np.concatenate([np.stack(side, axis=2).reshape(-1, 3, 3) for side in sides])


def _circle(start, end, sides):
    """Unit vectors that run anticlockwise about the line from `start` to `end`."""
    axis = np.subtract(end, start) / math.dist(start, end)
    across = np.cross(axis, (0, 1, 0) if abs(axis[1]) < 0.9 else (1, 0, 0))
    across /= np.linalg.norm(across)
    turns = (np.arange(sides)[:, None] + 0.5) * math.tau / sides
    return np.cos(turns) * across + np.sin(turns) * np.cross(axis, across)


def loft(*rings):
    """The triangles of a convex solid through rings of equally many points."""
    rings = np.array(rings, float)
    caps = [(ring[0], ring[i], ring[i + 1]) for ring in rings[[0, -1]] for i in range(1, len(ring) - 1)]
    triangles = np.concatenate([_skin(rings), caps])
    normals = face_normals(triangles)
    inward = (normals * (triangles.mean(axis=1) - rings.mean(axis=(0, 1)))).sum(axis=1) < 0
    triangles[inward] = triangles[inward, ::-1]
    return triangles[np.linalg.norm(normals, axis=1) > 1e-9]


def block(centre, size, heights, top=1.0, cut=0.0, lean=0.0):
    """An upright box. `top` scales its roof, `cut` clips its corners and `lean` slides the roof forward."""
    x, y = size[0] / 2, size[1] / 2
    corner = [(x, y - cut), (x - cut, y)] if cut else [(x, y)]
    half = corner + [(-a, b) for a, b in corner[::-1]]
    outline = np.array(half + [(-a, -b) for a, b in half])
    layers = ((outline + centre, heights[0]), (outline * top + centre + (lean, 0), heights[1]))
    return loft(*([(a, b, z) for a, b in points] for points, z in layers))


def slab(profile, y, width):
    """A side view, as (x, z) points, drawn out to `width`."""
    return loft(*([(x, y + side * width / 2, z) for x, z in profile] for side in (-1, 1)))


def section(profile, x, length):
    """A front view, as (y, z) points, drawn out to `length`."""
    return loft(*([(x + end * length / 2, y, z) for y, z in profile] for end in (-1, 1)))


def rod(start, end, *radii, sides=6):
    """A round bar, with its radii spread evenly from one end to the other."""
    circle = _circle(start, end, sides)
    radii = radii * 2 if len(radii) == 1 else radii
    centres = np.linspace(start, end, len(radii))
    return loft(*(centre + radius * circle for centre, radius in zip(centres, radii, strict=True)))


def drum(centre, heights, *radii, sides=8):
    return rod((*centre, heights[0]), (*centre, heights[1]), *radii, sides=sides)


def hoop(start, end, radius, thickness, sides=8):
    """A duct: a ring that is `thickness` wide at its `end`, and comes to an edge at its `start`."""
    circle = _circle(start, end, sides)
    edge = start + radius * circle
    return _skin(np.array([edge, end + radius * circle, end + (radius - thickness) * circle, edge]))


def bowl(bottom, rim, radius, sides=8):
    """A thin cone that is hollow, for a dish."""
    edge = rim + radius * _circle(bottom, rim, sides)
    inside = np.add(bottom, 0.2 * np.subtract(rim, bottom))
    triangles = _skin(np.array([[bottom] * sides, edge, [inside] * sides]))
    return triangles[(triangles != np.roll(triangles, 1, axis=1)).any(axis=2).all(axis=1)]


def lump(centre, radii, seed, sides=6):
    """A rough ball, for stones and foliage."""
    random = np.random.default_rng(seed)
    rings = []
    for index, (height, radius) in enumerate([(-0.6, 0.75), (0.0, 1.0), (0.65, 0.7), (1.0, 0.0)]):
        turns = (np.arange(sides) - index / 2) * math.tau / sides + seed
        ring = np.column_stack([radius * np.cos(turns), radius * np.sin(turns), np.full(sides, height)])
        rings.append(ring + random.uniform(-0.12, 0.12, ring.shape) * radius * (1, 1, index > 0))
    return loft(*(ring * radii + centre for ring in rings))


def plate(corners, normal):
    """A quadrilateral that looks flat: a very thin tetrahedron, which is closed at four triangles."""
    a, b, c, d = np.array(corners, float) - np.outer((0, 1, 0, 1), normal) * DECAL_LIFT / 3
    return loft([a, b, c], [d, d, d])


def decal(solid, view, corners):
    """A marking on one face of a convex solid. Its four corners leave out the axis that `view` looks down."""
    axis = VIEW_AXES[view]
    normals = unit_vectors(face_normals(solid))
    facing = normals[:, axis] > 1e-3
    normals, offsets = normals[facing], (normals * solid[:, 0]).sum(axis=1)[facing]
    points = np.insert(np.array(corners, float), axis, 0, axis=1)
    depths = (offsets - points @ normals.T) / normals[:, axis]
    face = depths.sum(axis=0).argmin()
    points[:, axis] = depths[:, face]
    return plate(points + normals[face] * DECAL_LIFT, normals[face])


def rectangle(across, along):
    """The corners between two pairs of bounds."""
    (a, b), (c, d) = across, along
    return [(a, c), (b, c), (b, d), (a, d)]


def flipped(triangles, axis=1):
    """The solid's mirror image: on the other side or, with axis 0, at the other end."""
    return triangles[:, ::-1] * np.where(np.arange(3) == axis, -1, 1)


def turned(triangles, degrees):
    """The solid turned anticlockwise about the upright axis."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return triangles @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])


def moved(triangles, x=0, y=0, z=0):
    return triangles + np.array([x, y, z])


def mirrored(triangles, axis=1):
    """The solid and its mirror image."""
    return np.concatenate([triangles, flipped(triangles, axis)])


def around(triangles, count=4):
    """Copies of the solid, spread evenly about the upright axis."""
    return np.concatenate([turned(triangles, 360 * step / count) for step in range(count)])

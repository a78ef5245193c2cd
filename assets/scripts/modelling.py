"""A small kit of convex solids for the stock models. Here x is forward, y left and z up."""

import math
from collections import defaultdict

import numpy as np
import trimesh
from trimesh.visual.material import PBRMaterial

PAINTS = {
    "team": (255, 255, 255),
    "shell": (232, 228, 216),
    "steel": (138, 146, 160),
    "iron": (78, 84, 100),
    "rubber": (42, 44, 54),
    "concrete": (168, 164, 158),
    "hazard": (250, 190, 50),
    "glass": (30, 66, 96),
    "lamp": (150, 245, 255),
    "ember": (255, 170, 70),
    "crystal": (70, 225, 245),
    "deep crystal": (70, 150, 245),
    "stone": (158, 146, 146),
    "dark stone": (112, 102, 116),
    "bark": (108, 76, 72),
    "leaf": (40, 140, 108),
    "young leaf": (96, 190, 116),
}
GLOWS = {"lamp": 1.0, "ember": 1.0, "crystal": 0.4, "deep crystal": 0.3}
TO_GLTF = np.array([(0.0, 1, 0), (0, 0, 1), (1, 0, 0)])


def loft(*rings):
    """The triangles of a convex solid through rings of equally many points."""
    rings = np.array(rings, float)
    following = np.roll(rings, -1, axis=1)
    sides = [(rings[:-1], following[:-1], following[1:]), (rings[:-1], following[1:], rings[1:])]
    caps = [(ring[0], ring[i], ring[i + 1]) for ring in rings[[0, -1]] for i in range(1, len(ring) - 1)]
    triangles = np.concatenate([*(np.stack(side, axis=2).reshape(-1, 3, 3) for side in sides), caps])
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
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


def rod(start, end, *radii, sides=6):
    """A round bar, with its radii spread evenly from one end to the other."""
    start, end = np.array(start, float), np.array(end, float)
    axis = (end - start) / math.dist(start, end)
    across = np.cross(axis, (0, 1, 0) if abs(axis[1]) < 0.9 else (1, 0, 0))
    across /= np.linalg.norm(across)
    turns = (np.arange(sides)[:, None] + 0.5) * math.tau / sides
    circle = np.cos(turns) * across + np.sin(turns) * np.cross(axis, across)
    radii = radii * 2 if len(radii) == 1 else radii
    centres = np.linspace(start, end, len(radii))
    return loft(*(centre + radius * circle for centre, radius in zip(centres, radii, strict=True)))


def drum(centre, heights, *radii, sides=8):
    return rod((*centre, heights[0]), (*centre, heights[1]), *radii, sides=sides)


def lump(centre, radii, seed, sides=6):
    """A rough ball, for stones and foliage."""
    random = np.random.default_rng(seed)
    rings = []
    for index, (height, radius) in enumerate([(-0.6, 0.75), (0.0, 1.0), (0.65, 0.7), (1.0, 0.0)]):
        turns = (np.arange(sides) - index / 2) * math.tau / sides + seed
        ring = np.column_stack([radius * np.cos(turns), radius * np.sin(turns), np.full(sides, height)])
        rings.append(ring + random.uniform(-0.12, 0.12, ring.shape) * radius * (1, 1, index > 0))
    return loft(*(ring * radii + centre for ring in rings))


def mirrored(triangles):
    """The solid and its twin on the other side."""
    return np.concatenate([triangles, triangles[:, ::-1] * (1, -1, 1)])


def fourfold(triangles):
    """The solid at each quarter turn about the upright axis."""
    quarter = np.array([(0, 1, 0), (-1, 0, 0), (0, 0, 1)])
    return np.concatenate([triangles @ np.linalg.matrix_power(quarter, turn) for turn in range(4)])


class Model:
    def __init__(self, pivot=(0, 0)):
        self.pivot = np.array([*pivot, 0.0])
        self.parts = defaultdict(list)

    def body(self, paint, *solids):
        self.parts["body", paint] += solids

    def turret(self, paint, *solids):
        """Solids that turn, measured from the pivot."""
        self.parts["turret", paint] += solids

    def glb(self):
        scene = trimesh.Scene()
        height = max(solid[..., 2].max() for solids in self.parts.values() for solid in solids)
        for node in dict.fromkeys(node for node, _ in self.parts):
            shift = TO_GLTF @ self.pivot * (node == "turret")
            scene.graph.update(node, matrix=trimesh.transformations.translation_matrix(shift))
        for (node, paint), solids in self.parts.items():
            points = np.concatenate([_shaded(solid, height) for solid in solids]).reshape(-1, 4)
            points, corners = np.unique(points.round(4), axis=0, return_inverse=True)
            mesh = trimesh.Trimesh(points[:, :3] @ TO_GLTF.T, corners.reshape(-1, 3), process=False)
            mesh.visual = trimesh.visual.TextureVisuals(material=_material(paint))
            mesh.visual.vertex_attributes["color"] = (255 * points[:, [3, 3, 3, 3]] ** (1, 1, 1, 0)).astype(
                "u1"
            )
            scene.add_geometry(mesh, f"{node} {paint}", f"{node} {paint}", parent_node_name=node)
        return scene.export(file_type="glb", include_normals=False)


def _shaded(solid, height):
    """Adds a brightness that falls towards the foot of the solid and of the model, as soft shadow would."""
    z = solid[..., 2:]
    within = (z - z.min()) / max(np.ptp(z), 0.15 * height)
    top = np.ptp(z) / max(np.ptp(z), 0.15 * height)
    return np.concatenate(
        [solid, (1 - 0.3 * (top - within)) * (0.8 + 0.2 * np.minimum(2 * z / height, 1))], axis=2
    )


def _material(paint):
    linear = (np.array(PAINTS[paint]) / 255) ** 2.2
    glow = linear / linear.max() * GLOWS[paint] if paint in GLOWS else None
    return PBRMaterial(
        name=paint, baseColorFactor=[*linear, 1.0], emissiveFactor=glow, metallicFactor=0, roughnessFactor=0.8
    )

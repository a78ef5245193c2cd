"""Reads a kind's model file into a mesh: upright, facing +x, standing on z = 0, and sized to the kind."""

import io
import math
from pathlib import PurePosixPath

import numpy as np

from game.content.kinds import Kind
from game.content.mesh import GLOW, TEAM, TURRET, VERTEX, Mesh, with_detail_levels
from game.content.rules import Rules
from game.content.sources import Source

# Model files have y up and their front at +z.
UPRIGHT = np.array([(0.0, 0, 1), (1, 0, 0), (0, 1, 0)])


def read_meshes(rules: Rules) -> tuple[Mesh, ...]:
    """Every kind's mesh, by the kind's index."""
    return tuple(read_mesh(kind, rules.model_sources[name]) for name, kind in rules.kinds.items())


def read_mesh(kind: Kind, source: Source) -> Mesh:
    import trimesh  # Slow to import, and a match without a window never needs it.

    file = io.BytesIO(source.read(kind.model))
    scene = trimesh.load_scene(file, file_type=PurePosixPath(kind.model).suffix[1:], process=False)
    cos, sin = math.cos(math.radians(kind.model_turn)), math.sin(math.radians(kind.model_turn))
    turn = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)]) @ UPRIGHT
    has_turret = kind.turret_node in scene.graph.nodes
    turret_nodes = scene.graph.transforms.successors(kind.turret_node) if has_turret else ()
    parts = []
    for node in scene.graph.nodes_geometry:
        transform, name = scene.graph[node]
        geometry = scene.geometry[name]
        material = geometry.visual.material
        part = np.zeros((len(geometry.faces), 3), VERTEX)
        corners = (geometry.vertices[geometry.faces] @ transform[:3, :3].T + transform[:3, 3]) @ turn.T
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        part["position"] = corners
        part["normal"] = (normals / np.maximum(np.linalg.norm(normals, axis=1), 1e-12)[:, None])[:, None]
        # glTF's colours are linear, and the screen's are not.
        part["colour"] = 255 * (material.main_color / 255) ** (1 / 2.2)
        part["traits"][..., TEAM] = 255 * (material.name == kind.team_material)
        part["traits"][..., TURRET] = 255 * (node in turret_nodes)
        part["traits"][..., GLOW] = (
            0 if material.emissiveFactor is None else 255 * max(material.emissiveFactor)
        )
        parts.append(part)
    triangles = np.concatenate(parts)
    points = triangles["position"]
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    foot = np.array([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]])
    scale = kind.model_scale * 2 * kind.extent / (high - low)[:2].max()
    triangles["position"] = (points - foot) * scale
    pivot = (turn @ scene.graph[kind.turret_node][0][:3, 3] - foot) * scale if has_turret else np.zeros(3)
    return Mesh(with_detail_levels(triangles), None, (float(pivot[0]), float(pivot[1])))

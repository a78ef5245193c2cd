"""Writes a model as a standard .glb file: a node for each part, and a node animation for each clip."""

import json
import struct

import numpy as np
from trimesh.transformations import quaternion_from_matrix

from modelling.paints import GLOWS, PAINTS

TO_GLTF = np.array([(0.0, 1, 0), (0, 0, 1), (1, 0, 0)])
KEYS_PER_SECOND = 30
COMPONENT_TYPES = {"u1": 5121, "u2": 5123, "f4": 5126}
VERTICES, INDICES = 34962, 34963
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}


class Buffer:
    """The file's binary chunk, with its views and accessors."""

    def __init__(self):
        self.data, self.views, self.accessors = b"", [], []

    def add(self, values, component, target=None):
        """Returns the accessor's index."""
        # Rounding, and adding zero to any -0, hide the last bits in which machines differ.
        rows = (np.round(values, 5) + 0).astype(f"<{component}").reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes}
        accessor = {
            "bufferView": len(self.views),
            "componentType": COMPONENT_TYPES[component],
            "count": len(rows),
            "type": SHAPES[rows.shape[1]],
        }
        if component == "u1":
            accessor["normalized"] = True
        elif rows.shape[1] < 4:
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        self.views.append(view | ({"target": target} if target else {}))
        self.accessors.append(accessor)
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return len(self.accessors) - 1


def glb(model):
    buffer, parts = Buffer(), model.family()
    paints = list(dict.fromkeys(paint for part in parts for paint in part.solids))
    height, nodes, meshes = model.points()[:, 2].max(), [], []
    for part in parts:
        nodes.append({"name": part.name, "translation": _offset(part).round(5).tolist()})
        if part.children:
            nodes[-1]["children"] = [parts.index(child) for child in part.children]
        if part.solids:
            nodes[-1]["mesh"] = len(meshes)
            primitives = [
                _primitive(buffer, part, paint, height) | {"material": paints.index(paint)}
                for paint in part.solids
            ]
            meshes.append({"name": part.name, "primitives": primitives})
    document = {
        "asset": {"version": "2.0", "generator": "Isofront"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [_material(paint) for paint in paints],
    }
    if model.clips:
        document["animations"] = [_animation(buffer, parts, *named) for named in model.clips.items()]
    document["buffers"] = [{"byteLength": len(buffer.data)}]
    document |= {"bufferViews": buffer.views, "accessors": buffer.accessors}
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", buffer.data))
    body = b"".join(struct.pack("<I", len(data)) + name + data for name, data in chunks)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def _offset(part):
    return TO_GLTF @ (part.pivot - (part.parent or part).pivot)


def _primitive(buffer, part, paint, height):
    """It has no normals, which in glTF asks for flat shading."""
    points = np.concatenate([_shaded(solid, height, paint) for solid in part.solids[paint]]).reshape(-1, 4)
    points, corners = np.unique(points.round(4), axis=0, return_inverse=True)
    attributes = {
        "POSITION": buffer.add((points[:, :3] - part.pivot) @ TO_GLTF.T, "f4", VERTICES),
        "COLOR_0": buffer.add(255 * points[:, [3, 3, 3, 3]] ** (1, 1, 1, 0), "u1", VERTICES),
    }
    return {"attributes": attributes, "indices": buffer.add(corners.ravel(), "u2", INDICES)}


def _shaded(solid, height, paint):
    """Adds a brightness that falls towards the foot of the solid and of the model, as soft shadow would."""
    z = solid[..., 2:]
    below_top = (z.max() - z) / max(np.ptp(z), 0.15 * height)
    shadow = 1 - (1 - 0.35 * below_top) * (0.8 + 0.2 * np.clip(2 * z / height, 0, 1))
    return np.concatenate([solid, 1 - shadow * (1 - GLOWS.get(paint, 0))], axis=2)


def _material(paint):
    linear = (np.array(PAINTS[paint]) / 255) ** 2.2
    surface = {"baseColorFactor": [*linear.round(4), 1], "metallicFactor": 0, "roughnessFactor": 0.8}
    glow = {"emissiveFactor": (linear * GLOWS[paint]).round(4).tolist()} if paint in GLOWS else {}
    return {"name": paint, "pbrMetallicRoughness": surface} | glow


def _animation(buffer, parts, name, clip):
    shares = np.linspace(0, 1, round(clip.seconds * KEYS_PER_SECOND) + 1)
    poses, times = [clip.pose(share) for share in shares], buffer.add(shares * clip.seconds, "f4")
    samplers, channels = [], []
    for part in poses[0]:
        for path, values in _channels(part, np.array([pose[part] for pose in poses])).items():
            channels.append({"sampler": len(samplers), "target": {"node": parts.index(part), "path": path}})
            samplers.append({"input": times, "output": buffer.add(values, "f4")})
    extras = {"extras": {key: round(value, 5) for key, value in clip.extras.items()}} if clip.extras else {}
    return {"name": name, "samplers": samplers, "channels": channels} | extras


def _channels(part, matrices):
    """The keys of whichever of its translation, rotation and scale ever differ from the rest pose."""
    linear = TO_GLTF @ matrices[:, :3, :3] @ TO_GLTF.T
    scales = np.linalg.norm(linear, axis=1)
    frames = np.tile(np.eye(4), (len(matrices), 1, 1))
    frames[:, :3, :3] = linear / scales[:, None]
    rotations = np.roll([quaternion_from_matrix(frame) for frame in frames], -1, axis=1)
    # Of the two quaternions for each turn, take the one nearer to the last.
    rotations[1:] *= np.cumprod(np.where((rotations[1:] * rotations[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    channels = {
        "translation": (_offset(part) + matrices[:, :3, 3] @ TO_GLTF.T, _offset(part)),
        "rotation": (rotations, (0, 0, 0, 1)),
        "scale": (scales, 1),
    }
    return {path: keys for path, (keys, rest) in channels.items() if not np.allclose(keys, rest, atol=1e-6)}

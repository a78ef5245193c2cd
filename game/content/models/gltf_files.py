"""Reads a glTF's scene: its nodes, meshes, skins and animations."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from game.content.models.gltf_data import GltfData, item
from game.content.models.gltf_materials import painted_part
from game.content.models.gltf_schema import Animation, GltfHeader, Node, Primitive
from game.content.models.limits import MAX_BONES, MAX_ELEMENTS, MAX_TRIANGLES, require_within
from game.content.models.mesh import VERTEX, face_normals, pack_skin, unit_vectors
from game.content.models.parts import UPRIGHT, ModelFile, ModelPart
from game.content.models.rig import NO_TRANSFORM, ROTATION, SCALE, TRANSLATION, Rig, SourceClip, Track
from game.geometry.arrays import Floats, Ints

TRIANGLES, STRIP, FAN = 4, 5, 6
PATHS = {"translation": TRANSLATION, "rotation": ROTATION, "scale": SCALE}


def read_gltf(data: GltfData) -> ModelFile:
    header = data.header
    rig = _nodes(header)
    shown = [
        (index, node, item(header.meshes, node.mesh, "mesh"))
        for index, node in enumerate(header.nodes, 1)
        if node.mesh is not None and _is_in_scene(rig, index)
    ]
    placed = [
        (index, node, primitive, node.weights or mesh.weights)
        for index, node, mesh in shown
        for primitive in mesh.primitives
        if primitive.mode in (TRIANGLES, STRIP, FAN) and "POSITION" in primitive.attributes
    ]
    counts = [each.count for each in header.accessors]
    corners = [(it.mode, counts[_corner_list(it)]) for _, _, it, _ in placed]
    require_within(MAX_TRIANGLES, sum(n // 3 if mode == TRIANGLES else n for mode, n in corners), "triangles")
    lists = [len(it.attributes) + len(it.targets) for _, _, it, _ in placed]
    copied = np.dot(lists, [counts[it.attributes["POSITION"]] for _, _, it, _ in placed])
    require_within(5 * MAX_ELEMENTS, int(copied), "elements in its placed parts")

    bones = _Bones(data, rig.at_rest())
    parts = [_part(data, bones, *each) for each in placed]
    clips: dict[str, SourceClip] = {}
    for number, animation in enumerate(header.animations):
        clip = SourceClip(partial(_tracks, data, animation), _stride(animation))
        clips.setdefault(animation.name or f"animation {number}", clip)
    rig = replace(rig, bone_nodes=np.array(bones.nodes), bone_offsets=np.array(bones.offsets), clips=clips)
    return ModelFile([part for part in parts if len(part.triangles)], rig, data.omissions)


def _nodes(header: GltfHeader) -> Rig:
    """The file's nodes, each numbered one higher, under a root that turns them to the game's axes."""
    nodes = header.nodes
    parents = np.full(len(nodes) + 1, -1)
    roots = item(header.scenes, header.scene, "scene").nodes if header.scenes else range(len(nodes))
    parents[1:][list(roots)] = 0
    for index, node in enumerate(nodes, 1):
        parents[1:][list(node.children)] = index
    transforms = [NO_TRANSFORM if it.matrix else (*it.translation, *it.rotation, *it.scale) for it in nodes]
    matrices = [np.reshape(it.matrix, (4, 4)).T if it.matrix else np.eye(4) for it in nodes]
    # A node with no name answers to that of its mesh.
    names = [it.name or (it.mesh is not None and header.meshes[it.mesh].name) or "" for it in nodes]
    return Rig(
        ["", *(name.casefold() for name in names)],
        parents,
        np.array([NO_TRANSFORM, *transforms], float),
        np.array([UPRIGHT, *matrices]),
        np.zeros(0, np.int64),
        np.zeros((0, 4, 4)),
    )


def _is_in_scene(rig: Rig, node: int) -> bool:
    while node > 0:
        node = rig.parents[node]
    return node == 0


class _Bones:
    """Collects the bones: each skin's joints, and one for each node that carries a rigid mesh."""

    def __init__(self, data: GltfData, rest: Floats) -> None:
        self._data, self._rest = data, rest
        self.nodes: list[int] = []
        self.offsets: list[Floats] = []
        self._added: dict[tuple[int, int | None], tuple[Ints, Floats]] = {}

    def of(self, node: int, skin: int | None) -> tuple[Ints, Floats]:
        """A mesh's bones, and the matrix that stands its vertices in the model, where they are stored."""
        key = (node if skin is None else 0, skin)
        if key not in self._added:
            nodes = np.array([node])
            binds: Floats = np.eye(4)[None]
            if skin is not None:
                entry = item(self._data.header.skins, skin, "skin")
                nodes = np.array(entry.joints) + 1
                if entry.inverse_bind_matrices is not None:
                    binds = self._data.numbers(entry.inverse_bind_matrices)[: len(nodes)]
                    binds = binds.reshape(-1, 4, 4).transpose(0, 2, 1)
            require_within(MAX_BONES, len(self.nodes) + len(nodes), "bones")
            placing = self._rest[nodes[0]] @ binds[0]
            if not np.isfinite(placing).all():
                raise ValueError("some of its nodes' places are not numbers")
            # A part may be scaled to nothing until a clip shows it.
            placing = placing if np.linalg.cond(placing[:3, :3]) < 1e6 else UPRIGHT
            self._added[key] = len(self.nodes) + np.arange(len(nodes)), placing
            self.nodes += nodes.tolist()
            self.offsets += list(np.broadcast_to(binds @ np.linalg.inv(placing), (len(nodes), 4, 4)))
        return self._added[key]


def _part(
    data: GltfData, bones: _Bones, index: int, node: Node, primitive: Primitive, morphs: tuple[float, ...]
) -> ModelPart:
    attributes = primitive.attributes
    skinned = node.skin is not None and "JOINTS_0" in attributes
    own_bones, placing = bones.of(index, node.skin if skinned else None)
    faces = _faces(data, primitive)[:, :: -1 if np.linalg.det(placing) < 0 else 1]

    def morphed(name: str) -> Floats:
        rows = data.numbers(attributes[name])
        for weight, target in zip(morphs, primitive.targets, strict=False):
            if weight and name in target:
                rows = rows + weight * data.numbers(target[name])
        return np.asarray(rows[faces])

    triangles = np.zeros(faces.shape, VERTEX)
    corners = morphed("POSITION") @ placing[:3, :3].T + placing[:3, 3]
    if "NORMAL" in attributes:
        normals = morphed("NORMAL") @ np.linalg.inv(placing[:3, :3])
    else:
        normals = face_normals(corners)[:, None]
    triangles["position"], triangles["normal"] = corners, unit_vectors(np.nan_to_num(normals))
    if skinned:
        sets = [n for n in range(4) if f"JOINTS_{n}" in attributes]
        joints = np.hstack([data.stored(attributes[f"JOINTS_{n}"]) for n in sets]).astype(np.int64)
        weights = np.hstack([data.numbers(attributes[f"WEIGHTS_{n}"], fractions=True) for n in sets])
        triangles["skin"] = pack_skin(own_bones[joints * (weights > 0)], weights)[faces]
    else:
        triangles["skin"] = pack_skin(own_bones[None], np.ones((1, 1)))
    return painted_part(data, primitive, triangles, faces)


def _corner_list(primitive: Primitive) -> int:
    return primitive.attributes["POSITION"] if primitive.indices is None else primitive.indices


def _faces(data: GltfData, primitive: Primitive) -> Ints:
    listed = data.stored(_corner_list(primitive))
    corners = np.arange(len(listed)) if primitive.indices is None else listed.ravel().astype(np.int64)
    if primitive.mode == TRIANGLES:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    n = np.arange(len(corners) - 2)
    picks = (n, n + 1 + n % 2, n + 2 - n % 2) if primitive.mode == STRIP else (n + 1, n + 2, 0 * n)
    return np.asarray(corners[np.column_stack(picks)])


def _stride(animation: Animation) -> float | None:
    stride = animation.extras.get("stride") if isinstance(animation.extras, dict) else None
    return float(stride) if isinstance(stride, int | float) and 0 < stride < math.inf else None


def _tracks(data: GltfData, animation: Animation) -> list[Track]:
    tracks = []
    # By their targets, so that a file can't ask for more work than it has nodes.
    for (node, path), channel in {(it.target.node, it.target.path): it for it in animation.channels}.items():
        if node is None or path not in PATHS:
            continue
        item(data.header.nodes, node, "node")
        sampler = item(animation.samplers, channel.sampler, "animation sampler")
        tracks.append((node + 1, PATHS[path], sampler))
    keys = sum(len(data.stored(it.input)) + len(data.stored(it.output)) for *_, it in tracks)
    require_within(MAX_ELEMENTS, keys, "keyframes in a clip")
    return [
        Track(node, columns, data.numbers(it.input).ravel(), data.numbers(it.output), it.interpolation)
        for node, columns, it in tracks
    ]

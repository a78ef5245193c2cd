"""Refuses a model that is past a limit from its text alone, before any time or memory is spent on it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # It is slow to import, and a cached model needs none of it.
    from game.content.models.gltf_schema import GltfHeader

MAX_TRIANGLES = 500_000
MAX_TEXTURE_SIDE = 8192
MAX_PARTS = 2000
MAX_BONES = 4000
MAX_DEPTH = 64
MAX_ELEMENTS = 40 * MAX_TRIANGLES
"""In all of a glTF's lists: positions, normals, indices and the rest."""
MAX_OBJECTS = 1_000_000
"""In a glTF's JSON. A character with a hundred clips has about 50,000."""


class ModelError(Exception):
    """A model can't be used. Its arguments are a cause and a fix."""


def require_within(limit: int, count: int, noun: str) -> None:
    if count > limit:
        raise ModelError(f"it has {count:,} {noun}, and the limit is {limit:,}.", "Simplify it.")


def check_obj_limits(data: bytes) -> None:
    require_within(MAX_TRIANGLES, data.count(b"\nf "), "faces")
    require_within(3 * MAX_TRIANGLES, data.count(b"\nv "), "points")
    require_within(MAX_PARTS, data.count(b"\nusemtl "), "parts")


def check_gltf_limits(header: "GltfHeader") -> None:
    nodes, meshes = header.nodes, [each.primitives for each in header.meshes]
    require_within(MAX_PARTS, len(nodes), "nodes")
    placed = sum(len(meshes[node.mesh]) for node in nodes if node.mesh is not None)
    require_within(MAX_PARTS, max(placed, sum(map(len, meshes))), "parts")

    # A list needs no bytes in the file, and any number of parts may each take a copy of it.
    counts = [each.count for each in header.accessors]
    copied = sum(
        counts[index]
        for parts in meshes
        for part in parts
        for index in (part.indices, *part.attributes.values())
        if index is not None
    )
    require_within(MAX_ELEMENTS, max(sum(counts), copied), "elements in its lists")

    generation = set(range(len(nodes)))
    for _ in range(MAX_DEPTH):
        generation = {child for node in generation for child in nodes[node].children}
    if generation:
        raise ModelError(f"its nodes nest deeper than the limit of {MAX_DEPTH}.", "Flatten them.")

"""Refuses a model that is past a limit from its text alone, before any time or memory is spent on it."""

import json
from typing import Any

MAX_TRIANGLES = 500_000
MAX_TEXTURE_SIDE = 8192
MAX_PARTS = 2000
MAX_DEPTH = 64
MAX_ELEMENTS = 40 * MAX_TRIANGLES
"""In all of a glTF's lists: positions, normals, indices and the rest."""
COMPRESSIONS = ("KHR_draco_mesh_compression", "EXT_meshopt_compression")


class ModelLimitError(Exception):
    """A model can't be used. Its arguments are a cause and a fix."""


def require_within(limit: int, count: int, noun: str) -> None:
    if count > limit:
        raise ModelLimitError(f"it has {count:,} {noun}, and the limit is {limit:,}.", "Simplify it.")


def check_limits(data: bytes, file_type: str) -> None:
    """Raise `ModelLimitError` for a model past a limit. A malformed file may raise any error."""
    if not data.strip():
        raise ModelLimitError("it is empty.", "Export it again.")
    if file_type == "obj":
        require_within(MAX_TRIANGLES, data.count(b"\nf "), "faces")
        require_within(3 * MAX_TRIANGLES, data.count(b"\nv "), "points")
        require_within(MAX_PARTS, data.count(b"\nusemtl "), "parts")
    elif file_type == "gltf":
        _screen_gltf(json.loads(data))
    elif data.startswith(b"glTF") and int.from_bytes(data[8:12], "little") <= len(data):
        _screen_gltf(json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")]))
    else:
        raise ModelLimitError(
            "it can't be read as a model: it is cut short, or not a .glb.", "Export it again."
        )


def _screen_gltf(header: dict[str, Any]) -> None:
    if packing := next((each for each in COMPRESSIONS if each in header.get("extensionsUsed", ())), None):
        raise ModelLimitError(f"it is compressed with {packing}.", "Export it uncompressed.")
    nodes, meshes = header.get("nodes", []), [each["primitives"] for each in header.get("meshes", [])]
    require_within(MAX_PARTS, len(nodes), "nodes")
    placed = sum(len(meshes[node["mesh"]]) for node in nodes if "mesh" in node)
    require_within(MAX_PARTS, max(placed, sum(map(len, meshes))), "parts")

    # A list needs no bytes in the file, and any number of parts may each take a copy of it.
    counts = [abs(each["count"]) for each in header.get("accessors", [])]
    copied = sum(
        counts[index]
        for parts in meshes
        for part in parts
        for index in (part.get("indices"), *part["attributes"].values())
        if index is not None
    )
    require_within(MAX_ELEMENTS, max(sum(counts), copied), "elements in its lists")

    generation = set(range(len(nodes)))
    for _ in range(MAX_DEPTH):
        generation = {child for node in generation for child in nodes[node].get("children", ())}
    if generation:
        raise ModelLimitError(f"its nodes nest deeper than the limit of {MAX_DEPTH}.", "Flatten them.")

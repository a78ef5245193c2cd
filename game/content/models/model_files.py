"""Reads .glb, .gltf and .obj files, through trimesh, into parts in the game's axes."""

import io
import posixpath
import warnings
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import numpy as np
import trimesh
from PIL import EpsImagePlugin, Image, UnidentifiedImageError

from game.content.files.images import FORMATS
from game.content.files.sources import Source
from game.content.models.limits import (
    MAX_TEXTURE_SIDE,
    MAX_TRIANGLES,
    ModelLimitError,
    check_limits,
    require_within,
)
from game.content.models.mesh import GLOW, VERTEX, face_normals, unit_vectors
from game.content.problems import ContentError, Problem
from game.geometry.arrays import Array, Floats

FILE_TYPES = ("glb", "gltf", "obj")
# Model files have y up and their front at +z.
UPRIGHT = np.array([(0.0, 0, 1, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 0, 1)])

# trimesh opens a texture of any format, and Pillow would have Ghostscript run one that is PostScript.
Image.ID.remove(EpsImagePlugin.EpsImageFile.format)


@dataclass(frozen=True, eq=False)
class ModelPart:
    """The triangles of one mesh in a model file, with its image and material."""

    triangles: Array
    image: Image.Image | None
    material: str
    nodes: frozenset[str]
    """Its own node, and all those above it."""


@dataclass(frozen=True, eq=False)
class ModelFile:
    """What was read from a model file: its parts, and where its named nodes are."""

    parts: list[ModelPart]
    node_origins: dict[str, Floats]


class _FileResolver(dict[str, bytes]):
    """Hands trimesh the files that a model names. It ignores a failure here, so those are kept."""

    def __init__(self, source: Source, folder: str) -> None:
        self.source, self.folder = source, folder
        self.problems: list[Problem] = []

    def __getitem__(self, name: str) -> bytes:
        name = posixpath.normpath(posixpath.join(self.folder, unquote(name.strip()).replace("\\", "/")))
        try:
            data = self.source.read(name)
            if name.lower().endswith((".png", ".jpg", ".jpeg")):
                Image.open(io.BytesIO(data), formats=FORMATS)
            return _as_utf8(data) if name.lower().endswith(".mtl") else data
        except UnidentifiedImageError:
            self.problems.append(Problem(self.source.label(name), "it is not an image that can be read."))
            raise
        except ContentError as error:
            self.problems += error.problems
            raise OSError(name) from error

    get = __getitem__  # type: ignore[assignment]


def read_model_file(source: Source, name: str) -> ModelFile:
    file_type, label = name.rpartition(".")[2].lower(), source.label(name)
    if file_type not in FILE_TYPES:
        raise ContentError(Problem(label, "a model must be a .glb, .gltf or .obj file."))
    data, neighbours = source.read(name), _FileResolver(source, posixpath.dirname(name))
    if file_type != "glb":
        data = _as_utf8(data)
    try:
        check_limits(data, file_type)
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of a texture that is refused below.
            scene = trimesh.load_scene(io.BytesIO(data), file_type, neighbours, process=False)
        model = _flatten(scene, linear_colours=file_type != "obj")
    except ModelLimitError as error:
        raise ContentError(Problem(label, error.args[0], fix=error.args[1])) from error
    except Exception as error:  # trimesh lets out whatever its parsers raise.
        problem = Problem(label, f"it can't be read as a model: {error}.", fix="Export it again.")
        raise ContentError(*neighbours.problems or [problem]) from error
    if neighbours.problems:
        raise ContentError(*dict.fromkeys(neighbours.problems))
    return model


def _as_utf8(text: bytes) -> bytes:
    """A model's text as UTF-8. Exporters write names and comments in any encoding."""
    return io.TextIOWrapper(io.BytesIO(text), "utf-8-sig", "replace").read().encode()


def _flatten(scene: Any, linear_colours: bool) -> ModelFile:
    graph = scene.graph
    placed = [(node, scene.geometry[graph[node][1]]) for node in graph.nodes_geometry]
    placed = [(node, mesh) for node, mesh in placed if len(getattr(mesh, "faces", ()))]
    require_within(MAX_TRIANGLES, sum(len(mesh.faces) for _, mesh in placed), "triangles")
    parts = []
    for node, mesh in placed:
        lineage = [node]
        while (parent := graph.transforms.parents.get(lineage[-1])) not in (None, *lineage):
            lineage.append(parent)
        material = getattr(mesh.visual, "material", None)
        triangles = _triangles(mesh, UPRIGHT @ graph[node][0], material, linear_colours)
        names = frozenset(str(each).casefold() for each in lineage)
        parts.append(
            ModelPart(triangles, _image(mesh, material), str(getattr(material, "name", "")).casefold(), names)
        )
    points = np.concatenate([np.zeros((0, 3, 3)), *(part.triangles["position"] for part in parts)])
    if not np.isfinite(points).all():
        raise ValueError("some of its points are not numbers")
    if not face_normals(points).any():
        raise ValueError("it has no triangles")
    return ModelFile(parts, {str(node).casefold(): (UPRIGHT @ graph[node][0])[:3, 3] for node in graph.nodes})


def _triangles(mesh: Any, transform: Floats, material: Any, linear_colours: bool) -> Array:
    mirrored = np.linalg.det(transform) < 0
    faces = np.asarray(mesh.faces)[:, :: -1 if mirrored else 1]
    triangles = np.zeros(faces.shape, VERTEX)
    corners = np.asarray(mesh.vertices)[faces] @ transform[:3, :3].T + transform[:3, 3]
    # Asked for normals that the file lacks, trimesh would make up smooth ones, and round off every edge.
    given = mesh._cache["vertex_normals"]
    normals = (
        face_normals(corners)[:, None] if given is None else given[faces] @ np.linalg.pinv(transform[:3, :3])
    )
    triangles["position"], triangles["normal"] = corners, unit_vectors(np.nan_to_num(normals))
    if getattr(mesh.visual, "uv", None) is not None:
        triangles["uv"] = np.nan_to_num(mesh.visual.uv)[faces]
    triangles["colour"] = (
        255 * _colours(mesh, material)[faces].clip(0, 1) ** (1 / 2.2 if linear_colours else 1)
    ).round()
    if getattr(material, "emissiveFactor", None) is not None and material.emissiveTexture is None:
        triangles["traits"][..., GLOW] = 255 * np.clip(max(material.emissiveFactor), 0, 1)
    return triangles


def _colours(mesh: Any, material: Any) -> Floats:
    """Each vertex's RGBA from 0 to 1: its own colour times its material's."""
    colours = np.ones((len(mesh.vertices), 4))
    own = mesh.visual.vertex_colors if mesh.visual.kind == "vertex" else None
    own = own if material is None else mesh.visual.vertex_attributes.get("color")
    if own is not None:
        colours[:, :3] = own[:, :3] / (np.iinfo(own.dtype).max if own.dtype.kind == "u" else 1)
    factor = getattr(material, "baseColorFactor", None)
    if factor is None and _image(mesh, material) is None and "kd" in getattr(material, "kwargs", ()):
        factor = material.diffuse
    if factor is not None:
        colours[:, :3] *= factor[:3] / 255
    return colours


def _image(mesh: Any, material: Any) -> Image.Image | None:
    image: Image.Image | None = getattr(material, "baseColorTexture", None) or getattr(
        material, "image", None
    )
    # An image with no format is trimesh's grey stand-in, not one from the file.
    if image is None or image.format is None or mesh.visual.uv is None:
        return None
    if image.format not in (*FORMATS, "MPO"):  # A camera's JPEG calls itself that.
        raise ModelLimitError(
            f"a texture is in {image.format} format, which is not read.", "Export it as a PNG."
        )
    require_within(MAX_TEXTURE_SIDE, max(image.size), "pixels along a texture's side")
    image.load()
    return image

"""Reads .obj files, and the materials and textures that they name, through trimesh."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import trimesh
from PIL import EpsImagePlugin, Image

from game.content.models.limits import (
    MAX_TRIANGLES,
    ModelError,
    check_obj_limits,
    require_within,
)
from game.content.models.mesh import DOUBLE_SIDED, VERTEX, face_normals, pack_skin, unit_vectors
from game.content.models.parts import UPRIGHT, ModelFile, ModelPart, PartTexture, open_texture
from game.content.models.rig import flat_rig
from game.content.problems import ContentError, quoted
from game.geometry.arrays import Floats

# trimesh opens a texture of any format, and Pillow would have Ghostscript run one that is PostScript.
Image.ID.remove(EpsImagePlugin.EpsImageFile.format)


class _FileResolver(dict[str, bytes]):
    """Hands trimesh the files that a model names. It ignores a failure here, so those are kept."""

    def __init__(self, read_file: Callable[[str], bytes]) -> None:
        self._read_file = read_file
        self.missing: list[ContentError] = []
        self.unreadable: list[ModelError] = []

    def __getitem__(self, name: str) -> bytes:
        try:
            data = self._read_file(name)
            if name.strip().lower().endswith(".mtl"):
                return _as_utf8(data)
            open_texture(data, quoted(name.strip()))
        except ContentError as error:
            self.missing.append(error)
            raise OSError(name) from error
        except ModelError as error:
            self.unreadable.append(error)
            raise OSError(name) from error
        return data

    get = __getitem__  # type: ignore[assignment]


def read_obj(data: bytes, read_file: Callable[[str], bytes]) -> ModelFile:
    data, files = _as_utf8(data), _FileResolver(read_file)
    check_obj_limits(data)
    with warnings.catch_warnings(action="ignore"):
        scene = trimesh.load_scene(io.BytesIO(data), "obj", files, process=False)
    if files.missing:
        raise ContentError(*dict.fromkeys(each for error in files.missing for each in error.problems))
    meshes = {name: mesh for name, mesh in scene.geometry.items() if len(getattr(mesh, "faces", ()))}
    require_within(MAX_TRIANGLES, sum(len(mesh.faces) for mesh in meshes.values()), "triangles")
    parts = [_part(mesh, bone) for bone, mesh in enumerate(meshes.values())]
    return ModelFile(parts, flat_rig([str(name).casefold() for name in meshes]), files.unreadable)


def _as_utf8(text: bytes) -> bytes:
    """Exporters write names and comments in any encoding."""
    return io.TextIOWrapper(io.BytesIO(text), "utf-8-sig", "replace").read().encode()


def _part(mesh: Any, bone: int) -> ModelPart:
    faces, material = np.asarray(mesh.faces), getattr(mesh.visual, "material", None)
    triangles, image = np.zeros(faces.shape, VERTEX), _image(mesh, material)
    corners = np.asarray(mesh.vertices)[faces] @ UPRIGHT[:3, :3].T
    # Asked for normals that the file lacks, trimesh would make up smooth ones, and round off every edge.
    given = mesh._cache["vertex_normals"]
    normals = face_normals(corners)[:, None] if given is None else given[faces] @ UPRIGHT[:3, :3].T
    triangles["position"], triangles["normal"] = corners, unit_vectors(np.nan_to_num(normals))
    if image:
        triangles["uv"][..., :2] = np.nan_to_num(mesh.visual.uv)[faces]
    triangles["colour"] = (255 * _colours(mesh, material, image is not None)[faces].clip(0, 1)).round()
    triangles["skin"], triangles["flags"] = pack_skin(np.array([[bone]]), np.ones((1, 1))), DOUBLE_SIDED
    name = str(getattr(material, "name", "")).casefold()
    return ModelPart(triangles, name, (PartTexture(image) if image else None, None))


def _colours(mesh: Any, material: Any, textured: bool) -> Floats:
    """Each vertex's RGBA from 0 to 1: its own colour times its material's."""
    colours = np.ones((len(mesh.vertices), 4))
    own = mesh.visual.vertex_colors if mesh.visual.kind == "vertex" else None
    own = own if material is None else mesh.visual.vertex_attributes.get("color")
    if own is not None:
        colours[:, :3] = own[:, :3] / (np.iinfo(own.dtype).max if own.dtype.kind == "u" else 1)
    if not textured and "kd" in getattr(material, "kwargs", ()):
        colours[:, :3] *= material.diffuse[:3] / 255
    return colours


def _image(mesh: Any, material: Any) -> Image.Image | None:
    image: Image.Image | None = getattr(material, "image", None)
    # An image with no format is trimesh's grey stand-in, not one from the file.
    return None if image is None or image.format is None or mesh.visual.uv is None else image

"""Reads a .glb, .gltf or .obj file, and turns whatever goes wrong into a problem that names it."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

import numpy as np

from game.content.files.sources import Source
from game.content.models.limits import ModelError
from game.content.models.mesh import face_normals
from game.content.models.parts import ModelFile
from game.content.problems import ContentError, Problem

FILE_TYPES = ("glb", "gltf", "obj")


def read_model_file(source: Source, name: str) -> ModelFile:
    file_type, label = name.rpartition(".")[2].lower(), source.label(name)
    if file_type not in FILE_TYPES:
        raise ContentError(Problem(label, "a model must be a .glb, .gltf or .obj file."))

    def read_beside(other: str) -> bytes:
        folder = posixpath.dirname(name.replace("\\", "/"))
        path = posixpath.join(folder, unquote(other.strip()).replace("\\", "/"))
        return source.read(posixpath.normpath(path))

    data = source.read(name)
    with model_problems(label):
        if not data.strip():
            raise ModelError("it is empty.", "Export it again.")
        # Each is slow to import, and a model that is cached needs neither.
        if file_type == "obj":
            from game.content.models.obj_files import read_obj

            model = read_obj(data, read_beside)
        else:
            from game.content.models.gltf_data import GltfData
            from game.content.models.gltf_files import read_gltf

            model = read_gltf(GltfData(data, file_type == "glb", read_beside))
        points = np.concatenate([np.zeros((0, 3, 3)), *(part.triangles["position"] for part in model.parts)])
        if not np.isfinite(points).all():
            raise ValueError("some of its points are not numbers")
        if not face_normals(points).any():
            raise model.omissions[0] if model.omissions else ValueError("it has no triangles")
    return model


@contextmanager
def model_problems(label: str) -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except ModelError as error:
        raise ContentError(Problem(label, error.args[0], fix=error.args[1])) from error
    except (ContentError, MemoryError):
        raise
    except Exception as error:  # Lists that don't fit together fail in many ways, and so does trimesh.
        cause = f"it can't be read as a model: {error}."
        raise ContentError(Problem(label, cause, fix="Export it again.")) from error

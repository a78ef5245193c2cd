"""Opens a .glb or .gltf file, and reads the lists of numbers and the images that it holds."""

import base64
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from PIL import Image
from pydantic import ValidationError

from game.content.models.gltf_schema import GltfHeader
from game.content.models.limits import MAX_OBJECTS, ModelError, check_gltf_limits, require_within
from game.content.models.parts import open_texture
from game.content.problems import quoted
from game.geometry.arrays import Array, Floats

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
COMPRESSIONS = ("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression")
UNDERSTOOD = (
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "EXT_texture_webp",
    "KHR_materials_",
    "KHR_lights_",
)
"""How the names begin of the extensions that are read, or that only refine lighting."""

Item = TypeVar("Item")


def item(items: Sequence[Item], index: int, noun: str) -> Item:
    if index >= len(items):
        raise ValueError(f"it refers to {noun} {index}, which is not there")
    return items[index]


class GltfData:
    """A glTF's header, and its binary data, which is read when it is asked for."""

    def __init__(self, data: bytes, binary: bool, read_file: Callable[[str], bytes]) -> None:
        """`read_file` reads a file that the model names."""
        text, self._chunk = _split_glb(data) if binary else (data, b"")
        self.header, self._read_file = _parse(text), read_file
        self._buffers: dict[int, bytes] = {}
        self._images: dict[int, Image.Image] = {}
        self._lists: dict[int, Array] = {}
        header = self.header
        if packing := next((each for each in COMPRESSIONS if each in header.extensions_required), None):
            raise ModelError(f"it is compressed with {packing}.", "Export it uncompressed.")
        check_gltf_limits(header)
        self.omissions = [
            ModelError(f"it requires the extension {quoted(name)}, which is not read.", _how_to_drop(name))
            for name in header.extensions_required
            if not name.startswith(UNDERSTOOD)
        ]

    def stored(self, index: int) -> Array:
        """An accessor's rows, in the type that they are stored in."""
        if index not in self._lists:
            accessor = item(self.header.accessors, index, "accessor")
            component, width = COMPONENTS[accessor.component_type], WIDTHS[accessor.type]
            shape = accessor.count, width
            if accessor.buffer_view is None:
                rows = np.zeros(shape, component)
            else:
                rows = self._rows(accessor.buffer_view, accessor.byte_offset, component, shape)
            if sparse := accessor.sparse:
                at, values, rows = sparse.indices, sparse.values, rows.copy()
                where = self._rows(
                    at.buffer_view, at.byte_offset, COMPONENTS[at.component_type], (sparse.count, 1)
                )
                rows[where[:, 0]] = self._rows(
                    values.buffer_view, values.byte_offset, component, (sparse.count, width)
                )
            self._lists[index] = rows
        return self._lists[index]

    def numbers(self, index: int, fractions: bool = False) -> Floats:
        """An accessor's rows. With `fractions`, integers are normalized whatever the file says."""
        rows = self.stored(index)
        if rows.dtype.kind != "f" and (fractions or self.header.accessors[index].normalized):
            return np.maximum(rows / np.iinfo(rows.dtype).max, -1)
        return rows.astype(float)

    def image(self, index: int) -> Image.Image:
        if index not in self._images:
            entry = item(self.header.images, index, "image")
            in_file = entry.uri is not None and not entry.uri.startswith("data:")
            name = entry.uri if in_file else entry.name
            data = self._fetch(entry.uri) if entry.buffer_view is None else self._view(entry.buffer_view)
            self._images[index] = open_texture(bytes(data), quoted(name) if name else f"number {index}")
        return self._images[index]

    def _rows(self, view: int, offset: int, component: str, shape: tuple[int, int]) -> Array:
        data, size = self._view(view), np.dtype(component).itemsize
        stride = self.header.buffer_views[view].byte_stride or size * shape[1]
        if offset + stride * (shape[0] - 1) + size * shape[1] > len(data):
            raise ValueError(f"buffer view {view} is cut short")
        return np.ndarray(shape, component, data, offset, (stride, size))

    def _view(self, index: int) -> memoryview:
        view = item(self.header.buffer_views, index, "buffer view")
        if view.buffer not in self._buffers:
            self._buffers[view.buffer] = self._fetch(item(self.header.buffers, view.buffer, "buffer").uri)
        return memoryview(self._buffers[view.buffer])[view.byte_offset : view.byte_offset + view.byte_length]

    def _fetch(self, uri: str | None) -> bytes:
        if uri is None:
            return self._chunk
        return base64.b64decode(uri.partition(",")[2]) if uri.startswith("data:") else self._read_file(uri)


def _split_glb(data: bytes) -> tuple[bytes, bytes]:
    """Its JSON chunk and its binary one."""
    if not data.startswith(b"glTF") or int.from_bytes(data[8:12], "little") > len(data):
        raise ModelError("it can't be read as a model: it is cut short, or not a .glb.", "Export it again.")
    end = 20 + int.from_bytes(data[12:16], "little")
    return data[20:end].rstrip(b"\0"), data[end + 8 :]


def _parse(text: bytes) -> GltfHeader:
    require_within(MAX_OBJECTS, text.count(b"{"), "JSON objects")
    try:
        return GltfHeader.model_validate_json(text.decode("utf-8-sig", "replace"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        if first["type"] == "tuple_type" and isinstance(first["input"], dict) and len(first["loc"]) == 1:
            raise ModelError("it is in glTF 1, which is not read.", "Export it as glTF 2.0.") from error
        raise ValueError(f"{place}: {first['msg']}" if place else first["msg"]) from error


def _how_to_drop(extension: str) -> str:
    if "texture" in extension:
        return "Export it with PNG or JPEG textures."
    if "instancing" in extension:
        return "Export it with GPU instances switched off."
    return "Export it with that extension switched off."

"""Writes small glTF files, for tests."""

import base64
import io
import json

import numpy as np
from PIL import Image

from game.content.files.sources import MemorySource
from game.content.models.kind_meshes import read_mesh
from game.content.rules.kinds import Kind

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def about(axis, degrees):
    half = np.radians(degrees) / 2
    return [*(np.sin(half) * np.array(axis)), np.cos(half)]


def box(low, high):
    """The corners of twelve triangles that face outwards."""
    corners = np.where(np.mgrid[:2, :2, :2].reshape(3, -1).T, high, low)
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return corners[np.array(sides)[:, [0, 1, 2, 0, 2, 3]].ravel()].astype(float)


class Gltf(dict):
    def add(self, section, **entry):
        self.setdefault(section, []).append(entry)
        return len(self[section]) - 1

    def view(self, array, **more):
        buffer = self.add("buffers", uri=data_uri(array.tobytes()), byteLength=array.nbytes)
        return self.add("bufferViews", buffer=buffer, byteLength=array.nbytes, **more)

    def accessor(self, rows, dtype="float32", **more):
        rows = np.array(rows, dtype).reshape(len(rows), -1)
        layout = {"componentType": COMPONENTS[dtype], "count": len(rows), "type": TYPES[rows.shape[1]]}
        return self.add("accessors", bufferView=self.view(rows), **layout | more)

    def mesh(self, corners, material=None, **attributes):
        """Attributes are rows of floats, or accessors."""
        attributes = {
            name: rows if isinstance(rows, int) else self.accessor(rows)
            for name, rows in {"POSITION": corners, **attributes}.items()
        }
        primitive = {
            "attributes": attributes,
            "material": self.add("materials", **material or {"name": "team"}),
        }
        return self.add("meshes", primitives=[primitive])

    def texture(self, pixels, **sampler):
        file = io.BytesIO()
        Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
        source = self.add("images", uri=data_uri(file.getvalue()))
        return self.add("textures", source=source, sampler=self.add("samplers", magFilter=9728, **sampler))

    def clip(self, name, *tracks, **more):
        """A track is a node, a path, an interpolation, times and values."""
        samplers = [
            {"interpolation": way, "input": self.accessor(times), "output": self.accessor(values)}
            for _, _, way, times, values in tracks
        ]
        channels = [{"sampler": n, "target": {"node": it[0], "path": it[1]}} for n, it in enumerate(tracks)]
        self.add("animations", name=name, samplers=samplers, channels=channels, **more)

    def encode(self):
        return json.dumps({"asset": {"version": "2.0"}, **self}).encode()

    def load(self, source=MemorySource, **fields):
        return read_mesh(Kind(model="a.gltf", **{"radius": 1} | fields), source({"a.gltf": self.encode()}))

"""One mesh on the GPU: the triangles of all its shapes, its textures and its poses."""

from enum import Flag, auto

import numpy as np

from game.content.models.mesh import BLENDED, CUTOFF, TURRET, VERTEX, Mesh, Poses, flat_shaded, unpack_skin
from game.geometry.arrays import Array, Ints, concatenate_records
from game.render.gl.objects import Buffer, Texture, VertexArray, gl
from game.render.gl.programs import TEXTURE_UNITS, Uniforms
from game.render.models.blending import Aspect, BlendedFaces
from game.render.models.impostors import split_parts
from game.render.scene import INSTANCE

POSES_WIDTH = 2048
VERTEX_ATTRIBUTES = VERTEX[[name for name in VERTEX.names or () if name != "flags"]]
_DRAWN = {name: field for name, field in (INSTANCE.fields or {}).items() if name not in ("model", "altitude")}
# GL promises only 16 attributes, so the slope and the angles that follow it are fed as one.
del _DRAWN["angles"]
INSTANCE_ATTRIBUTES = np.dtype(
    {
        "names": list(_DRAWN),
        "formats": [(np.float32, 4) if name == "slope" else field[0] for name, field in _DRAWN.items()],
        "offsets": [field[1] for field in _DRAWN.values()],
        "itemsize": INSTANCE.itemsize,
    }
)


class Faces(Flag):
    """Which of a model's triangles to draw, and how."""

    SOLID = auto()
    BLENDED = auto()
    WELDED = auto()
    """Only the outline matters, so faces share a corner whatever its normal and colour."""
    ALL = SOLID | BLENDED
    SILHOUETTE = SOLID | BLENDED | WELDED


class ModelBuffers:
    """With the uniforms and defines that the mesh is drawn with."""

    def __init__(self, mesh: Mesh, instances: Buffer) -> None:
        vertices = mesh.levels[0].ravel()
        clear = bool(vertices["traits"][:, CUTOFF].any() or (vertices["flags"] & BLENDED).any())
        influences = int(unpack_skin(vertices)[1].any(axis=0).sum()) if mesh.poses else 0
        self._upload(mesh, instances, weld=not clear)
        self.defines: tuple[str, ...] = (
            f"INFLUENCES {4 if influences > 1 else influences}",
            *["CLEAR"] * clear,
            *["TEXTURED"] * (mesh.texture is not None),
        )
        self.textures: dict[int, Texture] = {}
        half_width = float(np.percentile(np.hypot(*mesh.points[:, :2].T), 85)) + 1e-3
        self.uniforms: Uniforms = {
            "form": (*mesh.pivot, mesh.height, half_width),
            "alpha_source": clear * (1 + (mesh.texture is not None)),
            "influences": influences,
            "as_impostor": 0,
        }
        self.impostor_uniforms = self.uniforms | {"alpha_source": 3, "influences": 0, "as_impostor": 1}
        if mesh.texture is not None:
            self.textures[TEXTURE_UNITS["base_texture"]] = Texture(mesh.texture, mipmaps=True)
        if mesh.poses:
            self.textures[TEXTURE_UNITS["poses"]] = Texture(_pose_texels(mesh.poses), smooth=False)
            self.uniforms["bone_count"] = len(mesh.poses.joints)

    def indices_of(self, shape: int, faces: Faces) -> tuple[int, int]:
        """The first, and how many."""
        start = self._starts[2 * shape + (faces is Faces.BLENDED)]
        end = self._starts[2 * shape + 2 - (faces is Faces.SOLID)]
        return start + self._starts[-1] * (faces is Faces.SILHOUETTE), end - start

    def draw(self, shape: int, faces: Faces, copies: int, aspect: Aspect | None = None) -> None:
        """With an `aspect`, the faces must be the blended ones, and they are drawn from the back."""
        first, count = self.indices_of(shape, faces)
        self.array.bind()
        if aspect:
            self._sorted.fill(self._blended[shape].far_first(aspect))
        gl.glDrawElementsInstanced(
            gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, 0 if aspect else 4 * first, copies
        )
        if aspect:
            self._indices.bind()

    def release(self) -> None:
        for handle in (self.array, self._vertices, self._indices, self._sorted, *self.textures.values()):
            handle.release()

    def _upload(self, mesh: Mesh, instances: Buffer, weld: bool) -> None:
        layers = [
            shape.compress((shape["flags"][:, 0] & BLENDED) == blended, axis=0).ravel()
            for shape in _shapes(mesh)
            for blended in (0, BLENDED)
        ]
        self._starts: list[int] = np.cumsum([0, *map(len, layers)]).tolist()
        self.array, self._vertices = VertexArray(), Buffer()
        self.array.feed(self._vertices, VERTEX_ATTRIBUTES)
        self.array.feed(instances, INSTANCE_ATTRIBUTES, len(VERTEX.descr) - 1, instanced=True)
        # Triangles share what corners they can, which spares the vertex shader a third of its work, and
        # three quarters in a silhouette.
        corners = concatenate_records(*layers)
        firsts, indices = _distinct(corners.view(np.uint8).reshape(len(corners), -1))
        vertices = corners.take(firsts)
        places = np.column_stack([vertices["position"], vertices["skin"], vertices["traits"][:, TURRET]])
        welded, same = _distinct(places)
        self._vertices.fill(vertices, gl.GL_STATIC_DRAW)
        self._blended = {
            shape: BlendedFaces(mesh, vertices, indices[start:end])
            for shape, (start, end) in enumerate(zip(self._starts[1::2], self._starts[2::2], strict=True))
            if end > start
        }
        self._indices, self._sorted = Buffer(gl.GL_ELEMENT_ARRAY_BUFFER), Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        both = indices, welded[same[indices]] if weld else indices
        self._indices.fill(np.concatenate(both).astype(np.uint32), gl.GL_STATIC_DRAW)


def _distinct(rows: Array) -> tuple[Ints, Ints]:
    """Where each different row first comes, in order; and for every row, which of those it is."""
    _, firsts, which = np.unique(
        rows.view(f"V{rows[0].nbytes}").ravel(), return_index=True, return_inverse=True
    )
    order = firsts.argsort()
    return firsts[order], order.argsort()[which]


def _pose_texels(poses: Poses) -> Array:
    """As pose.glsl reads them. The last frame is there twice, since a frame is mixed with the next."""
    joints, turret = np.pad(poses.joints, ((0, 0), (0, 1))), np.pad(poses.turret, ((0, 0), (0, 0), (0, 1)))
    frames = np.concatenate([turret, poses.bones.reshape(len(turret), -1, 4)], axis=1)
    texels = np.concatenate([joints, frames.reshape(-1, 4), frames[-1]], dtype=np.float32)
    return np.pad(texels, ((0, -len(texels) % POSES_WIDTH), (0, 0))).reshape(-1, POSES_WIDTH, 4)


def _shapes(mesh: Mesh) -> list[Array]:
    if not mesh.mobile:
        return [*mesh.levels, *[mesh.levels[0][:0]] * 3]
    parts = sorted(split_parts(mesh.levels[1]), key=lambda part: not len(part))
    white = np.zeros((), VERTEX)
    white["colour"] = 255
    quad = flat_shaded(
        np.array([[(0.0, 0, 0), (1, 0, 0), (1, 1, 0)], [(0, 0, 0), (1, 1, 0), (0, 1, 0)]]), white
    )
    quads = np.concatenate([quad for part in parts if len(part)])
    quads["traits"][2:, :, TURRET] = 255
    return [*mesh.levels, quads, *parts]

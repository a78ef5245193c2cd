"""Finds the ground and the entity under a pixel, with a position pass and an ID pass (docs/picking.md)."""

import ctypes
import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes
from game.geometry.projection import Lens
from game.render.gl.objects import Buffer, Framebuffer, begin_opaque, gl
from game.render.passes.opaque import OpaqueGeometry
from game.render.terrain.painting import NO_WATER

PICK_RADIUS = 5
"""How many pixels a click may miss a unit by, at a scale of 1."""
FINE_STEPS = 1024
# GL snaps vertices to 1/256 of a pixel, which on a whole large map is centimetres. So magnify.
POSITION_WINDOW = 1 / 16

_NO_COLOUR, _NO_ID = (ctypes.c_float * 4)(), (ctypes.c_uint * 4)()

Xyz = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Hit:
    """What one picture shows at a pixel's centre."""

    ground: Xyz | None = None
    entity: int | None = None
    nearby: tuple[int, ...] = ()
    """The entities within the picker's radius, nearest first."""
    surface: Xyz | None = None
    """The point on `entity`."""


@dataclass(frozen=True, slots=True)
class _PickRequest:
    """The camera, terrain and pixel that a pick was drawn for."""

    lens: Lens
    terrain: Terrain
    x: float
    y: float


def map_bounds(terrain: Terrain) -> tuple[Xyz, Xyz]:
    """The low corner and the size of the box to which positions are normalized."""
    low, high = terrain.height_range
    return (0, 0, low), (*terrain.size, max(high - low, 1.0))


class Picker:
    """Draws both passes around one pixel, and reads the result back at once or later."""

    def __init__(self, radius: int = PICK_RADIUS) -> None:
        self.radius, self.side = radius, 2 * radius + 1
        distances = np.hypot(*np.mgrid[-radius : radius + 1, -radius : radius + 1]).ravel()
        self._nearest_first = np.argsort(distances, kind="stable")[: (distances <= radius).sum()]
        self.layout = np.dtype(
            [
                ("coarse", np.float16, 4),
                ("fine", np.float16, 4),
                ("depth", np.float32),
                ("ids", np.uint32, (self.side, self.side)),
            ]
        )
        self._offsets = {name: field[1] for name, field in (self.layout.fields or {}).items()}
        self.positions = Framebuffer((1, 1), (gl.GL_RGBA16F, gl.GL_RGBA16F))
        self.ids = Framebuffer((self.side, self.side), (gl.GL_R32UI,))
        self._readback = np.zeros((), self.layout)
        self._address = self._readback.ctypes.data
        self._spare = [Buffer(gl.GL_PIXEL_PACK_BUFFER) for _ in range(3)]
        for buffer in self._spare:
            buffer.fill(self._readback, gl.GL_STREAM_READ)
        gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, 0)
        self._pending: deque[tuple[Buffer, object, _PickRequest]] = deque()
        self._latest = Hit()

    def pick(self, opaque: OpaqueGeometry, x: float, y: float) -> Hit:
        """Answer now, waiting for the GPU."""
        request = self._run(opaque, x, y, self._address)
        return _decode(self._readback, self._nearest_first, request) if request else Hit()

    def request(self, opaque: OpaqueGeometry, x: float, y: float) -> None:
        """Start a pick without waiting for it. `latest` has the answer once the GPU is done."""
        self._collect(wait=not self._spare)
        buffer = self._spare.pop()
        buffer.bind()
        request = self._run(opaque, x, y, 0)
        gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, 0)
        if request:
            self._pending.append((buffer, gl.glFenceSync(gl.GL_SYNC_GPU_COMMANDS_COMPLETE, 0), request))
        else:
            self._spare.append(buffer)
            self.cancel()

    def latest(self) -> Hit:
        self._collect(wait=False)
        return self._latest

    def cancel(self) -> None:
        """Drop what has been asked, because the pointer has left the picture."""
        while self._pending:
            self._retire()
        self._latest = Hit()

    def release(self) -> None:
        self.cancel()
        for handle in (self.positions, self.ids, *self._spare):
            handle.release()

    def _collect(self, wait: bool) -> None:
        while self._pending:
            buffer, fence, request = self._pending[0]
            if not wait and gl.glClientWaitSync(fence, 0, 0) == gl.GL_TIMEOUT_EXPIRED:
                return
            buffer.bind()
            gl.glGetBufferSubData(gl.GL_PIXEL_PACK_BUFFER, 0, self.layout.itemsize, self._address)
            gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, 0)
            self._latest, wait = _decode(self._readback, self._nearest_first, request), False
            self._retire()

    def _retire(self) -> None:
        buffer, fence, _ = self._pending.popleft()
        gl.glDeleteSync(fence)
        self._spare.append(buffer)

    def _run(self, opaque: OpaqueGeometry, x: float, y: float, address: int) -> _PickRequest | None:
        """Draw both passes, and read them to `address`: in memory, or in the bound pixel buffer."""
        lens = opaque.scene.lens
        if not (0 <= x < lens.size[0] and 0 <= y < lens.size[1]):
            return None
        column, row = int(x), int(y)
        centre = (column + 0.5, row + 0.5)
        begin_opaque()

        self.positions.bind()
        draw_positions(opaque, lens.narrowed(centre, POSITION_WINDOW))
        self.ids.bind()
        # The picture's own matrix, with the viewport slid under the patch, rasterizes just as it did.
        gl.glViewport(self.radius - column, self.radius - row, *lens.size)
        draw_ids(opaque, lens.narrowed(centre, self.side))

        at = {name: address + offset for name, offset in self._offsets.items()}
        gl.glReadPixels(0, 0, self.side, self.side, gl.GL_RED_INTEGER, gl.GL_UNSIGNED_INT, at["ids"])
        gl.glReadPixels(self.radius, self.radius, 1, 1, gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT, at["depth"])
        self.positions.bind()
        for attachment, name in enumerate(("coarse", "fine")):
            gl.glReadBuffer(gl.GL_COLOR_ATTACHMENT0 + attachment)
            gl.glReadPixels(0, 0, 1, 1, gl.GL_RGBA, gl.GL_HALF_FLOAT, at[name])
        return _PickRequest(lens, opaque.scene.terrain, *centre)


def draw_positions(opaque: OpaqueGeometry, matrix: Floats) -> None:
    """The terrain alone, at full detail, into the bound pair of RGBA16F attachments."""
    for attachment in (0, 1):
        gl.glClearBufferfv(gl.GL_COLOR, attachment, _NO_COLOUR)
    gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
    chunks = opaque.ground.chunks_in(side_planes(matrix))
    if not len(chunks):
        return
    # Measured from a point nearby, the vertices lose nothing to float32.
    anchor, anchored = [*map(math.floor, opaque.ground.boxes[chunks[0], 0].tolist()), 1], matrix.copy()
    anchored[:, 3] = matrix.dot(anchor)
    low, size = map_bounds(opaque.scene.terrain)
    offset = [each - lowest for each, lowest in zip(anchor, low, strict=False)]
    opaque.programs("ground.vert", "position.frag").use(
        matrix=anchored, anchor=anchor[:3], offset=offset, size=size, water_level=NO_WATER
    )
    # A ray that enters under the map's edge meets the ground from below, which is no hit.
    gl.glEnable(gl.GL_CULL_FACE)
    opaque.ground.draw(chunks)
    gl.glDisable(gl.GL_CULL_FACE)


def draw_ids(opaque: OpaqueGeometry, region: Floats) -> None:
    """What the matrix `region` sees, into the bound integer attachment."""
    gl.glClearBufferuiv(gl.GL_COLOR, 0, _NO_ID)
    gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
    opaque.draw_ids(side_planes(region))


def _decode(readback: Array, nearest_first: Ints, request: _PickRequest) -> Hit:
    ground = surface = None
    coarse, fine = readback["coarse"].tolist(), readback["fine"].tolist()
    if coarse[3]:
        low, size = map_bounds(request.terrain)
        x, y, z = (low[axis] + (coarse[axis] + fine[axis] / FINE_STEPS) * size[axis] for axis in range(3))
        ground = x, y, z
    ids = readback["ids"].take(nearest_first)
    if entity := int(ids[0]):
        surface = tuple(request.lens.unproject(request.x, request.y, float(readback["depth"])).tolist())
    return Hit(ground, entity or None, tuple(dict.fromkeys(ids[ids.nonzero()].tolist())), surface)

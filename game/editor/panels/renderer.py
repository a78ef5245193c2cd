"""Draws what Dear ImGui has laid out, with the game's own GL."""

import ctypes

import numpy as np
from imgui_bundle import imgui

from game.geometry.arrays import Array
from game.render.gl.objects import Buffer, Target, Texture, VertexArray, gl
from game.render.gl.programs import Programs

VERTEX = np.dtype([("position", np.float32, 2), ("uv", np.float32, 2), ("colour", np.uint8, 4)])
INDEX_TYPE = {2: gl.GL_UNSIGNED_SHORT, 4: gl.GL_UNSIGNED_INT}[imgui.INDEX_SIZE]


class PanelRenderer:
    """The OpenGL buffers and textures for Dear ImGui's draw lists."""

    def __init__(self, programs: Programs) -> None:
        self._programs, self._array = programs, VertexArray()
        self._vertices, self._indices = Buffer(), Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
        self._array.feed(self._vertices, VERTEX)
        self._textures: dict[int, Texture] = {}

    def paint(self, target: Target) -> None:
        """Draw the current context's last frame."""
        for texture in imgui.get_platform_io().textures:
            self._sync_texture(texture)
        target.bind()
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        self._programs("panel.vert", "panel.frag").use(size=target.size)
        self._array.bind()
        for layer in imgui.get_draw_data().cmd_lists:
            vertices, indices = layer.vtx_buffer, layer.idx_buffer
            self._vertices.fill(_bytes_at(vertices.data_address(), vertices.size() * VERTEX.itemsize))
            self._indices.fill(_bytes_at(indices.data_address(), indices.size() * imgui.INDEX_SIZE))
            for command in layer.cmd_buffer:
                left, top, right, bottom = map(int, command.clip_rect)
                gl.glScissor(left, target.size[1] - bottom, max(right - left, 0), max(bottom - top, 0))
                gl.glBindTexture(gl.GL_TEXTURE_2D, command.get_tex_id())
                gl.glDrawElements(
                    gl.GL_TRIANGLES, command.elem_count, INDEX_TYPE, command.idx_offset * imgui.INDEX_SIZE
                )
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def release(self) -> None:
        for handle in (self._array, self._vertices, self._indices, *self._textures.values()):
            handle.release()

    def _sync_texture(self, wanted: imgui.ImTextureData) -> None:
        """Upload or free a texture as asked. The font atlas grows as new glyphs and sizes are used."""
        status = imgui.ImTextureStatus
        if wanted.status in (status.ok, status.destroyed):
            return
        if old := self._textures.pop(wanted.unique_id, None):
            old.release()
        if wanted.status == status.want_destroy:
            wanted.set_tex_id(0)
            wanted.set_status(status.destroyed)
            return
        texture = Texture(wanted.get_pixels_array().reshape(wanted.height, wanted.width, 4))
        self._textures[wanted.unique_id] = texture
        wanted.set_tex_id(texture.id.value)
        wanted.set_status(status.ok)


def _bytes_at(address: int, count: int) -> Array:
    return np.frombuffer(ctypes.string_at(address, count), np.uint8)

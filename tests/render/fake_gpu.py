"""Makes the test's GL driver answer as a GPU's would: its name, limits, memory, timings and strictness."""
# ruff: noqa: N802

from game.render.gl import timer
from game.render.gl.objects import gl

WRAPPED = (
    "glGetIntegerv",
    "glGetError",
    "glCheckFramebufferStatus",
    "glRenderbufferStorageMultisample",
    "glTexImage2D",
    "glGetQueryObjectui64v",
    "glBlitFramebuffer",
)


class FakeGpu:
    def __init__(self, monkeypatch):
        self.name = "Intel(R) UHD Graphics 620"
        self.limits = {gl.GL_MAX_SAMPLES: 16}
        self.out_of_memory = lambda samples, side: False
        self.incomplete = lambda samples: False
        self.gpu_seconds, self.now = 0.001, 0.0
        self.samples = 0
        """Those of the last multisampled buffer."""
        self._errors, self._last_samples = [], 0
        self._real = {name: getattr(gl, name) for name in WRAPPED}
        for name in WRAPPED:
            monkeypatch.setattr(gl, name, getattr(self, name))
        monkeypatch.setattr(gl.gl_info, "get_renderer", lambda: self.name)
        monkeypatch.setattr(timer, "perf_counter", lambda: self.now)

    def glGetIntegerv(self, name, value):
        self._real["glGetIntegerv"](name, value)
        if name in self.limits:
            value.value = self.limits[name]

    def glGetError(self):
        return self._errors.pop() if self._errors else self._real["glGetError"]()

    def glCheckFramebufferStatus(self, target):
        status = self._real["glCheckFramebufferStatus"](target)
        refused, self._last_samples = self.incomplete(self._last_samples), 0
        return gl.GL_FRAMEBUFFER_UNSUPPORTED if refused else status

    def glRenderbufferStorageMultisample(self, target, samples, storage, width, height):
        self.samples, self._last_samples = samples or self.samples, samples
        self._real["glRenderbufferStorageMultisample"](target, min(samples, 4), storage, width, height)
        if self.out_of_memory(samples, width):
            self._errors = [gl.GL_OUT_OF_MEMORY]

    def glTexImage2D(self, target, level, storage, width, *rest):
        self._real["glTexImage2D"](target, level, storage, width, *rest)
        if storage == gl.GL_DEPTH_COMPONENT24 and self.out_of_memory(0, width):
            self._errors = [gl.GL_OUT_OF_MEMORY]

    def glGetQueryObjectui64v(self, query, name, value):
        value.value = round(self.gpu_seconds * 1e9) if name == gl.GL_QUERY_RESULT else 1

    def glBlitFramebuffer(self, *arguments):
        """Mesa converts the format as it resolves samples, which GL 3.3, section 4.3.2, forbids."""
        samples, source, destination = gl.GLint(), gl.GLint(), gl.GLint()
        gl.glGetIntegerv(gl.GL_READ_FRAMEBUFFER_BINDING, source)
        gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, destination)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, source.value)
        gl.glGetIntegerv(gl.GL_SAMPLE_BUFFERS, samples)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, destination.value)
        if samples.value:
            assert _format(gl.GL_READ_FRAMEBUFFER) == _format(gl.GL_DRAW_FRAMEBUFFER), "GL_INVALID_OPERATION"
        self._real["glBlitFramebuffer"](*arguments)


def _format(binding):
    sizes = {channel: gl.GLint() for channel in ("RED", "ALPHA")}
    for channel, size in sizes.items():
        name = getattr(gl, f"GL_FRAMEBUFFER_ATTACHMENT_{channel}_SIZE")
        gl.glGetFramebufferAttachmentParameteriv(binding, gl.GL_COLOR_ATTACHMENT0, name, size)
    return [size.value for size in sizes.values()]

"""Multisample antialiasing (MSAA)."""

from game.geometry.arrays import Size
from game.render.gl.objects import Framebuffer, FramebufferError, Target


class MultisampleBuffer:
    """A multisampled framebuffer, and the plain one that its samples are averaged into."""

    def __init__(self, size: Size, samples: int) -> None:
        """Raises `FramebufferError`."""
        self.target = Framebuffer(size, samples=samples)
        try:
            # Samples can be resolved only into the same format (GL 3.3, section 4.3.2), and a window's
            # is the system's choice: often without alpha, or with ten bits.
            self.resolved = Framebuffer(size, depth=False)
        except FramebufferError:
            self.target.release()
            raise

    def resolve(self) -> None:
        """Average each pixel's samples."""
        self.target.copy_to(self.resolved)

    def copy_to(self, target: Target) -> None:
        """Copy the resolved picture, to a target of any format."""
        self.resolved.copy_to(target)

    def release(self) -> None:
        self.target.release()
        self.resolved.release()

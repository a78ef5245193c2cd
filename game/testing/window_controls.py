"""The members of `Playtest` that need a window."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from game.geometry.arrays import Array, Point
from game.testing.entity import Entity
from game.testing.handles import MatchHandle
from game.testing.pictures import compare
from game.testing.session import SESSION
from game.testing.window_driver import Pick, WindowDriver

if TYPE_CHECKING:  # These load GL, which a test without a window never touches.
    from game.testing.window import Window
    from game.view.camera import Camera


class PlaytestWindow:
    """The window's input and pictures. Every input first redraws, as a player would have seen it."""

    _handle: MatchHandle
    _open_driver: WindowDriver | None = None

    @property
    def window(self) -> "Window":
        return self._driver.window

    @property
    def camera(self) -> "Camera":
        return self.window.match_view.camera

    @property
    def selection(self) -> list[Entity]:
        return self._handle.entities_at(
            self._handle.world().entities.living_rows(self.window.match_view.selection)
        )

    @property
    def hud(self) -> bool:
        return self.window.match_view.hud_visible

    @hud.setter
    def hud(self, visible: bool) -> None:
        self.window.match_view.hud_visible = visible

    @property
    def cursor(self) -> Pick:
        """The game's own read under the pointer, in the latest frame."""
        return self._driver.as_pick(self.window.match_view.cursor)

    def frame(self) -> None:
        """Draw one frame to completion."""
        self._driver.frame()

    def screenshot(self, path: str | Path | None = None) -> Array:
        """(h, w, 3) uint8, top row first."""
        return self._driver.screenshot(path)

    def assert_picture(self, reference: str | Path, tolerance: float | None = None) -> None:
        """Fail if the window differs from a PNG file by more than graphics drivers do.

        With a `tolerance`, fail instead if more than that share of the pixels differ visibly.
        """
        __tracebackhide__ = True
        compare(self.screenshot(), Path(reference), tolerance, SESSION.update_pictures)

    def pick(self, x: float, y: float) -> Pick:
        """What the GPU's passes find at a pixel's centre. The HUD is ignored."""
        return self._driver.pick(x, y)

    def screen_of(self, entity_or_point: Entity | Point) -> tuple[float, float]:
        """The pixel position, even off screen. An entity's is on its body; (x, y) means the ground there."""
        return self._driver.screen_of(entity_or_point)

    def label_of(self, entity: Entity) -> tuple[float, float] | None:
        """Where its health bar or name is drawn; None when it has neither."""
        self.frame()
        return self.window.match_view.labels.get(self._handle.id(entity))

    def controls(self) -> list[str]:
        """The names of the HUD's or the menu's controls."""
        return self._driver.controls()

    def control(self, name: str) -> tuple[float, float]:
        """The centre of a control."""
        return self._driver.control(name)

    def click_control(self, name: str, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self.click(*self.control(name), button, modifiers)

    def hover(self, x: float, y: float) -> None:
        self._driver.hover(x, y)

    def mouse_down(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.mouse_down(x, y, button, modifiers)

    def mouse_up(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.mouse_up(x, y, button, modifiers)

    def click(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.click(x, y, button, modifiers)

    def double_click(self, x: float, y: float, modifiers: Collection[str] = ()) -> None:
        self._driver.double_click(x, y, modifiers)

    def drag(self, start: Point, end: Point, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._driver.drag(start, end, button, modifiers)

    def scroll(self, x: float, y: float, steps: float, sideways: float = 0) -> None:
        self._driver.scroll(x, y, steps, sideways)

    def key_down(self, key: str) -> None:
        self._driver.key_down(key)

    def key_up(self, key: str) -> None:
        self._driver.key_up(key)

    def press(self, key: str) -> None:
        """A key or a chord, such as "ctrl+1". The same one twice, with no time between, is a double tap."""
        self.key_down(key)
        self.key_up(key)

    def focus(self, focused: bool) -> None:
        self.window.focus(focused)

    def resize(self, width: int, height: int) -> None:
        self.window.resize((width, height))
        self.frame()

    def wait(self, seconds: float) -> None:
        """Let real time pass in the window's own loop, where pausing and game speed apply."""
        self._driver.wait(seconds)

    @property
    def _driver(self) -> WindowDriver:
        if self._open_driver is None:
            raise RuntimeError(
                "This needs an open window. Give the Playtest one, such as window=(1024, 600)."
            )
        return self._open_driver

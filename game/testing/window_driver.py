"""A test's eyes and hands. Every input first redraws the picture, as a player would have seen it."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from game.content.files.writing import write_picture
from game.content.problems import suggest
from game.geometry.arrays import Array, Point
from game.testing.entity import Entity, place
from game.testing.orders import Orders
from game.testing.pictures import compare
from game.testing.session import SESSION

if TYPE_CHECKING:
    from game.render.passes.picking import Hit
    from game.testing.window import Window
    from game.view.camera import Camera

DRAG_STEPS = 4
FRAME_SECONDS = 0.05


@dataclass(frozen=True)
class Pick:
    ground: tuple[float, float, float] | None
    entity: Entity | None


class Hands(Orders):
    _window: "Window | None" = None

    @property
    def window(self) -> "Window":
        if self._window is None:
            raise RuntimeError(
                "This needs an open window. Give the Playtest one, such as window=(1024, 600)."
            )
        return self._window

    @property
    def camera(self) -> "Camera":
        return self.window.match_view.camera

    @property
    def selection(self) -> list[Entity]:
        return self._handles(self.world.entities.living_rows(self.window.match_view.selection))

    @property
    def hud(self) -> bool:
        return self.window.match_view.hud_visible

    @hud.setter
    def hud(self, visible: bool) -> None:
        self.window.match_view.hud_visible = visible

    @property
    def cursor(self) -> Pick:
        """The game's own read under the pointer, in the latest frame."""
        return self._pick(self.window.match_view.cursor)

    def frame(self) -> None:
        """Draw one frame to completion."""
        self.window.frame()
        self._follow_screen()
        if SESSION.watcher:
            SESSION.watcher.show(self.window)

    def screenshot(self, path: str | Path | None = None) -> Array:
        """(h, w, 3) uint8, top row first."""
        self.frame()
        picture = self.window.app.graphics.target.picture()
        if path is not None:
            write_picture(Path(path), picture)
        return picture

    def assert_picture(self, reference: str | Path, tolerance: float | None = None) -> None:
        """Fail if the window differs from a PNG file by more than graphics drivers do.

        With a `tolerance`, fail instead if more than that share of the pixels differ visibly.
        """
        __tracebackhide__ = True
        compare(self.screenshot(), Path(reference), tolerance, SESSION.update_pictures)

    def pick(self, x: float, y: float) -> Pick:
        """What the GPU's passes find at a pixel's centre. The HUD is ignored."""
        x, y = _pixel(x, y)
        self.frame()
        return self._pick(self.window.match_view.renderer.pick(x, y))

    def screen_of(self, entity_or_point: Entity | Point) -> tuple[float, float]:
        """The pixel position, even off screen. An entity's is on its body; (x, y) means the ground there."""
        point: Point | None
        if isinstance(entity_or_point, Entity):
            entity = self._id(entity_or_point)
            self.frame()
            match_view, kind = self.window.match_view, self.world.rules.index(entity_or_point.kind)
            point = match_view.body_of(entity)
            if point is None:  # Fog hides it.
                point = match_view.body_at(kind, place(entity_or_point))
        else:
            x, y = place(entity_or_point)
            point = (x, y, entity_or_point[2] if len(entity_or_point) == 3 else self.height_at(x, y))
        x, y = self.camera.lens.project(np.array(point, float))[0].tolist()
        return x, y

    def label_of(self, entity: Entity) -> tuple[float, float] | None:
        """Where its health bar or name is drawn; None when it has neither."""
        self.frame()
        return self.window.match_view.labels.get(self._id(entity))

    def controls(self) -> list[str]:
        """The names of the HUD's or the menu's controls."""
        self.frame()
        return list(self.window.controls)

    def control(self, name: str) -> tuple[float, float]:
        """The centre of a control."""
        if name not in (names := self.controls()):
            raise LookupError(f'No control on screen is called "{name}". {suggest(name, names)}')
        return self.window.controls[name].centre

    def click_control(self, name: str, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self.click(*self.control(name), button, modifiers)

    def hover(self, x: float, y: float) -> None:
        self.window.move(*_pixel(x, y))
        self.frame()

    def mouse_down(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self.window.seconds += 1
        self._button(x, y, button, modifiers, down=True)

    def mouse_up(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self._button(x, y, button, modifiers, down=False)

    def click(self, x: float, y: float, button: str = "left", modifiers: Collection[str] = ()) -> None:
        self.mouse_down(x, y, button, modifiers)
        self._release(x, y, button, modifiers)

    def double_click(self, x: float, y: float, modifiers: Collection[str] = ()) -> None:
        self.click(x, y, "left", modifiers)
        self._button(x, y, "left", modifiers, down=True)
        self._release(x, y, "left", modifiers)

    def drag(self, start: Point, end: Point, button: str = "left", modifiers: Collection[str] = ()) -> None:
        start, end = _pixel(*start), _pixel(*end)
        self.mouse_down(*start, button, modifiers)
        for x, y in np.linspace(start, end, DRAG_STEPS + 1)[1:].tolist():
            self.window.move(x, y, modifiers)
        self.mouse_up(*end, button, modifiers)

    def scroll(self, x: float, y: float, steps: float, sideways: float = 0) -> None:
        self.hover(x, y)
        # A wheel sends a notch at a time.
        notches = max(math.ceil(max(map(abs, _pixel(steps, sideways)))), 1)
        for _ in range(notches):
            self.window.shell.on_mouse_scroll(x, y, sideways / notches, steps / notches)
        self.frame()

    def key_down(self, key: str) -> None:
        self.frame()
        self.window.key(key, down=True)
        self._after_input()

    def key_up(self, key: str) -> None:
        self.window.key(key, down=False)
        self._after_input()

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
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.window.seconds += FRAME_SECONDS
            self.window.shell.advance(FRAME_SECONDS)
        self.frame()

    def _button(self, x: float, y: float, button: str, modifiers: Collection[str], down: bool) -> None:
        self.window.move(*_pixel(x, y), modifiers)
        self.frame()
        self.window.button(*_pixel(x, y), button, modifiers, down)
        self._after_input()

    def _release(self, x: float, y: float, button: str, modifiers: Collection[str]) -> None:
        self.window.button(*_pixel(x, y), button, modifiers, down=False)
        self._after_input()

    def _after_input(self) -> None:
        for screen in self.window.app.screens:
            screen.settle()
        self._follow_screen()

    def _follow_screen(self) -> None:
        """The menus may have loaded or started another match."""
        if (screen := self.window.play_screen) and screen.match is not self.match:
            self._follow(screen.match)

    def _pick(self, hit: "Hit") -> Pick:
        found = self._handles(self.world.entities.living_rows([hit.entity or 0]))
        return Pick(hit.ground, found[0] if found else None)


def _pixel(x: float, y: float) -> tuple[float, float]:
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"({x}, {y}) won't do as input. Give finite numbers.")
    return float(x), float(y)

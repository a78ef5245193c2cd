"""Sends a test's input to its window, and reads the picture. Each input follows a fresh frame."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from game.content.files.writing import write_picture
from game.content.problems import suggest
from game.geometry.arrays import Array, Point, Size
from game.geometry.heightfield import ground_at
from game.testing.entity import Entity, as_point
from game.testing.handles import MatchHandle
from game.testing.session import SESSION

if TYPE_CHECKING:
    from game.render.passes.picking import Hit
    from game.testing.window import Window

DRAG_STEPS = 4
FRAME_SECONDS = 0.05


@dataclass(frozen=True)
class Pick:
    """What is under a pixel."""

    ground: tuple[float, float, float] | None
    entity: Entity | None


class WindowDriver:
    """Whole gestures and pictures, for the `Playtest` members of the same names."""

    def __init__(self, handle: MatchHandle) -> None:
        self._handle = handle
        self.open_window: Window | None = None

    @property
    def window(self) -> "Window":
        if self.open_window is None:
            raise RuntimeError(
                "This needs an open window. Give the Playtest one, such as window=(1024, 600)."
            )
        return self.open_window

    def close(self) -> None:
        if self.open_window:
            self.open_window.shell.close()
            self.open_window = None

    def frame(self) -> None:
        self.window.frame()
        self._follow_screen()
        if SESSION.watcher:
            SESSION.watcher.show(self.window)

    def screenshot(self, path: str | Path | None = None) -> Array:
        self.frame()
        picture = self.window.app.graphics.target.picture()
        if path is not None:
            write_picture(Path(path), picture)
        return picture

    def pick(self, x: float, y: float) -> Pick:
        x, y = _pixel(x, y)
        self.frame()
        return self.as_pick(self.window.match_view.renderer.pick(x, y))

    def as_pick(self, hit: "Hit") -> Pick:
        found = self._handle.living([hit.entity or 0])
        return Pick(hit.ground, found[0] if found else None)

    def screen_of(self, entity_or_point: Entity | Point) -> tuple[float, float]:
        point: Point | None
        if isinstance(entity_or_point, Entity):
            entity = self._handle.id(entity_or_point)
            self.frame()
            match_view, kind = self.window.match_view, self._handle.world().rules.index(entity_or_point.kind)
            point = match_view.body_of(entity)
            if point is None:  # Fog hides it.
                point = match_view.body_at(kind, as_point(entity_or_point))
        else:
            x, y = as_point(entity_or_point)
            ground = ground_at(self._handle.world().terrain.heights, x, y)[0]
            point = (x, y, entity_or_point[2] if len(entity_or_point) == 3 else ground)
        x, y = self.window.match_view.camera.lens.project(np.array(point, float))[0].tolist()
        return x, y

    def label_of(self, entity: Entity) -> tuple[float, float] | None:
        self.frame()
        return self.window.match_view.labels.get(self._handle.id(entity))

    def resize(self, size: Size) -> None:
        self.window.resize(size)
        self.frame()

    def controls(self) -> list[str]:
        self.frame()
        return list(self.window.controls)

    def control(self, name: str) -> tuple[float, float]:
        if name not in (names := self.controls()):
            raise LookupError(f'No control on screen is called "{name}". {suggest(name, names)}')
        return self.window.controls[name].centre

    def hover(self, x: float, y: float) -> None:
        self.window.move(*_pixel(x, y))
        self.frame()

    def mouse_down(self, x: float, y: float, button: str, modifiers: Collection[str]) -> None:
        self.window.seconds += 1
        self._button(x, y, button, modifiers, down=True)

    def mouse_up(self, x: float, y: float, button: str, modifiers: Collection[str]) -> None:
        self._button(x, y, button, modifiers, down=False)

    def click(self, x: float, y: float, button: str, modifiers: Collection[str]) -> None:
        self.mouse_down(x, y, button, modifiers)
        self._release(x, y, button, modifiers)

    def double_click(self, x: float, y: float, modifiers: Collection[str]) -> None:
        self.click(x, y, "left", modifiers)
        self._button(x, y, "left", modifiers, down=True)
        self._release(x, y, "left", modifiers)

    def drag(self, start: Point, end: Point, button: str, modifiers: Collection[str]) -> None:
        start, end = _pixel(*start), _pixel(*end)
        self.mouse_down(*start, button, modifiers)
        for x, y in np.linspace(start, end, DRAG_STEPS + 1)[1:].tolist():
            self.window.move(x, y, modifiers)
        self.mouse_up(*end, button, modifiers)

    def scroll(self, x: float, y: float, steps: float, sideways: float) -> None:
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

    def wait(self, seconds: float) -> None:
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
        if (screen := self.window.play_screen) and screen.match is not self._handle.match:
            self._handle.follow(screen.match)


def _pixel(x: float, y: float) -> tuple[float, float]:
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"({x}, {y}) won't do as input. Give finite numbers.")
    return float(x), float(y)

"""`Playtest`: a match under a test's control, with or without the real game around it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from game.content.scenario import Overrides, open_scenario, read_scenario
from game.content.sources import STOCK_ASSETS, Folder, Memory
from game.content.writing import write_picture
from game.geometry.arrays import Array, Point, Size
from game.match.match import Match
from game.testing.entity import Entity
from game.testing.simulation import Simulation

if TYPE_CHECKING:
    from game.render.picking import Hit
    from game.testing.window import Window
    from game.view.camera import Camera


@dataclass(frozen=True)
class Pick:
    ground: tuple[float, float, float] | None
    entity: Entity | None


class Playtest(Simulation):
    def __init__(
        self,
        level: str | Path | None = None,
        *,
        rows: Sequence[str] | None = None,
        size: Size | None = None,
        seed: int = 0,
        fog: bool | None = None,
        window: Size | None = None,
        assets: str | Path | None = None,
        rules: Mapping[str, dict[str, Any]] | None = None,
    ) -> None:
        folder, overrides = Path(assets or STOCK_ASSETS), Overrides(fog=fog, kinds=dict(rules or {}))
        if level is not None:
            scenario = open_scenario(level, folder, overrides)
        else:
            ground = f"size = {list(size)}" if size else f"rows = {json.dumps(chr(10).join(rows or ()))}"
            files = Memory({"level.toml": f"format = 1\n[terrain]\n{ground}\n".encode()})
            scenario = read_scenario("level.toml", files, Folder(folder), overrides)
        super().__init__(Match.start(scenario, seed))
        self._window: Window | None = None
        if window is not None:
            from game.testing import window as windows

            self._window = windows.Window(self.match, window, folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._window:
            self._window.shell.close()
            self._window = None

    @property
    def window(self) -> "Window":
        if self._window is None:
            raise RuntimeError("This needs a window. Give the Playtest one, such as window=(1024, 600).")
        return self._window

    @property
    def camera(self) -> "Camera":
        return self.window.battlefield.camera

    @property
    def selection(self) -> list[Entity]:
        return self._handles(self.world.entities.living_rows(self.window.battlefield.selection))

    @property
    def hud(self) -> bool:
        return self.window.battlefield.hud_visible

    @hud.setter
    def hud(self, visible: bool) -> None:
        self.window.battlefield.hud_visible = visible

    @property
    def cursor(self) -> Pick:
        return self._pick(self.window.battlefield.cursor)

    def frame(self) -> None:
        self.window.frame()

    def screenshot(self, path: str | Path | None = None) -> Array:
        self.frame()
        picture = self.window.desktop.target.picture()
        if path is not None:
            write_picture(Path(path), picture)
        return picture

    def pick(self, x: float, y: float) -> Pick:
        self.frame()
        return self._pick(self.window.battlefield.renderer.pick(x, y))

    def screen_of(self, entity_or_point: Entity | Point) -> tuple[float, float]:
        point = entity_or_point
        if isinstance(point, Entity):
            self.frame()
            point = self.window.battlefield.body_of(point.id)
        elif len(point) == 2:
            point = (*point, self.height_at(*point))
        x, y = self.camera.lens.project(np.array(point, float))[0].tolist()
        return x, y

    def hover(self, x: float, y: float) -> None:
        self.window.move(x, y)
        self.frame()

    def mouse_down(self, x: float, y: float, button: str = "left", modifiers: Iterable[str] = ()) -> None:
        self.hover(x, y)
        self.window.seconds += 1
        self.window.button(x, y, button, modifiers, down=True)

    def mouse_up(self, x: float, y: float, button: str = "left", modifiers: Iterable[str] = ()) -> None:
        self.hover(x, y)
        self.window.button(x, y, button, modifiers, down=False)

    def click(self, x: float, y: float, button: str = "left", modifiers: Iterable[str] = ()) -> None:
        self.drag((x, y), (x, y), button, modifiers)

    def double_click(self, x: float, y: float) -> None:
        self.click(x, y)
        self.window.seconds -= 1
        self.click(x, y)

    def drag(self, start: Point, end: Point, button: str = "left", modifiers: Iterable[str] = ()) -> None:
        self.mouse_down(start[0], start[1], button, modifiers)
        self.mouse_up(end[0], end[1], button, modifiers)

    def scroll(self, x: float, y: float, steps: float) -> None:
        self.hover(x, y)
        self.window.shell.on_mouse_scroll(x, y, 0, steps)
        self.frame()

    def key_down(self, key: str) -> None:
        self.frame()
        self.window.key(key, down=True)

    def key_up(self, key: str) -> None:
        self.window.key(key, down=False)

    def press(self, key: str) -> None:
        self.key_down(key)
        self.key_up(key)

    def focus(self, focused: bool) -> None:
        if not focused:
            self.window.lose_focus()

    def resize(self, width: int, height: int) -> None:
        self.window.shell.resize((width, height))
        self.frame()

    def _pick(self, hit: "Hit") -> Pick:
        found = self._handles(self.world.entities.living_rows([hit.entity or 0]))
        return Pick(hit.ground, found[0] if found else None)

"""Drives a shell from a real window: paces the frames, and keeps the window as the settings have it."""

import gc
import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pyglet

from game.app.live_reload import LiveReload
from game.app.shell import Shell
from game.app.sound import Speakers
from game.app.warm_up import WARM_UP, first_start
from game.content.problems import UserError
from game.render.gl.objects import Target
from game.render.gl.programs import Programs
from game.ui.graphics.cursors import draw_cursor
from game.ui.menus.emblem import draw_emblem
from game.ui.menus.menu import MessageBox
from game.ui.menus.preferences import load_settings
from game.ui.screen import AppContext, Screen

HIDDEN_RATE = 4
UNFOCUSED_RATE = 10
LOWEST_REFRESH_RATE = 60


class Loop:
    def __init__(self, window: Any, assets: Path, user_folder: Path | None) -> None:
        self._window = window
        self._shell = Shell(Target(window.get_framebuffer_size()), assets, Programs())
        self._app = self._shell.app
        self._app.user_folder = user_folder
        self._speakers = Speakers(self._app)
        self._app.play_sound = self._speakers.play
        self._app.read_clipboard = window.get_clipboard_text
        self._app.write_clipboard = window.set_clipboard_text
        self._hidden = False
        self._cursor = ("", 0)
        self._cursors: dict[tuple[str, int], Any] = {}
        self._collected_for = 0
        self._frame_began = time.perf_counter()
        mode = window.screen.get_mode()
        # A little above the display's, so that vsync sets the pace where it works, and this where it doesn't.
        self._rate = 1.1 * max((mode and mode.rate) or 0, LOWEST_REFRESH_RATE)

    def run(self, first_screen: Callable[[AppContext], Screen], menu_first: bool) -> None:
        app, notices = self._app, []
        try:
            load_settings(app)
        except UserError as error:
            notices.append(MessageBox(app, "Settings", str(error)))

        def begin() -> None:
            for screen in (first_screen(app), *notices):
                app.push(screen)

        self._window.set_icon(pyglet.image.ImageData(64, 64, "RGBA", draw_emblem(64).tobytes(), -4 * 64))
        self._window.push_handlers(self._shell, self)
        self._live_reload = LiveReload(self._shell, self._speakers)
        with closing(self._speakers), closing(self._live_reload), closing(self._shell):
            WARM_UP.begin()
            if menu_first and not first_start():
                begin()
            else:
                WARM_UP.then(app, begin)
            pyglet.clock.schedule_once(self._frame, 0)
            # Logging out must leave the same saves and drafts as closing the window does.
            handler = signal.signal(signal.SIGTERM, lambda *_: self.on_close())
            try:
                pyglet.app.run(None)
            finally:
                signal.signal(signal.SIGTERM, handler)
                pyglet.clock.unschedule(self._frame)
                gc.unfreeze()

    def on_resize(self, width: int, height: int) -> None:
        # Where the pointer now is isn't known until it moves, and the old place may be on an edge.
        self._shell.on_mouse_leave(0, 0)

    def on_hide(self) -> None:
        self._hidden = True

    def on_show(self) -> None:
        self._hidden = False

    def on_close(self) -> bool:
        pyglet.app.exit()
        return True  # The screens still need the context, to close.

    def _frame(self, _: float) -> None:
        window, app, now = self._window, self._app, time.perf_counter()
        seconds, self._frame_began = now - self._frame_began, now
        if not self._hidden:
            if window.fullscreen != app.settings.fullscreen:
                window.set_fullscreen(app.settings.fullscreen)
                self._cursor = ("", 0)
            window.switch_to()
            app.display_scale = window.scale
            self._shell.resize(window.get_framebuffer_size())
            self._live_reload.poll()
            self._shell.advance(seconds)
            self._collect_between_screens()
            self._shell.draw()
            self._shape_cursor()
            window.flip()
        if not app.screens:
            pyglet.app.exit()
        rate = HIDDEN_RATE if self._hidden else self._rate if app.focused else UNFOCUSED_RATE
        # The clock counts the delay from the start of this frame.
        pyglet.clock.schedule_once(self._frame, 1 / rate)

    def _collect_between_screens(self) -> None:
        """Collect in full as a match or the title appears. Later collections skip what survives."""
        scene = next((id(each) for each in reversed(self._app.screens) if not each.see_through), 0)
        if scene != self._collected_for:
            self._collected_for = scene
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def _shape_cursor(self) -> None:
        wanted = self._app.cursor_shape, 16 * max(round(2 * self._app.scale), 2)
        if wanted != self._cursor:
            if wanted not in self._cursors:
                self._cursors[wanted] = self._make_cursor(*wanted)
            self._window.set_mouse_cursor(self._cursors[wanted])
            self._cursor = wanted

    def _make_cursor(self, shape: str, pixels: int) -> Any:
        cursor = draw_cursor(shape, pixels)
        if hasattr(self._window, "colour_cursor"):
            with suppress(OSError):
                return self._window.colour_cursor(cursor)
        image = pyglet.image.ImageData(pixels, pixels, "RGBA", cursor.pixels.tobytes())
        return pyglet.window.ImageMouseCursor(image, *cursor.hot_spot, acceleration=True)

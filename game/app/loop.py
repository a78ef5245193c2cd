"""Drives a shell from a real window: paces the frames, and keeps the window as the settings have it."""

import gc
import signal
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyglet

from game.app.live_reload import LiveReload
from game.app.platform.shutdown import catching_signals, hook_platform
from game.app.shell import Shell
from game.app.sound import Speakers
from game.app.warm_up import WARM_UP, WarmUpScreen
from game.app.window_cursor import WindowCursor
from game.content.problems import UserError
from game.match.saving.library import Library
from game.render.gl.objects import Target
from game.render.gl.programs import Programs
from game.ui.menus.emblem import draw_emblem
from game.ui.menus.menu import MessageBox
from game.ui.menus.not_saved import Departure
from game.ui.menus.preferences import load_settings
from game.ui.screen import AppContext, Screen

HIDDEN_RATE = 4
UNFOCUSED_RATE = 10
LOWEST_REFRESH_RATE = 60
SECONDS_TO_FORCE = 2
"""A signal that comes this long after the first breaks into a frame that hangs."""


class Loop:
    """The main loop of a real window."""

    def __init__(self, window: Any, assets: Path, user_folder: Path | None) -> None:
        self._window = window
        self._shell = Shell(Target(window.get_framebuffer_size()), assets, Programs())
        self._app = self._shell.app
        self._app.user_folder = user_folder
        self._speakers = Speakers(self._app)
        self._app.devices.play_sound = self._speakers.play
        self._app.devices.read_clipboard = window.get_clipboard_text
        self._app.devices.write_clipboard = window.set_clipboard_text
        self.closed = threading.Event()
        self._closing = False
        self._cleanup = ExitStack()
        self._failure: BaseException | None = None
        self._signalled_at: float | None = None
        self._hidden = False
        self._cursor = WindowCursor(window)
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
                app.screens.push(screen)

        self._window.set_icon(pyglet.image.ImageData(64, 64, "RGBA", draw_emblem(64).tobytes(), -4 * 64))
        self._window.push_handlers(self._shell, self)
        self._cleanup.callback(self._window.pop_handlers)
        self._live_reload = LiveReload(self._shell, self._speakers)
        for part in (self._speakers, self._live_reload, self._shell):
            self._cleanup.callback(part.close)
        if app.user_folder:
            Library(app.user_folder).remove_temporaries()
        with catching_signals(self):
            try:
                hook_platform(self._window, self)
                if menu_first:
                    begin()
                    WARM_UP.begin()
                else:
                    WARM_UP.then(app, begin)
                pyglet.clock.schedule_once(self._frame, 0)
                pyglet.app.run(None)
                if self._failure:
                    raise self._failure
            finally:
                self.close()

    def save_or_ask(self) -> bool:
        return Departure("Quit", self._save_work, pyglet.app.exit).save_or_ask(self._app)

    def stop_soon(self, signal_number: int) -> None:
        now = time.monotonic()
        if signal_number == signal.SIGINT:
            self._failure = self._failure or KeyboardInterrupt()
            if now - (self._signalled_at or now) > SECONDS_TO_FORCE and not self._closing:
                raise KeyboardInterrupt
        self._signalled_at = self._signalled_at or now

    def close(self) -> None:
        if self._closing:
            return
        self._closing = True
        try:
            pyglet.clock.unschedule(self._frame)
            pyglet.app.exit()
            gc.unfreeze()
            # Each screen is closed, and so keeps its work, even if one above it fails to.
            for _ in self._app.screens:
                self._cleanup.callback(self._app.screens.close_top)
            self._cleanup.close()
        finally:
            self.closed.set()

    def on_resize(self, width: int, height: int) -> None:
        # Where the pointer now is isn't known until it moves, and the old place may be on an edge.
        self._shell.on_mouse_leave(0, 0)

    def on_hide(self) -> None:
        self._hidden = True

    def on_show(self) -> None:
        self._hidden = False

    def on_close(self) -> bool:
        if self.save_or_ask():
            pyglet.app.exit()
        return True  # The screens still need the context, to close.

    def _save_work(self) -> None:
        for screen in self._app.screens:
            screen.save_work()

    def _frame(self, _: float) -> None:
        # macOS, and Windows in a drag, call this from C. ctypes would drop an exception, and no frame follow.
        try:
            self._run_frame()
        except BaseException as error:
            self._failure = error
            pyglet.app.exit()

    def _run_frame(self) -> None:
        window, app, now = self._window, self._app, time.perf_counter()
        seconds, self._frame_began = now - self._frame_began, now
        if not self._hidden:
            if window.fullscreen != app.settings.fullscreen:
                window.set_fullscreen(app.settings.fullscreen)
            window.switch_to()
            app.devices.display_scale = window.scale
            self._shell.resize(window.get_framebuffer_size())
            self._live_reload.poll()
            self._shell.advance(seconds)
            self._collect_between_screens()
            self._shell.draw()
            self._cursor.show(app.devices.cursor_shape, app.scale)
            window.flip()
        self._speakers.update()
        if not app.screens or self._signalled_at:
            pyglet.app.exit()
        rate = HIDDEN_RATE if self._hidden else self._rate if app.devices.focused else UNFOCUSED_RATE
        # The clock counts the delay from the start of this frame.
        pyglet.clock.schedule_once(self._frame, 1 / rate)

    def _collect_between_screens(self) -> None:
        """Collect in full as one match or the title follows another. Later collections skip what survives."""
        screen = next((each for each in reversed(self._app.screens) if not each.see_through), None)
        if id(screen) != self._collected_for and not isinstance(screen, WarmUpScreen):
            if self._collected_for:  # The start leaves next to no garbage.
                gc.unfreeze()
                gc.collect()
            gc.freeze()
            gc.enable()
            self._collected_for = id(screen)

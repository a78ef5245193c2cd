"""The real loop, ended in each way that a system has. The calls of Windows and macOS are made by hand."""

import signal
import threading
from contextlib import nullcontext, suppress
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from game.app import loop
from game.app.platform import shutdown
from game.app.screens.play_screen import new_match, play
from game.content.levels.scenario import open_scenario
from game.match.replay.replays import read_replay
from game.match.saving.library import Library
from game.match.saving.saves import load_match
from game.render.gl.objects import Framebuffer
from game.ui.menus.not_saved import NotSavedMenu


class Game:
    """Its event loop drops exceptions, as ctypes does when Cocoa calls the frames."""

    def __init__(self, monkeypatch, assets, folder):
        self.library, self.exited, self.disk_full, self._next_frame = Library(folder), False, False, None
        self.match = new_match(open_scenario("duel", assets))
        window = MagicMock(fullscreen=False, scale=1, **{"get_framebuffer_size.return_value": (320, 180)})
        window.screen.get_mode.return_value = None
        clock = SimpleNamespace(
            schedule_once=lambda frame, _: setattr(self, "_next_frame", frame),
            unschedule=lambda _: setattr(self, "_next_frame", None),
        )
        events = SimpleNamespace(run=self._run, exit=lambda: setattr(self, "exited", True))
        monkeypatch.setattr(loop, "pyglet", SimpleNamespace(app=events, clock=clock, image=pyglet.image))
        monkeypatch.setattr(loop, "Target", Framebuffer)
        for name in ("hook_platform", "gc", "LiveReload", "Speakers"):
            monkeypatch.setattr(loop, name, MagicMock())
        monkeypatch.setattr(loop.WARM_UP, "begin", lambda: None)
        monkeypatch.setattr("os.fsync", self._fsync)
        self.loop = loop.Loop(window, assets, folder)

    def run(self, ending):
        self._ending = ending
        self.loop.run(self._first_screen, menu_first=False)

    def frame(self):
        frame, self._next_frame = self._next_frame, None
        assert frame, "No frame is scheduled, so the window is frozen."
        with suppress(BaseException):
            frame(0)

    def click(self, name):
        self.frame()
        self.app.screens[-1].widgets.placed[name][0].on_click()

    def is_saved(self):
        save = self.library.to_continue()
        return bool(save) and load_match(save.path).world.state_hash() == self.match.world.state_hash()

    def _first_screen(self, app):
        self.app = app
        return play(app, self.match)

    def _fsync(self, _):
        if self.disk_full:
            raise OSError(28, "No space left on device")

    def _run(self, _):
        for _ in range(7):
            self.match.step()
        self._ending()
        while not self.exited:
            self.frame()


@pytest.fixture
def game(monkeypatch, assets, tmp_path):
    return Game(monkeypatch, assets, tmp_path / "data")


def log_off(game):
    handlers = shutdown.windows_session_handlers(game.loop)
    agreed = handlers[shutdown.WM_QUERYENDSESSION](shutdown.WM_QUERYENDSESSION, 0, 0)
    handlers[shutdown.WM_ENDSESSION](shutdown.WM_ENDSESSION, agreed, 0)
    return agreed


REQUESTS = {
    "window": lambda game: game.loop.on_close() and game.exited,
    "Cmd+Q": lambda game: shutdown.cocoa_should_terminate(game.loop),
    "log-off": log_off,
}


@pytest.mark.parametrize("way", REQUESTS)
def test_the_match_is_saved_before_the_system_gets_its_answer(game, way):
    def ending():
        assert REQUESTS[way](game) and game.is_saved()
        assert read_replay(game.match.recording.path).ended
        assert way == "window" or not game.app.screens  # The process may end here.

    game.run(ending)


@pytest.mark.parametrize(("way", "answer"), [("window", "retry"), ("Cmd+Q", "anyway"), ("log-off", "retry")])
def test_a_save_that_fails_holds_the_window_open_and_asks(game, way, answer):
    def ending():
        game.disk_full = True
        assert not REQUESTS[way](game) and not REQUESTS[way](game)
        game.click("retry")
        assert [type(each) for each in game.app.screens[1:]] == [NotSavedMenu] and not game.exited
        game.disk_full = answer == "anyway"
        game.click(answer)
        assert game.exited

    game.run(ending)
    assert game.is_saved() == (answer == "retry")


@pytest.mark.parametrize("name", [name for name in shutdown.SIGNALS if hasattr(signal, name)])
def test_a_signal_saves_and_quits(game, name):
    number = getattr(signal, name)
    before = signal.signal(number, signal.SIG_DFL)
    try:
        with pytest.raises(KeyboardInterrupt) if name == "SIGINT" else nullcontext():
            game.run(lambda: [signal.raise_signal(number) for _ in range(2)])
    finally:
        assert signal.signal(number, before) == signal.SIG_DFL
    assert game.is_saved()


def test_closing_the_console_on_windows_waits_for_the_save(game):
    answered = []

    def system():
        shutdown.windows_console_handler(game.loop)(shutdown.CTRL_CLOSE_EVENT)
        answered.append(len(game.library.stored("save")))

    thread = threading.Thread(target=system)
    game.run(thread.start)
    thread.join()
    assert answered == [1]


@pytest.mark.parametrize("where", ["draw", "tick"])
def test_an_exception_in_a_frame_saves_and_ends_the_program(game, where):
    def fail():
        raise ZeroDivisionError

    def ending():
        if where == "draw":
            game.app.screens[-1].draw = fail
        else:
            game.match.after_tick.append(fail)

    with pytest.raises(ZeroDivisionError):
        game.run(ending)
    assert game.is_saved()

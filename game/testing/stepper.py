"""Passes time in a test's match, and checks what must hold after every tick."""

import math
import operator
from collections.abc import Callable
from pathlib import Path

from game.sim.state.world import TICKS_PER_SECOND
from game.testing.handles import MatchHandle
from game.testing.queries import summary
from game.testing.session import SESSION
from game.testing.window_driver import WindowDriver

__tracebackhide__ = True  # A failure is shown at the test's own line.

Check = Callable[[], str | None]
"""Returns what is wrong, if anything is."""


class Stepper:
    """Runs ticks, and tells the test's window and that of `--watch-game` of each."""

    def __init__(self, handle: MatchHandle, driver: WindowDriver, assets: Path) -> None:
        self._handle, self._driver, self._assets = handle, driver, assets
        self._checks: list[Check] = []

    def step(self, ticks: int = 1) -> None:
        if operator.index(ticks) < 0:
            raise ValueError(f"Time can't go back: give 0 or more ticks, not {ticks}.")
        window = self._driver.open_window
        for _ in range(ticks):
            self._handle.match.step()
            if window:
                window.after_tick()
            if SESSION.watcher:
                SESSION.watcher.show_tick(self._handle.match, window, self._assets)
            for check in self._checks:
                self._verify(check)

    def run_until(self, condition: Callable[[], object], within: float) -> float:
        if not callable(condition):
            raise TypeError(
                "The condition must be a function, as in run_until(lambda: tank.idle, within=10)."
            )
        limit, ticks = whole_ticks(within), 0
        while not condition():
            if ticks == limit:
                self._fail(f"The condition was still false after {within:g} s.")
            self.step()
            ticks += 1
        return ticks / TICKS_PER_SECOND

    def add_condition(self, condition: Callable[[], object], description: str) -> None:
        code = getattr(condition, "__code__", None)
        name = description or (
            f"the condition at {code.co_filename}:{code.co_firstlineno}" if code else "a condition"
        )
        self.add_check(lambda: None if condition() else f"This stopped being true: {name}.")

    def add_check(self, check: Check) -> None:
        """It must hold now, too."""
        self._checks.append(check)
        self._verify(check)

    def _verify(self, check: Check) -> None:
        if fault := check():
            self._fail(fault)

    def _fail(self, fault: str) -> None:
        raise AssertionError(f"{fault}\n{summary(self._handle)}")


def whole_ticks(seconds: float) -> int:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"Give a finite number of seconds, 0 or more, not {seconds}.")
    return round(seconds * TICKS_PER_SECOND)

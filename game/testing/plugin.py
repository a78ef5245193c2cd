"""The pytest plugin. The game is imported only once a test uses it."""

import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from game.testing.session import SESSION

if TYPE_CHECKING:
    from game.testing.playtest import Playtest

REPORTED_GAMES = 4


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("isofront", "gameplay tests")
    group.addoption("--watch-game", action="store_true", help="show each Playtest in a window, at real speed")
    group.addoption(
        "--update-pictures", action="store_true", help="make assert_picture rewrite its references"
    )
    group.addoption(
        "--playtest-failures",
        metavar="DIR",
        type=Path,
        default=Path("playtest-failures"),
        help="where a failing test leaves its replay, map and event log (default: %(default)s)",
    )


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, object, object]:
    if config.option.watch_game:
        config.option.numprocesses = 0  # One window shows one test at a time, whatever xdist was told.
    return (yield)


def pytest_configure(config: pytest.Config) -> None:
    SESSION.update_pictures = config.option.update_pictures
    if config.option.watch_game:
        from game.content.problems import UserError
        from game.testing.watch_window import WatchWindow

        try:
            SESSION.watcher = WatchWindow()
        except UserError as error:
            raise pytest.UsageError(f"--watch-game: {error}") from error
        config.add_cleanup(SESSION.watcher.close)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    SESSION.reporters = []
    if SESSION.watcher:
        SESSION.watcher.begin(item.nodeid)
    try:
        return (yield)
    finally:
        SESSION.reporters = None


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and _lacks_graphics(call):
        if os.environ.get("CI", "").casefold() in ("", "0", "false"):
            assert call.excinfo
            path, line, _ = item.location
            report.outcome, report.longrepr = "skipped", (path, (line or 0) + 1, str(call.excinfo.value))
        return report
    if report.failed and report.when != "teardown" and SESSION.reporters:
        from game.testing.failure_report import folder_name

        root = item.config.invocation_params.dir / item.config.option.playtest_failures
        reporters = SESSION.reporters[-REPORTED_GAMES:]
        for number, write_report in enumerate(reporters, 1):
            folder = root / folder_name(item.nodeid) / (f"game-{number}" if len(reporters) > 1 else "")
            section = "Isofront", write_report(folder)
            # In the traceback, it shows whatever --show-capture says.
            if add_section := getattr(report.longrepr, "addsection", None):
                add_section(*section)
            else:
                report.sections.append(section)
    return report


def _lacks_graphics(call: pytest.CallInfo[None]) -> bool:
    """Such a test is skipped, except in CI, where nobody would notice that it never runs."""
    context = sys.modules.get("game.app.platform.gl_context")
    return bool(context and call.excinfo and call.excinfo.errisinstance(context.NoGraphicsError))


@pytest.fixture
def playtest() -> "Iterator[Callable[..., Playtest]]":
    """Builds `Playtest`s, with the same arguments, and closes them after the test."""
    from game.testing.playtest import Playtest

    with ExitStack() as games:

        def build(*arguments: Any, **options: Any) -> Playtest:
            return games.enter_context(Playtest(*arguments, **options))

        yield build

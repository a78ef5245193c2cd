"""What a failing test leaves behind. All of it comes from the replay, so a passing test pays nothing."""

import hashlib
import re
from itertools import islice
from pathlib import Path

from game.content.files.file_names import shell_quoted
from game.content.files.writing import write_atomically, write_picture
from game.content.problems import UserError, printable
from game.match.match import Match
from game.match.replay.replays import write_replay
from game.sim.commands import Checkpoint
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND
from game.testing.event_log import replayed, unpack
from game.testing.handles import MatchHandle
from game.testing.queries import summary
from game.testing.trails import Trails
from game.testing.trigger_report import trigger_report
from game.testing.window_driver import WindowDriver

LOOK_BACK_SECONDS = 300
EVENTS_PER_BATCH = 20
MAX_FAILED_ACTIONS = 10
LINE_LENGTH = 300
TOO_FREQUENT_TO_LOG = (EventType.MINED, EventType.WORKED, EventType.LANDED)


def folder_name(test_id: str) -> str:
    """Valid on any system, and different for each test, so that parallel runs never share one."""
    name = re.sub(r"[^A-Za-z0-9]+", "_", test_id.rpartition("::")[2]).strip("_")[:60]
    return f"{name}-{hashlib.sha256(test_id.encode(errors='replace')).hexdigest()[:8]}"


def write_failure_report(handle: MatchHandle, driver: WindowDriver, folder: Path) -> str:
    """Writes the files, and returns the text for the test's report."""
    replay, picture, log = folder / "match.isoreplay", folder / "map.png", folder / "events.log"
    match, world = handle.match, handle.world()
    report, seconds = [summary(handle)], world.tick / TICKS_PER_SECOND
    try:
        report += [*trigger_report(world), *_failed_actions(handle)]
        write_replay(match, replay)
        report.append(f"Watch it:  isofront replay {shell_quoted(replay)} --at {seconds:.2f}")
        trails, lines = _look_back(match)
        write_picture(picture, trails.picture(world))
        write_atomically(log, "".join(f"{line}\n" for line in lines).encode())
        report += [f"Trails:    {picture}", f"Events:    {log}"]
        if driver.open_window:
            driver.screenshot(folder / "screen.png")
            report.append(f"Screen:    {folder / 'screen.png'}")
    except UserError as error:
        report.append(f"Not all of the evidence could be kept: {error}")
    except Exception as error:  # The test's own failure matters more, and may well have the same cause.
        report.append(f"Not all of the evidence could be gathered: {error!r}")
    return "\n".join(report)


def _failed_actions(handle: MatchHandle) -> list[str]:
    failed = handle.event_log.since(0, "action_failed")
    lines = [printable(f"  at {each.tick / TICKS_PER_SECOND:g} s: {each.text}") for each in failed]
    if len(lines) > MAX_FAILED_ACTIONS:
        lines[MAX_FAILED_ACTIONS:] = [f"  and {len(lines) - MAX_FAILED_ACTIONS} more"]
    return ["Actions that failed:", *lines] if lines else []


def _look_back(match: Match) -> tuple[Trails, list[str]]:
    """The last minutes' trails, and their commands and events as lines of text."""
    start = max(match.world.tick - LOOK_BACK_SECONDS * TICKS_PER_SECOND, 0)
    trails, entries = Trails(match.world), list[tuple[int, int, str]]()
    for world in replayed(match, start):
        trails.follow(world)
        for events in world.recent:
            if events.what not in TOO_FREQUENT_TO_LOG:
                told = list(map(str, islice(unpack(world.tick, events, world.rules), EVENTS_PER_BATCH)))
                if (more := len(events.id) - len(told)) > 0:
                    told.append(f"{events.what.name.lower()} {more} more")
                entries += [(world.tick, 0, text) for text in told]
    entries += [
        (tick, 1, f"command {command}")
        for tick, command in match.log
        if tick >= start and not isinstance(command, Checkpoint)
    ]
    entries.sort(key=lambda entry: entry[:2])
    return trails, [
        f"{tick / TICKS_PER_SECOND:8.2f} s  tick {tick:<6} {' '.join(text[:LINE_LENGTH].split())}"
        for tick, _, text in entries
    ]

"""What a failing test leaves behind. All of it comes from the replay, so a passing test pays nothing."""

import hashlib
import re
import shlex
from itertools import islice
from pathlib import Path

from game.content.files.writing import write_atomically, write_picture
from game.content.problems import UserError
from game.sim.commands import Checkpoint
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND
from game.testing.event_log import replayed, unpack
from game.testing.playtest import Playtest
from game.testing.trails import Trails
from game.testing.trigger_report import trigger_report

LOOK_BACK_SECONDS = 300
EVENTS_PER_BATCH = 20
LINE_LENGTH = 300
TOO_FREQUENT_TO_LOG = (EventType.MINED, EventType.WORKED, EventType.LANDED)


def folder_name(test_id: str) -> str:
    """Valid on any system, and different for each test, so that parallel runs never share one."""
    name = re.sub(r"[^A-Za-z0-9]+", "_", test_id.rpartition("::")[2]).strip("_")[:60]
    return f"{name}-{hashlib.sha256(test_id.encode(errors='replace')).hexdigest()[:8]}"


def leave_evidence(game: Playtest, folder: Path) -> str:
    """Returns the text for the test's report."""
    replay, picture, log = folder / "match.isoreplay", folder / "map.png", folder / "events.log"
    report = [game.summary()]
    try:
        report += trigger_report(game.world)
        game.save_replay(replay)
        report.append(f"Watch it:  isofront replay {shlex.quote(str(replay))} --at {game.seconds:.2f}")
        trails, lines = _look_back(game)
        write_picture(picture, trails.picture(game.world))
        write_atomically(log, "".join(f"{line}\n" for line in lines).encode())
        report += [f"Trails:    {picture}", f"Events:    {log}"]
        if game._window:
            game.screenshot(folder / "screen.png")
            report.append(f"Screen:    {folder / 'screen.png'}")
    except UserError as error:
        report.append(f"Not all of the evidence could be kept: {error}")
    except Exception as error:  # The test's own failure matters more, and may well have the same cause.
        report.append(f"Not all of the evidence could be gathered: {error!r}")
    return "\n".join(report)


def _look_back(game: Playtest) -> tuple[Trails, list[str]]:
    start = max(game.tick - LOOK_BACK_SECONDS * TICKS_PER_SECOND, 0)
    trails, entries = Trails(game.world), list[tuple[int, int, str]]()
    for world in replayed(game.match, start):
        trails.follow(world)
        for events in world.recent:
            if events.what not in TOO_FREQUENT_TO_LOG:
                told = list(map(str, islice(unpack(world.tick, events, world.rules), EVENTS_PER_BATCH)))
                if (more := len(events.id) - len(told)) > 0:
                    told.append(f"{events.what.name.lower()} {more} more")
                entries += [(world.tick, 0, text) for text in told]
    entries += [
        (tick, 1, f"command {command}")
        for tick, command in game.match.log
        if tick >= start and not isinstance(command, Checkpoint)
    ]
    entries.sort(key=lambda entry: entry[:2])
    return trails, [
        f"{tick / TICKS_PER_SECOND:8.2f} s  tick {tick:<6} {' '.join(text[:LINE_LENGTH].split())}"
        for tick, _, text in entries
    ]

"""`isofront replay`: shows or verifies a replay, or turns it into a test."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arguments import seconds_argument
from game.content.problems import UserError, printable

if TYPE_CHECKING:
    from game.match.replay.replays import Replay
    from game.ui.screen import AppContext, Screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--at", type=seconds_argument, metavar="SECONDS", help="open it paused at this time")
    parser.add_argument(
        "--verify", action="store_true", help="play it without a window, and compare each keyframe"
    )
    parser.add_argument("--to-test", type=Path, metavar="FILE.py", help="write it as a gameplay test")


def run(options: argparse.Namespace) -> int:
    from game.match.replay.replays import read_replay

    replay = read_replay(options.file)
    if options.verify:
        _verify(replay)
    if options.to_test:
        from game.testing.replay_to_test import write_test

        write_test(options.file, options.to_test, options.assets)
        print(f"Wrote {options.to_test}.")
    if not (options.verify or options.to_test):
        _watch(replay, options.at, options.assets)
    return 0


def _verify(replay: "Replay") -> None:
    from tqdm import tqdm

    from game.match.replay.playback import Playback

    playback = Playback(replay)
    for _ in tqdm(range(replay.first_tick, replay.last_tick), unit="tick", leave=False, disable=None):
        if playback.difference:
            break
        playback.step()
    if playback.difference:
        raise UserError(f"{replay.path}: {playback.difference}.")
    result = f"{len(replay.logs)} of {len(replay.logs)} keyframes match, up to tick {replay.last_tick}."
    if not (replay.ended or replay.growing):
        raise UserError(f"{replay.path}: this replay is damaged: it is cut short. {result}")
    print(
        f"{printable(str(replay.path))}: {result}{'' if replay.ended else ' The recording breaks off there.'}"
    )


def _watch(replay: "Replay", seconds: float | None, assets: Path) -> None:
    from game.app.window import run_window
    from game.match.replay.playback import Playback
    from game.sim.state.world import TICKS_PER_SECOND

    def viewer(app: "AppContext") -> "Screen":
        from game.app.screens.replay_screen import ReplayScreen

        return ReplayScreen(app, playback, None if seconds is None else round(seconds * TICKS_PER_SECOND))

    playback = Playback(replay)
    run_window(assets, viewer)

"""`isofront simulate`: plays matches between computer players, and sums them up."""

import argparse
import json
import os
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from game.cli.arguments import MAX_SEED, add_seat_option, bot_argument, whole_argument
from game.content.levels.seat_words import Control, StyleName
from game.content.problems import printable

if TYPE_CHECKING:
    from game.match.summary import Summary

MAX_MATCHES = 10_000
MAX_JOBS = 60
MAX_MINUTES = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("level", metavar="LEVEL", help="a level's name, or the path of a level file")
    add(
        "--matches",
        type=whole_argument(1, MAX_MATCHES),
        default=10,
        metavar="N",
        help="how many (default 10)",
    )
    add(
        "--seed",
        type=whole_argument(0, MAX_SEED),
        default=0,
        metavar="N",
        help="the first match's; the rest count up",
    )
    add("--jobs", type=whole_argument(1, MAX_JOBS), metavar="N", help="processes (default: one a core)")
    add(
        "--minutes",
        type=whole_argument(1, MAX_MINUTES),
        default=30,
        metavar="N",
        help="the game time after which a match is a draw (default 30)",
    )
    add_seat_option(parser, "--difficulty", "LEVEL", [each for each in get_args(Control) if each != "human"])
    add_seat_option(parser, "--faction", "NAME")
    add_seat_option(parser, "--style", "NAME", get_args(StyleName))
    add(
        "--bot",
        type=_bot,
        action="append",
        default=[],
        metavar="SEAT=FILE.py[:CLASS]",
        help="seat a bot of your own; may be repeated",
    )
    add("--swap", action="store_true", help="move the players on by a seat with each match, for fair figures")
    add("--json", action="store_true", help="print every match and the summary as JSON")


def run(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from game.ai.user_bots import UserBot
    from game.match.summary import Summary
    from game.match.tournament import Tournament

    user_bots = {seat: UserBot(file, class_name) for seat, file, class_name in options.bot}
    tournament = Tournament(
        options.level,
        options.assets,
        options.minutes * 60,
        dict(options.difficulty),
        user_bots,
        factions=dict(options.faction),
        styles=dict(options.style),
        swap=options.swap,
    )
    scenario = tournament.scenario
    if scenario.level.victory == "none":
        print('This level has victory = "none", so matches run to the time limit.', file=sys.stderr)
    seeds = range(options.seed, options.seed + options.matches)
    played = tournament.play_all(seeds, options.jobs or min(os.cpu_count() or 1, MAX_JOBS))
    results = list(tqdm(played, total=len(seeds), unit="match", leave=False))
    summary = Summary.of(results, scenario)
    if options.json:
        heading = {"level": scenario.level.name, "seats": tournament.seats}
        print(json.dumps({**heading, **asdict(summary), "matches": list(map(asdict, results))}, indent=2))
    else:
        print(f"{printable(scenario.level.name)}: {len(results)} played, from seed {options.seed}\n")
        print(_report(summary, tournament.seats, results[0].factions))
    return 0


def _report(summary: "Summary", seats: dict[int, str], factions: dict[int, str | None]) -> str:
    factions_row = [printable(name or "") for name in factions.values()]
    rows = [
        ["Seat", *map(str, seats)],
        ["Played by", *seats.values()],
        *([["Faction", *factions_row]] if any(factions_row) else []),
        ["Wins", *(f"{rate:.0%}" for rate in summary.win_rates.values())],
        [""],
        ["Built a match"],
        *(
            [f"  {printable(name)}", *(f"{mean:.1f}" for mean in means.values())]
            for name, means in summary.built.items()
        ),
    ]
    first, rest = max(len(row[0]) for row in rows), max(6, *map(len, [*seats.values(), *factions_row])) + 2
    table = [(row[0].ljust(first) + "".join(cell.rjust(rest) for cell in row[1:])).rstrip() for row in rows]
    lengths = ", ".join(
        f"{name} {each // 60:.0f}:{each % 60 // 1:02.0f}" for name, each in summary.seconds.items()
    )
    mission = ", ".join(f"{outcome} {share:.0%}" for outcome, share in summary.mission.items())
    ending = f"Mission: {mission}" if mission else f"Draws: {summary.draw_rate:.0%}"
    wins = [
        f"Wins by {trait}: " + ", ".join(f"{printable(name)} {rate:.0%}" for name, rate in rates.items())
        for trait, rates in (("faction", summary.faction_win_rates), ("style", summary.style_win_rates))
        if rates
    ]
    return "\n".join([*table, "", *wins, ending, f"Length: {lengths}"])


def _bot(text: str) -> tuple[int, Path, str]:
    found = re.fullmatch(r"([1-9])\s*=\s*(.+)", text.strip())
    if not found:
        raise argparse.ArgumentTypeError("give a seat and a file, as in 1=rush_bot.py:RushBot")
    return int(found[1]), *bot_argument(found[2])

"""`isofront duel`: prints the table of equal-cost fights between kinds."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import combinations
from typing import TYPE_CHECKING

from game.cli.arguments import whole_argument
from game.content.problems import UserError, printable, quoted, suggest

if TYPE_CHECKING:
    from game.content.levels.scenario import Scenario
    from game.match.duels import Duel

EMPTY_LEVEL = b"format = 1\nterrain.size = [8, 8]\n"
MAX_DUELS = 5000
HEADING_LETTERS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("kinds", nargs="*", metavar="KIND", help="one fights every armed unit; several fight one another")
    add("--level", metavar="LEVEL", help="take the rules of this level, with its own kinds")
    add(
        "--budget", type=whole_argument(1, 10**7), metavar="N", help="the credits of each side (default 1800)"
    )
    add("--json", action="store_true", help="print each fight as JSON")


def run(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from game.content.files.sources import Folder, MemorySource
    from game.content.levels.scenario import open_scenario, read_scenario
    from game.match.duels import BUDGET, arena, play_duel

    if options.level:
        scenario = open_scenario(options.level, options.assets)
    else:
        scenario = read_scenario(
            "duel.toml", MemorySource({"duel.toml": EMPTY_LEVEL}), Folder(options.assets)
        )
    pairs, ground = _pairs(scenario, options.kinds), arena(scenario)
    progress = tqdm(pairs, unit="fight", leave=False, disable=None)
    duels = [play_duel(ground, *pair, options.budget or BUDGET) for pair in progress]
    print(
        json.dumps({"duels": [asdict(each) for each in duels]}, indent=1) if options.json else _table(duels)
    )
    return 0


def _pairs(scenario: "Scenario", given: Sequence[str]) -> list[tuple[str, str]]:
    from game.content.files.documents import fold_name

    kinds, names = scenario.rules.kinds, [fold_name(each) for each in given]
    for name in names:
        if name not in kinds:
            raise UserError(f"No kind is called {quoted(name)}. {suggest(name, kinds)}")
        if kinds[name].neutral:
            raise UserError(f"{quoted(name)} is a {kinds[name].category}, and can't fight.")
    fighters = [
        name for name, kind in kinds.items() if kind.mobile and kind.arsenal and kind.speed and kind.cost
    ]
    if len(names) == 1:
        return [(names[0], other) for other in fighters if other != names[0]]
    if len(names or fighters) ** 2 > 2 * MAX_DUELS:
        raise UserError(f"That would be over {MAX_DUELS:,} fights. Name the kinds that you want.")
    return list(combinations(names or fighters, 2))


def _table(duels: Sequence["Duel"]) -> str:
    if not duels:
        return "There are no two kinds to fight."
    cells = {}
    for each in duels:
        (first, second), margin = each.kinds, round(100 * (each.left[0] - each.left[1]))
        cells[second, first], cells[first, second] = (
            f"{it:+}" if each.winner else "=" for it in (-margin, margin)
        )
    names = list(dict.fromkeys(name for each in duels for name in each.kinds))
    columns = names[:1] if len(names) > 2 and all(each.kinds[0] == names[0] for each in duels) else names
    width = max(len(printable(name)) for name in names)
    lines = [
        " " * width
        + "".join(printable(name)[:HEADING_LETTERS].rjust(HEADING_LETTERS + 1) for name in columns)
    ]
    for row in names:
        results = (cells.get((row, name), "").rjust(HEADING_LETTERS + 1) for name in columns)
        lines.append((printable(row).ljust(width) + "".join(results)).rstrip())
    key = "+40: the row wins, with 40% of its worth left. -40: the column does. =: neither wins."
    return "\n".join([*lines, "", key])

"""Drives a buggy along the routes of Moving AI maps, and compares the lengths with the published optima.

python -m tests.benchmarks.moving_ai FOLDER [--routes N]
"""

import argparse
import math
import sys
from pathlib import Path
from statistics import mean

from game.testing import Playtest

SHORTEST_COMPARED = 30.0
MAX_MEAN_RATIO, MAX_RATIO = 1.00, 1.10
NEAR_ENOUGH = 0.1

Route = tuple[tuple[float, float], tuple[float, float], float]


def read_map(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()[4:]
    return ["".join("." if cell in ".G" else "#" for cell in line.strip()) for line in lines if line.strip()]


def read_routes(path: Path, height: int) -> list[Route]:
    """Each route's start, goal and optimum. The file counts rows from the top."""
    lines = [line.split() for line in path.read_text(encoding="utf-8-sig").splitlines()[1:] if line.strip()]
    numbers = [map(float, line[-5:]) for line in lines]
    return [
        ((x + 0.5, height - y - 0.5), (goal_x + 0.5, height - goal_y - 0.5), optimum)
        for x, y, goal_x, goal_y, optimum in numbers
    ]


def drive(game: Playtest, route: Route) -> float:
    """The metres driven, or inf if the buggy doesn't get there."""
    start, goal, optimum = route
    buggy = game.spawn("buggy", at=start)
    game.move(buggy, goal)
    driven, here, deadline = 0.0, start, game.tick + 20 * (10 + 3 * optimum / buggy.speed)
    while not buggy.idle and game.tick < deadline:
        game.step()
        before, here = here, buggy.position[:2]
        driven += math.dist(before, here)
    arrived = buggy.idle and buggy.distance_to(goal) < NEAR_ENOUGH
    game.remove(buggy)
    return driven if arrived else math.inf


def measure(path: Path, most_routes: int) -> bool:
    """Print one map's line, and return whether it met the targets."""
    rows = read_map(path)
    routes = read_routes(path.with_name(f"{path.name}.scen"), len(rows))
    routes = routes[:: max(math.ceil(len(routes) / most_routes), 1)]
    with Playtest(rows=rows) as game:
        lengths = [(drive(game, route), route[2]) for route in routes]
    missed = sum(driven == math.inf for driven, _ in lengths)
    ratios = [driven / best for driven, best in lengths if best > SHORTEST_COMPARED and driven < math.inf]
    average, worst = mean(ratios or [math.nan]), max(ratios, default=math.nan)
    print(f"{path.stem:<24}{len(routes):>7}{missed:>8}{average:>9.3f}{worst:>8.3f}", flush=True)
    return not (missed or average > MAX_MEAN_RATIO or worst > MAX_RATIO)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds NAME.map and NAME.map.scen files")
    parser.add_argument("--routes", type=int, default=40, help="the most to drive on each map, evenly chosen")
    arguments = parser.parse_args()
    maps = [each.with_suffix("") for each in sorted(arguments.folder.glob("*.map.scen"))]
    maps = [each for each in maps if each.is_file()]
    if not maps or arguments.routes < 1:
        parser.error(f"{arguments.folder} needs a NAME.map beside its NAME.map.scen, and --routes at least 1")
    print(f"{'map':<24}{'routes':>7}{'missed':>8}{'average':>9}{'worst':>8}")
    met = [measure(path, arguments.routes) for path in maps]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Start places that are blocked, or have no room for what a faction starts with."""

from collections.abc import Iterator

from game.checks.blocked_ground import obstacle
from game.checks.layout import LevelLayout
from game.content.levels.references import on_map
from game.content.levels.start_forces import Obstacles, lay_out, starting_kinds
from game.content.problems import Problem
from game.sim.shapes import cells_of


def check_starts(layout: LevelLayout) -> Iterator[Problem]:
    """A skirmish's seat may take any faction, and a mission's has only its own."""
    level, rules, terrain = layout.level, layout.rules, layout.terrain
    hand_placed = level.hand_placed
    for number, seat in enumerate(level.players, 1):
        if seat.start is None or not on_map(seat.start, terrain.size):
            continue
        path, cell = ("players", number - 1, "start"), cells_of(seat.start, 0)
        if terrain.blocked[cell].any():
            cause = f"player {number}'s start place is {obstacle(terrain, cell)}."
            yield layout.document.problem(path, cause, "Move it to open ground.", seat.start)
            continue
        neighbours = [each for each in level.entities[len(hand_placed) :] if each.player < number]
        obstacles = Obstacles.of([*hand_placed, *neighbours], rules.kinds)
        lacking: dict[str, str] = {}
        for faction in rules.factions:
            if level.victory != "triggers" or faction == (seat.faction or rules.default_faction):
                forces = lay_out(seat.start, number, starting_kinds(rules, faction), terrain, obstacles)
                if cramped := next((each.kind for each in forces if each.cramped), None):
                    lacking[faction] = cramped
        if lacking:
            what = ", nor ".join(f"for the {kind} of {faction}" for faction, kind in lacking.items())
            cause = f"player {number}'s start place has no room {what}."
            fix = "Move it, or clear the ground around it."
            yield layout.document.problem(path, cause, fix, seat.start)

"""Matches that are over at once, or can never be won."""

from collections.abc import Iterator

from game.checks.layout import LevelLayout
from game.content.levels.triggers import Lose, Win
from game.content.problems import Problem


def check_victory(layout: LevelLayout) -> Iterator[Problem]:
    level, document = layout.level, layout.document
    players = range(1, len(level.players) + 1)
    if level.victory == "triggers" and not any(isinstance(action, Win | Lose) for action in level.actions):
        yield document.problem(
            ("victory",), "no trigger ends the match.", "Add the action { win = 1 } to one."
        )
    if level.victory != "hq":
        return
    if not any(layout.hostile(1, other) for other in players):
        cause = "there is only one side, so there is nobody to beat."
        yield document.problem(("victory",), cause, "Add a player on another team.")
    vital = " or ".join(name for name, kind in layout.rules.kinds.items() if kind.vital) or "vital building"
    for player in players:
        if player not in layout.starts or not layout.starts[player].kind.vital:
            cause = f'player {player} has no {vital}, which victory = "hq" needs.'
            path = ("players", player - 1) if "players" in document.data else ("victory",)
            yield document.problem(path, cause, f"Place one with player = {player}.")

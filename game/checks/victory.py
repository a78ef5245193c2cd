"""Matches that are over at once, or can never be won."""

from collections.abc import Iterator

from game.checks.layout import LevelLayout
from game.content.levels.trigger_actions import BreakAway, Lose, Win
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
    if not any(layout.hostile(1, other) for other in players) and not any(
        isinstance(action, BreakAway) for action in level.actions
    ):
        cause = "there is only one side, so there is nobody to beat."
        yield document.problem(("victory",), cause, "Add a player on another team.")
    vital = " or ".join(name for name, kind in layout.playable.items() if kind.vital) or "vital building"
    for player, seat in enumerate(level.players, 1):
        if seat.start is not None:
            own = [each for each in layout.entities if each.player == player]
            if not all(each.by_hand for each in own) and not any(each.kind.vital for each in own):
                cause = f'player {player} starts with no {vital}, which victory = "hq" needs.'
                yield document.problem(("players", player - 1), cause, "Add one to its `starts_with`.")
        elif player not in layout.starts or not layout.starts[player].kind.vital:
            cause = f'player {player} has no {vital}, which victory = "hq" needs.'
            path = ("players", player - 1) if "players" in document.data else ("victory",)
            yield document.problem(path, cause, f"Give it a `start`, or place one with player = {player}.")

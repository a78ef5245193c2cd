"""Rewards. Each is a function of a seat's observations before and after a step, so fog holds here too."""

from collections.abc import Callable

from game.sim.observation import Observation

Reward = Callable[[Observation, Observation], float]


def outcome(before: Observation, after: Observation) -> float:
    """1 for a win, -1 for a loss, and otherwise 0. It is a draw if all sides fall together."""
    players = after.players
    if players.won[after.player]:
        return 1.0
    return -1.0 if players.defeated[after.player] and not players.defeated[1:].all() else 0.0


def kills(before: Observation, after: Observation) -> float:
    """The units and buildings that the player has destroyed, less those that it has lost."""
    old, new = before.players.records[after.player], after.players.records[after.player]
    return float(new["kills"] - old["kills"] - (new["losses"] - old["losses"]))

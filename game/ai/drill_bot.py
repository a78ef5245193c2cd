"""The computer player in a drill, where it has an army and nothing else."""

import numpy as np

from game.ai.bot import Bot
from game.geometry.exact import lengths
from game.sim.commands import Attack, AttackMove
from game.sim.observation import Observation
from game.sim.seat import Seat
from game.sim.state.entities import Order

TURNS_BETWEEN_LOOKS = 4
"""Of a bot that only attack-moves. Its units find their own targets meanwhile."""


class DrillBot(Bot):
    """At easy it stands its ground, at normal it attack-moves, and above that it also focuses its fire."""

    def __init__(self, difficulty: str) -> None:
        super().__init__()
        self._advances, self._focuses = difficulty != "easy", difficulty not in ("easy", "normal")

    def recall(self, memory: dict[str, object]) -> None:
        if not isinstance(turns := memory.get("turns", 0), int):
            raise ValueError("its count of turns is no whole number")
        self.memory = {"turns": turns}

    def take_turn(self, seat: Seat) -> None:
        turns = self.memory.get("turns", 0)
        self.memory["turns"] = turns + 1
        if self._advances and (self._focuses or turns % TURNS_BETWEEN_LOOKS == 0):
            view = seat.observe()
            if self._focuses:
                _focus_fire(seat, view)
            _send_the_idle(seat, seat.observe())


def _send_the_idle(seat: Seat, view: Observation) -> None:
    """To the nearest enemy or, if fog hides them all, across the map."""
    seen, sides = view.entities, view.players.side
    idle = ((seen.player == seat.player) & (seen.order == Order.NONE.value)).nonzero()[0]
    if len(idle):
        foes = seen.position[(sides[seen.player] != sides[seat.player]) & (seen.player > 0)]
        first = seen.position[idle[0]]
        goal = foes[lengths(foes - first).argmin()] if len(foes) else view.scenario.terrain.size - first
        seat.give(AttackMove(seat.player, tuple(seen.id[idle].tolist()), tuple(goal.tolist())))


def _focus_fire(seat: Seat, view: Observation) -> None:
    """Each unit takes the weakest enemy that it has in range."""
    seen, stats, sides = view.entities, view.stats, view.players.side
    own = np.flatnonzero(seen.player == seat.player)
    foes = np.flatnonzero((sides[seen.player] != sides[seat.player]) & (seen.player > 0) & ~seen.remembered)
    if not (len(own) and len(foes)):
        return
    gaps = lengths(seen.position[own, None] - seen.position[foes]) - stats.radius[seen.kind[foes]]
    reached = (gaps <= stats.range[seen.kind[own], None]) & (
        stats.versus[np.ix_(seen.kind[own], seen.kind[foes])] > 0
    )
    targets = seen.id[foes[np.where(reached, seen.health[foes], np.inf).argmin(axis=1)]]
    changing = reached.any(axis=1) & (targets != seen.order_target[own])
    for target in dict.fromkeys(targets[changing].tolist()):
        seat.give(Attack(seat.player, tuple(seen.id[own[changing & (targets == target)]].tolist()), target))

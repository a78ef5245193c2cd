"""The computer player in a drill, where it has an army and nothing else."""

import numpy as np

from game.ai.bot import Bot
from game.geometry.exact import lengths
from game.sim.commands import OrderEach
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
        looks = self._advances and (self._focuses or turns % TURNS_BETWEEN_LOOKS == 0)
        if looks and (orders := _choose_orders(seat.observe(), self._focuses)):
            seat.give(OrderEach(seat.player, tuple(orders)))


def _choose_orders(view: Observation, focuses: bool) -> list[tuple[int, int, int, float, float]]:
    """The idle go for the nearest enemy or, if fog hides them all, across the map.

    With `focuses`, each unit that has enemies in range attacks the weakest.
    """
    seen, stats, sides = view.entities, view.stats, view.players.side
    own = seen.player == view.player
    rows = (own if focuses else own & (seen.order == Order.NONE.value)).nonzero()[0]
    if not len(rows):
        return []
    enemies = ((sides[seen.player] != sides[view.player]) & (seen.player > 0)).nonzero()[0]
    places, targets = seen.position[rows], np.zeros(len(rows), int)
    if len(enemies):
        metres = lengths(places[:, None] - seen.position[enemies])
        goals = seen.position[enemies[metres.argmin(axis=1)]]
        if focuses:
            reached = metres - stats.radius[seen.kind[enemies]] <= stats.range[seen.kind[rows], None]
            reached &= (stats.versus[np.ix_(seen.kind[rows], seen.kind[enemies])] > 0) & ~seen.remembered[
                enemies
            ]
            targets = seen.id[
                enemies[np.where(reached, seen.health[enemies], np.inf).argmin(axis=1)]
            ] * reached.any(axis=1)
    else:
        goals = view.scenario.terrain.size - places
    return [
        (unit, (Order.ATTACK if target else Order.ATTACK_MOVE).value, target, x, y)
        for unit, order, target, (x, y) in zip(
            *(each.tolist() for each in (seen.id[rows], seen.order[rows], targets, goals)), strict=True
        )
        if target or order == Order.NONE
    ]

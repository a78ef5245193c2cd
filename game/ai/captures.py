"""Sends a unit to take what is neutral or unguarded, where the rules give it an ability that captures."""

import numpy as np

from game.ai.abilities import ready_users
from game.ai.scouting import enemy_direction
from game.ai.turn import DANGER_RANGE, Turn, away, gaps
from game.sim.commands import Use

FIRST_AT = 60


def capture(turn: Turn) -> None:
    if not turn.plan.tactical or turn.now < FIRST_AT:
        return
    seen = turn.seen
    for name, appraisal in turn.roles.appraisals.items():
        if not (appraisal.target.captured and appraisal.ability.use == "unit"):
            continue
        prizes = np.flatnonzero(
            appraisal.reaches[turn.kind] & ((seen.player == 0) | turn.hostile[seen.player])
        )
        dangers = np.setdiff1d(turn.of(turn.stats.building | (turn.roles.worth > 0), turn.enemies), prizes)
        prizes = prizes[gaps(turn.at[prizes], turn.at[dangers]) > DANGER_RANGE]
        # What lies on the enemy's side of the map would only change hands again.
        enemy = enemy_direction(turn)
        prizes = prizes[away(turn.at[prizes], turn.home) < 1.2 * away(turn.at[prizes], enemy)]
        for prize in prizes[np.argsort(turn.land.drive(turn.at[prizes]), kind="stable")].tolist():
            target, users = int(seen.id[prize]), turn.unengaged(ready_users(turn, name))
            if turn.land.drive(turn.at[prize]) == np.inf:
                users = turn.of(turn.stats.medium > 0, users)
            if len(users) and not turn.waiting(f"capture {target}"):
                turn.postpone(f"capture {target}", 75)
                turn.order(Use, [turn.nearest(users, turn.at[prize])], name, target)
                return

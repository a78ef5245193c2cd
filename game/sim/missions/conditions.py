"""Whether a trigger's conditions hold."""

import math

import numpy as np

from game.content.levels import triggers
from game.sim.missions.finding import has_existed, matching, named, units_among
from game.sim.missions.script import Script
from game.sim.state.entities import Order
from game.sim.state.world import World


def holds(world: World, condition: triggers.Condition) -> bool:
    entities, script = world.entities, world.derived(Script)
    match condition:
        case triggers.Time():
            return True  # A trigger is not looked at before its time.
        case triggers.Entered():
            return (
                len(units_among(world, matching(world, condition, condition.entered))) >= condition.at_least
            )
        case triggers.Destroyed(destroyed=name):
            return has_existed(world, name) and not named(world, name).any()
        case triggers.Count():
            return _count_fits(world, condition)
        case triggers.Credits():
            return bool(world.players.credits[condition.player] >= condition.credits)
        case triggers.Mined():
            return bool(world.players.earned[condition.player] >= condition.mined)
        case triggers.Ordered():
            obeying = entities.order[matching(world, condition)] == Order[condition.ordered.upper()].value
            return int(np.count_nonzero(obeying)) >= condition.at_least
        case triggers.Researched():
            research, upgrade = world.research, list(world.rules.upgrades).index(condition.researched)
            return bool(((research.player == condition.player) & (research.upgrade == upgrade)).any())
        case triggers.Fired():
            return bool(world.triggers.first_tick[script.triggers[condition.fired]] >= 0)


def _count_fits(world: World, condition: triggers.Count) -> bool:
    rows = matching(world, condition, condition.region)
    if condition.count == "units":
        rows = units_among(world, rows)
    elif condition.count == "buildings":
        rows = rows[world.stats.building[world.entities.kind[rows]]]
    if condition.at_least is None and condition.at_most is None:
        return len(rows) > 0
    return (
        (condition.at_least or 0)
        <= len(rows)
        <= (math.inf if condition.at_most is None else condition.at_most)
    )

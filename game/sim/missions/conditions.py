"""Turns each condition into a function that says whether it holds."""

import math

from game.content.levels import trigger_conditions
from game.sim.missions.evaluation import Evaluator, Formula, ticks_left
from game.sim.missions.finding import EntityQuery, Finder, query_of
from game.sim.missions.queries import Measure
from game.sim.state.entities import Order
from game.sim.state.world import World


def formula_of(world: World, condition: trigger_conditions.Condition) -> Formula:
    finder = world.derived(Finder)
    match condition:
        case trigger_conditions.Time():
            return Formula(lambda: True)  # A trigger is not looked at before its time.
        case trigger_conditions.Entered():
            query = query_of(condition, "units")._replace(region=condition.entered)
            return _within(finder, query, condition.at_least)
        case trigger_conditions.Near():
            return _within(finder, query_of(condition, "units"), condition.at_least)
        case trigger_conditions.Ordered():
            query = query_of(condition)._replace(order=Order[condition.ordered.upper()].value)
            return _within(finder, query, condition.at_least)
        case trigger_conditions.Count(at_least=low, at_most=high):
            low = int(high is None) if low is None else low
            return _within(
                finder, query_of(condition, condition.count), low, math.inf if high is None else high
            )
        case trigger_conditions.Health():
            return _within(
                finder,
                EntityQuery(Measure.HEALTH, name=condition.health),
                condition.at_least,
                condition.at_most,
            )
        case trigger_conditions.Destroyed(destroyed=name):
            number = finder.number(EntityQuery(name=name))
            return Formula(lambda: not finder[number] and finder.has_existed(name), (number,))
        case trigger_conditions.Credits(player=player, credits=amount):
            return Formula(lambda: world.players.credits.item(player) >= amount)
        case trigger_conditions.Mined(player=player, mined=amount):
            return Formula(lambda: world.players.earned.item(player) >= amount)
        case trigger_conditions.Researched(player=player, researched=upgrade):
            return Formula(lambda: upgrade in world.upgrades_of(player))
        case trigger_conditions.Fired():
            index = finder.script.triggers[condition.fired]
            return Formula(lambda: world.triggers.first_tick.item(index) >= 0)
        case trigger_conditions.Expired(expired=label):
            return Formula(lambda: (left := ticks_left(world, label)) is not None and left <= 0)
        case trigger_conditions.Holds():
            return world.derived(Evaluator).formula(condition.holds)


def _within(finder: Finder, query: EntityQuery, low: float, high: float = math.inf) -> Formula:
    number = finder.number(query)
    return Formula(lambda: low <= finder[number] <= high, (number,))

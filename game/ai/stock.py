"""Seats the stock computer player wherever a level asks for one."""

from game.ai.bot import Bot
from game.ai.commander import Commander
from game.ai.difficulty import DIFFICULTIES
from game.ai.drill_bot import DrillBot
from game.content.levels.scenario import Scenario


def stock_bots(scenario: Scenario, seed: int) -> dict[int, Bot]:
    """A bot for each player whose control is a difficulty."""
    return {
        number: DrillBot(player.control)
        if _only_fights(scenario, number)
        else Commander(scenario, number, DIFFICULTIES[player.control], seed)
        for number, player in enumerate(scenario.level.players, 1)
        if player.control in DIFFICULTIES
    }


def _only_fights(scenario: Scenario, player: int) -> bool:
    """Whether the level is a drill in which the player has no base to run."""
    kinds = (scenario.rules.kinds[each.kind] for each in scenario.level.entities if each.player == player)
    return scenario.level.drill is not None and all(kind.mobile and not kind.gathers for kind in kinds)

"""Seats the stock computer player wherever a level asks for one."""

from game.ai.bot import Bot
from game.ai.commander import Commander
from game.ai.difficulty import DIFFICULTIES
from game.content.levels.scenario import Scenario


def stock_bots(scenario: Scenario, seed: int) -> dict[int, Bot]:
    """A bot for each player whose control is a difficulty."""
    return {
        number: Commander(scenario, number, DIFFICULTIES[player.control], seed)
        for number, player in enumerate(scenario.level.players, 1)
        if player.control in DIFFICULTIES
    }

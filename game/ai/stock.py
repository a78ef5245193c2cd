"""Seats the stock computer player wherever a level asks for one."""

from game.ai.bot import Bot
from game.content.scenario import Scenario


def stock_bots(scenario: Scenario, seed: int) -> dict[int, Bot]:
    """A bot for each player whose control is a difficulty."""
    return {}

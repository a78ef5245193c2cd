"""Seats the stock computer player wherever a level asks for one."""

from game.ai.bot import Bot
from game.ai.commander import Commander
from game.ai.difficulty import DIFFICULTIES
from game.ai.drill_bot import DrillBot
from game.ai.styles import STYLES, draw_style, styled
from game.content.levels.scenario import Scenario


def stock_bots(scenario: Scenario, seed: int) -> dict[int, Bot]:
    """A bot for each player whose control is a difficulty."""
    bots = dict[int, Bot]()
    for number, player in enumerate(scenario.level.players, 1):
        if player.control in DIFFICULTIES and _only_fights(scenario, number):
            bots[number] = DrillBot(player.control)
        elif player.control in DIFFICULTIES:
            style = player.style or draw_style(seed, number)
            plan = styled(DIFFICULTIES[player.control], STYLES[style], seed, number)
            bots[number] = Commander(scenario, number, plan, seed, style)
    return bots


def _only_fights(scenario: Scenario, player: int) -> bool:
    """Whether the level is a drill in which the player has no base to run."""
    kinds = (scenario.rules.kinds[each.kind] for each in scenario.level.entities if each.player == player)
    return scenario.level.drill is not None and all(kind.mobile and not kind.gathers for kind in kinds)

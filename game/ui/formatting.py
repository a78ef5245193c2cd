"""Formats match times and player names for the HUD, the menus and the replay viewer."""

from game.content.levels.level import Level
from game.sim.state.world import TICKS_PER_SECOND

NAME_LENGTH = 32


def clock_text(ticks: float) -> str:
    minutes, second = divmod(int(ticks / TICKS_PER_SECOND), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def player_name(level: Level, player: int) -> str:
    if not 1 <= player <= len(level.players):
        return "Neutral"
    return (level.players[player - 1].name or f"Player {player}")[:NAME_LENGTH]

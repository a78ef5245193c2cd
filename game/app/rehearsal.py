"""A small match in which everything happens once, so that every kernel has run before a real one."""

from game.content.scenario import read_scenario
from game.content.sources import STOCK_ASSETS, Folder, Memory
from game.match.match import Match
from game.ui.screen import Desktop

LEVEL = b"""
format = 1
fog = true
[terrain]
size = [48, 48]
[[players]]
credits = 100000
[[players]]
control = "hard"
credits = 100000
"""


def rehearse_match() -> Match:
    match = Match.start(read_scenario("level.toml", Memory({"level.toml": LEVEL}), Folder(STOCK_ASSETS)))
    return match


def rehearse_view(desktop: Desktop, match: Match) -> None:
    pass

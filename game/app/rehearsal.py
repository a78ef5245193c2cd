"""A small match in which everything happens once, so that every kernel has run before a real one."""

from game.content.scenario import read_scenario
from game.content.sources import STOCK_ASSETS, Folder, Memory
from game.match.match import Match
from game.ui.screen import Desktop


def rehearse_match() -> Match:
    level = Memory({"level.toml": b"format = 1\nfog = true\n[terrain]\nsize = [48, 48]\n"})
    match = Match.start(read_scenario("level.toml", level, Folder(STOCK_ASSETS)))
    match.step()
    return match


def rehearse_view(desktop: Desktop, match: Match) -> None:
    pass

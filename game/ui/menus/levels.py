"""The list of levels that the skirmish, mission and editor menus choose from."""

from collections.abc import Sequence
from pathlib import Path

from game.content.levels.level import Player
from game.content.levels.paths import level_files
from game.content.problems import counted
from game.ui.menus.inputs import ScrollList
from game.ui.menus.level_preview import LevelFile, Pin, Preview
from game.ui.menus.menu import Menu, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

FIRST_LEVEL = "two_fords"
TUTORIAL = "tutorial"
BROWSER_HEIGHT, DETAIL_WIDTH = 500, 750


class LevelMenu(Menu):
    """A list of levels, beside a large picture of the chosen one."""

    lists_drills = False

    def __init__(self, app: AppContext, first_chosen: str = "") -> None:
        super().__init__(app)
        self.scroll_list = ScrollList("level", rows=8, row_height=59)
        self.levels: list[LevelFile] = []
        self._list_levels(first_chosen)

    @property
    def level(self) -> LevelFile | None:
        return self.levels[self.scroll_list.chosen] if self.levels else None

    def reload(self, changed: set[Path]) -> None:
        self._list_levels(self.level.name if self.level else "")

    def on_key(self, key: str) -> None:
        self.scroll_list.on_key(key)
        super().on_key(key)

    def close(self) -> None:
        for level in self.levels:
            level.release()

    def open_level(self) -> None:
        raise NotImplementedError

    def offered(self, found: list[LevelFile]) -> list[LevelFile]:
        """What it lists, given all the levels of the assets."""
        return found

    def browser(
        self,
        below: Widget | None = None,
        about: Widget | None = None,
        pins: Sequence[Pin] | None = None,
        players: Sequence[Player] = (),
    ) -> Widget:
        """`below` goes under the picture. The rest take the place of the level's own."""
        height = BROWSER_HEIGHT - (below.height + 10 if below and below.height else 0)
        level, parts = self.level, list[Widget]()
        if level is None:
            parts = [Label("The assets hold none.", colour=theme.MUTED)]
        elif level.scenario is None:
            parts = [Label(level.problem, colour=theme.BAD, max_lines=20, width=700, name="problem")]
        else:
            lines = min(int(height - 92) // 20, 9)
            texts = [
                Label(level.title, 22, bold=True, max_lines=2, width=280),
                Label(_facts(level), 13, theme.ACCENT, width=280),
                about or Label(level.scenario.level.description, 14, theme.MUTED, max_lines=lines, width=280),
            ]
            picture = Preview(level, True, pins, players, width=450, height=height)
            parts = [HBox([picture, VBox(texts)], gap=18), *([below] if below else [])]
        levels = self.scroll_list.widget(self._row, self.act(self.open_level), width=300)
        return HBox([levels, VBox(parts, gap=10, width=DETAIL_WIDTH)], gap=20, height=levels.height)

    def _row(self, index: int) -> tuple[str, Widget]:
        level = self.levels[index]
        words = [line(level.title, 196, 15, bold=True), line(_facts(level), 196, 11, theme.MUTED)]
        texts = VBox([Widget(grow=True), *words, Widget(grow=True)], gap=0)
        return level.name, HBox([Preview(level, width=66, height=47), texts], gap=10)

    def _list_levels(self, chosen: str) -> None:
        self.close()
        assets = self.app.assets
        found = [LevelFile(name, assets, path) for name, path in sorted(level_files(assets).items())]
        found = [each for each in found if self.lists_drills or not each.is_drill]
        found.sort(
            key=lambda each: (each.victory != "hq", each.name not in (FIRST_LEVEL, TUTORIAL), each.seats)
        )
        self.levels = self.offered(found)
        self.scroll_list.resize(len(self.levels))
        self.scroll_list.choose(next((row for row, each in enumerate(self.levels) if each.name == chosen), 0))


def _facts(level: LevelFile) -> str:
    if level.scenario is None:
        return "Can't be read"
    players = len(level.scenario.level.players)
    sort = {"hq": counted(players, "player"), "triggers": "Mission", "none": "Sandbox"}
    return "{}  ·  {} \N{MULTIPLICATION SIGN} {} m".format(
        sort[level.scenario.level.victory], *level.scenario.terrain.size
    )

"""The list of levels that the skirmish, mission and editor menus choose from."""

from pathlib import Path

from game.content.levels.paths import level_names
from game.content.problems import counted
from game.ui.menus.inputs import ScrollList
from game.ui.menus.level_preview import LevelFile, Preview
from game.ui.menus.menu import Menu, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox

FIRST_LEVEL = "two_fords"
TUTORIAL = "tutorial"
BROWSER_HEIGHT = 458


class LevelMenu(Menu):
    """A list of levels, beside a large picture of the chosen one."""

    lists_drills = False

    def __init__(self, app: AppContext, missions_only: bool = False) -> None:
        super().__init__(app)
        self.scroll_list = ScrollList("level", rows=7, row_height=62)
        self.levels: list[LevelFile] = []
        self._missions_only = missions_only
        self._list_levels()

    @property
    def level(self) -> LevelFile | None:
        return self.levels[self.scroll_list.chosen] if self.levels else None

    def reload(self, changed: set[Path]) -> None:
        self._list_levels()

    def on_key(self, key: str) -> None:
        self.scroll_list.on_key(key)
        super().on_key(key)

    def close(self) -> None:
        for level in self.levels:
            level.release()

    def open_level(self) -> None:
        raise NotImplementedError

    def browser(self, beside: Widget, picture_height: float) -> Widget:
        """`beside` goes under the picture."""
        level, parts = self.level, list[Widget]()
        if level is None:
            parts = [Label("The assets hold none.", colour=theme.MUTED)]
        elif level.scenario is None:
            parts = [Label(level.problem, colour=theme.BAD, max_lines=20, width=700, name="problem")]
        else:
            lines = min(int(picture_height - 92) // 20, 9)
            about = [
                Label(level.title, 22, bold=True, max_lines=2, width=280),
                Label(_facts(level), 13, theme.ACCENT, width=280),
                Label(level.scenario.level.description, 14, theme.MUTED, max_lines=lines, width=280),
            ]
            picture = Preview(level, detailed=True, width=410, height=picture_height)
            parts = [HBox([picture, VBox(about)], gap=18), beside]
        levels = self.scroll_list.widget(self._row, self.act(self.open_level), width=300)
        return HBox([levels, VBox(parts, gap=10, width=710)], gap=20, height=levels.height)

    def _row(self, index: int) -> tuple[str, Widget]:
        level = self.levels[index]
        words = [line(level.title, 196, 15, bold=True), line(_facts(level), 196, 11, theme.MUTED)]
        texts = VBox([Widget(grow=True), *words, Widget(grow=True)], gap=0)
        return level.name, HBox([Preview(level, width=66, height=50), texts], gap=10)

    def _list_levels(self) -> None:
        chosen = self.level.name if self.level else None
        self.close()
        found = [LevelFile(name, self.app.assets) for name in level_names(self.app.assets)]
        found = [each for each in found if self.lists_drills or not each.is_drill]
        found.sort(key=lambda each: (each.victory != "hq", each.name not in (FIRST_LEVEL, TUTORIAL)))
        self.levels = [each for each in found if each.victory == "triggers" or not self._missions_only]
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

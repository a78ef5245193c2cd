"""The skirmish set-up menu: the level, who takes each seat, and the teams."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.levels.level import Control, Level, Player
from game.content.levels.scenario import Overrides, Scenario, open_scenario
from game.content.problems import UserError
from game.ui.formatting import player_name
from game.ui.menus.inputs import choice
from game.ui.menus.levels import BROWSER_HEIGHT, LevelMenu
from game.ui.menus.menu import Fill, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox
from game.view.palette import team_colour

CONTROLS: dict[str, Control] = {
    "You": "human",
    "Easy": "easy",
    "Normal": "normal",
    "Hard": "hard",
    "Idle": "none",
}
GAP, NOTE_HEIGHT, MAX_SEATS_HEIGHT = 4, 17, 216


class SkirmishMenu(LevelMenu):
    def __init__(
        self, app: AppContext, play: Callable[[Scenario], object], missions_only: bool = False
    ) -> None:
        self._seats: dict[str, list[Player]] = {}
        """For each level whose seats have been changed."""
        self._play, self._title = play, "Missions" if missions_only else "Skirmish"
        super().__init__(app, missions_only)

    def reload(self, changed: set[Path]) -> None:
        super().reload(changed)
        self._seats = {
            name: seats for name, seats in self._seats.items() if name not in {each.stem for each in changed}
        }

    def open_level(self) -> None:
        if self.level:
            overrides = Overrides(players=self._seats.get(self.level.name))
            scenario = open_scenario(self.level.path, self.app.assets, overrides)
            teams = {each.team for each in overrides.players or ()}
            if len(teams) == 1 and None not in teams:
                raise UserError("Everyone is on one team, so there is nobody to fight.")
            self._play(scenario)

    def build_widgets(self) -> Widget:
        scenario = self.level.scenario if self.level else None
        seated = scenario is not None and scenario.level.victory != "triggers"
        seats = self._seat_rows(scenario.level) if scenario and seated else Widget()
        buttons = [
            self.button("back", "Back", self.back),
            Widget(grow=True),
            self.button("start", "Start", self.open_level, primary=True, enabled=scenario is not None),
        ]
        return self.page(
            self._title,
            self.browser(seats, BROWSER_HEIGHT - (seats.height + 10 if seats.height else 0)),
            buttons,
        )

    def _seat_rows(self, level: Level) -> Widget:
        assert self.level
        name = self.level.name
        seats = self._seats.get(name, level.players)

        def change(number: int, field: str, value: object) -> None:
            changed = list(seats)
            if value == "human":
                # One person plays, so whoever had this seat takes theirs.
                swap = {"control": seats[number - 1].control}
                changed = [each.model_copy(update=swap) if each.control == value else each for each in seats]
            changed[number - 1] = changed[number - 1].model_copy(update={field: value})
            self._seats[name] = changed
            self.app.devices.play_sound("click", 1, 0)

        teams = {"Solo": None} | {str(team): team for team in range(1, max(len(seats), 2) + 1)}
        height = min(30, MAX_SEATS_HEIGHT / len(seats) - GAP)
        team_width = min(42, 216 / (len(teams) - 1) - 3)
        rows: list[Widget] = [
            HBox(
                [
                    Fill(team_colour(seats, number), width=5, height=height),
                    line(player_name(level, number), 88, bold=True),
                    choice(
                        f"seat{number}",
                        CONTROLS,
                        seat.control,
                        partial(change, number, "control"),
                        56,
                        height,
                    ),
                    Label("Team", 12, theme.MUTED, align="right", width=36),
                    choice(
                        f"team{number}", teams, seat.team, partial(change, number, "team"), team_width, height
                    ),
                ],
                gap=8,
                height=height,
            )
            for number, seat in enumerate(seats, 1)
        ]
        if all(seat.control != "human" for seat in seats):
            rows.append(Label("No seat is yours, so you will watch.", 12, theme.WARNING))
        return VBox(rows, gap=GAP, height=len(seats) * (height + GAP) + NOTE_HEIGHT)

"""A campaign's missions, with the player's progress in them."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from game.content.campaigns.campaign import Campaign, Mission, campaign_names, campaign_path, read_campaign
from game.content.campaigns.carrying import carried_overrides, is_open, next_mission
from game.content.campaigns.progress import DIFFICULTIES, NO_PROGRESS, Difficulty
from game.content.campaigns.progress_file import ProgressFile
from game.content.levels.scenario import Overrides, Scenario
from game.content.problems import ContentError, Problem, counted
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.formatting import clock_text
from game.ui.menus.briefing import SIDE_WIDTH, Briefing
from game.ui.menus.inputs import ScrollList, choice
from game.ui.menus.level_preview import LevelFile, Preview
from game.ui.menus.medals import GOLD, medal
from game.ui.menus.menu import Menu, MessageBox, attempt, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, VBox
from game.ui.widgets.text import plain

LIST_WIDTH, PICTURE_WIDTH, HEIGHT = 330, 380, 491


class CampaignMenu(Menu):
    def __init__(self, app: AppContext, play: Callable[[Scenario], object], name: str | None = None) -> None:
        """Raises `ContentError` if no campaign can be read."""
        super().__init__(app)
        self._play, self._list = play, ScrollList("mission", rows=9, row_height=51)
        self._levels: dict[str, LevelFile] = {}
        self._carried: dict[str, Overrides] = {}
        self._names = campaign_names(app.assets)
        errors: list[Problem] = []
        for each in [name] if name else self._names:
            try:
                self._open(each)
                return
            except ContentError as error:
                errors += error.problems
        raise ContentError(*errors)

    @property
    def _missions(self) -> list[Mission]:
        return [*self.campaign.missions, *self.campaign.challenges]

    @property
    def _mission(self) -> Mission:
        return self._missions[self._list.chosen]

    def show(self) -> None:
        self.app.screens.push(self)
        self._report()

    def show_after(self, level: str, won: bool) -> None:
        """With the debriefing of a mission that was just won, or else at that mission again."""
        self.show()
        if (mission := self.campaign.mission(level)) is None:
            return
        onward = won and mission in self.campaign.missions[:-1]
        self._list.choose(self._missions.index(mission) + onward)
        if won and (mission.debriefing or mission.medals):
            heading = self._level(mission).title, "Debriefing"
            self.app.screens.push(
                Briefing(
                    self.app, self.campaign, heading, mission.debriefing, lambda: self._side(mission, False)
                )
            )

    def reload(self, changed: set[Path]) -> None:
        chosen = self._list.chosen
        self._open(self.name)
        self._list.choose(chosen)

    def on_key(self, key: str) -> None:
        self._list.on_key(key)
        super().on_key(key)

    def close(self) -> None:
        for level in self._levels.values():
            level.release()
        self._levels, self._carried = {}, {}

    def build_widgets(self) -> Widget:
        progress, missions = self.progress, self.campaign.missions
        won = sum(progress.won(each.level) for each in missions)
        medals = [
            it.objective in progress.record(each.level).objectives for each in missions for it in each.medals
        ]
        note = f"{won} of {counted(len(missions), 'mission')}"
        note += f"  ·  {sum(medals)} of {counted(len(medals), 'medal')}" if medals else ""
        levels = {each.title(): each for each in DIFFICULTIES}
        buttons = [
            self.button("back", "Back", self.back),
            *([self.button("other", "Next campaign", self._next_campaign)] if len(self._names) > 1 else []),
            Widget(grow=True),
            choice("difficulty", levels, progress.difficulty, self._choose_difficulty, 84, 38),
            self.button("briefing", "Briefing", self._brief, primary=True, enabled=self._playable()),
        ]
        body = HBox([self._list.widget(self._row, self.act(self._brief), LIST_WIDTH), self._detail()], gap=20)
        return self.page(plain(self.campaign.name, 40), body, buttons, note)

    def _open(self, name: str) -> None:
        self.campaign: Campaign = read_campaign(campaign_path(name, self.app.assets))[0]
        self.close()
        self.name, folder = name, self.app.user_folder
        self._file = ProgressFile(folder, name) if folder else None
        self.progress, self._trouble = self._file.read() if self._file else (NO_PROGRESS, "")
        self._list.resize(len(self._missions))
        self._list.choose(self._missions.index(next_mission(self.campaign, self.progress)))

    def _report(self) -> None:
        if self._trouble:
            self.app.screens.push(MessageBox(self.app, "Campaign progress", self._trouble))

    def _next_campaign(self) -> None:
        """One that can't be read is reported, and the next press goes past it."""
        self._names = [*self._names[1:], self._names[0]]
        if self._names[0] == self.name:
            self._names = [*self._names[1:], self._names[0]]
        self._open(self._names[0])
        self._report()

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self.progress, self._carried = self.progress.model_copy(update={"difficulty": difficulty}), {}
        if file := self._file:
            attempt(
                self.app, lambda: file.change(lambda it: it.model_copy(update={"difficulty": difficulty}))
            )

    def _level(self, mission: Mission) -> LevelFile:
        if mission.level not in self._levels:
            self._levels[mission.level] = LevelFile(mission.level, self.app.assets)
        return self._levels[mission.level]

    def _overrides(self, mission: Mission, plain: Scenario) -> Overrides:
        if mission.level not in self._carried:
            self._carried[mission.level] = carried_overrides(
                plain, self.name, self.campaign, self.progress, mission
            )
        return self._carried[mission.level]

    def _playable(self) -> bool:
        mission = self._mission
        return is_open(self.campaign, self.progress, mission) and self._level(mission).scenario is not None

    def _brief(self) -> None:
        mission, level = self._mission, self._level(self._mission)
        if not self._playable() or level.scenario is None:
            return
        overrides = self._overrides(mission, level.scenario)
        heading = plain(level.title, 40), f"{self._number(mission)}  ·  {overrides.difficulty.title()}"
        self.app.screens.push(
            Briefing(
                self.app,
                self.campaign,
                heading,
                mission.briefing,
                lambda: self._side(mission, True),
                lambda: self._play(level.open(overrides)),
            )
        )

    def _number(self, mission: Mission) -> str:
        missions = self.campaign.missions
        return f"Mission {missions.index(mission) + 1}" if mission in missions else "Challenge"

    def _standing(self, mission: Mission) -> str:
        record, difficulty = self.progress.record(mission.level), self.progress.difficulty
        if mission in self.campaign.challenges:
            best = record.scores.get(difficulty)
            return f"No score on {difficulty}" if best is None else f"Best on {difficulty}: {best:,.0f}"
        if hardest := record.hardest:
            return f"Won on {hardest} in {clock_text(round(record.fastest[hardest] * TICKS_PER_SECOND))}"
        return "Ready" if is_open(self.campaign, self.progress, mission) else "Locked"

    def _row(self, index: int) -> tuple[str, Widget]:
        mission = self._missions[index]
        record, reached = self.progress.record(mission.level), is_open(self.campaign, self.progress, mission)
        title = self._level(mission).title if reached else self._number(mission)
        number = str(index + 1) if mission in self.campaign.missions else "+"
        colour = theme.GOOD if record.fastest else theme.ACCENT if reached else theme.RIM
        words = [
            line(title, 180, 15, theme.TEXT if reached else theme.MUTED, bold=True),
            line(self._standing(mission), 180, 11, theme.MUTED),
        ]
        medals = [medal(each.objective in record.objectives, 14) for each in mission.medals]
        number_label = Label(number, 22, colour, True, "centre", width=34)
        return mission.level, HBox([number_label, VBox(words, gap=0), Widget(grow=True), *medals], gap=4)

    def _detail(self) -> Widget:
        mission, width = self._mission, PICTURE_WIDTH + SIDE_WIDTH + 18
        level = self._level(mission)
        story = Label(self.campaign.description, 14, theme.MUTED, max_lines=3, width=width)
        if not is_open(self.campaign, self.progress, mission):
            shown: Widget = Label(
                "Win the mission before it first.", 16, theme.MUTED, align="centre", grow=True
            )
        elif level.scenario is None:
            shown = Label(
                level.problem, colour=theme.BAD, max_lines=18, width=width, name="problem", grow=True
            )
        else:
            texts = [
                Label(level.title, 22, bold=True, max_lines=2, width=SIDE_WIDTH),
                Label(
                    f"{self._number(mission)}  ·  {self._standing(mission)}",
                    13,
                    theme.ACCENT,
                    name="standing",
                ),
                Label(level.scenario.level.description, 14, max_lines=5, width=SIDE_WIDTH),
                *self._medals(mission),
            ]
            picture = Preview(level, True, [], width=PICTURE_WIDTH, height=410)
            shown = HBox([picture, VBox(texts, gap=8)], gap=18, grow=True)
        return VBox([shown, story], gap=10, width=width, height=HEIGHT)

    def _side(self, mission: Mission, before: bool) -> Widget:
        level = self._level(mission)
        parts = [Preview(level, True, [], width=SIDE_WIDTH, height=200), *self._medals(mission)]
        if not before:
            parts.insert(1, Label(self._standing(mission), 14, theme.GOOD, bold=True))
        if level.scenario:
            kinds, record = level.scenario.rules.kinds, self.progress.record(mission.level)
            units = self._overrides(mission, level.scenario).veterans if before else record.ending.survivors
            counts = Counter(kinds[each.kind].title for each in units if each.kind in kinds)
            if text := ", ".join(
                f"{title} \N{MULTIPLICATION SIGN}{count}" for title, count in counts.items()
            ):
                heading = Label("VETERANS WHO JOIN" if before else "VETERANS", 11, theme.MUTED, bold=True)
                parts += [heading, Label(text, 13, max_lines=3, width=SIDE_WIDTH, name="veterans")]
        return VBox(parts, gap=8, width=SIDE_WIDTH)

    def _medals(self, mission: Mission) -> list[Widget]:
        rows: list[Widget] = []
        for each in mission.medals:
            earned, width = each.objective in self.progress.record(mission.level).objectives, SIDE_WIDTH - 34
            words = [
                line(each.name, width, 14, GOLD if earned else theme.TEXT, bold=True),
                Label(each.text, 12, theme.MUTED, max_lines=2 if len(mission.medals) < 4 else 1, width=width),
            ]
            rows.append(HBox([medal(earned, 22), VBox(words, gap=0)], gap=12))
        return rows

"""Over a match that the editor started: its variables, and what each trigger has done or waits for."""

import math

from game.sim.missions.messages import in_words
from game.sim.missions.progress import MissionProgress, TriggerProgress, progress_of
from game.sim.state.world import World
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button, Label
from game.ui.widgets.layout import HBox, Overlay, VBox
from game.ui.widgets.text import plain

WIDTH = 290
TRIGGERS_A_PAGE = 6
VARIABLES_A_PAGE = 8
REFRESH_TICKS = 5


class TrialPanel:
    """Triggers that are watching come first."""

    def __init__(self) -> None:
        self._open, self._page = True, 0
        self._seen: object = None
        self._progress = MissionProgress({}, [])

    def build(self, world: World) -> Widget | None:
        level = world.scenario.level
        if not (level.triggers or level.variables):
            return None
        pages = max(
            math.ceil(len(level.triggers) / TRIGGERS_A_PAGE),
            math.ceil(len(level.variables) / VARIABLES_A_PAGE),
        )
        self._page %= pages
        heading: list[Widget] = [Label("TRIGGERS", 12, theme.ACCENT, bold=True, grow=True)]
        if self._open and pages > 1:
            turn = f"{self._page + 1} of {pages}"
            heading.append(Button(turn, self._turn, size=11, name="trial.next", width=64, height=22))
        fold = "Hide" if self._open else "Show"
        heading.append(Button(fold, self._fold, size=11, name="trial.fold", width=52, height=22))
        rows = [HBox(heading, width=WIDTH if self._open else 130), *(self._rows(world) if self._open else ())]
        panel = VBox(rows, padding=8, gap=3, background=theme.PANEL, name="trial")
        return Overlay([panel], padding=8, anchor=(1, 0.72))

    def _rows(self, world: World) -> list[Widget]:
        now = world, world.tick // REFRESH_TICKS, bool(world.clock.over[0])
        if now != self._seen:
            self._seen, self._progress = now, progress_of(world)
        variables = list(self._progress.variables.items())
        start = self._page % max(math.ceil(len(variables) / VARIABLES_A_PAGE), 1) * VARIABLES_A_PAGE
        values = ",  ".join(f"{name} = {in_words(it)}" for name, it in variables[start:][:VARIABLES_A_PAGE])
        rows: list[Widget] = []
        if values:
            rows.append(
                Label(plain(values), 12, theme.WARNING, max_lines=4, width=WIDTH, name="trial.variables")
            )
        triggers = sorted(self._progress.triggers, key=lambda it: (not it.watching, it.fired_at is not None))
        return rows + [_row(each) for each in triggers[self._page * TRIGGERS_A_PAGE :][:TRIGGERS_A_PAGE]]

    def _turn(self) -> None:
        self._page += 1

    def _fold(self) -> None:
        self._open = not self._open


def _row(trigger: TriggerProgress) -> Widget:
    colour = theme.TEXT if trigger.watching else theme.MUTED if trigger.fired_at is None else theme.GOOD
    title = " ".join(filter(None, (f"{trigger.index + 1}.", trigger.name and f"{trigger.name}:")))
    text = plain(f"{title} {trigger.text}")
    return Label(text, 12, colour, max_lines=3, width=WIDTH, name=f"trial.{trigger.index}")

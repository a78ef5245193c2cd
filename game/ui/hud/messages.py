"""Widgets for the text over the world: notices, objectives and hints. Clicks go through them."""

from collections.abc import Callable, Sequence

from game.sim.missions.objectives import Objective
from game.ui.feedback.hints import Hint
from game.ui.feedback.notices import Notice
from game.ui.hud.icons import IconCache
from game.ui.hud.widgets import IconButton
from game.ui.input.bindings import Bindings
from game.ui.input.prompts import with_controls
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label, Picture
from game.ui.widgets.layout import HBox, VBox
from game.ui.widgets.text import text_width

SIDE_WIDTH = 270
MESSAGE_WIDTH = 420
MAX_OPEN_OBJECTIVES, MAX_FINISHED_OBJECTIVES = 6, 2
STATUS = {"open": ("ring", theme.WARNING), "done": ("tick", theme.GOOD), "failed": ("cancel", theme.BAD)}


def notice_list(notices: Sequence[Notice], size: float, widest: float, scale: float, anchor: float) -> Widget:
    """Each in a box of its own width. `anchor` is 0 to line them up on the left, or 0.5 to centre them."""
    boxes = []
    for notice in notices:
        width = min(text_width(notice.text, round(size * scale), False) / scale + 1, widest)
        colour = theme.faded(notice.colour, notice.opacity)
        label = Label(notice.text, size, colour, width=width, max_lines=12)
        box = HBox([label], padding=size / 2, background=theme.faded(theme.PANEL, notice.opacity))
        boxes.append(HBox([Widget(grow=anchor > 0), box, Widget(grow=True)], gap=0))
    return VBox(boxes, gap=4)


def objective_list(objectives: Sequence[Objective], bindings: Bindings, icons: IconCache) -> Widget:
    """Those that are finished come in the order in which they were, and only the latest show."""
    finished = [each for each in objectives if each.status != "open"][-MAX_FINISHED_OBJECTIVES:]
    rows: list[Widget] = [Label("OBJECTIVES", 11, theme.ACCENT, bold=True)]
    remaining = sorted((each for each in objectives if each.status == "open"), key=lambda it: it.optional)
    for objective in finished + remaining[:MAX_OPEN_OBJECTIVES]:
        symbol, tint = STATUS[objective.status]
        colour = theme.TEXT if objective.status == "open" else theme.MUTED
        tint = theme.ACCENT if objective.optional and objective.status == "open" else tint
        words = "Optional: " * objective.optional + with_controls(objective.text, bindings)
        text = Label(words, 13, colour, width=SIDE_WIDTH - 22, max_lines=4)
        rows.append(HBox([Picture(icons.symbol(symbol, 16), tint, width=16, height=16), text]))
    return VBox(rows, padding=10, background=theme.PANEL, gap=5)


def hint_note(hint: Hint, icons: IconCache, dismiss: Callable[[], None]) -> Widget:
    tip = VBox([Label("No more hints in this match", 12)], padding=6, background=theme.SOLID)
    close = IconButton(
        icons.symbol("cancel", 12),
        12,
        lambda _: dismiss(),
        name="hint.close",
        width=20,
        height=20,
        tooltip=tip,
    )
    heading = HBox([Label(hint.title, 14, theme.WARNING, bold=True, grow=True), close])
    text = Label(hint.text, 13, width=SIDE_WIDTH, max_lines=8)
    return VBox([heading, text], padding=10, background=theme.PANEL, gap=4)

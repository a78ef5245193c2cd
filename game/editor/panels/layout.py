"""Arranges the panels around the map, and fills the bars, the list of problems and any dialog."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from game.content.problems import Problem
from game.editor.context import PAGES, EditorContext
from game.editor.document.backup import BackgroundBackup
from game.editor.document.checker import BackgroundChecker
from game.editor.kind_icons import KindIcons
from game.editor.panels import inputs, lists
from game.editor.panels.dialogs import EditorDialog
from game.editor.panels.file_actions import FileActions
from game.editor.panels.form import FIXED, Form
from game.editor.panels.inspector import inspector
from game.editor.panels.level_tabs import generator_tab, map_tab, players_tab
from game.editor.panels.rules_page import rule_form, rule_lists
from game.editor.panels.tool_panel import tool_panel
from game.editor.panels.trigger_page import trigger_form, trigger_lists
from game.editor.scene import severity_colour
from game.editor.tools import actions
from game.geometry.arrays import Size
from game.render.canvas import Rect
from game.render.passes.picking import Hit
from game.ui.widgets import theme

TOP, BOTTOM, LEFT, RIGHT, FORM, PAGE_BAR = 40, 31, 264, 264, 372, 36
PROBLEMS_SHARE = {"map": 0.24, "triggers": 0.18, "rules": 0.18}
MAX_LISTED = 100
SHOWN_PARTS = ("entities", "players", "victory")
"""Problems elsewhere name their field."""
BAR = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
BAR_BUTTONS = {
    "open": f"{icons.ICON_FA_FOLDER_OPEN}  Open",
    "save": f"{icons.ICON_FA_FLOPPY_DISK}  Save",
    "save_as": "Save as",
    "revert": "Revert",
    "undo": f"{icons.ICON_FA_ROTATE_LEFT}  Undo",
    "redo": f"{icons.ICON_FA_ROTATE_RIGHT}  Redo",
}
END_BUTTONS = {"play": f"{icons.ICON_FA_PLAY}  Play", "help": "Keys", "leave": "Close"}


def map_area(size: Size, scale: float, page: str) -> Rect:
    """The part of the window that the panels leave."""
    top, bottom, left, right = (
        round(each * scale) for each in (TOP, BOTTOM, LEFT, RIGHT if page == "map" else FORM)
    )
    return Rect(left, bottom, size[0] - left - right, size[1] - top - bottom)


@dataclass(eq=False)
class PanelLayout:
    """Lays out every panel, once a frame."""

    context: EditorContext
    file_actions: FileActions
    checker: BackgroundChecker
    backup: BackgroundBackup
    commands: Mapping[str, Callable[[], object]]

    def build(self, form: Form, size: Size, kind_icons: KindIcons, cursor: Hit, hint: str) -> None:
        context, dialog, page = self.context, self.file_actions.dialog, self.context.options.page
        area, bars = map_area(size, form.scale, page), map_area(size, form.scale, "map")
        own = [each for each in self.checker.problems if each.file.endswith(context.document.path.name)]
        right, lower = size[0] - area.right, round(area.height * PROBLEMS_SHARE[page])
        inert = imgui.WindowFlags_.no_inputs if dialog else 0
        with form.panel("top", Rect(0, area.top, size[0], size[1] - area.top), inert | BAR):
            self._top_bar(form, bars)
        bar = round(PAGE_BAR * form.scale)
        with form.panel("pages", Rect(0, area.top - bar, area.x, bar), inert | BAR):
            self._pages(form)
        left, main = {
            "map": (partial(tool_panel, form, context, kind_icons), partial(self._tabs, form)),
            "triggers": (
                partial(trigger_lists, form, context, own),
                partial(trigger_form, form, context, own),
            ),
            "rules": (partial(rule_lists, form, context, own), partial(rule_form, form, context, own)),
        }[page]
        with form.panel(f"left {page}", Rect(0, area.y, area.x, area.height - bar), inert):
            left()
        # Each trigger and each table has a window, and so is scrolled by itself.
        chosen = {"triggers": context.options.trigger, "rules": context.options.table}.get(page)
        with form.panel(
            f"right {chosen}", Rect(area.right, area.y + lower, right, area.height - lower), inert
        ):
            main()
        with form.panel("problems", Rect(area.right, area.y, right, lower), inert):
            self._problems(form)
        with form.panel("status", Rect(0, 0, size[0], area.y), inert | BAR):
            self._status_bar(form, bars, cursor, hint)
        if dialog:
            form.controls.clear()
            self._dialog(form, dialog, size)

    def _top_bar(self, form: Form, area: Rect) -> None:
        document = self.context.document
        steps = {"undo": document.history.done, "redo": document.history.undone}
        for name, label in BAR_BUTTONS.items():
            usable = steps.get(name, name != "revert" or document.unsaved)
            step = f"{steps[name][-1].label}  " if steps.get(name) else ""
            form.button(name, label, self.commands[name] if usable else None, step + self.context.keys(name))
            imgui.same_line(0, (18 if name in ("revert", "redo") else 5) * form.scale)
        form.note(document.path.name[-40:], theme.TEXT, wrap=False)
        imgui.same_line(0, 10 * form.scale)
        if document.has_conflict:
            form.note("changed on disk too: Save will ask", theme.BAD, wrap=False)
        else:
            state = "unsaved edits" if document.unsaved else "saved" if document.disk else "new"
            form.note(state, theme.WARNING if document.unsaved else theme.MUTED, wrap=False)
        imgui.same_line(area.right + 10 * form.scale)
        for name, label in END_BUTTONS.items():
            size = ((118 if name == "play" else 58) * form.scale, 0)
            label = self.context.with_key(label, name) if name == "play" else label
            form.button(
                name, label, self.commands[name], self.context.keys(name), size, chosen=name == "play"
            )
            imgui.same_line()

    def _pages(self, form: Form) -> None:
        options = self.context.options
        for name, _, width in form.cells(dict.fromkeys(PAGES), len(PAGES)):
            choose, tip = partial(setattr, options, "page", name), self.context.keys("next_page")
            form.button(
                f"page.{name}", name.capitalize(), choose, tip, (width, 0), chosen=options.page == name
            )

    def _tabs(self, form: Form) -> None:
        context = self.context
        tabs = {
            "inspect": partial(inspector, form, context),
            "map": partial(map_tab, form, context, self.file_actions.import_heightmap),
            "players": partial(players_tab, form, context),
            "generate": partial(generator_tab, form, context),
        }
        for name, _, width in form.cells(tabs, len(tabs)):
            choose, chosen = partial(setattr, context.options, "tab", name), context.options.tab == name
            form.button(f"tab.{name}", "", choose, size=(width, 28 * form.scale), chosen=chosen)
            form.caption(name.capitalize(), 0.5, 13)
        imgui.spacing()
        tabs[context.options.tab]()

    def _problems(self, form: Form) -> None:
        checker = self.checker
        problems = sorted(self.backup.problems + checker.problems, key=lambda problem: problem.severity)
        count = f" ({len(problems):,})" if problems else ""
        form.heading(f"Problems{count}{'  ...' if checker.busy else ''}")
        if not problems and not checker.busy:
            form.note(f"{icons.ICON_FA_CIRCLE_CHECK}  None. The level is ready to play.", theme.GOOD)
        for index, problem in enumerate(problems[:MAX_LISTED]):
            text = f"{problem.cause[:1].upper()}{problem.cause[1:]} {problem.fix}"
            place = "" if problem.field.startswith(SHOWN_PARTS) else _place_of(problem)
            go = partial(actions.go_to_problem, self.context, problem, checker.rows)
            lists.entry(form, f"problem.{index}", (place + text)[:400], go, severity_colour(problem))
        if len(problems) > MAX_LISTED:
            form.note(f"And {len(problems) - MAX_LISTED:,} more.")

    def _status_bar(self, form: Form, area: Rect, cursor: Hit, hint: str) -> None:
        context = self.context
        if context.message_seconds > 0:
            form.note(context.message[:130], theme.BAD if context.message_is_bad else theme.TEXT, wrap=False)
        else:
            form.note(hint, theme.ACCENT if context.pick else theme.MUTED, wrap=False)
        imgui.same_line(area.right + 10 * form.scale)
        if cursor.ground:
            form.note("East {:.1f}   North {:.1f}   Height {:.2f}".format(*cursor.ground), wrap=False)
        else:
            form.note(
                "{} x {} cells, {:,} entities".format(*context.draft.size, len(context.entity_index.rows)),
                wrap=False,
            )

    def _dialog(self, form: Form, dialog: EditorDialog, size: Size) -> None:
        scale, file_actions = form.scale, self.file_actions
        imgui.set_next_window_pos((size[0] / 2, size[1] * 0.45), pivot=(0.5, 0.5))
        imgui.set_next_window_size((520 * scale, 0))
        imgui.push_style_var(imgui.StyleVar_.window_padding, (20 * scale, 14 * scale))
        imgui.push_style_var(imgui.StyleVar_.window_rounding, theme.CORNER * scale)
        imgui.begin(f"dialog {dialog.title}", flags=FIXED)
        imgui.pop_style_var(2)
        form.heading(dialog.title)
        if dialog.text:
            form.note(dialog.text, theme.TEXT)
        if dialog.typed is not None:
            self._field(form, dialog, dialog.typed)
        if dialog.error:
            form.note(dialog.error, theme.BAD)
        imgui.spacing()
        for label, _, width in form.cells(dict.fromkeys(filter(None, (*dialog.answers, dialog.cancel))), 3):
            name, chosen = (
                f"dialog.{label.lower().replace(' ', '_')}",
                label == next(iter(dialog.answers), None),
            )
            form.button(
                name, label, partial(file_actions.answer, label), size=(width, 30 * scale), chosen=chosen
            )
        imgui.end()

    def _field(self, form: Form, dialog: EditorDialog, typed: str) -> None:
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        if (text := inputs.text(form, "dialog.text", "", typed, max_length=None)) is not None:
            dialog.type(text)
        if dialog.suggest:
            imgui.begin_child("suggestions", (0, 200 * form.scale), imgui.ChildFlags_.borders)
            for label, text in dialog.suggestions.items():
                lists.entry(form, f"dialog.choice.{label}", label, partial(dialog.type, text))
            imgui.end_child()


def _place_of(problem: Problem) -> str:
    """The editor counts triggers, conditions and actions from 1."""
    if not problem.field.startswith("triggers["):
        return f"{problem.field}: " * bool(problem.field)
    nouns = {"triggers": "Trigger", "when": "condition", "do": "action"}
    counted = re.sub(
        r"(\w+)\[(\d+)\]", lambda it: f"{nouns.get(it[1], it[1])} {int(it[2]) + 1}", problem.field
    )
    return f"{counted.replace('.', ', ')}: "

"""The Triggers page: the lists of triggers, variables and regions, and the chosen trigger's form."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from game.content.files.documents import fold_name
from game.content.levels.expressions import MAX_VALUE
from game.content.levels.triggers import Trigger
from game.content.problems import Problem
from game.editor.context import EditorContext
from game.editor.document.draft import Draft
from game.editor.document.field_types import fields_of
from game.editor.document.references import with_region_name, with_variable_name
from game.editor.document.trees import Table
from game.editor.panels import inputs, lists
from game.editor.panels.form import Form
from game.editor.panels.schema_form import SchemaForm, field_name
from game.editor.scene import severity_colour
from game.editor.tools import actions, copying, mission_actions
from game.ui.widgets import theme

LIST_SHARE = 0.5


def trigger_lists(form: Form, context: EditorContext, problems: Sequence[Problem]) -> None:
    triggers, chosen = context.draft.triggers, context.options.trigger
    form.heading("Triggers")
    form.button("triggers.add", "+ Add a trigger", partial(mission_actions.add_trigger, context))
    buttons = {
        "up": (icons.ICON_FA_ARROW_UP, chosen > 0 and partial(mission_actions.move_trigger, context, -1)),
        "down": (
            icons.ICON_FA_ARROW_DOWN,
            chosen + 1 < len(triggers) and partial(mission_actions.move_trigger, context, 1),
        ),
        "duplicate": (icons.ICON_FA_CLONE, bool(triggers) and partial(copying.duplicate, context)),
        "delete": (icons.ICON_FA_TRASH, bool(triggers) and partial(actions.delete, context)),
    }
    for place, (name, (icon, action)) in enumerate(buttons.items(), 1):
        tip = context.with_key(name.capitalize(), name)
        form.icon(f"triggers.{name}", icon, action or None, tip, from_end=len(buttons) - place)
    faulty = {each.field.partition(".")[0]: severity_colour(each) for each in problems[::-1]}
    with lists.rows(form, "triggers", len(triggers), imgui.get_window_height() * LIST_SHARE) as visible:
        for index in visible(chosen):
            title = f"{index + 1}. {triggers[index].get('name', '')}"
            choose = partial(mission_actions.choose_trigger, context, index, look=True)
            colour = faulty.get(f"triggers[{index}]", theme.TEXT)
            lists.row(
                form, f"trigger.{index}", title, summary(triggers[index]), choose, index == chosen, colour
            )
    _variables(form, context, problems)
    _regions(form, context)


def trigger_form(form: Form, context: EditorContext, problems: Sequence[Problem]) -> None:
    if (trigger := context.trigger) is None:
        form.note("A trigger waits for an event or for conditions, and then acts. Add one on the left.")
        return
    root = ("triggers", context.options.trigger)
    SchemaForm(form, context, problems, root, trigger).build(Trigger, ("name", "on", "when", "do"))


def summary(trigger: Table) -> str:
    """Such as "entered gate: message, spawn"."""

    def leading(key: str) -> list[tuple[str, Any]]:
        kind, parts = fields_of(Trigger)[key].type.item, trigger.get(key)
        assert kind
        tables = [each for each in parts if kind.fits(each)] if isinstance(parts, list) else []
        return [(kind.leading_key(each), each[kind.leading_key(each)]) for each in tables]

    event = trigger.get("on")
    causes = [f"after {trigger['after']}"] if "after" in trigger else []
    causes += [f"on {event.get('event', '')}"] if isinstance(event, dict) else []
    causes += [f"{key} {value}" for key, value in leading("when")]
    return f"{', '.join(causes) or 'at the start'}: {', '.join(key for key, _ in leading('do')) or 'nothing'}"


def _variables(form: Form, context: EditorContext, problems: Sequence[Problem]) -> None:
    form.heading("Variables")
    for index, (name, value) in enumerate(context.draft.variables.items()):
        path, control = ("variables", name), f"variable.{index}"
        form.reserve(4)
        if (typed := inputs.text(form, f"{control}.name", "", name)) is not None:
            context.rename(partial(_renamed_variable, index, typed))
        imgui.same_line()
        form.reserve(1)
        new: float | None
        if isinstance(value, bool):
            new = inputs.switch(form, f"{control}.value", "", value)
        else:
            start = value if isinstance(value, int | float) and abs(value) <= MAX_VALUE else 0
            new = inputs.number(form, f"{control}.value", "", start, (-MAX_VALUE, MAX_VALUE), "%.7g", 0.1)
        if new is not None:
            context.preview("Change variable", context.draft.with_value(path, new))
        remove = partial(mission_actions.remove_variable, context, name)
        form.icon(f"{control}.remove", icons.ICON_FA_XMARK, remove, "Delete", from_end=0)
        for problem in problems:
            if fold_name(problem.field) == field_name(path):
                form.problem(control, f"{problem.cause} {problem.fix}", severity_colour(problem))
    starts = {"number": ("+ Number", 0), "switch": ("+ True or false", False)}
    for name, (label, start), width in form.cells(starts, 2):
        add = partial(mission_actions.add_variable, context, start)
        form.button(f"variables.add_{name}", label, add, size=(width, 0))


def _renamed_variable(index: int, name: str, draft: Draft) -> Draft:
    return with_variable_name(draft, list(draft.variables)[index], name.strip())


def _regions(form: Form, context: EditorContext) -> None:
    if any(context.draft.regions):
        form.heading("Regions")
    # Of hundreds, those out of sight are left blank, unless one may be in use.
    row, in_use = imgui.ImVec2(1, imgui.get_frame_height()), context.reveal or imgui.is_any_item_active()
    for index, region in enumerate(context.draft.regions):
        if region and not (in_use or imgui.is_rect_visible(row)):
            imgui.dummy(row)
        elif region:
            form.reserve(1)
            if (typed := inputs.text(form, f"regions.{index}.name", "", region.name)) is not None:
                context.rename(partial(with_region_name, index=index, name=typed))
            go = partial(actions.go_to, context, region.at)
            form.icon(f"regions.{index}.go", icons.ICON_FA_LOCATION_DOT, go, "Go there")

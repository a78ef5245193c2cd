"""The edits of triggers, variables and the level's own rules that a button makes in one step."""

from dataclasses import replace

from game.content.files.documents import fold_name
from game.content.rules.ruleset import SECTIONS
from game.editor.context import EditorContext
from game.editor.document.clipboard import with_table_copy, within_limit
from game.editor.document.field_types import blank_table
from game.editor.document.references import RULE_SORTS, names_in
from game.editor.document.trees import free_name, swapped
from game.editor.links import places_of


def choose_trigger(context: EditorContext, index: int, look: bool = False) -> None:
    """With `look`, the view goes to its places if none of them is in the middle of it."""
    context.options.page, context.options.trigger = "triggers", index
    context.reveal.add(f"trigger.{index}")
    stops = places_of(context.draft)[index] if look and context.trigger is not None else []
    if stops:
        lens = context.camera.lens
        pixels, depths = lens.project(context.on_ground([each.point for each in stops]))
        if not ((abs(pixels / lens.size - 0.5) < (0.2, 0.45)).all(axis=1) & (depths > 0)).any():
            context.camera.look(target=stops[0].point)


def add_trigger(context: EditorContext) -> None:
    """After the chosen one."""
    triggers = context.draft.triggers
    index = min(context.options.trigger + 1, len(triggers))
    name = free_name(f"trigger_{len(triggers) + 1}", names_in(context.draft, "trigger"))
    more = within_limit("triggers", [*triggers[:index], {"name": name}, *triggers[index:]])
    context.edit("Add trigger", replace(context.draft, triggers=more))
    choose_trigger(context, index)


def move_trigger(context: EditorContext, step: int) -> None:
    index = context.options.trigger
    context.edit(
        "Move trigger", replace(context.draft, triggers=swapped(context.draft.triggers, index, index + step))
    )
    choose_trigger(context, index + step)


def add_variable(context: EditorContext, start: float) -> None:
    variables = context.draft.variables
    name = free_name("flag" if isinstance(start, bool) else "number", names_in(context.draft, "variable"))
    context.edit(
        "Add variable", replace(context.draft, variables=within_limit("variables", variables | {name: start}))
    )


def remove_variable(context: EditorContext, name: str) -> None:
    context.edit("Delete variable", context.draft.with_value(("variables", name), None))


def add_table(context: EditorContext, section: str, like: str | None, new: bool) -> None:
    """A new table, or else one that changes `like`. A new kind is based on it; the rest are copies."""
    draft, rules = context.draft, context.document.rules
    if like is None:
        table = blank_table(SECTIONS[section])
    elif not new:
        table = {}
    elif section == "kinds":
        table = {"based_on": like}
    else:
        table = getattr(rules, section)[like].model_dump(exclude_unset=True, exclude={"title", "default"})
    if new:
        draft = with_table_copy(draft, section, like or f"new_{RULE_SORTS[section]}", table, rules)
    else:
        draft = draft.with_value((section,), within_limit(section, getattr(draft, section) | {like: table}))
    context.edit(f"Add {RULE_SORTS[section]}", draft)
    context.options.table = section, len(getattr(draft, section)) - 1


def place_kind(context: EditorContext, name: str) -> None:
    options = context.options
    options.page, options.tool, options.placed_kind = "map", "place", fold_name(name)

"""The Rules page: the lists of the level's own kinds, abilities and the like, and the chosen one's form."""

from collections.abc import Sequence
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from game.content.files.documents import fold_name
from game.content.problems import Problem
from game.content.rules.inheritance import TableDefinition
from game.content.rules.ruleset import SECTIONS
from game.editor.context import EditorContext
from game.editor.document.draft import Draft
from game.editor.document.references import RULE_SORTS, with_table_name
from game.editor.document.trees import Table
from game.editor.panels import inputs, lists
from game.editor.panels.form import Form
from game.editor.panels.schema_form import SchemaForm
from game.editor.scene import severity_colour
from game.editor.tools import actions, copying, mission_actions
from game.ui.widgets import theme

BLANK = "(blank)"
SECTION_ORDER = ("kinds", "abilities", "statuses", "upgrades", "factions")


def rule_lists(form: Form, context: EditorContext, problems: Sequence[Problem]) -> None:
    faulty = {
        tuple(fold_name(each.field).replace("[", ".").split(".")[:2]): severity_colour(each)
        for each in problems[::-1]
    }
    for section in SECTION_ORDER:
        form.heading(section)
        own = getattr(context.draft, section)
        for index, name in enumerate(own):
            choose = partial(setattr, context.options, "table", (section, index))
            colour = faulty.get((section, fold_name(name)), theme.TEXT)
            lists.row(form, f"{section}.{index}", name, "", choose, context.table == (section, name), colour)
        known = sorted(getattr(context.document.rules, section))
        ways = {
            "new": ("+ New, like...", known if section == "kinds" else [BLANK, *known]),
            "change": ("Change...", sorted(set(known) - set(map(fold_name, own)))),
        }
        for way, (label, names), width in form.cells(ways, 2):
            form.narrow(width)
            if base := inputs.menu(
                form, f"{section}.{way}", label, partial(dict, zip(names, names, strict=True))
            ):
                like = None if base == BLANK else base
                form.actions.append(partial(mission_actions.add_table, context, section, like, way == "new"))


def rule_form(form: Form, context: EditorContext, problems: Sequence[Problem]) -> None:
    if context.table is None:
        form.note("A level may have kinds, abilities and the like of its own, and change the game's.")
        form.note("Add one on the left.")
        return
    section, name = context.table
    rules, index = context.document.rules, context.options.table[1]
    is_stock = any(fold_name(name) in getattr(it.rules, section) for it in rules.layers if not it.in_level)

    def renamed(typed: str, draft: Draft) -> Draft:
        return with_table_name(draft, rules, section, list(getattr(draft, section))[index], typed.strip())

    form.label("table", RULE_SORTS[section].capitalize(), "The name by which triggers and the rules know it.")
    form.reserve(3)
    if is_stock:
        form.note(f"{name}, as changed here", theme.TEXT, wrap=False)
    elif (typed := inputs.text(form, f"{section}.{index}.name", "", name)) is not None:
        context.rename(partial(renamed, typed))
    known = section == "kinds" and fold_name(name) in rules.kinds
    place = partial(mission_actions.place_kind, context, fold_name(name)) if known else None
    form.icon("table.place", icons.ICON_FA_LOCATION_DOT, place, "Place it on the map", from_end=2)
    form.icon(
        "table.duplicate", icons.ICON_FA_CLONE, partial(copying.duplicate, context), "Duplicate", from_end=1
    )
    form.icon("table.delete", icons.ICON_FA_TRASH, partial(actions.delete, context), "Delete", from_end=0)
    if context.table == (section, name):
        form.separator()
        shown = _with_inherited(context, section, name)
        SchemaForm(form, context, problems, (section, name), shown).build(SECTIONS[section])


def _with_inherited(context: EditorContext, section: str, name: str) -> Table:
    """The rules know a table by the name that it had before the typing began."""
    own: Table = context.draft.value_at((section, name))
    settled = list(getattr(context.document.history.committed, section))[context.options.table[1] :][:1]
    whole = context.document.rules.definitions[section].get(fold_name((settled or [name])[0]))
    if whole is None:
        return own
    inherited = {key: value for key, value in whole.fields.items() if key != "title"}
    return TableDefinition(inherited).changed_by(TableDefinition(own)).fields

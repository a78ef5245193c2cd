"""Copy, cut, paste and duplicate, of whatever is chosen on the page that is open."""

from collections.abc import Callable

import numpy as np

from game.content.files.documents import fold_name
from game.content.problems import UserError
from game.content.rules.merging import is_whole
from game.editor.context import EditorContext
from game.editor.document import clipboard
from game.editor.document.clipboard import Clipping
from game.editor.document.draft import START, shifted
from game.editor.document.entity_edits import added, with_images
from game.editor.document.references import RULE_SORTS
from game.editor.document.trees import spelling
from game.editor.tools import actions
from game.editor.tools.mission_actions import choose_trigger
from game.geometry.arrays import Array, Point


def copy(context: EditorContext, write: Callable[[str], None]) -> None:
    if text := _chosen_as_text(context):
        write(text)
    context.show_message("Copied." if text else "Nothing is selected.")


def cut(context: EditorContext, write: Callable[[str], None]) -> None:
    """Start places can't be pasted, and so they stay."""
    copy(context, write)
    if context.options.page == "map" and len(rows := context.selection):
        context.select(rows[context.draft.entities["kind"][rows] != START])
    actions.delete(context)


def paste(context: EditorContext, text: str, at: Point) -> None:
    """Entities and regions go around `at`."""
    try:
        clip, lead = Clipping.read(text)
    except clipboard.NothingToPasteError as error:
        context.show_message(str(error), bad=True)
        return
    before, options, rules = context.draft, context.options, context.document.rules
    draft = clipboard.with_tables(before, clip)
    if clip.triggers:
        index = min(options.trigger + 1, len(draft.triggers))
        context.edit("Paste", clipboard.with_triggers(draft, clip, index))
        choose_trigger(context, index)
    elif clip.entities or clip.regions:
        context.edit("Paste", clipboard.with_places(draft, clip, np.array(at[:2]), context.symmetry, rules))
        options.page, options.tool = "map", "select" if clip.entities else "region"
        if clip.entities:
            context.select(len(before.entities) + np.arange(len(clip.entities)))
            context.show_message(f"Pasted {len(clip.entities):,}.")
        else:
            context.select_region(len(before.regions))
    elif lead in RULE_SORTS:
        name, table = next(iter(getattr(clip, lead).items()))
        index = len(getattr(before, lead))
        if spelling(getattr(before, lead), name) is not None:
            if lead == "kinds" and not is_whole(lead, table):
                table = {"based_on": fold_name(name), **table}
            elif not is_whole(lead, table) and (known := rules.definitions[lead].get(fold_name(name))):
                table = known.fields | table
            draft = clipboard.with_table_copy(draft, lead, name, table, rules)
            index = len(getattr(draft, lead)) - 1
        context.edit("Paste", draft)
        options.page, options.table = "rules", (lead, index)
    else:
        context.edit("Paste", draft)


def duplicate(context: EditorContext) -> None:
    """On the map, the copies stand just east of the selection or, by the map's edge, west."""
    if context.options.page != "map" or context.region:
        if text := _chosen_as_text(context):
            region = context.region
            paste(context, text, np.add(region.at, (region.size[0], 0)) if region else (0, 0))
        return
    if not len(context.selection):
        return
    draft, entity_index, rows = context.draft, context.entity_index, context.selection
    x, extents = entity_index.points[rows, 0], entity_index.extents[rows]
    west, east = (x - extents).min(), (x + extents).max()
    width = np.ceil(east - west)
    copies = shifted(_leaders(context), np.array([width if east + width <= draft.size[0] else -width, 0]))
    copies["name"] = None
    context.edit("Duplicate", added(draft, with_images(copies, draft, context.symmetry, entity_index.rules)))
    context.select(len(draft.entities) + np.arange(len(copies)))
    context.options.tool = "select"


def _leaders(context: EditorContext) -> Array:
    leaders = context.group().leaders
    if (leaders["kind"] == START).all():
        raise UserError("A player has only one start place. Add a player, and place theirs.")
    return np.asarray(leaders[leaders["kind"] != START])


def _chosen_as_text(context: EditorContext) -> str:
    draft, page = context.draft, context.options.page
    if page == "triggers":
        return "" if context.trigger is None else clipboard.copied_trigger(draft, context.trigger)
    if page == "rules":
        return clipboard.copied_table(draft, *context.table) if context.table else ""
    if context.region:
        return clipboard.copied_region(draft, context.region)
    return clipboard.copied_entities(draft, _leaders(context)) if len(context.selection) else ""

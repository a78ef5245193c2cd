"""The Inspect tab: the fields of the selected entities or region."""

from collections import Counter
from functools import partial

import numpy as np

from game.content.files.documents import fold_name
from game.content.levels.level import MAX_CELLS
from game.editor.context import EditorContext
from game.editor.document.draft import START
from game.editor.document.entity_edits import with_start_owner
from game.editor.document.map_edits import with_region
from game.editor.panels.form import Form
from game.editor.tools import actions

MAX_AMOUNT = 1e6


def inspector(form: Form, context: EditorContext) -> None:
    if context.region:
        _region(form, context)
    elif len(context.selection):
        _entities(form, context)
    else:
        form.note("Nothing is selected. Choose Select, then click an entity or drag a box.")
        _region_list(form, context)
        return
    buttons = {"duplicate": actions.duplicate, "delete": actions.delete}
    for name, action, width in form.cells(buttons, 2):
        usable = name == "delete" or not context.region
        form.button(
            name,
            name.capitalize(),
            partial(action, context) if usable else None,
            context.keys(name),
            (width, 0),
        )


def _entities(form: Form, context: EditorContext) -> None:
    rules, rows = context.document.rules, context.selection
    chosen = context.draft.entities.take(rows[:1])[0]

    def common(column: str) -> object:
        return chosen[column] if (context.draft.entities[column][rows] == chosen[column]).all() else None

    def give(column: str, value: object) -> None:
        if value is not None:
            context.preview(f"Change {column}", context.group().given(column, value))

    if len(rows) > 1:
        counts = Counter(context.draft.entities["kind"][rows].tolist()).most_common()
        form.note(", ".join(f"{count:,} {name}" for name, count in counts))
    owners: dict[object, str] = {
        number: f"Player {number}" for number in range(1, len(context.draft.players) + 1)
    }
    if not (starts := common("kind") == START):
        titles: dict[object, str] = {name: kind.title for name, kind in rules.kinds.items()}
        give("kind", form.choice("entity.kind", "Kind", common("kind"), titles))
        give("player", form.choice("entity.player", "Owner", common("player"), {0: "Neutral", **owners}))
    elif len(rows) == 1:
        form.note("A start place. The player's faction decides what stands here.")
        if isinstance(owner := form.choice("entity.player", "Owner", chosen["player"], owners), int):
            context.preview("Change player", with_start_owner(context.draft, rows[0], owner))
    if len(rows) == 1:
        for axis, (name, label) in enumerate((("x", "East"), ("y", "North"))):
            limits = (0, context.draft.size[axis])
            if (
                metres := form.number(f"entity.{name}", label, chosen["at"][axis], limits, "%.2f m")
            ) is not None:
                offset = np.identity(2)[axis] * (metres - context.entity_index.points[rows[0], axis])
                context.preview("Move", context.group().moved(offset))
    if starts:
        return
    give("facing", form.number("entity.facing", "Facing", chosen["facing"] % 360, (0, 360), "%.0f°", 1))
    if common("kind") and (kind := rules.kinds.get(chosen["kind"])) and kind.category == "resource":
        amount = chosen["amount"] or kind.amount
        give("amount", form.number("entity.amount", "Credits", amount, (1, MAX_AMOUNT), "%.0f", 10))
    if len(rows) == 1 and (typed := form.text("entity.name", "Name", chosen["name"] or "")) is not None:
        context.preview("Rename", context.group().given("name", typed.strip() or None))


def _region(form: Form, context: EditorContext) -> None:
    region, index = context.region, context.region_index
    assert region and index is not None
    changes: dict[str, object] = {}
    if name := fold_name(form.text("region.name", "Name", region.name) or ""):
        changes["name"] = name
    for key, labels, minimum in (("at", ("East", "North"), 0), ("size", ("Width", "Depth"), 0.5)):
        for axis, label in enumerate(labels):
            pair = list(getattr(region, key))
            metres = form.number(f"region.{label.lower()}", label, pair[axis], (minimum, MAX_CELLS), "%.1f m")
            if metres is not None:
                pair[axis], changes[key] = metres, pair
    if changes:
        changed = region.model_copy(update=changes)
        context.preview("Change region", with_region(context.draft, index, changed, context.symmetry))


def _region_list(form: Form, context: EditorContext) -> None:
    def show(index: int) -> None:
        context.select_region(index)
        context.options.tool = "region"
        if context.region:
            context.camera.look(target=context.region.at)

    if any(context.draft.regions):
        form.heading("Regions")
    for index, region in enumerate(context.draft.regions):
        if region:
            form.entry(f"regions.{index}", region.name, partial(show, index))

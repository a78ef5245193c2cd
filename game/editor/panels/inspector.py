"""The Inspect tab: the fields of the selected entities or region."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import get_args

import numpy as np

from game.content.levels.level import MAX_CELLS
from game.content.levels.trigger_fields import StanceName
from game.content.rules.values import title_of
from game.editor.context import EditorContext
from game.editor.document.draft import START
from game.editor.document.entity_edits import with_start_owner
from game.editor.document.map_edits import with_region
from game.editor.document.references import with_entity_name, with_region_name
from game.editor.panels import inputs, lists
from game.editor.panels.form import Form
from game.editor.tools import actions, copying

MAX_AMOUNT = 1e6
STANCES = {"": "Default"} | {name: title_of(name) for name in get_args(StanceName)}


def inspector(form: Form, context: EditorContext) -> None:
    if context.region:
        _region(form, context)
    elif len(context.selection):
        _entities(form, context)
    else:
        form.note("Nothing is selected. Choose Select, then click an entity or drag a box.")
        _region_list(form, context)
        return
    buttons = {"duplicate": copying.duplicate, "delete": actions.delete}
    for name, action, width in form.cells(buttons, 2):
        form.button(
            name,
            name.capitalize(),
            partial(action, context),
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
        give("kind", inputs.choice(form, "entity.kind", "Kind", common("kind"), titles))
        give(
            "player",
            inputs.choice(form, "entity.player", "Owner", common("player"), {0: "Neutral", **owners}),
        )
    elif len(rows) == 1:
        form.note("A start place. The player's faction decides what stands here.")
        if isinstance(owner := inputs.choice(form, "entity.player", "Owner", chosen["player"], owners), int):
            context.preview("Change player", with_start_owner(context.draft, rows[0], owner))
    if len(rows) == 1:
        for axis, (name, label) in enumerate((("x", "East"), ("y", "North"))):
            limits = (0, context.draft.size[axis])
            if (
                metres := inputs.number(form, f"entity.{name}", label, chosen["at"][axis], limits, "%.2f m")
            ) is not None:
                offset = np.identity(2)[axis] * (metres - context.entity_index.points[rows[0], axis])
                context.preview("Move", context.group().moved(offset))
    if starts:
        return
    give(
        "facing", inputs.number(form, "entity.facing", "Facing", chosen["facing"] % 360, (0, 360), "%.0f°", 1)
    )
    if common("kind") and (kind := rules.kinds.get(chosen["kind"])) and kind.category == "resource":
        amount = chosen["amount"] or kind.amount
        give("amount", inputs.number(form, "entity.amount", "Credits", amount, (1, MAX_AMOUNT), "%.0f", 10))
    name = str(common("name") or "")
    if (typed := inputs.text(form, "entity.name", "Name", name)) is not None:
        context.rename(lambda draft: with_entity_name(draft, rows, typed.strip() or None))
    if name:
        tip = "The name is for triggers alone, and players don't see it"
        give(
            "hide_name",
            inputs.switch(form, "entity.hide_name", "Hide the name", bool(chosen["hide_name"]), tip),
        )
    kinds = [rules.kinds.get(each) for each in set(context.draft.entities["kind"][rows])]
    if all(kind and not kind.neutral for kind in kinds):
        percent = inputs.number(
            form, "entity.health", "Health", 100 * chosen["health"], (1, 100), "%.0f %%", 0.5
        )
        give("health", percent and round(percent / 100, 3))
        if (
            stance := inputs.choice(form, "entity.stance", "Stance", common("stance") or "", STANCES)
        ) is not None:
            context.preview("Change stance", context.group().given("stance", stance or None))
    patrols = context.draft.entities["patrol"][rows].astype(bool).any()
    if patrols or all(kind and kind.mobile and kind.speed for kind in kinds):
        _patrol(form, context, bool(patrols))


def _patrol(form: Form, context: EditorContext, has_one: bool) -> None:
    def clear() -> None:
        context.edit("Clear patrol", context.group().given("patrol", None))

    buttons: dict[str, tuple[str, Callable[[], None] | None, str]] = {
        "patrol": ("Draw a patrol", partial(actions.draw_patrol, context), "Click each stop on the map"),
        "no_patrol": ("Clear the patrol", clear if has_one else None, ""),
    }
    for name, (label, action, tip), width in form.cells(buttons, 2):
        form.button(f"entity.{name}", label, action, tip, (width, 0), bool(context.pick) and name == "patrol")


def _region(form: Form, context: EditorContext) -> None:
    region, index = context.region, context.region_index
    assert region and index is not None
    changes: dict[str, object] = {}
    if (name := inputs.text(form, "region.name", "Name", region.name)) is not None:
        context.rename(lambda draft: with_region_name(draft, index, name))
    for key, labels, minimum in (("at", ("East", "North"), 0), ("size", ("Width", "Depth"), 0.5)):
        for axis, label in enumerate(labels):
            pair = list(getattr(region, key))
            metres = inputs.number(
                form, f"region.{label.lower()}", label, pair[axis], (minimum, MAX_CELLS), "%.1f m"
            )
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
            lists.entry(form, f"regions.{index}", region.name, partial(show, index))

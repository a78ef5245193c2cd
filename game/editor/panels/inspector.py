"""The fields of what is selected."""

from collections import Counter
from functools import partial

import numpy as np

from game.content.documents import fold
from game.content.level import MAX_CELLS
from game.editor import actions
from game.editor.map_edits import with_region
from game.editor.panels.form import Form
from game.editor.workbench import Workbench

MAX_AMOUNT = 1e6


def inspector(form: Form, bench: Workbench) -> None:
    if bench.region:
        _region(form, bench)
    elif len(bench.selection):
        _entities(form, bench)
    else:
        form.note("Nothing is selected. Choose Select, then click an entity or drag a box.")
        _region_list(form, bench)
        return
    buttons = {"duplicate": (actions.duplicate, "Ctrl+D"), "delete": (actions.delete, "Delete")}
    for name, (action, keys), width in form.cells(buttons, 2):
        usable = name == "delete" or not bench.region
        form.button(name, name.capitalize(), partial(action, bench) if usable else None, keys, (width, 0))


def _entities(form: Form, bench: Workbench) -> None:
    rules, rows = bench.document.rules, bench.selection
    chosen = bench.draft.entities.take(rows[:1])[0]

    def common(column: str) -> object:
        return chosen[column] if (bench.draft.entities[column][rows] == chosen[column]).all() else None

    def give(column: str, value: object) -> None:
        if value is not None:
            bench.preview(f"Change {column}", bench.group().given(column, value))

    if len(rows) > 1:
        counts = Counter(bench.draft.entities["kind"][rows].tolist()).most_common()
        form.note(", ".join(f"{count:,} {name}" for name, count in counts))
    titles: dict[object, str] = {name: kind.title for name, kind in rules.kinds.items()}
    give("kind", form.choice("entity.kind", "Kind", common("kind"), titles))
    owners: dict[object, str] = {
        number: f"Player {number}" for number in range(1, len(bench.draft.players) + 1)
    }
    give("player", form.choice("entity.player", "Owner", common("player"), {0: "Neutral", **owners}))
    if len(rows) == 1:
        for axis, (name, label) in enumerate((("x", "East"), ("y", "North"))):
            limits = (0, bench.draft.size[axis])
            if (
                metres := form.number(f"entity.{name}", label, chosen["at"][axis], limits, "%.2f m")
            ) is not None:
                offset = np.identity(2)[axis] * (metres - bench.roster.points[rows[0], axis])
                bench.preview("Move", bench.group().moved(offset))
    give("facing", form.number("entity.facing", "Facing", chosen["facing"] % 360, (0, 360), "%.0f°", 1))
    if common("kind") and (kind := rules.kinds.get(chosen["kind"])) and kind.category == "resource":
        amount = chosen["amount"] or kind.amount
        give("amount", form.number("entity.amount", "Credits", amount, (1, MAX_AMOUNT), "%.0f", 10))
    if len(rows) == 1 and (typed := form.text("entity.name", "Name", chosen["name"] or "")) is not None:
        bench.preview("Rename", bench.group().given("name", typed.strip() or None))


def _region(form: Form, bench: Workbench) -> None:
    region, index = bench.region, bench.region_index
    assert region and index is not None
    changes: dict[str, object] = {}
    if name := fold(form.text("region.name", "Name", region.name) or ""):
        changes["name"] = name
    for key, labels, least in (("at", ("East", "North"), 0), ("size", ("Width", "Depth"), 0.5)):
        for axis, label in enumerate(labels):
            pair = list(getattr(region, key))
            metres = form.number(f"region.{label.lower()}", label, pair[axis], (least, MAX_CELLS), "%.1f m")
            if metres is not None:
                pair[axis], changes[key] = metres, pair
    if changes:
        changed = region.model_copy(update=changes)
        bench.preview("Change region", with_region(bench.draft, index, changed, bench.symmetry))


def _region_list(form: Form, bench: Workbench) -> None:
    def show(index: int) -> None:
        bench.select_region(index)
        bench.options.tool = "region"
        if bench.region:
            bench.camera.look(target=bench.region.at)

    if any(bench.draft.regions):
        form.heading("Regions")
    for index, region in enumerate(bench.draft.regions):
        if region:
            form.entry(f"regions.{index}", region.name, partial(show, index))

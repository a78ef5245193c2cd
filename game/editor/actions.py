"""The edits that a key or a button makes in one step."""

import re
from dataclasses import replace

import numpy as np

from game.content.level import MAX_SPAN, OpeningView
from game.content.problems import Problem, UserError
from game.editor import map_edits
from game.editor.entity_edits import added, removed, with_images
from game.editor.generator.recipe import generated
from game.editor.workbench import MAX_RADIUS, MIN_RADIUS, Workbench
from game.geometry.arrays import Ints, Point, Size

CLOSE_SPAN = 30.0


def undo(bench: Workbench) -> None:
    history = bench.document.history
    history.commit()
    bench.say(f"Undid: {history.done[-1].label}." if history.done else "There is nothing to undo.")
    history.undo()


def redo(bench: Workbench) -> None:
    history = bench.document.history
    history.commit()
    bench.say(f"Redid: {history.undone[-1].label}." if history.undone else "There is nothing to redo.")
    history.redo()


def select_all(bench: Workbench) -> None:
    bench.options.tool = "select"
    bench.select(bench.roster.rows)


def cancel(bench: Workbench) -> None:
    if not len(bench.selection) and not bench.region:
        bench.options.tool = "select"
    bench.select([])


def toggle_overlay(bench: Workbench, name: str) -> None:
    options = bench.options
    if name in ("grid", "ranges"):
        setattr(options, name, not getattr(options, name))
    else:
        options.overlay = "none" if options.overlay == name else name


def delete(bench: Workbench) -> None:
    if bench.region and bench.region_index is not None:
        bench.edit(
            "Delete region", map_edits.with_region(bench.draft, bench.region_index, None, bench.symmetry)
        )
    elif len(bench.selection):
        bench.edit("Delete", removed(bench.draft, bench.group().rows))


def duplicate(bench: Workbench) -> None:
    """The copies stand just east of the selection or, by the map's edge, west."""
    if not len(bench.selection):
        return
    draft, roster, rows = bench.draft, bench.roster, bench.selection
    x, extents = roster.points[rows, 0], roster.extents[rows]
    west, east = (x - extents).min(), (x + extents).max()
    width = np.ceil(east - west)
    copies = bench.group().leaders.copy()
    copies["at"][:, 0] += width if east + width <= draft.size[0] else -width
    copies["name"] = None
    bench.edit("Duplicate", added(draft, with_images(copies, draft, bench.symmetry, roster.rules)))
    bench.select(len(draft.entities) + np.arange(len(copies)))
    bench.options.tool = "select"


def resize_brush(bench: Workbench, factor: float) -> None:
    bench.options.radius = min(max(bench.options.radius * factor, MIN_RADIUS), MAX_RADIUS)


def resize_map(bench: Workbench, size: Size, stretch: bool) -> None:
    draft, rules = bench.draft, bench.document.rules
    bench.edit(
        "Resize", map_edits.stretched(draft, size, rules) if stretch else map_edits.cropped(draft, size)
    )


def generate(bench: Workbench) -> None:
    recipe, draft = bench.options.recipe, bench.draft
    if recipe.keep_land and bench.last_generated and bench.last_generated[1] is draft.heights:
        # Or each seed would cut its routes beside those of the last.
        draft = replace(draft, heights=bench.last_generated[0])
    bench.edit("Generate", generated(draft, recipe, bench.document.rules))
    bench.last_generated = (draft.heights, bench.draft.heights) if recipe.keep_land else None
    bench.options.symmetry = recipe.symmetry
    bench.say(f"Generated from seed {recipe.seed}. Your edits now repeat with the same symmetry.")


def make_symmetric(bench: Workbench) -> None:
    """The part with the first player's base is kept or, without one, the south-west."""
    symmetry, roster = bench.symmetry, bench.roster
    if len(symmetry) == 1:
        raise UserError("Choose a symmetry first.")
    owned = roster.rows[roster.entities["player"][roster.rows] == 1]
    keep = roster.points[owned[roster.extents[owned].argmax()]] if len(owned) else np.divide(symmetry.size, 4)
    draft = map_edits.with_players(bench.draft, max(len(symmetry), len(bench.draft.players)))
    bench.edit("Make symmetric", map_edits.made_symmetric(draft, symmetry, roster.rules, keep))


def set_opening_view(bench: Workbench) -> None:
    camera = bench.camera
    view = OpeningView(
        target=[round(each, 1) for each in camera.target[:2]],
        perspective=camera.perspective,
        span=round(min(camera.span, MAX_SPAN), 3),
        yaw=round(camera.yaw, 3),
        pitch=round(camera.pitch, 3),
    )
    bench.edit("Opening view", replace(bench.draft, view=view))
    bench.say("The level now opens on this view.")


def go_to(bench: Workbench, place: Point) -> None:
    bench.camera.look(target=place, span=min(bench.camera.span, CLOSE_SPAN))


def go_to_problem(bench: Workbench, problem: Problem, rows: Ints) -> None:
    """`rows` has the draft's row for each entity that the level had when it was checked."""
    place: Point | None = problem.at
    if (found := re.match(r"entities\[(\d+)\]", problem.field)) and int(found[1]) < len(rows):
        bench.select([rows[int(found[1])]])
        bench.options.tool = "select"
        if place is None and len(bench.selection):
            place = bench.pivot
    if place is not None:
        go_to(bench, place)

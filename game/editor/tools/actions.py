"""The edits that a key or a button makes in one step."""

import re
from dataclasses import replace

import numpy as np

from game.content.levels.level import MAX_SPAN, OpeningView
from game.content.levels.symmetry import SYMMETRIES
from game.content.problems import Problem, UserError
from game.editor.context import MAX_RADIUS, MIN_RADIUS, EditorContext
from game.editor.document import map_edits
from game.editor.document.draft import START
from game.editor.document.entity_edits import added, removed, with_images
from game.editor.document.generating import generated
from game.geometry.arrays import Ints, Point, Size

CLOSE_SPAN = 30.0


def undo(context: EditorContext) -> None:
    history = context.document.history
    history.commit()
    context.show_message(f"Undid: {history.done[-1].label}." if history.done else "There is nothing to undo.")
    history.undo()


def redo(context: EditorContext) -> None:
    history = context.document.history
    history.commit()
    context.show_message(
        f"Redid: {history.undone[-1].label}." if history.undone else "There is nothing to redo."
    )
    history.redo()


def select_all(context: EditorContext) -> None:
    context.options.tool = "select"
    context.select(context.entity_index.rows)


def cancel(context: EditorContext) -> None:
    if not len(context.selection) and not context.region:
        context.options.tool = "select"
    context.select([])


def toggle_overlay(context: EditorContext, name: str) -> None:
    options = context.options
    if name in ("grid", "ranges"):
        setattr(options, name, not getattr(options, name))
    else:
        options.overlay = "none" if options.overlay == name else name


def delete(context: EditorContext) -> None:
    if context.region and context.region_index is not None:
        context.edit(
            "Delete region",
            map_edits.with_region(context.draft, context.region_index, None, context.symmetry),
        )
    elif len(context.selection):
        context.edit("Delete", removed(context.draft, context.group().rows))


def duplicate(context: EditorContext) -> None:
    """The copies stand just east of the selection or, by the map's edge, west."""
    if not len(context.selection):
        return
    draft, entity_index, rows = context.draft, context.entity_index, context.selection
    x, extents = entity_index.points[rows, 0], entity_index.extents[rows]
    west, east = (x - extents).min(), (x + extents).max()
    width = np.ceil(east - west)
    copies = context.group().leaders
    copies = copies[copies["kind"] != START]
    if not len(copies):
        raise UserError("A player has only one start place. Add a player, and place theirs.")
    copies["at"][:, 0] += width if east + width <= draft.size[0] else -width
    copies["name"] = None
    context.edit("Duplicate", added(draft, with_images(copies, draft, context.symmetry, entity_index.rules)))
    context.select(len(draft.entities) + np.arange(len(copies)))
    context.options.tool = "select"


def resize_brush(context: EditorContext, factor: float) -> None:
    context.options.radius = min(max(context.options.radius * factor, MIN_RADIUS), MAX_RADIUS)


def resize_map(context: EditorContext, size: Size, stretch: bool) -> None:
    draft, rules = context.draft, context.document.rules
    context.edit(
        "Resize", map_edits.stretched(draft, size, rules) if stretch else map_edits.cropped(draft, size)
    )


def generate(context: EditorContext) -> None:
    generator, draft = context.options.generator, context.draft
    if generator.keep_land and context.last_generated and context.last_generated[1] is draft.heights:
        # Or each seed would cut its routes beside those of the last.
        draft = replace(draft, heights=context.last_generated[0])
    context.edit("Generate", generated(draft, generator, context.document.rules))
    context.last_generated = (draft.heights, context.draft.heights) if generator.keep_land else None
    context.options.symmetry = generator.symmetry if generator.symmetry in SYMMETRIES else "Half turn"
    context.show_message(
        f"Generated from seed {generator.seed}. Your edits now repeat: {context.options.symmetry.lower()}."
    )


def make_symmetric(context: EditorContext) -> None:
    """The part with the first player's base is kept or, without one, the south-west."""
    symmetry, entity_index = context.symmetry, context.entity_index
    if len(symmetry) == 1:
        raise UserError("Choose a symmetry first.")
    owned = entity_index.rows[entity_index.entities["player"][entity_index.rows] == 1]
    keep = (
        entity_index.points[owned[entity_index.extents[owned].argmax()]]
        if len(owned)
        else np.divide(symmetry.size, 4)
    )
    draft = map_edits.with_players(context.draft, max(len(symmetry), len(context.draft.players)))
    context.edit("Make symmetric", map_edits.made_symmetric(draft, symmetry, entity_index.rules, keep))


def set_opening_view(context: EditorContext) -> None:
    camera = context.camera
    view = OpeningView(
        target=[round(each, 1) for each in camera.target[:2]],
        perspective=camera.perspective,
        span=round(min(camera.span, MAX_SPAN), 3),
        yaw=round(camera.yaw, 3),
        pitch=round(camera.pitch, 3),
    )
    context.edit("Opening view", replace(context.draft, view=view))
    context.show_message("The level now opens on this view.")


def choose_start(context: EditorContext, player: int) -> None:
    """Go to a player's start place or, if they have none, have the next click place it."""
    options = context.options
    if (row := context.draft.start_rows.get(player)) is None:
        options.tool, options.placed_kind, options.player = "place", START, player
        context.show_message(f"Click on the map where player {player} starts.")
    else:
        options.tool = "select"
        context.select([row])
        go_to(context, context.pivot)


def go_to(context: EditorContext, place: Point) -> None:
    context.camera.look(target=place, span=min(context.camera.span, CLOSE_SPAN))


def go_to_problem(context: EditorContext, problem: Problem, rows: Ints) -> None:
    """`rows` has the draft's row for each entity that the level had when it was checked."""
    place: Point | None = problem.at
    if (found := re.match(r"entities\[(\d+)\]", problem.field)) and int(found[1]) < len(rows):
        context.select([rows[int(found[1])]])
        context.options.tool = "select"
        if place is None and len(context.selection):
            place = context.pivot
    if found := re.match(r"players\[(\d+)\]\.start", problem.field):
        context.select([row for seat, row in context.draft.start_rows.items() if seat == int(found[1]) + 1])
        context.options.tool = "select"
    if place is not None:
        go_to(context, place)

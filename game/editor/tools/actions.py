"""The edits that a key or a button makes in one step."""

import re
from dataclasses import replace

import numpy as np

from game.content.files.documents import fold_name
from game.content.levels.level import MAX_SPAN, OpeningView
from game.content.levels.symmetry import SYMMETRIES
from game.content.levels.trigger_fields import MAX_STOPS
from game.content.problems import Problem, UserError
from game.content.rules.ruleset import SECTIONS
from game.editor.context import MAX_RADIUS, MIN_RADIUS, PAGES, EditorContext, FieldPick
from game.editor.document import map_edits
from game.editor.document.draft import START, Draft, PatrolRoute
from game.editor.document.entity_edits import removed
from game.editor.document.generating import generated
from game.editor.document.references import RULE_SORTS
from game.editor.tools.mission_actions import choose_trigger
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


def choose_tool(context: EditorContext, name: str) -> None:
    context.options.page, context.options.tool = "map", name


def next_page(context: EditorContext) -> None:
    context.options.page = PAGES[(PAGES.index(context.options.page) + 1) % len(PAGES)]


def select_all(context: EditorContext) -> None:
    choose_tool(context, "select")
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
    if context.options.page != "map":
        chosen = context.trigger is not None and ("triggers", context.options.trigger)
        if path := chosen if context.options.page == "triggers" else context.table:
            noun = RULE_SORTS.get(path[0], "trigger")
            context.edit(f"Delete {noun}", context.draft.with_value(path, None))
            context.show_message(f"Deleted the {noun}.")
    elif context.region and context.region_index is not None:
        context.edit(
            "Delete region",
            map_edits.with_region(context.draft, context.region_index, None, context.symmetry),
        )
    elif len(context.selection):
        context.edit("Delete", removed(context.draft, context.group().rows))


def resize_brush(context: EditorContext, factor: float) -> None:
    context.options.radius = min(max(context.options.radius * factor, MIN_RADIUS), MAX_RADIUS)


def resize_map(context: EditorContext, size: Size, stretch: bool) -> None:
    draft, rules, shift = context.draft, context.document.rules, context.options.shift
    resized = map_edits.stretched(draft, size, rules) if stretch else map_edits.cropped(draft, size, shift)
    context.edit("Resize" if size != draft.size else "Move the map", resized)
    context.options.shift = (0, 0)


def draw_patrol(context: EditorContext) -> None:
    """The next clicks on the map are the stops of the selected units, in place of any that they had."""
    stops: list[list[float]] = []

    def give(_: Draft, point: list[float]) -> Draft:
        if len(stops) == MAX_STOPS:
            raise UserError(f"A patrol has at most {MAX_STOPS} stops.")
        stops.append(point)
        return context.group().given("patrol", PatrolRoute.of(stops))

    context.pick = FieldPick("point", "entity.patrol", give, repeats=True)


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
    options, field = context.options, fold_name(problem.field)
    tables = {
        f"{section}.{fold_name(name)}.": (section, index)
        for section in SECTIONS
        for index, name in enumerate(getattr(context.draft, section))
    }
    context.reveal |= {f"{field}.label", f"{field}.problem"}
    if found := re.match(r"triggers\[(\d+)\]", field):
        choose_trigger(context, int(found[1]), look=True)
    elif table := next((it for start, it in tables.items() if f"{field}.".startswith(start)), None):
        options.page, options.table = "rules", table
    else:
        options.page = "triggers" if field.startswith("variables") else "map"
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

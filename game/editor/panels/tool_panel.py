"""The left panel: the tools, their options, symmetry, snapping and overlays."""

from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from game.content.levels.symmetry import SYMMETRIES, Symmetry
from game.content.levels.terrain import Surface
from game.content.rules.kinds import Kind
from game.editor.context import MAX_RADIUS, MIN_RADIUS, SNAP_DEGREES, EditorContext
from game.editor.document.draft import START
from game.editor.document.entity_index import main_kind
from game.editor.kind_icons import KindIcons
from game.editor.panels import inputs
from game.editor.panels.form import Form
from game.editor.tools import actions
from game.editor.tools.registry import TOOLS
from game.geometry.arrays import Size
from game.view.palette import team_colour

TOOL_ICONS = {
    "select": icons.ICON_FA_ARROW_POINTER,
    "place": icons.ICON_FA_LOCATION_DOT,
    "scatter": icons.ICON_FA_TREE,
    "region": icons.ICON_FA_VECTOR_SQUARE,
    "paint": icons.ICON_FA_PAINTBRUSH,
    "raise": icons.ICON_FA_ANGLES_UP,
    "lower": icons.ICON_FA_ANGLES_DOWN,
    "smooth": icons.ICON_FA_WATER,
    "flatten": icons.ICON_FA_ARROWS_DOWN_TO_LINE,
    "ramp": icons.ICON_FA_ROAD,
}
SNAPS = {0.0: "Off"} | {step: f"{step:g} m, {SNAP_DEGREES}°" for step in (0.5, 1.0, 2.0)}
OVERLAYS = {"none": "Nothing", "passable": "Passable", "buildable": "Buildable"}


def tool_panel(form: Form, context: EditorContext, kind_icons: KindIcons) -> None:
    options = context.options
    for name, tool, width in form.cells(TOOLS, 5):
        choose = partial(setattr, options, "tool", name)
        tip, size = context.with_key(tool.title, name), (width, 46 * form.scale)
        form.button(f"tool.{name}", "", choose, tip, size, chosen=options.tool == name)
        form.caption(TOOL_ICONS[name], 0.36, 19)
        form.caption(tool.title, 0.78, 12)
    if wanted := TOOLS[options.tool].options:
        form.heading(TOOLS[options.tool].title)
    if "radius" in wanted:
        radius = inputs.slider(
            form, "radius", "Size", options.radius, (MIN_RADIUS, MAX_RADIUS), "%.1f m", log=True
        )
        options.radius = radius or options.radius
    if "strength" in wanted:
        percent = inputs.slider(form, "strength", "Strength", 100 * options.strength, (1, 100), "%.0f %%")
        options.strength = percent / 100 if percent else options.strength
    if "surface" in wanted:
        for name, surface, width in form.cells({each.name.lower(): each for each in Surface}, 4):
            choose, chosen = partial(setattr, options, "surface", surface), options.surface == surface
            form.button(f"surface.{name}", name.capitalize(), choose, size=(width, 0), chosen=chosen)
    if "kind" in wanted:
        _kinds(form, context, kind_icons)
    _aids(form, context)
    _overlays(form, context)


def fitting_symmetries(size: Size) -> dict[str, str]:
    return {name: name for name in SYMMETRIES if Symmetry(name, size).fits}


def _kinds(form: Form, context: EditorContext, kind_icons: KindIcons) -> None:
    options, rules = context.options, context.document.rules
    groups: dict[str, dict[str, Kind]] = {}
    for name, kind in sorted(rules.kinds.items(), key=lambda pair: not pair[1].faction):
        groups.setdefault(kind.faction or "", {})[name] = kind
    shown = context.chosen_kind.faction or ""
    titles = {name: rules.factions[name].title if name in rules.factions else "Neutral" for name in groups}
    if len(groups) > 1 and (other := inputs.choice(form, "palette", "Kinds", shown, titles)) not in (
        None,
        shown,
    ):
        options.kind = next(iter(groups[str(other)]))
    offered = groups[shown]
    for name, kind, width in form.cells(offered, 5):
        choose, size = partial(setattr, options, "kind", name), (width, 42 * form.scale)
        form.button(f"kind.{name}", "", choose, kind.title, size, chosen=options.kind == name)
        form.picture(kind_icons.of(rules.index(name)))
    if options.tool == "place" and main_kind(rules):
        choose, tip = partial(setattr, options, "kind", START), "Where a player begins, as any faction"
        form.button("start_place", START, choose, tip, (-imgui.FLT_MIN, 0), chosen=options.kind == START)
    kind = context.chosen_kind
    form.note(
        f"{START if options.kind == START else kind.title}{', neutral' if kind.neutral else ', for player'}"
    )
    if not kind.neutral:
        numbers = {str(number): number for number in range(1, len(context.draft.players) + 1)}
        for name, number, width in form.cells(numbers | ({} if options.kind == START else {"None": 0}), 5):
            choose, chosen = partial(setattr, options, "player", number), options.player == number
            form.button(f"owner.{number}", name, choose, size=(width, 26 * form.scale), chosen=chosen)
            form.stripe(team_colour(context.draft.players, number))


def _aids(form: Form, context: EditorContext) -> None:
    options = context.options
    form.heading("Aids")
    chosen = inputs.choice(
        form, "symmetry", "Symmetry", context.symmetry.name, fitting_symmetries(context.draft.size)
    )
    options.symmetry = chosen or options.symmetry
    if len(context.symmetry) > 1:
        tip = "Copy the part of the map that has player 1's base over the rest"
        action = partial(actions.make_symmetric, context)
        form.button("make_symmetric", "Make the map symmetric", action, tip, (-imgui.FLT_MIN, 0))
    if (snap := inputs.choice(form, "snap", "Snap", options.snap, SNAPS)) is not None:
        options.snap = snap


def _overlays(form: Form, context: EditorContext) -> None:
    options, kinds = context.options, context.document.rules.kinds
    form.heading("Overlays")
    for name in ("grid", "ranges"):
        label = context.with_key(name.capitalize(), name)
        if (shown := inputs.switch(form, name, label, getattr(options, name))) is not None:
            setattr(options, name, shown)
        imgui.same_line(0, 16 * form.scale)
    imgui.new_line()
    options.overlay = inputs.choice(form, "overlay", "Ground", options.overlay, OVERLAYS) or options.overlay
    if options.overlay == "passable":
        units = {name: f"{kind.title}, {2 * kind.radius:g} m" for name, kind in kinds.items() if kind.mobile}
        options.passing_kind = (
            inputs.choice(form, "passing", "For", options.passing_kind, units) or options.passing_kind
        )
        form.note("Red is blocked, and amber too narrow.")
